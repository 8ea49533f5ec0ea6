// The example keys of the IETF's LAMPS working group.
#include <string>

#include "test/support/support.h"

namespace pqcpp::test {
namespace {

template <PQC::SchemeKind kKind>
void checkExamples(const std::string& folder, std::initializer_list<std::string> names,
                   int badKeys) {
  using Private = PQC::RuntimePrivateKey<kKind>;
  using Public = PQC::RuntimePublicKey<kKind>;
  const auto read = [&](const std::string& file) {
    return readFile(PQCPP_EXAMPLE_KEYS "/" + folder + "/" + file);
  };
  for (const std::string& name : names) {
    SCOPED_TRACE(name);
    const std::string seed = read(name + "-seed.priv");
    const std::string expanded = read(name + "-expanded.priv");
    const std::string both = read(name + "-both.priv");
    const std::string publicKey = read(name + ".pub");
    EXPECT_EQ(Private::FromPEM(seed).ToPEM(), seed);
    EXPECT_EQ(Private::FromPEM(expanded).ToPEM(), expanded);
    EXPECT_EQ(Private::FromPEM(both).ToPEM(), seed);
    EXPECT_EQ(Private::FromPEM(both).ToPEM(PQC::SaveOptions().Form(PQC::PrivateKeyForm::Both)),
              both);
    EXPECT_EQ(Private::FromPEM(read(name + ".crt") + seed).ToPEM(), seed);
    EXPECT_EQ(Public::FromPEM(read(name + ".crt")).ToPEM(), publicKey);
    EXPECT_EQ(Public::FromPEM(publicKey).AlgorithmName(), name);
    for (const std::string& form : {seed, expanded, both})
      EXPECT_EQ(Public(Private::FromPEM(form)).ToPEM(), publicKey);
  }
  for (int i = 1; i <= badKeys; ++i) {
    const std::string bad = read("bad-" + *names.begin() + "-" + std::to_string(i) + ".priv");
    EXPECT_THROW(static_cast<void>(Private::FromPEM(bad)), InvalidMaterial) << i;
  }
}

TEST(IetfKeys, MlKem) {
  checkExamples<PQC::SchemeKind::KEM>("ml-kem", {"ML-KEM-512", "ML-KEM-768", "ML-KEM-1024"}, 4);
}

TEST(IetfKeys, MlDsa) {
  checkExamples<PQC::SchemeKind::Signature>("ml-dsa", {"ML-DSA-44", "ML-DSA-65", "ML-DSA-87"}, 3);
}

}  // namespace
}  // namespace pqcpp::test
