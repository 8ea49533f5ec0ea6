// SPHINCS+ of round 3: its sets, and what keeps it apart from SLH-DSA.
#include <string>

#include "test/support/support.h"
#include "test/support/typed.h"

namespace pqcpp::test {
namespace {

TEST(SphincsTypes, MatchTheSpecification) {
  using enum PQC::SchemeStatus;
  const std::string arc = kProjectArc + ".13.";
  expectCommonFacts<PQC::SPHINCSPlus_SHAKE256_128s_simple>(
      {"SPHINCS+-SHAKE256-128s-simple", 1, Legacy, arc + "1", 32, 64, 7856});
  expectCommonFacts<PQC::SPHINCSPlus_SHAKE256_128s_robust>(
      {"SPHINCS+-SHAKE256-128s-robust", 1, Legacy, arc + "2", 32, 64, 7856});
  expectCommonFacts<PQC::SPHINCSPlus_SHAKE256_128f_simple>(
      {"SPHINCS+-SHAKE256-128f-simple", 1, Legacy, arc + "3", 32, 64, 17088});
  expectCommonFacts<PQC::SPHINCSPlus_SHAKE256_128f_robust>(
      {"SPHINCS+-SHAKE256-128f-robust", 1, Legacy, arc + "4", 32, 64, 17088});
  expectCommonFacts<PQC::SPHINCSPlus_SHAKE256_192s_simple>(
      {"SPHINCS+-SHAKE256-192s-simple", 3, Legacy, arc + "5", 48, 96, 16224});
  expectCommonFacts<PQC::SPHINCSPlus_SHAKE256_192s_robust>(
      {"SPHINCS+-SHAKE256-192s-robust", 3, Legacy, arc + "6", 48, 96, 16224});
  expectCommonFacts<PQC::SPHINCSPlus_SHAKE256_192f_simple>(
      {"SPHINCS+-SHAKE256-192f-simple", 3, Legacy, arc + "7", 48, 96, 35664});
  expectCommonFacts<PQC::SPHINCSPlus_SHAKE256_192f_robust>(
      {"SPHINCS+-SHAKE256-192f-robust", 3, Legacy, arc + "8", 48, 96, 35664});
  expectCommonFacts<PQC::SPHINCSPlus_SHAKE256_256s_simple>(
      {"SPHINCS+-SHAKE256-256s-simple", 5, Legacy, arc + "9", 64, 128, 29792});
  expectCommonFacts<PQC::SPHINCSPlus_SHAKE256_256s_robust>(
      {"SPHINCS+-SHAKE256-256s-robust", 5, Legacy, arc + "10", 64, 128, 29792});
  expectCommonFacts<PQC::SPHINCSPlus_SHAKE256_256f_simple>(
      {"SPHINCS+-SHAKE256-256f-simple", 5, Legacy, arc + "11", 64, 128, 49856});
  expectCommonFacts<PQC::SPHINCSPlus_SHAKE256_256f_robust>(
      {"SPHINCS+-SHAKE256-256f-robust", 5, Legacy, arc + "12", 64, 128, 49856});
  expectCommonFacts<PQC::SPHINCSPlus_SHA256_128s_simple>(
      {"SPHINCS+-SHA256-128s-simple", 1, Legacy, arc + "13", 32, 64, 7856});
  expectCommonFacts<PQC::SPHINCSPlus_SHA256_128s_robust>(
      {"SPHINCS+-SHA256-128s-robust", 1, Legacy, arc + "14", 32, 64, 7856});
  expectCommonFacts<PQC::SPHINCSPlus_SHA256_128f_simple>(
      {"SPHINCS+-SHA256-128f-simple", 1, Legacy, arc + "15", 32, 64, 17088});
  expectCommonFacts<PQC::SPHINCSPlus_SHA256_128f_robust>(
      {"SPHINCS+-SHA256-128f-robust", 1, Legacy, arc + "16", 32, 64, 17088});
  expectCommonFacts<PQC::SPHINCSPlus_SHA256_192s_simple>(
      {"SPHINCS+-SHA256-192s-simple", 3, Legacy, arc + "17", 48, 96, 16224});
  expectCommonFacts<PQC::SPHINCSPlus_SHA256_192s_robust>(
      {"SPHINCS+-SHA256-192s-robust", 3, Legacy, arc + "18", 48, 96, 16224});
  expectCommonFacts<PQC::SPHINCSPlus_SHA256_192f_simple>(
      {"SPHINCS+-SHA256-192f-simple", 3, Legacy, arc + "19", 48, 96, 35664});
  expectCommonFacts<PQC::SPHINCSPlus_SHA256_192f_robust>(
      {"SPHINCS+-SHA256-192f-robust", 3, Legacy, arc + "20", 48, 96, 35664});
  expectCommonFacts<PQC::SPHINCSPlus_SHA256_256s_simple>(
      {"SPHINCS+-SHA256-256s-simple", 5, Weakened, arc + "21", 64, 128, 29792});
  expectCommonFacts<PQC::SPHINCSPlus_SHA256_256s_robust>(
      {"SPHINCS+-SHA256-256s-robust", 5, Weakened, arc + "22", 64, 128, 29792});
  expectCommonFacts<PQC::SPHINCSPlus_SHA256_256f_simple>(
      {"SPHINCS+-SHA256-256f-simple", 5, Weakened, arc + "23", 64, 128, 49856});
  expectCommonFacts<PQC::SPHINCSPlus_SHA256_256f_robust>(
      {"SPHINCS+-SHA256-256f-robust", 5, Weakened, arc + "24", 64, 128, 49856});
  expectCommonFacts<PQC::SPHINCSPlus_Haraka_128s_simple>(
      {"SPHINCS+-Haraka-128s-simple", 1, Legacy, arc + "25", 32, 64, 7856});
  expectCommonFacts<PQC::SPHINCSPlus_Haraka_128s_robust>(
      {"SPHINCS+-Haraka-128s-robust", 1, Legacy, arc + "26", 32, 64, 7856});
  expectCommonFacts<PQC::SPHINCSPlus_Haraka_128f_simple>(
      {"SPHINCS+-Haraka-128f-simple", 1, Legacy, arc + "27", 32, 64, 17088});
  expectCommonFacts<PQC::SPHINCSPlus_Haraka_128f_robust>(
      {"SPHINCS+-Haraka-128f-robust", 1, Legacy, arc + "28", 32, 64, 17088});
  expectCommonFacts<PQC::SPHINCSPlus_Haraka_192s_simple>(
      {"SPHINCS+-Haraka-192s-simple", 3, Weakened, arc + "29", 48, 96, 16224});
  expectCommonFacts<PQC::SPHINCSPlus_Haraka_192s_robust>(
      {"SPHINCS+-Haraka-192s-robust", 3, Weakened, arc + "30", 48, 96, 16224});
  expectCommonFacts<PQC::SPHINCSPlus_Haraka_192f_simple>(
      {"SPHINCS+-Haraka-192f-simple", 3, Weakened, arc + "31", 48, 96, 35664});
  expectCommonFacts<PQC::SPHINCSPlus_Haraka_192f_robust>(
      {"SPHINCS+-Haraka-192f-robust", 3, Weakened, arc + "32", 48, 96, 35664});
  expectCommonFacts<PQC::SPHINCSPlus_Haraka_256s_simple>(
      {"SPHINCS+-Haraka-256s-simple", 5, Weakened, arc + "33", 64, 128, 29792});
  expectCommonFacts<PQC::SPHINCSPlus_Haraka_256s_robust>(
      {"SPHINCS+-Haraka-256s-robust", 5, Weakened, arc + "34", 64, 128, 29792});
  expectCommonFacts<PQC::SPHINCSPlus_Haraka_256f_simple>(
      {"SPHINCS+-Haraka-256f-simple", 5, Weakened, arc + "35", 64, 128, 49856});
  expectCommonFacts<PQC::SPHINCSPlus_Haraka_256f_robust>(
      {"SPHINCS+-Haraka-256f-robust", 5, Weakened, arc + "36", 64, 128, 49856});
  expectSignatureScheme<PQC::SPHINCSPlus_Haraka_128f_robust>(
      {"SPHINCS+-Haraka-128f-robust", 1, Legacy, arc + "28", 32, 64, 17088});
}

TEST(Sphincs, ALevelFindsASetThatReachesIt) {
  for (const int level : {1, 3, 5})
    EXPECT_EQ(PQC::Scheme::Find("SPHINCS+", level).Status(), PQC::SchemeStatus::Legacy);
}

TEST(Sphincs, AKeyOfSlhDsaIsRefused) {
  SeededRng rng;
  const PQC::SLHDSA_SHAKE_128f::PrivateKey key(rng);
  EXPECT_TRUE(throwsWith<InvalidMaterial>(
      [&] {
        static_cast<void>(
            PQC::SPHINCSPlus_SHAKE256_128f_simple::PrivateKey::FromBytes(key.ToBytes()));
      },
      {"do not give the root"}));
}

}  // namespace
}  // namespace pqcpp::test
