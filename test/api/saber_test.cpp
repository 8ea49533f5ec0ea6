// What is particular to Saber: the key checks and the rejection secret.
#include <algorithm>

#include "test/support/fields.h"
#include "test/support/support.h"
#include "test/support/typed.h"

namespace pqcpp::test {
namespace {

class SaberCore : public SchemeTest {
 protected:
  const Exchange good{scheme, rng};
  const std::size_t rank = good.pk.size() / 320;
  const std::size_t secretBytes = rank * 416;
};
PQCPP_TEST_SCHEMES(SaberCore, "Saber");

TEST(SaberTypes, MatchTheSpecification) {
  using enum PQC::SchemeStatus;
  expectKem<PQC::LightSaber>({"LightSaber", 1, Legacy, kProjectArc + ".3.1", 672, 1568, 736});
  expectKem<PQC::Saber>({"Saber", 3, Legacy, kProjectArc + ".3.2", 992, 2304, 1088});
  expectKem<PQC::FireSaber>({"FireSaber", 5, Legacy, kProjectArc + ".3.3", 1312, 3040, 1472});
  EXPECT_EQ(PQC::Scheme::Find("Saber", 5).Name(), "FireSaber");
}

TEST_P(SaberCore, EveryCorruptedByteGivesTheExactRejectionSecret) {
  const Buffer z(good.sk.end() - 32, good.sk.end());
  for (std::size_t i = 0; i < good.ct.size(); ++i) {
    Buffer forged = good.ct;
    forged[i] ^= 1;
    ASSERT_EQ(decapsulated(scheme, forged, good.sk), sha3With256(concat({z, sha3With256(forged)})))
        << "byte " << i;
  }
}

TEST_P(SaberCore, ASecretCoefficientOutOfRangeIsRefusedAtEveryPosition) {
  const int bound = 7 - static_cast<int>(rank);  // mu / 2
  const std::array outside{bound + 1, -bound - 1, 4095, -4096, 256};
  for (std::size_t i = 0; i < rank * 256; ++i) {
    Exchange e = good;
    writeField(e.sk.data(), 13, i, outside[i % outside.size()]);
    ASSERT_TRUE(throwsWith<InvalidMaterial>([&] { scheme.KemDec(e.ss, e.ct, e.sk); },
                                            {scheme.Name(), "out of range"}))
        << i;
    ASSERT_EQ(e.ss, Buffer(32));
    if (i % 16 != 0) continue;
    ASSERT_TRUE(importFails(scheme, e.sk, "out of range"));
    writeField(e.sk.data(), 13, i, i % 32 == 0 ? bound : -bound);
    ASSERT_NO_THROW(scheme.KemDec(e.ss, e.ct, e.sk));
  }
}

TEST_P(SaberCore, TheHashCheckCoversTheHashAndTheKey) {
  for (std::size_t i = secretBytes; i < good.sk.size() - 32; i += 7) {
    Buffer altered = good.sk;
    altered[i] ^= 0x10;
    ASSERT_TRUE(importFails(scheme, altered, "hash check")) << i;
  }
}

TEST_P(SaberCore, AnImportedSecretVectorMustBelongToItsPublicKey) {
  Buffer another = good.sk;
  std::copy_n(Exchange(scheme, rng).sk.begin(), secretBytes, another.begin());
  EXPECT_TRUE(importFails(scheme, another, "does not belong"));

  for (const std::size_t i : {std::size_t{0}, rank * 320 - 1}) {  // Under a matching hash.
    Buffer pk = good.pk;
    pk[i] ^= 1;
    const Buffer altered = concat({{good.sk.data(), secretBytes}, pk, sha3With256(pk), Buffer(32)});
    EXPECT_TRUE(importFails(scheme, altered, "does not belong")) << i;
  }
}

}  // namespace
}  // namespace pqcpp::test
