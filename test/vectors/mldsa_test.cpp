// Every ACVP case for ML-DSA, through both the byte calls and the key objects.
#include <cryptopp/shake.h>

#include <map>

#include "test/vectors/acvp.h"

namespace pqcpp::test {
namespace {

class AcvpMlDsa : public SchemeTest {};
PQCPP_TEST_SCHEMES(AcvpMlDsa, "ML-DSA");

bool isInternal(const Json& group) { return group.at("signatureInterface") == "internal"; }

PQC::SignatureOptions optionsOf(const Json& group, const Json& test) {
  using enum PQC::PreHashFunction;
  static const std::map<std::string, PQC::PreHashFunction> kFunctions{
      {"SHA2-224", SHA224},   {"SHA2-256", SHA256},         {"SHA2-384", SHA384},
      {"SHA2-512", SHA512},   {"SHA2-512/224", SHA512_224}, {"SHA2-512/256", SHA512_256},
      {"SHA3-224", SHA3_224}, {"SHA3-256", SHA3_256},       {"SHA3-384", SHA3_384},
      {"SHA3-512", SHA3_512}, {"SHAKE-128", SHAKE128},      {"SHAKE-256", SHAKE256}};
  auto options = PQC::SignatureOptions().Deterministic(group.value("deterministic", false));
  if (isInternal(group)) return options;
  if (group.at("preHash") == "preHash")
    options = options.PreHash(kFunctions.at(test.at("hashAlg")));
  return options.Context(hexField(test, "context"));
}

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
  EXPECT_EQ(forEachAcvpCase("ML-DSA-keyGen-FIPS204", scheme, check), 25U);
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
  EXPECT_EQ(forEachAcvpCase("ML-DSA-sigGen-FIPS204", scheme, check), 120U);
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
  EXPECT_EQ(forEachAcvpCase("ML-DSA-sigVer-FIPS204", scheme, check), 60U);
}

}  // namespace
}  // namespace pqcpp::test
