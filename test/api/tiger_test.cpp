// What is particular to TiGER: its private key, the key checks and the rejection secret.
#include <cryptopp/shake.h>

#include <algorithm>

#include "test/support/fields.h"
#include "test/support/support.h"
#include "test/support/typed.h"

namespace pqcpp::test {
namespace {

class TigerCore : public SchemeTest {
 protected:
  const Exchange good{scheme, rng};
  const std::size_t uBytes = scheme.SeedLength() - 64;
  const std::size_t secretBytes = good.sk.size() - good.pk.size() - uBytes;
  const std::size_t logN = uBytes == 16 ? 9 : 10;
};
PQCPP_TEST_SCHEMES(TigerCore, "TiGER");

TEST(TigerTypes, MatchTheSpecification) {
  using enum PQC::SchemeStatus;
  expectKem<PQC::Weak::TiGER128>(
      {"TiGER128", 1, Broken, kProjectArc + ".20.1", 480, 134 + 480, 640});
  expectKem<PQC::Weak::TiGER192>(
      {"TiGER192", 3, Broken, kProjectArc + ".20.2", 928, 178 + 928, 1280});
  expectKem<PQC::Weak::TiGER256>(
      {"TiGER256", 5, Broken, kProjectArc + ".20.3", 928, 263 + 928, 1408});
}

TEST_P(TigerCore, ThePrivateKeyEndsWithThePublicKey) {
  EXPECT_EQ(copyOf({&good.sk[secretBytes + uBytes], good.pk.size()}), good.pk);
}

TEST_P(TigerCore, EveryCorruptedByteGivesTheExactRejectionSecret) {
  const PQC::ByteView u(&good.sk[secretBytes], uBytes);
  const std::size_t step = scheme.Backend() == "portable" ? 1 : 71;  // The others borrow its code.
  for (std::size_t i = 0; i < good.ct.size(); i += step) {
    Buffer forged = good.ct;
    forged[i] ^= 1;
    ASSERT_EQ(decapsulated(scheme, forged, good.sk),
              digest(CryptoPP::SHAKE256(32), concat({u, sha3With256(forged)})))
        << i;
  }
}

TEST_P(TigerCore, TheCountOfPositiveTermsIsAtMostTheWeight) {
  const std::size_t weight = (secretBytes - 1) * 8 / logN;
  for (const std::size_t count : {weight + 1, std::size_t{255}}) {
    Buffer altered = good.sk;
    altered[secretBytes - 1] = static_cast<std::uint8_t>(count);
    EXPECT_TRUE(importFails(scheme, altered, "more positive terms")) << count;
  }
  Buffer altered = good.sk;
  altered[secretBytes - 1] = static_cast<std::uint8_t>(weight);
  EXPECT_FALSE(importFails(scheme, altered, "more positive terms"));
}

TEST_P(TigerCore, NoPositiveTermIsRepeated) {
  Buffer altered = good.sk;
  std::fill_n(altered.begin(), 3, 0);  // The first two positions.
  EXPECT_TRUE(importFails(scheme, altered, "repeats a positive term"));
}

TEST_P(TigerCore, AnImportedSecretMustBelongToItsPublicKey) {
  Buffer another = good.sk;
  std::copy_n(Exchange(scheme, rng).sk.begin(), secretBytes, another.begin());
  EXPECT_TRUE(importFails(scheme, another, "does not belong"));

  const std::size_t pk = secretBytes + uBytes;
  for (const std::size_t i : {secretBytes - 2, pk, pk + 32, good.sk.size() - 1}) {
    Buffer altered = good.sk;
    altered[i] ^= 1;
    EXPECT_TRUE(importFails(scheme, altered, "does not belong")) << i;
  }
}

}  // namespace
}  // namespace pqcpp::test
