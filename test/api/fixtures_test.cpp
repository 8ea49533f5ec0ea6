// The files that every release must keep opening. test/fixtures/README.md describes them.
#include <cryptopp/sha.h>

#include <filesystem>
#include <set>

#include "test/support/support.h"

namespace pqcpp::test {
namespace {

using std::filesystem::exists;

template <PQC::SchemeKind kKind>
void expectFixtureOpens(const PQC::Scheme& scheme, const std::string& stem) {
  using Private = PQC::RuntimePrivateKey<kKind>;
  using Public = PQC::RuntimePublicKey<kKind>;
  const auto options = PQC::LoadOptions().AllowBroken().Password(std::string_view("pqcpp"));
  const Buffer seed = countingBytes(scheme.SeedLength());
  const Private key = Private::FromPEM(readFile(stem + ".expanded.pem"), options);
  EXPECT_EQ(key.GetScheme(), scheme);
  EXPECT_EQ(copyOf(key.ToBytes()), copyOf(Private::FromSeed(scheme, seed).ToBytes()));
  for (const char* form : {".seed.pem", ".both.pem", ".encrypted.pem"}) {
    if (!exists(stem + form)) continue;
    EXPECT_EQ(copyOf(Private::FromPEM(readFile(stem + form), options).ToSeed()), seed) << form;
  }

  if (exists(stem + ".public.sha256")) {
    EXPECT_EQ(digest(CryptoPP::SHA256(), saved(Public(key))),
              fromHex(readFile(stem + ".public.sha256")));
  } else {
    EXPECT_EQ(saved(Public::FromPEM(readFile(stem + ".public.pem"), options)), saved(Public(key)));
  }

  const Buffer stored = fromHex(readFile(stem + ".output.hex"));
  if constexpr (kKind == PQC::SchemeKind::KEM) {
    const PQC::ByteView ciphertext(stored.data(), scheme.CiphertextLength());
    EXPECT_EQ(concat({ciphertext, PQC::Decapsulator(key).Decapsulate(ciphertext)}), stored);
  } else {
    EXPECT_TRUE(PQC::Verifier(Public(key)).Verify(std::string_view("pqcpp"), stored));
  }
}

TEST(Fixtures, EveryFamilyHasOneThatStillOpens) {
  std::set<std::string> families;
  std::set<std::string> covered;
  for (const PQC::Scheme& scheme : PQC::Scheme::All()) {
    families.insert(scheme.Family());
    const std::string stem = PQCPP_FIXTURES "/" + scheme.Name();
    if (!exists(stem + ".output.hex")) continue;
    covered.insert(scheme.Family());
    SCOPED_TRACE(scheme.Name());
    if (scheme.Has(PQC::SchemeFeature::Stateful)) {
      const PQC::Verifier verifier(PQC::VerifyingKey::FromPEM(readFile(stem + ".public.pem")));
      EXPECT_TRUE(
          verifier.Verify(std::string_view("pqcpp"), fromHex(readFile(stem + ".output.hex"))));
    } else if (scheme.Kind() == PQC::SchemeKind::KEM) {
      expectFixtureOpens<PQC::SchemeKind::KEM>(scheme, stem);
    } else {
      expectFixtureOpens<PQC::SchemeKind::Signature>(scheme, stem);
    }
  }
  EXPECT_EQ(covered, families);
}

}  // namespace
}  // namespace pqcpp::test
