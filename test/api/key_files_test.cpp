// DER and PEM: crafted files, and the fixtures that every release must keep opening.
#include <cryptopp/base64.h>

#include <algorithm>
#include <filesystem>
#include <numeric>

#include "test/support/support.h"

namespace pqcpp::test {
namespace {

using Kem = PQC::MLKEM512;

Buffer countingBytes(std::size_t size) {
  Buffer bytes(size);
  std::iota(bytes.begin(), bytes.end(), std::uint8_t{0});
  return bytes;
}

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
  EXPECT_TRUE(refuses(Kem::PublicKey(key).ToPEM(), "found \"PUBLIC KEY\""));
  EXPECT_TRUE(refuses(pem.substr(0, 100), "cut short"));
  EXPECT_TRUE(refuses(std::string(pem).erase(40, 1), "wrongly padded"));
  EXPECT_TRUE(refuses(std::string(pem).insert(40, "*"), "\"*\", which is not Base64"));
  EXPECT_TRUE(refuses(std::string(pem).insert(40, "="), "after its padding"));
  EXPECT_TRUE(refuses(pem + std::string(std::size_t{16} << 20, ' '), "16 MiB"));
}

template <PQC::SchemeKind kKind>
void expectFixtureOpens(const PQC::Scheme& scheme, const std::string& stem) {
  using Private = PQC::RuntimePrivateKey<kKind>;
  using Public = PQC::RuntimePublicKey<kKind>;
  const Private fromSeed = Private::FromPEM(readFile(stem + ".seed.pem"));
  EXPECT_EQ(fromSeed.GetScheme(), scheme);
  EXPECT_EQ(copyOf(fromSeed.ToSeed()), countingBytes(scheme.SeedLength()));
  EXPECT_EQ(copyOf(Private::FromPEM(readFile(stem + ".expanded.pem")).ToBytes()),
            copyOf(fromSeed.ToBytes()));
  EXPECT_EQ(saved(Public::FromPEM(readFile(stem + ".public.pem"))), saved(Public(fromSeed)));
  const Buffer stored = fromHex(readFile(stem + ".output.hex"));
  if constexpr (kKind == PQC::SchemeKind::KEM) {
    const PQC::ByteView ciphertext(stored.data(), scheme.CiphertextLength());
    EXPECT_EQ(concat({ciphertext, PQC::Decapsulator(fromSeed).Decapsulate(ciphertext)}), stored);
  } else {
    EXPECT_TRUE(PQC::Verifier(Public(fromSeed)).Verify(std::string_view("pqcpp"), stored));
  }
}

TEST(Fixtures, EveryFamilyHasOneThatStillOpens) {
  std::string family;
  for (const PQC::Scheme& scheme : PQC::Scheme::All()) {
    const std::string stem = PQCPP_FIXTURES "/" + scheme.Name();
    const bool isFirstOfFamily = std::exchange(family, scheme.Family()) != scheme.Family();
    if (!isFirstOfFamily && !std::filesystem::exists(stem + ".seed.pem")) continue;
    SCOPED_TRACE(scheme.Name());
    if (scheme.Kind() == PQC::SchemeKind::KEM) {
      expectFixtureOpens<PQC::SchemeKind::KEM>(scheme, stem);
    } else {
      expectFixtureOpens<PQC::SchemeKind::Signature>(scheme, stem);
    }
  }
}

}  // namespace
}  // namespace pqcpp::test
