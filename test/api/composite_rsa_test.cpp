// The RSA half of a composite, with keys that Crypto++ makes and that are then damaged.
#include <cryptopp/nbtheory.h>
#include <cryptopp/pssr.h>
#include <cryptopp/rsa.h>

#include <array>

#include "test/api/composite_support.h"

namespace pqcpp::test {
namespace {

using CryptoPP::Integer;

enum Field : std::uint8_t { kVersion, kN, kE, kD, kP, kQ, kDp, kDq, kQInv };
using Fields = std::array<Integer, 9>;

Fields fieldsOf(const Integer& p, const Integer& q, const Integer& e) {
  const Integer d = e.InverseMod((p - 1) * (q - 1));
  return {Integer::Zero(), p * q, e, d, p, q, d % (p - 1), d % (q - 1), q.InverseMod(p)};
}

Buffer privateKeyOf(const Fields& fields, const Buffer& more = {}) {
  Buffer contents;
  for (const Integer& field : fields) contents = concat({contents, derOf(field)});
  return concat({Buffer(32), der(0x30, {contents, more})});
}

class CompositeRsa : public testing::Test {
 protected:
  SeededRng rng;
  const PQC::Scheme scheme = PQC::MLDSA44RSA2048PKCS15SHA256::GetScheme();
  const Buffer message = countingBytes(10);

  /// With Crypto++'s default exponent of 17, so both encodings have other lengths than pqcpp's.
  const CryptoPP::RSA::PrivateKey theirs = [this] {
    CryptoPP::RSA::PrivateKey key;
    key.GenerateRandomWithKeySize(rng, 2048);
    return key;
  }();
  const Integer& n = theirs.GetModulus();
  const Fields good = fieldsOf(theirs.GetPrime1(), theirs.GetPrime2(), theirs.GetPublicExponent());

  [[nodiscard]] Buffer with(Field field, const Integer& value) const {
    Fields changed = good;
    changed[field] = value;
    return privateKeyOf(changed);
  }
};

TEST_F(CompositeRsa, AKeyOfAnotherLengthWorksEverywhere) {
  const Buffer bytes = privateKeyOf(good);
  const auto key = PQC::SigningKey::FromPEM(PQC::SigningKey::FromBytes(scheme, bytes).ToPEM());
  const auto publicKey = PQC::VerifyingKey::FromPEM(PQC::VerifyingKey(key).ToPEM());
  EXPECT_EQ(copyOf(key.ToBytes()), bytes);
  EXPECT_EQ(splitAt(copyOf(publicKey.ToBytes()), 1312).traditional,
            der(0x30, {derOf(n), Buffer{2, 1, 17}}));
  EXPECT_TRUE(key.Validate(rng, 3));

  Buffer attached(scheme.SignedMessageLength(message.size()));
  Buffer opened(message.size());
  scheme.Sign(attached, message, bytes, rng);
  EXPECT_EQ(scheme.Open(opened, attached, publicKey.ToBytes()), message.size());

  const Buffer signature = copyOf(PQC::Signer(key).Sign(rng, message));
  EXPECT_TRUE(PQC::Verifier(publicKey).Verify(message, signature));
  const Buffer representative = representativeOf(scheme, message);
  Buffer expected(256);
  CryptoPP::RSASS<CryptoPP::PKCS1v15, CryptoPP::SHA256>::Signer(theirs).SignMessage(
      rng, representative.data(), representative.size(), expected.data());
  EXPECT_EQ(splitSignature(scheme, signature).traditional, expected);

  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [&] { static_cast<void>(PQC::SigningKey::FromBytes(scheme, concat({bytes, Buffer{10}}))); },
      {"must be " + std::to_string(bytes.size())}));
}

TEST_F(CompositeRsa, ASignatureMustBeBelowTheModulusAndAsLong) {
  const PQC::Signer signer(PQC::SigningKey::FromBytes(scheme, privateKeyOf(good)));
  const PQC::Verifier verifier(signer);
  for (Buffer text;; text.push_back(0)) {  // Until s + n has no more bytes than n.
    const auto [mlDsa, rsa] = splitSignature(scheme, copyOf(signer.Sign(rng, text)));
    const Integer sum = Integer(rsa.data(), rsa.size()) + n;
    if (sum.ByteCount() > rsa.size()) continue;
    EXPECT_TRUE(verifier.Verify(text, concat({mlDsa, rsa})));
    EXPECT_FALSE(verifier.Verify(text, concat({mlDsa, bytesOf(sum, rsa.size())})));
    EXPECT_FALSE(verifier.Verify(text, concat({mlDsa, Buffer{0}, rsa})));
    return;
  }
}

TEST_F(CompositeRsa, PssMustHaveItsSaltAndNoTopBit) {
  const PQC::Scheme pss = PQC::MLDSA44RSA2048PSSSHA256::GetScheme();
  const PQC::Signer signer(PQC::SigningKey::FromBytes(pss, privateKeyOf(good)));
  const auto verifies = [&](const Buffer& text, const Buffer& half) {
    const Buffer mlDsa = splitSignature(pss, copyOf(signer.Sign(rng, text))).mlDsa;
    return PQC::Verifier(signer).Verify(text, concat({mlDsa, half}));
  };
  const auto signedBy = [&](const CryptoPP::PK_Signer& other, const Buffer& text) {
    const Buffer representative = representativeOf(pss, text);
    Buffer half(256);
    other.SignMessage(rng, representative.data(), representative.size(), half.data());
    return half;
  };
  struct Unsalted : CryptoPP::SignatureStandard {
    using SignatureMessageEncodingMethod = CryptoPP::PSSR_MEM<false, CryptoPP::P1363_MGF1, 0>;
  };
  const CryptoPP::RSASS<CryptoPP::PSS, CryptoPP::SHA256>::Signer salted(theirs);
  EXPECT_TRUE(verifies(message, signedBy(salted, message)));
  EXPECT_FALSE(verifies(
      message, signedBy(CryptoPP::RSASS<Unsalted, CryptoPP::SHA256>::Signer(theirs), message)));

  Integer encoded = n;
  while (encoded >= n) {
    const Buffer half = signedBy(salted, message);
    encoded = theirs.ApplyFunction(Integer(half.data(), half.size())) + Integer::Power2(2047);
  }
  EXPECT_FALSE(verifies(message, bytesOf(theirs.CalculateInverse(rng, encoded), 256)));
}

TEST_F(CompositeRsa, EveryNumberOfAPrivateKeyIsChecked) {
  for (const Field field : {kN, kE, kD, kP, kQ, kDp, kDq, kQInv})
    EXPECT_TRUE(refusesPrivateKey(scheme, with(field, good[field] + 2), "do not agree")) << +field;
  for (const Field prime : {kP, kQ}) {  // d is then wrong for the other prime alone.
    EXPECT_TRUE(refusesPrivateKey(scheme, with(kD, good[kD] + good[prime] - 1), "do not agree"));
    EXPECT_TRUE(refusesPrivateKey(scheme, with(prime, Integer::Two()), "too short"));
    EXPECT_TRUE(refusesPrivateKey(scheme, with(prime, good[prime] * 3), "over 1024 bits"));
  }
  EXPECT_TRUE(refusesPrivateKey(scheme, with(kD, n * 2), "over 2048 bits"));
  EXPECT_TRUE(refusesPrivateKey(scheme, with(kDp, Integer::Zero()), "zero"));
  EXPECT_TRUE(refusesPrivateKey(scheme, with(kQInv, -good[kQInv]), "negative"));
  EXPECT_TRUE(refusesPrivateKey(scheme, with(kVersion, Integer::One()), "two primes"));
  EXPECT_TRUE(refusesPrivateKey(scheme, with(kN, n >> 2 << 1 | 1), "2048 bits, but has 2047"));
  EXPECT_TRUE(refusesPrivateKey(scheme, privateKeyOf(good, {5, 0}), "unexpected data"));

  Integer factor = good[kP] + 2;
  while (CryptoPP::IsPrime(factor) || factor % 17 == 1) factor += 2;
  EXPECT_TRUE(refusesPrivateKey(scheme, privateKeyOf(fieldsOf(factor, good[kQ], good[kE])),
                                "would not verify"));
}

/// The byte call has no import before it. Either wrong exponent would let anyone factor n.
TEST_F(CompositeRsa, AWrongSignatureIsNeverReleased) {
  for (const Field field : {kN, kP, kDp, kDq, kQInv}) {
    Buffer signature(scheme.SignatureLength(), 7);
    EXPECT_TRUE(throwsWith<InvalidMaterial>(
        [&] { scheme.Signature(signature, message, with(field, good[field] + 2), rng); },
        {scheme.Name(), "damaged"}));
    EXPECT_EQ(signature, Buffer(signature.size()));
  }
}

TEST_F(CompositeRsa, APublicKeyHasItsSizeAndASoundExponent) {
  const auto refuses = [&](std::initializer_list<PQC::ByteView> fields, const std::string& reason) {
    EXPECT_TRUE(refusesPublicKey(scheme, concat({Buffer(1312), der(0x30, fields)}), reason));
  };
  const Buffer e = derOf(good[kE]);
  refuses({derOf(n >> 2 << 1 | 1), e}, "2048 bits, but has 2047");
  refuses({derOf(n * 2 + 1), e}, "2048 bits, but has 2049");
  refuses({derOf(n + 1), e}, "even");
  refuses({der(0x02, {bytesOf(n, 256)}), e}, "negative");
  refuses({der(0x02, {bytesOf(n, 258)}), e}, "shortest form");
  refuses({derOf(n), derOf(Integer::One())}, "at least 3");
  refuses({derOf(n), derOf(Integer(65536L))}, "odd");
  refuses({derOf(n), derOf(Integer::Power2(32) + 1)}, "too large");
  refuses({derOf(n), e, e}, "unexpected data");
}

}  // namespace
}  // namespace pqcpp::test
