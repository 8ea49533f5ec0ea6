// Signing and verifying a digest, for every set that has a pre-hash.
#include <cryptopp/sha.h>

#include "test/support/support.h"

namespace pqcpp::test {
namespace {

using Function = PQC::PreHashFunction;

class Digests : public SchemeTest {};
PQCPP_TEST_ADAPTER(Digests, PQC::SchemeKind::Signature);

TEST_P(Digests, StandForTheirMessages) {
  if (!scheme.Has(PQC::SchemeFeature::PreHash)) GTEST_SKIP() << "it has no pre-hash";
  const Buffer message = rng.bytes(200);
  const Buffer hashed = digest(CryptoPP::SHA384(), message);
  const auto options = PQC::SignatureOptions().Context("context").PreHash(Function::SHA384);
  const PQC::Signer signer(rng, scheme, options);
  const PQC::Verifier verifier(signer);

  SeededRng first;
  SeededRng second;
  Buffer signature = copyOf(signer.SignDigest(first, hashed));
  EXPECT_EQ(signature, copyOf(signer.Sign(second, message)));
  EXPECT_TRUE(verifier.VerifyDigest(hashed, signature));
  EXPECT_FALSE(verifier.VerifyDigest(rng.bytes(48), signature));
  EXPECT_FALSE(PQC::Verifier(signer.GetKey(), options.PreHash(Function::SHA3_384))
                   .VerifyDigest(hashed, signature));
  for (const std::size_t length : {signature.size() + 1, signature.size() - 1, std::size_t{0}}) {
    signature.resize(length);
    EXPECT_FALSE(verifier.VerifyDigest(hashed, signature));
  }

  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [&] { static_cast<void>(signer.SignDigest(rng, Buffer(47))); }, {"digest", "48", "47"}));
  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [&] { static_cast<void>(PQC::Verifier(signer.GetKey()).VerifyDigest(hashed, signature)); },
      {"pre-hash option"}));
}

}  // namespace
}  // namespace pqcpp::test
