// DER and PEM, on crafted files.
#include <cryptopp/base64.h>
#include <cryptopp/queue.h>

#include <type_traits>
#include <variant>

#include "test/support/support.h"

namespace pqcpp::test {
namespace {

using Kem = PQC::MLKEM512;

class KeyFiles : public testing::Test {
 protected:
  const Buffer seed = countingBytes(64);
  const Kem::PrivateKey key = Kem::PrivateKey::FromSeed(seed);
  const Buffer expanded = copyOf(key.ToBytes());
  const Buffer publicBits = concat({Buffer{0}, Kem::PublicKey(key).ToBytes()});
  const Buffer oid = fromHex("0609608648016503040401");
  const Buffer algorithm = der(0x30, {oid});
  const Buffer seedChoice = der(0x80, {seed});

  [[nodiscard]] Buffer pkcs8(const Buffer& choice, std::uint8_t version = 0,
                             const Buffer& trailer = {}) const {
    return der(0x30, {Buffer{2, 1, version}, algorithm, der(4, {choice}), trailer});
  }

  static Buffer reloaded(const Buffer& file) {
    Kem::PrivateKey loaded;
    load(loaded, file);
    return copyOf(loaded.ToBytes());
  }

  template <class Error = BERDecodeErr>
  static testing::AssertionResult isRefused(const Buffer& file, const std::string& cause) {
    return throwsWith<Error>([&] { reloaded(file); }, {cause});
  }
};

TEST_F(KeyFiles, SaveWritesTheFormsOfRfc9935) {
  EXPECT_EQ(saved(key), pkcs8(seedChoice));
  EXPECT_EQ(saved(Kem::PrivateKey::FromBytes(expanded)), pkcs8(der(4, {expanded})));
  EXPECT_EQ(saved(Kem::PublicKey(key)), der(0x30, {algorithm, der(3, {publicBits})}));
}

TEST_F(KeyFiles, LoadTakesBothFormsAttributesAndVersion2) {
  Buffer nested;
  for (int depth = 0; depth < 2000; ++depth) nested = der(0x30, {nested});
  EXPECT_EQ(reloaded(pkcs8(der(0x30, {der(4, {seed}), der(4, {expanded})}))), expanded);
  EXPECT_EQ(reloaded(pkcs8(seedChoice, 0, der(0xA0, {nested}))), expanded);
  EXPECT_EQ(reloaded(pkcs8(seedChoice, 1, concat({der(0xA0, {}), der(0x81, {publicBits})}))),
            expanded);
}

TEST_F(KeyFiles, InconsistentPartsAreRefused) {
  Buffer otherZ = expanded;
  otherZ.back() ^= 1;
  Buffer otherPublic = publicBits;
  otherPublic.back() ^= 1;
  EXPECT_TRUE(isRefused<InvalidMaterial>(pkcs8(der(0x30, {der(4, {seed}), der(4, {otherZ})})),
                                         "the seed does not give"));
  EXPECT_TRUE(isRefused<InvalidMaterial>(pkcs8(seedChoice, 1, der(0x81, {otherPublic})),
                                         "public key stored with it"));
  EXPECT_TRUE(isRefused<InvalidMaterial>(pkcs8(seedChoice, 1, der(0x81, {Buffer{0}})),
                                         "public key stored with it"));
}

TEST_F(KeyFiles, BadStructuresNameTheirCause) {
  const Buffer version{2, 1, 0};
  const Buffer field = der(4, {seedChoice});
  EXPECT_TRUE(isRefused({}, "empty"));
  EXPECT_TRUE(isRefused(copyOf(key.ToPEM()), "FromPEM"));
  EXPECT_TRUE(isRefused(seed, "not DER"));
  EXPECT_TRUE(isRefused(fromHex("3080"), "indefinite"));
  EXPECT_TRUE(isRefused(fromHex("3084FFFFFFFF"), "16 MiB"));
  EXPECT_TRUE(isRefused(fromHex("30890100000000000000 03020100"), "16 MiB"));
  EXPECT_TRUE(isRefused(fromHex("308103020100"), "shortest form"));
  EXPECT_TRUE(isRefused(fromHex("30820080"), "shortest form"));
  EXPECT_TRUE(isRefused(fromHex("3003020500"), "cut short"));
  EXPECT_TRUE(isRefused(pkcs8(seedChoice, 2), "version"));
  EXPECT_TRUE(isRefused(der(0x30, {Buffer{2, 2, 0, 0}, algorithm, field}), "version"));
  EXPECT_TRUE(isRefused(der(0x30, {version, algorithm, der(12, {seedChoice})}),
                        "expected the private key"));
  EXPECT_TRUE(isRefused(pkcs8(seedChoice, 0, der(0x81, {publicBits})), "unexpected data"));
  EXPECT_TRUE(isRefused(pkcs8(concat({seedChoice, Buffer{0}})), "after the seed"));
  EXPECT_TRUE(isRefused(pkcs8(concat({der(4, {expanded}), Buffer{0}})), "after the expanded key"));
  EXPECT_TRUE(isRefused(pkcs8(der(0x80, {Buffer(63)})), "64 bytes long, but is 63"));
  EXPECT_TRUE(isRefused(pkcs8(der(4, {Buffer(1631)})), "1632 bytes long, but is 1631"));
  EXPECT_TRUE(
      isRefused(der(0x30, {version, der(0x30, {oid, Buffer{5, 0}}), field}), "no parameters"));
  EXPECT_TRUE(isRefused(der(0x30, {version, der(0x30, {fromHex("06092A864886F70D010101")}), field}),
                        "1.2.840.113549.1.1.1"));

  Kem::PublicKey publicKey;
  Buffer unusedBits = publicBits;
  unusedBits[0] = 1;
  EXPECT_TRUE(throwsWith<BERDecodeErr>(
      [&] { load(publicKey, der(0x30, {algorithm, der(3, {unusedBits})})); },
      {"whole number of bytes"}));
  EXPECT_TRUE(throwsWith<BERDecodeErr>(
      [&] { load(publicKey, der(0x30, {algorithm, der(3, {}), Buffer(2)})); },
      {"whole number of bytes"}));
  CryptoPP::ByteQueue empty;
  EXPECT_TRUE(throwsWith<BERDecodeErr>(
      [&] { publicKey.BERDecodePublicKey(empty, false, 17 << 20); }, {"16 MiB"}));
  EXPECT_TRUE(throwsWith<BERDecodeErr>(
      [&] { load(publicKey, der(0x30, {algorithm, der(3, {publicBits}), version})); },
      {"unexpected data"}));
}

TEST_F(KeyFiles, PemIsCryptoppsBase64InLinesOf64) {
  // These three lengths differ mod 3, so each has another padding.
  const auto pemOf = [](const std::string& label, const Buffer& encoding) {
    std::string body;
    const CryptoPP::VectorSource pipeline(
        encoding, true, new CryptoPP::Base64Encoder(new CryptoPP::StringSink(body), true, 64));
    return "-----BEGIN " + label + "-----\n" + body + "-----END " + label + "-----\n";
  };
  const auto withoutSeed = Kem::PrivateKey::FromBytes(expanded);
  EXPECT_EQ(key.ToPEM(), pemOf("PRIVATE KEY", saved(key)));
  EXPECT_EQ(withoutSeed.ToPEM(), pemOf("PRIVATE KEY", saved(withoutSeed)));
  EXPECT_EQ(Kem::PublicKey(key).ToPEM(), pemOf("PUBLIC KEY", saved(Kem::PublicKey(key))));
}

TEST_F(KeyFiles, PemLayoutDoesNotMatterButItsContentDoes) {
  const std::string pem = key.ToPEM();
  std::string untidy = "\xEF\xBB\xBFMy key:\r\n" + Kem::PublicKey(key).ToPEM();
  for (const char c : pem) untidy += c == '\n' ? "\r\n\t " : std::string(1, c);
  EXPECT_EQ(saved(Kem::PrivateKey::FromPEM(untidy)), saved(key));

  const auto refuses = [](const std::string& text, const std::string& cause) {
    return throwsWith<BERDecodeErr>([&] { static_cast<void>(Kem::PrivateKey::FromPEM(text)); },
                                    {cause});
  };
  EXPECT_TRUE(refuses("", "no PEM block"));
  EXPECT_TRUE(refuses(Kem::PublicKey(key).ToPEM(), "this is a public key"));
  const auto block = [](const std::string& label) {
    return "-----BEGIN " + label + "-----\nMAA=\n-----END " + label + "-----\n";
  };
  EXPECT_EQ(saved(Kem::PrivateKey::FromPEM(block("CERTIFICATE") + pem)), saved(key));
  EXPECT_TRUE(refuses(block("CERTIFICATE"), "this is a certificate"));
  EXPECT_TRUE(refuses(block("CERTIFICATE") + block("RSA PRIVATE KEY"), "RSA PRIVATE KEY"));
  EXPECT_TRUE(refuses(pem.substr(0, 100) + pem, "cut short"));
  EXPECT_TRUE(refuses(pem.substr(0, 100), "has no -----END"));
  EXPECT_TRUE(refuses(block("PUBLIC KEY"), "this is a public key"));
  EXPECT_TRUE(refuses("-----BEGIN PRIVATE KEY-----\nMAAAA===\n-----END PRIVATE KEY-----\n",
                      "wrongly padded"));
  EXPECT_TRUE(refuses(std::string(pem).erase(40, 1), "wrongly padded"));
  EXPECT_TRUE(refuses(std::string(pem).insert(40, "*"), "\"*\", which is not Base64"));
  EXPECT_TRUE(refuses(std::string(pem).insert(40, "="), "after its padding"));
  EXPECT_TRUE(refuses(pem + std::string(std::size_t{16} << 20, ' '), "16 MiB"));
}

TEST_F(KeyFiles, EachFormIsWrittenOnRequest) {
  using Form = PQC::PrivateKeyForm;
  const auto as = [](const PQC::PrivateKeyBase& privateKey, Form form) {
    return saved(privateKey, PQC::SaveOptions().Form(form));
  };
  EXPECT_EQ(as(key, Form::Seed), pkcs8(seedChoice));
  EXPECT_EQ(as(key, Form::Expanded), pkcs8(der(4, {expanded})));
  EXPECT_EQ(as(key, Form::Both), pkcs8(der(0x30, {der(4, {seed}), der(4, {expanded})})));
  for (const Form form : {Form::Seed, Form::Both}) {
    EXPECT_TRUE(throwsWith<InvalidArgument>([&] { as(Kem::PrivateKey::FromBytes(expanded), form); },
                                            {"without its seed"}));
  }
  SeededRng rng;
  EXPECT_TRUE(throwsWith<InvalidArgument>([&] { as(PQC::XWing::PrivateKey(rng), Form::Both); },
                                          {"one form"}));
  for (const char* name : {"Falcon-512", "ntruhps2048509"}) {
    const PQC::Scheme scheme = PQC::Scheme::Find(name);
    const auto check = [&](const PQC::PrivateKeyBase& other) {
      EXPECT_EQ(saved(other), as(other, Form::Expanded));
    };
    if (scheme.Kind() == PQC::SchemeKind::KEM) {
      check(PQC::DecapsulationKey(rng, scheme));
    } else {
      check(PQC::SigningKey(rng, scheme));
    }
  }
}

TEST_F(KeyFiles, TheFormsFromBeforeTheRfcsLoad) {
  Buffer pair = concat({expanded, Kem::PublicKey(key).ToBytes()});
  EXPECT_EQ(reloaded(pkcs8(seed)), expanded);
  EXPECT_EQ(reloaded(pkcs8(expanded)), expanded);
  EXPECT_EQ(reloaded(pkcs8(der(4, {pair}))), expanded);
  pair.back() ^= 1;
  EXPECT_TRUE(isRefused<InvalidMaterial>(pkcs8(der(4, {pair})), "public key stored with it"));

  // Only the standard schemes ever had those forms.
  Buffer kyberOid;
  CryptoPP::VectorSink sink(kyberOid);
  PQC::Kyber512::GetScheme().AlgorithmID().DEREncode(sink);
  const Buffer bareKyber = der(0x30, {Buffer{2, 1, 0}, der(0x30, {kyberOid}), der(4, {seed})});
  EXPECT_THROW(static_cast<void>(PQC::LoadKey(bareKyber)), BERDecodeErr);

  // A bare seed may begin like any other form.
  for (const std::uint8_t first : Buffer{0x04, 0x30, 0x80}) {
    const Buffer lookalike = concat({Buffer{first, 62}, Buffer(62)});
    EXPECT_EQ(reloaded(pkcs8(lookalike)), copyOf(Kem::PrivateKey::FromSeed(lookalike).ToBytes()));
  }
}

TEST_F(KeyFiles, OtherKindsOfFileAreNamed) {
  const Buffer one{2, 1, 1};
  EXPECT_TRUE(
      isRefused(der(0x30, {der(0x30, {one}), algorithm, der(3, {publicBits})}), "certificate"));
  EXPECT_TRUE(isRefused(der(0x30, {Buffer{2, 1, 0}, one, one}), "RSA"));
  EXPECT_TRUE(isRefused(der(0x30, {one, der(4, {seed})}), "elliptic-curve"));
  EXPECT_TRUE(isRefused(der(0x30, {Buffer{2, 1, 3}, algorithm}), "PKCS #12"));
  const auto withOid = [&](std::string_view hex) {
    return der(0x30, {one, der(0x30, {der(6, {fromHex(hex)})}), der(4, {seedChoice})});
  };
  EXPECT_TRUE(isRefused(withOid("2B6570"), "Ed25519"));
  EXPECT_TRUE(isRefused(withOid("60864801650304048001"), "padded"));
  EXPECT_TRUE(isRefused(withOid(""), "malformed"));
  EXPECT_TRUE(isRefused(withOid(std::string(2000, '1')), "malformed"));
  EXPECT_TRUE(isRefused(withOid("608648016503040401 81"), "malformed"));
  EXPECT_TRUE(isRefused(withOid("6086480165030404 82808080808080808001"), "too large"));
}

TEST_F(KeyFiles, PemLoadsInEveryUnicodeEncoding) {
  const std::u16string text = [&] {
    const std::string pem = key.ToPEM();
    return u"Cl\u00E9 \u4E2D:\r\n" + std::u16string(pem.begin(), pem.end());
  }();
  const auto encoded = [](const std::u16string& units, std::size_t width, bool bigEndian) {
    std::string bytes;
    for (const std::uint32_t unit : units) {
      for (std::size_t i = 0; i < width; ++i)
        bytes += static_cast<char>(unit >> (8 * (bigEndian ? width - 1 - i : i)));
    }
    return bytes;
  };
  for (const std::size_t width : {2U, 4U}) {
    for (const bool bigEndian : {false, true}) {
      for (const std::u16string& units : {text, u"\uFEFF" + text})
        EXPECT_EQ(saved(Kem::PrivateKey::FromPEM(encoded(units, width, bigEndian))), saved(key));
      std::u16string wide = text;
      wide[50] |= 0x100;  // Its low byte is still a digit.
      EXPECT_THROW(static_cast<void>(Kem::PrivateKey::FromPEM(encoded(wide, width, bigEndian))),
                   BERDecodeErr);
    }
  }
}

TEST_F(KeyFiles, LoadKeyTellsWhatAFileHolds) {
  const auto holds = [](const auto& expected, PQC::ByteView file) {
    const PQC::AnyKey loaded = PQC::LoadKey(file);
    const auto* found = std::get_if<std::remove_cvref_t<decltype(expected)>>(&loaded);
    return found != nullptr && saved(*found) == saved(expected);
  };
  const PQC::DecapsulationKey decapsulation = key;
  const PQC::EncapsulationKey encapsulation(decapsulation);
  const auto signing = PQC::SigningKey::FromSeed(PQC::MLDSA44::GetScheme(), countingBytes(32));
  const auto inBothEncodings = [&](const auto& any) {
    return holds(any, saved(any)) && holds(any, any.ToPEM());
  };
  EXPECT_TRUE(inBothEncodings(decapsulation));
  EXPECT_TRUE(inBothEncodings(encapsulation));
  EXPECT_TRUE(inBothEncodings(signing));
  EXPECT_TRUE(inBothEncodings(PQC::VerifyingKey(signing)));
  EXPECT_TRUE(
      holds(decapsulation, "0 is also DER's first byte\n" + encapsulation.ToPEM() + key.ToPEM()));

  // DER is DER, even where its attributes spell another key.
  EXPECT_TRUE(holds(decapsulation, pkcs8(seedChoice, 0, der(0xA0, {signing.ToPEM()}))));

  const auto refuses = [](const Buffer& file, const std::string& cause) {
    return throwsWith<BERDecodeErr>([&] { static_cast<void>(PQC::LoadKey(file)); }, {cause});
  };
  const Buffer whole = saved(key);
  EXPECT_TRUE(refuses({}, "empty"));
  EXPECT_TRUE(refuses({whole.begin(), whole.end() - 1}, "cut short"));
  EXPECT_TRUE(refuses(concat({whole, Buffer{0}}), "unexpected data"));
  EXPECT_TRUE(refuses(concat({fromHex("308401000000"), Buffer(16 << 20)}), "16 MiB"));
}

}  // namespace
}  // namespace pqcpp::test
