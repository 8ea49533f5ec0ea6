// Every ACVP case for ML-DSA, through both the byte calls and the key objects.
#include <cryptopp/shake.h>

#include "test/vectors/acvp.h"

namespace pqcpp::test {
namespace {

class AcvpMlDsa : public SchemeTest {};
PQCPP_TEST_SCHEMES(AcvpMlDsa, "ML-DSA");

/// The internal interface is for testing only, so it is reached through external mu.
Buffer muOf(const Json& test, const PQC::VerifyingKey& key) {
  if (test.contains("mu")) return hexField(test, "mu");
  const Buffer tr = digest(CryptoPP::SHAKE256(64), copyOf(key.ToBytes()));
  return digest(CryptoPP::SHAKE256(64), concat({tr, hexField(test, "message")}));
}

TEST_P(AcvpMlDsa, KeyGen) {
  const auto check = [&](const Json& /*group*/, const Json& test) {
    Buffer pk(scheme.PublicKeyLength());
    Buffer sk(scheme.PrivateKeyLength());
    FixedRng fixed(hexField(test, "seed"));
    scheme.Keypair(pk, sk, fixed);
    EXPECT_EQ(pk, hexField(test, "pk"));
    EXPECT_EQ(sk, hexField(test, "sk"));
    EXPECT_EQ(copyOf(PQC::VerifyingKey(PQC::SigningKey::FromBytes(scheme, sk)).ToBytes()), pk);
  };
  EXPECT_EQ(forEachAcvpCase(readAcvpFile("ML-DSA-keyGen-FIPS204"), scheme, check), 25U);
}

TEST_P(AcvpMlDsa, SigGen) {
  const auto check = [&](const Json& group, const Json& test) {
    const Buffer wanted = hexField(test, "signature");
    const Buffer rnd = test.contains("rnd") ? hexField(test, "rnd") : Buffer();
    FixedRng fixed(concat({rnd, rnd}));
    const PQC::Signer signer(PQC::SigningKey::FromBytes(scheme, hexField(test, "sk")),
                             optionsOf(group, test));
    if (isInternal(group)) {
      EXPECT_EQ(copyOf(signer.SignMu(fixed, muOf(test, PQC::VerifyingKey(signer.GetKey())))),
                wanted);
      return;
    }
    EXPECT_EQ(copyOf(signer.Sign(fixed, hexField(test, "message"))), wanted);
    Buffer signature(scheme.SignatureLength());
    scheme.Signature(signature, hexField(test, "message"), hexField(test, "sk"),
                     signer.GetOptions(), fixed);
    EXPECT_EQ(signature, wanted);
  };
  EXPECT_EQ(forEachAcvpCase(readAcvpFile("ML-DSA-sigGen-FIPS204"), scheme, check), 120U);
}

TEST_P(AcvpMlDsa, SigVer) {
  const auto check = [&](const Json& group, const Json& test) {
    const bool valid = test.at("testPassed");
    const Buffer signature = hexField(test, "signature");
    const PQC::Verifier verifier(PQC::VerifyingKey::FromBytes(scheme, hexField(test, "pk")),
                                 optionsOf(group, test));
    if (isInternal(group)) {
      EXPECT_EQ(verifier.VerifyMu(muOf(test, verifier.GetKey()), signature), valid);
      return;
    }
    EXPECT_EQ(verifier.Verify(hexField(test, "message"), signature), valid);
    EXPECT_EQ(scheme.Verify(signature, hexField(test, "message"), hexField(test, "pk"),
                            verifier.GetOptions()),
              valid);
  };
  EXPECT_EQ(forEachAcvpCase(readAcvpFile("ML-DSA-sigVer-FIPS204"), scheme, check), 60U);
}

}  // namespace
}  // namespace pqcpp::test
