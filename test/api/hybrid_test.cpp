// What is particular to the hybrids with X25519: how they join their halves, and points of small
// order.
#include <cryptopp/sha.h>
#include <cryptopp/shake.h>
#include <cryptopp/xed25519.h>

#include "test/support/fields.h"
#include "test/support/support.h"
#include "test/support/typed.h"

namespace pqcpp::test {
namespace {

Buffer front(const Buffer& whole) { return {whole.begin(), whole.end() - 32}; }
Buffer back(const Buffer& whole) { return {whole.end() - 32, whole.end()}; }

/// 0, 1, the two points of order 8, p - 1, p and p + 1; and each with its ignored top bit set.
std::vector<Buffer> smallOrderPoints() {
  const std::string ones(60, 'f');
  std::vector<Buffer> points;
  for (const std::string& hex :
       {std::string(64, '0'), "01" + std::string(62, '0'),
        std::string("e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800"),
        std::string("5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157"),
        "ec" + ones + "7f", "ed" + ones + "7f", "ee" + ones + "7f"}) {
    points.push_back(fromHex(hex));
    points.push_back(fromHex(hex));
    points.back().back() |= 0x80;
  }
  return points;
}

class HybridCore : public SchemeTest {
 protected:
  const Exchange good{scheme, rng};
  const bool isXWing = scheme.Name() == "X-Wing";
  const bool isSsh = scheme.Name() == "sntrup761x25519-sha512";
  const bool isComposite = scheme.Family() == "Composite-ML-KEM";

  /// The secret for any ciphertext, from the two halves and the specifications.
  [[nodiscard]] Buffer specifiedSecret(const Buffer& ct) const {
    Buffer sk = good.sk;
    if (isXWing || isComposite) {
      const Buffer seeds = isXWing ? digest(CryptoPP::SHAKE256(96), sk) : sk;
      sk = concat({PQC::MLKEM768::PrivateKey::FromSeed(front(seeds)).ToBytes(), back(seeds)});
    }
    const PQC::Scheme kem = isSsh ? PQC::Sntrup761::GetScheme() : PQC::MLKEM768::GetScheme();
    const Buffer ssM = decapsulated(kem, front(ct), front(sk));
    Buffer ssX(32);
    CryptoPP::x25519().Agree(ssX.data(), back(sk).data(), back(ct).data(), false);
    if (isSsh) return digest(CryptoPP::SHA512(), concat({ssM, ssX}));
    if (!isXWing && !isComposite) return concat({ssM, ssX});
    return sha3With256(concat({ssM, ssX, back(ct), back(good.pk), fromHex("5c2e2f2f5e5c")}));
  }
};
INSTANTIATE_TEST_SUITE_P(, HybridCore,
                         testing::ValuesIn(schemesWhere([](const PQC::Scheme& scheme) {
                           const std::string name = scheme.Name();
                           return name == "X-Wing" || (scheme.Kind() == PQC::SchemeKind::KEM &&
                                                       name.find("25519") != std::string::npos);
                         })),
                         nameOfParameter);

TEST(HybridTypes, MatchTheSpecifications) {
  using enum PQC::SchemeStatus;
  expectKem<PQC::XWing>({"X-Wing", 3, Draft, "1.3.6.1.4.1.62253.25722", 1216, 32, 1120});
  expectKem<PQC::X25519MLKEM768>(
      {"X25519MLKEM768", 3, Standard, kProjectArc + ".9.1", 1216, 2432, 1120});
  expectKem<PQC::Sntrup761X25519>(
      {"sntrup761x25519-sha512", 2, Legacy, kProjectArc + ".9.2", 1190, 1795, 1071});
}

TEST(HybridTypes, AnXWingKeyKeepsItsSeedInAFile) {
  const std::string file = PQC::XWing::PrivateKey::FromSeed(countingBytes(32)).ToPEM();
  EXPECT_EQ(copyOf(PQC::XWing::PrivateKey::FromPEM(file).ToSeed()), countingBytes(32));
}

TEST_P(HybridCore, AnAlteredHalfGivesTheExactSecret) {
  for (const std::size_t i :
       {std::size_t{0}, good.ct.size() - 33, good.ct.size() - 32, good.ct.size() - 1}) {
    Buffer forged = good.ct;
    forged[i] ^= 1;
    EXPECT_EQ(decapsulated(scheme, forged, good.sk), specifiedSecret(forged)) << i;
  }
}

TEST_P(HybridCore, OnlyAHashOfThePointsBindsTheBitThatX25519Ignores) {
  Buffer forged = good.ct;
  forged.back() ^= 0x80;
  EXPECT_EQ(decapsulated(scheme, forged, good.sk), specifiedSecret(forged));
  EXPECT_EQ(decapsulated(scheme, forged, good.sk) != good.ss, isXWing || isComposite);
}

TEST_P(HybridCore, OnlyXWingTakesPointsOfSmallOrder) {
  const PQC::Decapsulator decapsulator(PQC::DecapsulationKey::FromBytes(scheme, good.sk));
  for (const Buffer& point : smallOrderPoints()) {
    const Buffer pk = concat({front(good.pk), point});
    const Buffer ct = concat({front(good.ct), point});
    Exchange e = good;
    if (isXWing) {
      EXPECT_EQ(copyOf(decapsulator.Decapsulate(ct)), specifiedSecret(ct));
      EXPECT_NO_THROW(scheme.KemEnc(e.ct, e.ss, pk));
      continue;
    }
    for (const auto& call : std::initializer_list<std::function<void()>>{
             [&] { static_cast<void>(PQC::EncapsulationKey::FromBytes(scheme, pk)); },
             [&] { scheme.KemEnc(e.ct, e.ss, pk); }, [&] { scheme.KemDec(e.ss, ct, good.sk); },
             [&] { decapsulator.Decapsulate(ct, e.ss); }}) {
      EXPECT_TRUE(throwsWith<InvalidMaterial>(call, {scheme.Name(), "small order"}));
    }
    EXPECT_EQ(concat({e.ct, e.ss}), Buffer(e.ct.size() + e.ss.size()));
  }
}

TEST_P(HybridCore, TheKemsKeyChecksApply) {
  Exchange e = good;
  if (isSsh) {
    e.sk[1731] ^= 1;
    EXPECT_TRUE(importFails(scheme, e.sk, "hash check"));
    return;
  }
  writeField(e.pk.data(), 12, 767, 3329);
  EXPECT_TRUE(
      throwsWith<InvalidMaterial>([&] { scheme.KemEnc(e.ct, e.ss, e.pk); }, {scheme.Name()}));
  EXPECT_THROW(static_cast<void>(PQC::EncapsulationKey::FromBytes(scheme, e.pk)), InvalidMaterial);
  if (isXWing || isComposite) return;  // Any bytes are a key.
  e.sk[2340] ^= 1;
  EXPECT_TRUE(importFails(scheme, e.sk, "hash check"));
}

}  // namespace
}  // namespace pqcpp::test
