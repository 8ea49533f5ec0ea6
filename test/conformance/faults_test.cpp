// What every scheme must survive: a stuck generator, moved-from objects and fork().
#include <algorithm>
#include <memory>
#include <utility>

#include "test/support/child.h"
#include "test/support/support.h"

#if defined(__unix__)
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace pqcpp::test {
namespace {

using PQC::SchemeKind;

/// Gives one byte for ever. A loop that keeps asking meets std::logic_error, which fails its test.
class StuckRng : public CryptoPP::RandomNumberGenerator {
 public:
  explicit StuckRng(std::uint8_t byte) : byte_(byte) {}
  void GenerateBlock(CryptoPP::byte* output, std::size_t size) override {
    if (++requests_ > 100'000) throw std::logic_error("an endless loop");
    std::fill_n(output, size, byte_);
  }

 private:
  std::uint8_t byte_;
  std::size_t requests_ = 0;
};

/// Whether a new key pair works.
bool works(const PQC::Scheme& scheme, CryptoPP::RandomNumberGenerator& rng) {
  if (scheme.Kind() == SchemeKind::KEM) {
    const Exchange e(scheme, rng);
    return decapsulated(scheme, e.ct, e.sk) == e.ss;
  }
  const Signed s(scheme, rng);
  return scheme.Verify(s.signature, s.message, s.pk);
}

class Faults : public SchemeTest {};
PQCPP_TEST_ADAPTER(Faults, SchemeKind::KEM, SchemeKind::Signature);

TEST_P(Faults, AStuckGeneratorGivesAnErrorOrAWorkingKey) {
  for (const std::uint8_t byte : Buffer{0x00, 0xFF}) {
    StuckRng stuck(byte);
    try {
      EXPECT_TRUE(works(scheme, stuck));
    } catch (const CryptoPP::Exception& error) {
      EXPECT_TRUE(error.GetWhat().starts_with(scheme.Name())) << error.what();
      EXPECT_NE(error.GetWhat().find("random"), std::string::npos) << error.what();
    }
  }
}

// NOLINTBEGIN(bugprone-use-after-move)
TEST_P(Faults, AMovedFromObjectStaysWholeAndANewOneSaysThatItIsEmpty) {
  const auto isEmpty = [](const std::function<void()>& use) {
    return throwsWith<InvalidMaterial>(use, {"empty"});
  };
  if (scheme.Kind() == SchemeKind::KEM) {
    PQC::DecapsulationKey key(rng, scheme);
    PQC::Decapsulator decapsulator{PQC::DecapsulationKey(std::move(key))};
    const PQC::Decapsulator heir = std::move(decapsulator);
    const auto sent = PQC::Encapsulator(PQC::EncapsulationKey(key)).Encapsulate(rng);
    EXPECT_EQ(copyOf(decapsulator.Decapsulate(sent.ciphertext)), copyOf(sent.sharedSecret));
    EXPECT_EQ(copyOf(heir.Decapsulate(sent.ciphertext)), copyOf(sent.sharedSecret));
    EXPECT_TRUE(
        isEmpty([&] { static_cast<void>(PQC::Decapsulator().Decapsulate(sent.ciphertext)); }));
    EXPECT_TRUE(isEmpty([&] { static_cast<void>(PQC::Encapsulator().Encapsulate(rng)); }));
  } else {
    PQC::SigningKey key(rng, scheme);
    PQC::Signer signer{PQC::SigningKey(std::move(key))};
    const PQC::Signer heir = std::move(signer);
    const auto signature = signer.Sign(rng, {});
    EXPECT_TRUE(PQC::Verifier(PQC::VerifyingKey(key)).Verify({}, signature));
    EXPECT_TRUE(PQC::Verifier(heir).Verify({}, signature));
    EXPECT_TRUE(isEmpty([&] { static_cast<void>(PQC::Signer().Sign(rng, {})); }));
    EXPECT_TRUE(isEmpty([&] { static_cast<void>(PQC::Verifier().Verify({}, signature)); }));
  }
}
// NOLINTEND(bugprone-use-after-move)

#if defined(__unix__)
TEST_P(Faults, AChildProcessMakesOtherKeysThanItsParent) {
  const auto newKey = [&] {
    Buffer pk(scheme.PublicKeyLength());
    Buffer sk(scheme.PrivateKeyLength());
    scheme.Kind() == SchemeKind::KEM ? scheme.KemKeypair(pk, sk) : scheme.Keypair(pk, sk);
    return Buffer(pk.end() - 32, pk.end());
  };
  newKey();  // A hidden pool would be filled by now.
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const pid_t child = fork();
  ASSERT_GE(child, 0);
  const Buffer own = newKey();
  if (child == 0) _exit(write(ends[1], own.data(), own.size()) < 0 ? 1 : 0);
  close(ends[1]);
  Buffer childs(own.size());
  EXPECT_EQ(read(ends[0], childs.data(), childs.size()), 32);
  close(ends[0]);
  waitpid(child, nullptr, 0);
  EXPECT_NE(own, childs);
}

TEST_P(Faults, AChildProcessSignsWithNoNonceOfItsParent) {
  if (scheme.Kind() == SchemeKind::KEM || scheme.Has(PQC::SchemeFeature::VariableLength)) return;
  const PQC::Signer signer(rng, scheme);
  const std::unique_ptr<CryptoPP::PK_MessageAccumulator> begun(signer.NewSignatureAccumulator(rng));
  const SeededRng before = rng;
  begun->Update(Buffer(1).data(), 1);
  const bool hasDrawn = SeededRng(before).bytes(8) != SeededRng(rng).bytes(8);
  Buffer signature(signer.SignatureLength());
  const auto finish = [&] { signer.SignAndRestart(rng, *begun, signature.data()); };
  EXPECT_TRUE(holdsInChild(
      [&] { return throwsWith<CryptoPP::Exception>(finish, {"fork()"}) ? hasDrawn : !hasDrawn; }));
  finish();
  EXPECT_TRUE(PQC::Verifier(signer).Verify(Buffer(1), signature));
}
#endif

}  // namespace
}  // namespace pqcpp::test
