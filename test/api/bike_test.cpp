// What is particular to BIKE: its two private keys, their checks, and the rejection secret.
#include <cryptopp/sha3.h>

#include <algorithm>

#include "test/support/fields.h"
#include "test/support/support.h"
#include "test/support/typed.h"

namespace pqcpp::test {
namespace {

class Bike : public SchemeTest {
 protected:
  const Exchange good{scheme, rng};
  const std::size_t polyBytes = good.pk.size();
  const std::size_t hStart = good.sk.size() - 3 * polyBytes - 32;
  const Buffer sigma{good.sk.end() - 32, good.sk.end()};
  const Buffer shortKey = concat({{&good.sk[hStart], 2 * polyBytes}, sigma});
};
PQCPP_TEST_SCHEMES(Bike, "BIKE");

TEST(BikeTypes, MatchTheSpecification) {
  using enum PQC::SchemeStatus;
  expectKem<PQC::BIKEL1>({"BIKE-L1", 1, Legacy, kProjectArc + ".11.1", 1541, 5223, 1573});
  expectKem<PQC::BIKEL3>({"BIKE-L3", 3, Legacy, kProjectArc + ".11.2", 3083, 10105, 3115});
  expectKem<PQC::BIKEL5>({"BIKE-L5", 5, Legacy, kProjectArc + ".11.3", 5122, 16494, 5154});
}

/// In c0, in its padding, and in c1.
TEST_P(Bike, AChangedBitGivesTheExactRejectionSecret) {
  for (const std::size_t i : {std::size_t{0}, polyBytes - 1, polyBytes, polyBytes + 31}) {
    Buffer forged = good.ct;
    forged[i] ^= 0x80;
    Buffer wanted = digest(CryptoPP::SHA3_384(), concat({sigma, forged}));
    wanted.resize(32);
    EXPECT_EQ(decapsulated(scheme, forged, good.sk), wanted) << i;
  }
}

TEST_P(Bike, TheSpecificationsShortKeyIsRead) {
  EXPECT_EQ(decapsulated(scheme, good.ct, shortKey), good.ss);
  const auto key = PQC::DecapsulationKey::FromBytes(scheme, shortKey);
  EXPECT_EQ(copyOf(PQC::EncapsulationKey(key).ToBytes()), good.pk);

  // It is the same key, with each list of positions in ascending order.
  std::vector<int> positions;
  for (std::size_t i = 0; i < hStart; i += 4)
    positions.push_back(good.sk[i] + 256 * good.sk[i + 1]);
  const auto middle = positions.begin() + std::ssize(positions) / 2;
  std::sort(positions.begin(), middle);
  std::sort(middle, positions.end());
  Buffer sorted = good.sk;
  for (std::size_t i = 0; i < positions.size(); ++i) writeField(sorted.data(), 32, i, positions[i]);
  EXPECT_EQ(copyOf(key.ToBytes()), sorted);
}

TEST_P(Bike, AKeyOfAnotherWeightIsRefusedInBothForms) {
  for (const std::size_t i : {std::size_t{0}, polyBytes - 1, 2 * polyBytes - 1}) {
    Buffer altered = shortKey;
    altered[i] ^= 0x80;
    EXPECT_TRUE(importFails(scheme, altered, "wrong weight")) << i;
    altered = good.sk;
    altered[hStart + i] ^= 0x80;
    EXPECT_TRUE(importFails(scheme, altered, "wrong weight")) << i;
  }
  EXPECT_TRUE(importFails(scheme, Buffer(shortKey.size()), "wrong weight"));
}

TEST_P(Bike, ThePositionsMustBeThoseOfTheKey) {
  for (const std::size_t i : {std::size_t{0}, std::size_t{2}, std::size_t{3}, hStart - 4}) {
    Buffer altered = good.sk;
    altered[i] ^= 0x10;
    EXPECT_TRUE(importFails(scheme, altered, "positions")) << i;
  }
}

TEST_P(Bike, ThePublicKeyMustBelongToThePrivateOne) {
  Buffer altered = good.sk;
  altered[hStart + 2 * polyBytes] ^= 3;
  EXPECT_TRUE(importFails(scheme, altered, "do not belong"));
}

TEST_P(Bike, APublicKeyWithPaddingOrAnEvenWeightIsRefused) {
  for (const auto& [i, words] : {std::pair{polyBytes - 1, "padding"}, {0, "even weight"}}) {
    Exchange e = good;
    e.pk[i] ^= 0x80;
    EXPECT_TRUE(throwsWith<InvalidMaterial>([&] { scheme.KemEnc(e.ct, e.ss, e.pk); }, {words}));
  }
}

TEST(BikeFiles, AKeyUnderBouncyCastlesOidIsShortAndStaysSo) {
  SeededRng rng;
  const Exchange e(PQC::BIKEL1::GetScheme(), rng);
  const Buffer shortKey = concat({{&e.sk[568], 3082}, {&e.sk[5191], 32}});
  const Buffer algorithm = der(0x30, {fromHex("060b2b0601040181b01a050801")});
  const Buffer file = der(0x30, {fromHex("020100"), algorithm, der(4, {der(4, {shortKey})})});
  PQC::BIKEL1::PrivateKey key;
  load(key, file);
  EXPECT_EQ(copyOf(PQC::Decapsulator(key).Decapsulate(e.ct)), e.ss);
  EXPECT_EQ(saved(key), file);
}

}  // namespace
}  // namespace pqcpp::test
