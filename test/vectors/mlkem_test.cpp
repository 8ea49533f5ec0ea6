// Every ACVP case for ML-KEM, through both the byte calls and the key objects.
#include "test/vectors/acvp.h"

namespace pqcpp::test {
namespace {

class AcvpMlKem : public SchemeTest {};
PQCPP_TEST_SCHEMES(AcvpMlKem, "ML-KEM");

bool passesChecks(const std::function<void()>& use) {
  try {
    use();
    return true;
  } catch (const CryptoPP::Exception&) {
    return false;
  }
}

TEST_P(AcvpMlKem, KeyGen) {
  const auto check = [&](const Json& /*group*/, const Json& test) {
    const Buffer seed = concat({hexField(test, "d"), hexField(test, "z")});
    Exchange e(scheme);
    FixedRng fixed(seed);
    scheme.KemKeypair(e.pk, e.sk, fixed);
    EXPECT_EQ(e.pk, hexField(test, "ek"));
    EXPECT_EQ(e.sk, hexField(test, "dk"));
    EXPECT_EQ(copyOf(PQC::DecapsulationKey::FromSeed(scheme, seed).ToBytes()),
              hexField(test, "dk"));
  };
  EXPECT_EQ(forEachAcvpCase(readAcvpFile("ML-KEM-keyGen-FIPS203"), scheme, check), 25U);
}

TEST_P(AcvpMlKem, EncapDecap) {
  const auto check = [&](const Json& group, const Json& test) {
    const Buffer ek = hexField(test, "ek");
    const Buffer dk = hexField(test, "dk");
    const auto publicKey = [&] { return PQC::EncapsulationKey::FromBytes(scheme, ek); };
    const auto privateKey = [&] { return PQC::DecapsulationKey::FromBytes(scheme, dk); };
    Exchange e(scheme);
    if (group.at("function") == "encapsulation") {
      FixedRng fixed(concat({hexField(test, "m"), hexField(test, "m")}));
      const Buffer wanted = concat({hexField(test, "c"), hexField(test, "k")});
      scheme.KemEnc(e.ct, e.ss, ek, fixed);
      EXPECT_EQ(concat({e.ct, e.ss}), wanted);
      const auto [ciphertext, secret] = PQC::Encapsulator(publicKey()).Encapsulate(fixed);
      EXPECT_EQ(concat({ciphertext, secret}), wanted);
    } else if (group.at("function") == "decapsulation") {
      EXPECT_EQ(decapsulated(scheme, hexField(test, "c"), dk), hexField(test, "k"));
      EXPECT_EQ(copyOf(PQC::Decapsulator(privateKey()).Decapsulate(hexField(test, "c"))),
                hexField(test, "k"));
    } else if (group.at("function") == "encapsulationKeyCheck") {
      EXPECT_EQ(passesChecks([&] { scheme.KemEnc(e.ct, e.ss, ek); }),
                test.at("testPassed").get<bool>());
      EXPECT_EQ(passesChecks(publicKey), test.at("testPassed").get<bool>());
    } else {
      ASSERT_EQ(group.at("function"), "decapsulationKeyCheck");
      EXPECT_EQ(passesChecks([&] { scheme.KemDec(e.ss, e.ct, dk); }),
                test.at("testPassed").get<bool>());
      EXPECT_EQ(passesChecks(privateKey), test.at("testPassed").get<bool>());
    }
  };
  EXPECT_EQ(forEachAcvpCase(readAcvpFile("ML-KEM-encapDecap-FIPS203"), scheme, check), 55U);
}

}  // namespace
}  // namespace pqcpp::test
