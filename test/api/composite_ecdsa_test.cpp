// The ECDSA half of a composite, against signatures and keys that Crypto++ makes or that are
// crafted.
#include <cryptopp/eccrypto.h>
#include <cryptopp/oids.h>

#include <map>

#include "test/api/composite_support.h"

namespace pqcpp::test {
namespace {

using CryptoPP::Integer;

class CompositeEcdsa : public testing::Test {
 protected:
  SeededRng rng;
  const PQC::Scheme scheme = PQC::MLDSA44ECDSAP256SHA256::GetScheme();
  const Signed good{scheme, rng};
  const PQC::Verifier verifier{PQC::VerifyingKey::FromBytes(scheme, good.pk)};
  const Buffer scalar = copyOf({&good.sk[39], 32});
  const Buffer point = splitAt(good.pk, 1312).traditional;
  const CryptoPP::ECDSA<CryptoPP::ECP, CryptoPP::SHA256>::Signer theirs{
      CryptoPP::ASN1::secp256r1(), Integer(scalar.data(), scalar.size())};
  const Integer order = theirs.GetKey().GetGroupParameters().GetSubgroupOrder();

  std::pair<Integer, Integer> theirSignature() {
    const Buffer message = representativeOf(scheme, good.message);
    Buffer pair(64);
    theirs.SignMessage(rng, message.data(), message.size(), pair.data());
    return {Integer(pair.data(), 32), Integer(&pair[32], 32)};
  }

  [[nodiscard]] Buffer withHalf(const Buffer& half) const {
    return concat({splitSignature(scheme, good.signature).mlDsa, half});
  }

  [[nodiscard]] Buffer privateKey(std::initializer_list<PQC::ByteView> fields) const {
    return concat({splitAt(good.sk, 32).mlDsa, der(0x30, fields)});
  }
};

TEST_F(CompositeEcdsa, EveryLengthVerifiesAndAFilterNamesWhatItCannotCut) {
  std::map<std::size_t, Buffer> byLength;
  while (byLength.size() < 3) {
    const auto [r, s] = theirSignature();
    const Buffer signature = withHalf(der(0x30, {derOf(r), derOf(s)}));
    byLength[signature.size()] = signature;
  }
  ASSERT_TRUE(byLength.contains(scheme.SignatureLength()));
  for (const auto& entry : byLength) {
    const Buffer& signature = entry.second;
    EXPECT_TRUE(verifier.Verify(good.message, signature));
    EXPECT_TRUE(scheme.Verify(signature, good.message, good.pk));
    EXPECT_FALSE(verifier.Verify(good.message, concat({signature, Buffer(1)})));
    for (const bool isFirst : {false, true}) {
      const auto filter = [&] { return passesFilter(verifier, good.message, signature, isFirst); };
      if (signature.size() == scheme.SignatureLength()) {
        EXPECT_TRUE(filter());
      } else {
        EXPECT_TRUE(throwsWith<CryptoPP::InvalidDataFormat>(filter, {"shorter", "Verify()"}));
      }
    }
  }
}

TEST_F(CompositeEcdsa, OnlyStrictDerOfNumbersInRangeIsValid) {
  auto [r, s] = theirSignature();
  while (r.BitCount() != 256 || s.BitCount() != 255) std::tie(r, s) = theirSignature();
  const Buffer fields = concat({derOf(r), derOf(s)});
  const Buffer length{static_cast<std::uint8_t>(fields.size())};
  ASSERT_TRUE(verifier.Verify(good.message, withHalf(concat({Buffer{0x30}, length, fields}))));

  const std::map<std::string, Buffer> wrong{
      {"a long length", concat({Buffer{0x30, 0x81}, length, fields})},
      {"an indefinite length", concat({Buffer{0x30, 0x80}, fields, Buffer(2)})},
      {"a SET", der(0x31, {fields})},
      {"a third field", der(0x30, {fields, Buffer{5, 0}})},
      {"no s", der(0x30, {derOf(r)})},
      {"an empty s", der(0x30, {derOf(r), Buffer{2, 0}})},
      {"a padded s", der(0x30, {derOf(r), der(0x02, {bytesOf(s, 33)})})},
      {"a negative r", der(0x30, {der(0x02, {bytesOf(r, 32)}), derOf(s)})},
      {"r + 2^256", der(0x30, {derOf(r + Integer::Power2(256)), derOf(s)})},
      {"s + n", der(0x30, {derOf(r), derOf(s + order)})},
      {"zeros", der(0x30, {derOf(Integer::Zero()), derOf(Integer::Zero())})},
      {"n and n", der(0x30, {derOf(order), derOf(order)})},
      {"r || s", concat({bytesOf(r, 32), bytesOf(s, 32)})}};
  for (const auto& [name, half] : wrong)
    EXPECT_FALSE(verifier.Verify(good.message, withHalf(half))) << name;
}

TEST_F(CompositeEcdsa, APublicKeyMustBeAnUncompressedPointOfTheCurve) {
  Buffer key = good.pk;
  key.back() ^= 1;
  EXPECT_TRUE(refusesPublicKey(scheme, key, "not on the curve"));
  key = good.pk;
  key[1312] = 2;
  EXPECT_TRUE(refusesPublicKey(scheme, key, "compressed"));
}

TEST_F(CompositeEcdsa, APrivateKeyMayLackItsCurveOrHoldItsPoint) {
  const Buffer start = concat({derOf(Integer::One()), der(0x04, {scalar})});
  const Buffer curve = der(0xA0, {fromHex("06082A8648CE3D030107")});
  const Buffer own = der(0xA1, {der(0x03, {Buffer{0}, point})});
  EXPECT_EQ(privateKey({start, curve}), good.sk);
  for (const Buffer& bytes :
       {privateKey({start}), privateKey({start, own}), privateKey({start, curve, own})}) {
    const auto key = PQC::SigningKey::FromPEM(PQC::SigningKey::FromBytes(scheme, bytes).ToPEM());
    EXPECT_EQ(copyOf(key.ToBytes()), bytes);
    EXPECT_TRUE(verifier.Verify({}, PQC::Signer(key).Sign(rng, {})));
  }
}

TEST_F(CompositeEcdsa, AMalformedPrivateKeyIsNamed) {
  const Buffer one = derOf(Integer::One());
  const Buffer secret = der(0x04, {scalar});
  const Buffer curve = fromHex("06082A8648CE3D030107");
  const Buffer bits = der(0x03, {Buffer{0}, point});
  const auto refuses = [&](std::initializer_list<PQC::ByteView> fields, const std::string& reason) {
    EXPECT_TRUE(refusesPrivateKey(scheme, privateKey(fields), reason));
  };
  refuses({derOf(Integer::Zero()), secret}, "version");
  refuses({one, der(0x04, {Buffer(32)})}, "zero");
  refuses({one, der(0x04, {bytesOf(order, 32)})}, "not below");
  refuses({one, der(0x04, {Buffer(31, 1)})}, "32 bytes long, but is 31");
  refuses({one, secret, der(0xA0, {fromHex("06052B8104000A")})}, "not on P-256");
  refuses({one, secret, der(0xA0, {curve, one})}, "unexpected data");
  refuses({one, secret, der(0xA1, {bits, one})}, "unexpected data");
  refuses({one, secret, one}, "unexpected data");
  refuses({one, der(0x04, {Buffer(32, 1)}), der(0xA1, {bits})}, "not its own");
}

}  // namespace
}  // namespace pqcpp::test
