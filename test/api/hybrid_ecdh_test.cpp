// What is particular to the hybrids with ECDH: their points, their scalars, and composite keys.
#include <cryptopp/eccrypto.h>
#include <cryptopp/oids.h>

#include <algorithm>

#include "test/support/fields.h"
#include "test/support/support.h"
#include "test/support/typed.h"

namespace pqcpp::test {
namespace {

using CryptoPP::Integer;
using Curve = CryptoPP::DL_GroupParameters_EC<CryptoPP::ECP>;

const std::string kPkix = "1.3.6.1.5.5.7.6.";

bool mentions(const PQC::Scheme& scheme, const char* part) {
  return scheme.Name().find(part) != std::string::npos;
}

CryptoPP::OID curveOf(const PQC::Scheme& scheme) {
  namespace ASN1 = CryptoPP::ASN1;
  if (mentions(scheme, "brainpool"))
    return mentions(scheme, "P256") ? ASN1::brainpoolP256r1() : ASN1::brainpoolP384r1();
  if (mentions(scheme, "P521")) return ASN1::secp521r1();
  return mentions(scheme, "P256") ? ASN1::secp256r1() : ASN1::secp384r1();
}

Buffer encoded(const Integer& value, std::size_t size) {
  Buffer bytes(size);
  value.Encode(bytes.data(), size);
  return bytes;
}

Buffer patched(Buffer whole, std::size_t offset, const Buffer& part) {
  std::ranges::copy(part, &whole[offset]);
  return whole;
}

/// On the default back end: the curves' own tests cover the others.
class HybridEcdh : public SchemeTest {
 protected:
  const Exchange good{scheme, rng};
  const Curve curve{curveOf(scheme)};
  const std::size_t scalarBytes = curve.GetSubgroupOrder().ByteCount();
  const std::size_t pointBytes = 1 + 2 * scalarBytes;
  const bool isTls = mentions(scheme, "SecP");
  const bool isComposite = scheme.Family() == "Composite-ML-KEM";

  [[nodiscard]] std::size_t pointIn(const Buffer& whole) const {
    return isTls ? 0 : whole.size() - pointBytes;
  }

  [[nodiscard]] Buffer pointOf(const Buffer& whole) const {
    return copyOf({&whole[pointIn(whole)], pointBytes});
  }

  /// Each with a word of its error.
  [[nodiscard]] std::vector<std::pair<Buffer, std::string>> malformedPoints() const {
    const Buffer point = pointOf(good.pk);
    const Buffer prime = encoded(curve.GetCurve().GetField().GetModulus(), scalarBytes);
    Buffer offCurve = point;
    offCurve.back() ^= 1;
    return {{Buffer(pointBytes), "infinity"},
            {patched(point, 0, {2}), "compressed"},
            {patched(point, 0, {6}), "byte 04"},
            {patched(point, 1, prime), "prime"},
            {patched(point, 1 + scalarBytes, prime), "prime"},
            {patched(Buffer(pointBytes), 0, {4}), "not on the curve"},
            {offCurve, "not on the curve"}};
  }

  void expectPrivateKeyRefused(const Buffer& sk, const char* cause) const {
    EXPECT_TRUE(importFails(scheme, sk, cause));
    EXPECT_TRUE(throwsWith<InvalidMaterial>([&] { decapsulated(scheme, good.ct, sk); }, {cause}));
  }
};

std::vector<PQC::Scheme> hybridsWithEcdh() {
  std::vector<PQC::Scheme> schemes = PQC::Scheme::All();
  std::erase_if(schemes, [](const PQC::Scheme& scheme) {
    return !mentions(scheme, "MLKEM") || mentions(scheme, "X25519");
  });
  return schemes;
}
INSTANTIATE_TEST_SUITE_P(, HybridEcdh, testing::ValuesIn(hybridsWithEcdh()), nameOfParameter);

TEST(HybridTypes, ThoseWithEcdhMatchTheSpecifications) {
  using enum PQC::SchemeStatus;
  expectKem<PQC::SecP256r1MLKEM768>(
      {"SecP256r1MLKEM768", 3, Standard, kProjectArc + ".9.3", 1249, 2432, 1153});
  expectKem<PQC::SecP384r1MLKEM1024>(
      {"SecP384r1MLKEM1024", 5, Standard, kProjectArc + ".9.4", 1665, 3216, 1665});
  expectKem<PQC::MLKEM768P256>({"MLKEM768-P256", 3, Draft, kProjectArc + ".9.5", 1249, 32, 1153});
  expectKem<PQC::MLKEM1024P384>({"MLKEM1024-P384", 5, Draft, kProjectArc + ".9.6", 1665, 32, 1665});
}

TEST(HybridTypes, TheCompositesMatchTheirDraft) {
  using enum PQC::SchemeStatus;
  expectKem<PQC::MLKEM768X25519SHA3_256>(
      {"MLKEM768-X25519-SHA3-256", 3, Draft, kPkix + "58", 1216, 96, 1120});
  expectKem<PQC::MLKEM768ECDHP256SHA3_256>(
      {"MLKEM768-ECDH-P256-SHA3-256", 3, Draft, kPkix + "59", 1249, 115, 1153});
  expectKem<PQC::MLKEM768ECDHP384SHA3_256>(
      {"MLKEM768-ECDH-P384-SHA3-256", 3, Draft, kPkix + "60", 1281, 128, 1185});
  expectKem<PQC::MLKEM768ECDHBrainpoolP256r1SHA3_256>(
      {"MLKEM768-ECDH-brainpoolP256r1-SHA3-256", 3, Draft, kPkix + "61", 1249, 116, 1153});
  expectKem<PQC::MLKEM1024ECDHP384SHA3_256>(
      {"MLKEM1024-ECDH-P384-SHA3-256", 5, Draft, kPkix + "63", 1665, 128, 1665});
  expectKem<PQC::MLKEM1024ECDHBrainpoolP384r1SHA3_256>(
      {"MLKEM1024-ECDH-brainpoolP384r1-SHA3-256", 5, Draft, kPkix + "64", 1665, 132, 1665});
  expectKem<PQC::MLKEM1024ECDHP521SHA3_256>(
      {"MLKEM1024-ECDH-P521-SHA3-256", 5, Draft, kPkix + "66", 1701, 146, 1701});
}

TEST(HybridTypes, ALevelFindsAHybridThatNeedsNoProtocolAroundIt) {
  EXPECT_EQ(PQC::Scheme::Find("Hybrid", 3).Name(), "X-Wing");
  EXPECT_EQ(PQC::Scheme::Find("Hybrid", 5).Name(), "MLKEM1024-P384");
}

TEST(HybridTypes, TheCompositesWithRsaOrX448AreRefusedByName) {
  for (const auto& absent : {std::pair<std::string, std::uint8_t>{"MLKEM768-RSA2048-SHA3-256", 55},
                             {"MLKEM768-RSA3072-SHA3-256", 56},
                             {"MLKEM768-RSA4096-SHA3-256", 57},
                             {"MLKEM1024-RSA3072-SHA3-256", 62},
                             {"MLKEM1024-X448-SHA3-256", 65}}) {
    const std::string& name = absent.first;
    EXPECT_TRUE(throwsWith<InvalidArgument>([&] { PQC::Scheme::Find(name); },
                                            {name, "not with RSA or X448"}));
    const Buffer algorithm =
        der(0x30, {der(0x06, {fromHex("2b060105050706"), Buffer{absent.second}})});
    const Buffer publicKey = der(0x30, {algorithm, der(0x03, {Buffer(1500)})});
    const Buffer privateKey = der(0x30, {fromHex("020100"), algorithm, der(0x04, {Buffer(120)})});
    PQC::MLKEM768ECDHP256SHA3_256::PublicKey typed;
    EXPECT_TRUE(throwsWith<BERDecodeErr>([&] { load(typed, publicKey); }, {name}));
    EXPECT_TRUE(
        throwsWith<BERDecodeErr>([&] { static_cast<void>(PQC::LoadKey(privateKey)); }, {name}));
  }
}

TEST(HybridTypes, ACompositeKeyWithAnotherEcPrivateKeyIsRefusedWithTheCause) {
  const Buffer scalar = der(0x04, {countingBytes(32)});
  const Buffer curve = der(0xA0, {fromHex("06082a8648ce3d030107")});
  const Buffer point = der(0xA1, {der(0x03, {Buffer(66)})});
  const auto loadWith = [&](const Buffer& rest) {
    const Buffer ecKey = der(0x30, {fromHex("020101"), scalar, rest});
    return PQC::LoadKey(
        der(0x30, {fromHex("020100300a06082b0601050507063b"), der(0x04, {Buffer(64), ecKey})}));
  };
  EXPECT_NO_THROW(loadWith(curve));
  for (const Buffer& rest : {Buffer(), point, concat({curve, point})}) {
    EXPECT_TRUE(throwsWith<BERDecodeErr>(
        [&] { loadWith(rest); }, {"ECDH-P256", "115", "names its curve and has no public key"}));
  }
}

TEST(HybridTypes, AScalarOfHpkeIsTheFirstCandidateInRange) {
  const PQC::MLKEM768P256::Encapsulator encapsulator{
      PQC::MLKEM768P256::PublicKey(PQC::MLKEM768P256::PrivateKey::FromSeed(countingBytes(32)))};
  const auto ciphertextFor = [&](const Buffer& a, const Buffer& b, const Buffer& c) {
    FixedRng rng(concat({Buffer(32), a, b, c}));
    return copyOf(encapsulator.Encapsulate(rng).ciphertext);
  };
  const Buffer zero(32);
  const Buffer order = encoded(Curve(CryptoPP::ASN1::secp256r1()).GetSubgroupOrder(), 32);
  const Buffer chosen = countingBytes(32);
  const Buffer other(32, 7);
  const Buffer wanted = ciphertextFor(chosen, other, other);
  EXPECT_EQ(ciphertextFor(order, chosen, other), wanted);
  EXPECT_EQ(ciphertextFor(zero, order, chosen), wanted);
  EXPECT_NE(ciphertextFor(other, chosen, chosen), wanted);
  EXPECT_TRUE(throwsWith<InvalidMaterial>([&] { ciphertextFor(order, zero, order); }, {"stuck"}));
}

TEST_P(HybridEcdh, AMalformedPointIsNamedWhereverItComesIn) {
  const PQC::Decapsulator decapsulator(PQC::DecapsulationKey::FromBytes(scheme, good.sk));
  for (const auto& [point, cause] : malformedPoints()) {
    const Buffer pk = patched(good.pk, pointIn(good.pk), point);
    const Buffer ct = patched(good.ct, pointIn(good.ct), point);
    Exchange e = good;
    for (const auto& call : std::initializer_list<std::function<void()>>{
             [&] { static_cast<void>(PQC::EncapsulationKey::FromBytes(scheme, pk)); },
             [&] { scheme.KemEnc(e.ct, e.ss, pk); }, [&] { scheme.KemDec(e.ss, ct, good.sk); },
             [&] { decapsulator.Decapsulate(ct, e.ss); }}) {
      EXPECT_TRUE(throwsWith<InvalidMaterial>(call, {scheme.Name(), cause}));
    }
    EXPECT_EQ(concat({e.ct, e.ss}), Buffer(e.ct.size() + e.ss.size()));
  }
}

// Opposite points give ECDH the same secret.
TEST_P(HybridEcdh, OnlyAHashOfThePointsBindsTheirSign) {
  const std::size_t at = pointIn(good.ct) + 1 + scalarBytes;
  const Integer y(&good.ct[at], scalarBytes);
  const Buffer opposite =
      patched(good.ct, at, encoded(curve.GetCurve().GetField().GetModulus() - y, scalarBytes));
  EXPECT_EQ(decapsulated(scheme, opposite, good.sk) == good.ss, isTls);
}

TEST_P(HybridEcdh, MlKemsChecksApply) {
  Exchange e = good;
  writeField(&e.pk[isTls ? pointBytes : 0], 12, 767, 3329);
  EXPECT_THROW(scheme.KemEnc(e.ct, e.ss, e.pk), InvalidMaterial);
  EXPECT_THROW(static_cast<void>(PQC::EncapsulationKey::FromBytes(scheme, e.pk)), InvalidMaterial);
  if (!isTls) return;  // Any seed gives a key.
  e.sk[e.sk.size() - 40] ^= 1;
  expectPrivateKeyRefused(e.sk, "hash check");
}

TEST_P(HybridEcdh, AStoredScalarAndItsFrameAreChecked) {
  if (!isTls && !isComposite) GTEST_SKIP() << "its private key is one seed";
  const std::size_t at = isTls ? 0 : 71;
  const Integer order = curve.GetSubgroupOrder();
  for (const Integer& scalar : {Integer::Zero(), order})
    expectPrivateKeyRefused(patched(good.sk, at, encoded(scalar, scalarBytes)), "curve's order");

  const auto last = PQC::DecapsulationKey::FromBytes(
      scheme, patched(good.sk, at, encoded(order - 1, scalarBytes)));
  const auto minusG = curve.GetCurve().Inverse(curve.GetSubgroupGenerator());
  EXPECT_EQ(pointOf(copyOf(PQC::EncapsulationKey(last).ToBytes())),
            concat({Buffer{4}, encoded(minusG.x, scalarBytes), encoded(minusG.y, scalarBytes)}));

  for (std::size_t i = 64; isComposite && i < good.sk.size(); ++i) {
    if (i >= at && i < at + scalarBytes) continue;
    Buffer sk = good.sk;
    sk[i] ^= 1;
    expectPrivateKeyRefused(sk,
                            i < at ? "does not begin as an ECPrivateKey" : "this scheme's curve");
  }
}

}  // namespace
}  // namespace pqcpp::test
