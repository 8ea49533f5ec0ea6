// RSA, ECDSA and Ed25519 in a chain. OpenSSL made the fixtures.
#include <cryptopp/pssr.h>
#include <cryptopp/rsa.h>
#include <cryptopp/sha.h>

#include "test/x509/drafts.h"

namespace pqcpp::test {
namespace {

using CryptoPP::Integer;

/// The whole elements inside one.
std::vector<Buffer> childrenOf(const Buffer& element) {
  const auto header = [&](std::size_t at) {
    return element[at + 1] < 0x80 ? 2U : element[at + 1] - 0x7EU;
  };
  std::vector<Buffer> children;
  for (std::size_t at = header(0); at < element.size(); at += children.back().size()) {
    std::size_t length = header(at) == 2 ? element[at + 1] : 0;
    for (std::size_t i = 2; i < header(at); ++i) length = length << 8 | element[at + i];
    children.emplace_back(&element[at], &element[at] + header(at) + length);
  }
  return children;
}

Buffer digitsOf(const Integer& value, std::size_t size) {
  Buffer digits(size);
  value.Encode(digits.data(), size);
  return digits;
}

PKIX::Verdict alone(const Buffer& encoding) {
  const Certificate certificate = Certificate::FromDER(encoding);
  return verified({certificate, certificate});
}

/// A fixture with another signature, which is made from its own last bytes.
PKIX::Verdict resigned(const char* name, std::size_t size,
                       const std::function<Buffer(Buffer)>& change) {
  const std::vector<Buffer> parts = childrenOf(copyOf(fixture(name)));
  const Buffer own(
      parts[2].end() - static_cast<std::ptrdiff_t>(size == 0 ? parts[2].size() - 3 : size),
      parts[2].end());
  return alone(sequence({parts[0], parts[1], bitString(change(own))}));
}

/// The key, as the issuer of a certificate with that algorithm and a signature of ML-DSA.
PKIX::Verdict asIssuer(const Buffer& key, const Buffer& algorithm) {
  return verified(
      {Draft("end", "root").with(&Draft::algorithm, algorithm), root().with(&Draft::key, key)});
}

testing::AssertionResult isUnsound(const Buffer& algorithm, const Buffer& bits,
                                   std::string_view words) {
  return breaks(
      verified(
          {Draft("end", "root").with(&Draft::key, sequence({algorithm, bitString(bits)})), root()}),
      Rule::Algorithm, 0, words);
}

Buffer keyIn(const char* name) {
  return copyOf(PKIX::LoadCertificate(fixture(name)).GetPublicKeyInfo());
}

const Buffer kRsa = sequence({oid("2a864886f70d010101"), kNull});

/// The hashes are the last arcs of their OIDs.
Buffer pss(std::uint8_t hash, std::uint8_t maskHash, const Buffer& end,
           const char* mask = "2a864886f70d010108") {
  const auto named = [](std::uint8_t arc) {
    return sequence({der(6, {fromHex("6086480165030402"), Buffer{arc}})});
  };
  return sequence({oid("2a864886f70d01010a"),
                   sequence({der(0xA0, {named(hash)}),
                             der(0xA1, {sequence({oid(mask), named(maskHash)})}), end})});
}

TEST(Classical, AMixedChainIsValid) {
  const PKIX::Verdict verdict =
      verified(PKIX::LoadCertificates(fixture("mixed-chain.pem")), at().Host("www.example.com"));
  EXPECT_TRUE(holds(verdict));
  EXPECT_EQ(verdict.path.size(), 5U);
}

TEST(Classical, EachAlgorithmAcceptsItsSignatureAndNoOther) {
  for (const std::string name :
       {"rsa-sha256", "rsa-sha384", "rsa-sha512", "pss-salt20", "pss-longest", "pss-key", "p256",
        "p256-sha512", "p384", "p521", "brainpool256", "ed25519"}) {
    Buffer encoding = copyOf(fixture(name + ".der"));
    EXPECT_TRUE(holds(alone(encoding))) << name;
    EXPECT_TRUE(breaks(alone(withLastBitFlipped(encoding)), Rule::Signature, 0)) << name;
    encoding[20] ^= 1;  // In the serial number.
    EXPECT_TRUE(breaks(alone(encoding), Rule::Signature, 0)) << name;
  }
}

TEST(Classical, WhatIsTooWeakIsNamed) {
  EXPECT_TRUE(breaks(alone(copyOf(fixture("rsa-sha1.der"))), Rule::Algorithm, 0, "SHA-1"));
  EXPECT_TRUE(breaks(alone(copyOf(fixture("rsa-1024.der"))), Rule::Algorithm, 0, "2048 bits"));
  EXPECT_TRUE(breaks(alone(copyOf(fixture("p224.der"))), Rule::Algorithm, 0, "curve"));
}

TEST(Classical, ASignatureHasOneEncoding) {
  const auto isForged = [](const PKIX::Verdict& verdict) {
    return breaks(verdict, Rule::Signature, 0);
  };
  EXPECT_TRUE(isForged(
      resigned("rsa-sha256.der", 256, [](const Buffer& s) { return concat({Buffer{0}, s}); })));
  EXPECT_TRUE(isForged(
      resigned("ed25519.der", 64, [](const Buffer& s) { return concat({s, Buffer{0}}); })));
  EXPECT_TRUE(isForged(resigned("ed25519.der", 64, [](Buffer s) {
    const Integer order("0x1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed");
    std::ranges::reverse_copy(
        digitsOf(Integer(&s[32], 32, Integer::UNSIGNED, CryptoPP::LITTLE_ENDIAN_ORDER) + order, 32),
        &s[32]);
    return s;
  })));
  EXPECT_TRUE(holds(resigned("p256.der", 0, [](const Buffer& s) { return s; })));
  EXPECT_TRUE(isForged(resigned("p256.der", 0, [](const Buffer& s) {
    return sequence({childrenOf(s)[0], childrenOf(s)[1], kNull});
  })));
  EXPECT_TRUE(isForged(resigned(
      "p256.der", 0, [](const Buffer& /*s*/) { return sequence({number(0), number(0)}); })));
}

TEST(Classical, AnRsaSignatureIsBelowTheModulusAndFitsItsAlgorithm) {
  SeededRng rng;
  CryptoPP::RSASS<CryptoPP::PSS, CryptoPP::SHA256>::Signer signer;
  signer.AccessKey().Initialize(rng, 2052);  // Then s + n has as many bytes.
  const auto& key = signer.GetKey();
  const Integer& n = key.GetModulus();
  const Draft issuer = root().with(&Draft::key, saved(CryptoPP::RSA::PublicKey(key)));
  const Draft end =
      Draft("end", "root").with(&Draft::algorithm, pss(1, 1, der(0xA2, {number(32)})));
  const auto with = [&](const Draft& draft, const Integer& s) {
    return verified({Certificate::FromDER(
                         sequence({draft.body(), draft.algorithm, bitString(digitsOf(s, 257))})),
                     issuer});
  };
  const auto signatureOf = [&](const CryptoPP::PK_Signer& by, const Buffer& body) {
    Buffer bytes(257);
    by.SignMessage(rng, body.data(), body.size(), bytes.data());
    return Integer(bytes.data(), bytes.size());
  };
  Integer s;
  do {
    s = signatureOf(signer, end.body());
  } while (key.ApplyFunction(s) + Integer::Power2(2051) >= n);
  EXPECT_TRUE(holds(with(end, s)));
  EXPECT_TRUE(breaks(with(end, s + n), Rule::Signature, 0));
  EXPECT_TRUE(
      breaks(with(end, key.CalculateInverse(rng, key.ApplyFunction(s) + Integer::Power2(2051))),
             Rule::Signature, 0));

  const CryptoPP::RSASS<CryptoPP::PKCS1v15, CryptoPP::SHA256>::Signer pkcs1(key);
  const Draft mislabelled = end.with(&Draft::algorithm, sequence({oid("2a8648ce3d040302")}));
  EXPECT_TRUE(
      breaks(with(mislabelled, signatureOf(pkcs1, mislabelled.body())), Rule::Signature, 0));
}

TEST(Classical, AnAlgorithmsParametersAreChecked) {
  const auto refuses = [](const char* key, const Buffer& algorithm, std::string_view words) {
    return breaks(asIssuer(keyIn(key), algorithm), Rule::Algorithm, 0, words);
  };
  EXPECT_TRUE(refuses("p256.der", kMlDsa44, "not an algorithm"));
  EXPECT_TRUE(refuses("p256.der", sequence({oid("2a8648ce3d040302"), kNull}), "no parameters"));
  EXPECT_TRUE(
      refuses("rsa-sha256.der", sequence({oid("2a864886f70d01010b"), number(1)}), "no parameters"));
  EXPECT_TRUE(
      refuses("rsa-sha256.der", sequence({oid("2a864886f70d01010a"), sequence({})}), "SHA-1"));
  EXPECT_TRUE(refuses("rsa-sha256.der", pss(4, 4, {}), "hash of PSS"));
  EXPECT_TRUE(refuses("rsa-sha256.der", pss(1, 2, {}), "MGF1"));
  EXPECT_TRUE(refuses("rsa-sha256.der", pss(1, 1, {}, "2a"), "MGF1"));
  EXPECT_TRUE(refuses("rsa-sha256.der", pss(1, 1, kNull), "after the parameters"));
  EXPECT_TRUE(refuses("rsa-sha256.der", pss(1, 1, der(0xA2, {fromHex("020200df")})), "salt"));
  EXPECT_TRUE(refuses("pss-key.der", pss(1, 1, {}), "bound"));
  EXPECT_TRUE(refuses("pss-key.der", pss(2, 2, der(0xA2, {number(48)})), "bound"));
}

TEST(Classical, AnEndKeyMustBeSound) {
  const auto rsa = [](std::size_t bytes, std::uint8_t filler, const Buffer& rest) {
    return sequence({der(2, {Buffer{0}, Buffer(bytes, filler)}), rest});
  };
  EXPECT_TRUE(isUnsound(kRsa, rsa(2049, 0xFF, number(3)), "16384"));
  EXPECT_TRUE(isUnsound(kRsa, rsa(256, 0xFE, number(3)), "malformed"));
  EXPECT_TRUE(isUnsound(kRsa, rsa(256, 0xFF, number(1)), "malformed"));
  EXPECT_TRUE(isUnsound(kRsa, rsa(256, 0xFF, number(4)), "malformed"));
  EXPECT_TRUE(
      isUnsound(kRsa, rsa(256, 0xFF, concat({number(3), kNull})), "after the RSA exponent"));
  const Buffer p256 = childrenOf(keyIn("p256.der"))[0];
  for (const Buffer& point : {Buffer{0}, Buffer(65, 4), Buffer(64, 4)})
    EXPECT_TRUE(isUnsound(p256, point, "not a point"));
  EXPECT_TRUE(isUnsound(sequence({oid("2b6570")}), Buffer(31), "malformed"));
  EXPECT_TRUE(isUnsound(sequence({oid("2b6570"), kNull}), Buffer(32), "malformed"));
}

}  // namespace
}  // namespace pqcpp::test
