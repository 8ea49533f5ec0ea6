// What operations allocate, how deep their stack goes, and what they leave behind in both.
#include <algorithm>
#include <cstring>
#include <sstream>

#include "test/memory/heap.h"
#include "test/support/small_stack.h"
#include "test/support/support.h"

namespace pqcpp::test {
namespace {

class MemoryTest : public SchemeTest {
 protected:
  void SetUp() override {
    if (!framesAreAsShipped() || !canWatchHeap())
      GTEST_SKIP() << "needs glibc and an optimised build without sanitizers";
  }
};

/// Whether any 16 bytes of `secret` that start at a multiple of 16 are in `memory`.
bool holdsPartOf(const Buffer& memory, const Buffer& secret) {
  const std::string_view haystack(reinterpret_cast<const char*>(memory.data()), memory.size());
  for (std::size_t i = 0; i + 16 <= secret.size(); i += 16) {
    if (haystack.find(reinterpret_cast<const char*>(&secret[i]), 0, 16) != std::string_view::npos)
      return true;
  }
  return false;
}

/// Runs `operation`, and then looks for each secret on its stack and in what it freed.
testing::AssertionResult leavesNoTrace(const std::function<void()>& operation,
                                       std::initializer_list<const Buffer*> secrets) {
  // The first call of a shared library's function makes the loader save every register on the
  // stack.
  const Buffer freed = watchHeap(operation).freed;
  const Buffer stack = runOnSmallStack(operation);
  for (const Buffer* secret : secrets) {
    if (holdsPartOf(stack, *secret))
      return testing::AssertionFailure()
             << "a secret of " << secret->size() << " bytes is on the stack";
    if (holdsPartOf(freed, *secret))
      return testing::AssertionFailure()
             << "a secret of " << secret->size() << " bytes is in the heap";
  }
  return testing::AssertionSuccess();
}

TEST(MemoryProbes, SeeWhatIsPlanted) {
  if (!framesAreAsShipped() || !canWatchHeap()) GTEST_SKIP();
  const Buffer secret = SeededRng().bytes(32);
  const auto onStack = [&] {
    std::array<std::uint8_t, 40'000> frame{};
    std::ranges::copy(secret, frame.begin());
  };
  const auto onHeap = [&] { return Buffer(secret).size(); };
  EXPECT_GT(runOnSmallStack(onStack).size(), 39'000U);
  EXPECT_EQ(watchHeap(onHeap).allocations, 1U);
  EXPECT_EQ(watchHeap([] { return CryptoPP::AlignedSecByteBlock(64).size(); }).allocations, 1U);
  EXPECT_FALSE(leavesNoTrace(onStack, {&secret}));
  EXPECT_FALSE(leavesNoTrace(onHeap, {&secret}));
}

class KyberMemory : public MemoryTest {};
PQCPP_TEST_SCHEMES(KyberMemory, "ML-KEM", "Kyber");

TEST_P(KyberMemory, ByteCallsAllocateNothingAndFitIn32KiB) {
  Exchange e(scheme);
  const auto exchange = [&] {
    scheme.KemKeypair(e.pk, e.sk);
    scheme.KemEnc(e.ct, e.ss, e.pk);
    scheme.KemDec(e.ss, e.ct, e.sk);
  };
  EXPECT_EQ(watchHeap(exchange).allocations, 0U);
  const std::size_t depth = runOnSmallStack(exchange).size();
  EXPECT_LE(depth, 32U * 1024);
  std::cout << "stack: " << depth << " bytes\n";
}

class StackErasure : public MemoryTest {};
PQCPP_TEST_SCHEMES(StackErasure, PQC::SchemeKind::KEM, PQC::SchemeKind::Signature);

// Spilled registers match no pattern, so this checks that no frame went deeper than the eraser.
TEST_P(StackErasure, ReachesBelowEveryFrame) {
  const auto expectErased = [](const std::function<void()>& operation) {
    operation();
    const Buffer stack = runOnSmallStack(operation);
    constexpr std::ptrdiff_t kErasersOwnCalls = 64;
    ASSERT_GT(stack.size(), 4096U);
    EXPECT_EQ(
        std::count(stack.begin() + kErasersOwnCalls, stack.begin() + kErasersOwnCalls + 4000, 0),
        4000);
  };
  if (scheme.Kind() == PQC::SchemeKind::KEM) {
    Exchange e(scheme);
    expectErased([&] { scheme.KemKeypair(e.pk, e.sk); });
    expectErased([&] { scheme.KemEnc(e.ct, e.ss, e.pk); });
    expectErased([&] { scheme.KemDec(e.ss, e.ct, e.sk); });
  } else {
    Signed s(scheme, rng);
    expectErased([&] { scheme.Keypair(s.pk, s.sk); });
    s.signature.resize(scheme.SignatureLength());
    expectErased([&] { scheme.Signature(s.signature, s.message, s.sk); });
  }
}

class SignatureMemory : public MemoryTest {};
PQCPP_TEST_SCHEMES(SignatureMemory, PQC::SchemeKind::Signature);

TEST_P(SignatureMemory, NoSeedOrPrivateKeyIsLeftBehind) {
  Signed s(scheme, rng);
  const Buffer seed = SeededRng().bytes(scheme.SeedLength());
  Buffer secretSeed = seed;
  Buffer middle;
  Buffer front;
  if (scheme.Family() == "Rainbow") secretSeed.resize(32);  // A public seed may follow.
  if (scheme.Family() == "SLH-DSA") {  // The seed and the key go on with the public key.
    secretSeed.resize(s.sk.size() / 2);
    front = secretSeed;
    middle = copyOf({&s.sk[s.sk.size() / 4], s.sk.size() / 4});  // SK.prf
  } else if (scheme.Name().ends_with("Compressed")) {  // Rainbow's public seed, and its secret one.
    front = middle = secretSeed;
  } else {
    middle = copyOf({&s.sk[s.sk.size() / 2], 64});
    front = copyOf({&s.sk[32], 32});  // ML-DSA's K.
  }
  EXPECT_TRUE(leavesNoTrace(
      [&] {
        SeededRng same;
        scheme.Keypair(s.pk, s.sk, same);
      },
      {&secretSeed, &middle, &front}));
  s.signature.resize(scheme.SignatureLength());
  EXPECT_TRUE(
      leavesNoTrace([&] { scheme.Signature(s.signature, s.message, s.sk); }, {&middle, &front}));
  EXPECT_TRUE(leavesNoTrace(
      [&] {
        const PQC::Signer signer(PQC::SigningKey::FromSeed(scheme, seed));
        static_cast<void>(signer.Sign(rng, s.message));
        std::istringstream stream("a message");
        static_cast<void>(signer.SignStream(rng, stream));
        static_cast<void>(PQC::SigningKey::FromBytes(scheme, s.sk));
      },
      {&secretSeed, &middle, &front}));
}

class KemMemory : public MemoryTest {};
PQCPP_TEST_SCHEMES(KemMemory, PQC::SchemeKind::KEM);

TEST_P(KemMemory, NoSeedOrSharedSecretIsLeftBehind) {
  Exchange e(scheme, rng);
  const Buffer drawn = SeededRng().bytes(scheme.SeedLength());
  const auto seeded = [](const std::function<void(SeededRng&)>& call) {
    return [call] {
      SeededRng same;
      call(same);
    };
  };
  EXPECT_TRUE(
      leavesNoTrace(seeded([&](SeededRng& r) { scheme.KemKeypair(e.pk, e.sk, r); }), {&drawn}));
  EXPECT_TRUE(leavesNoTrace(seeded([&](SeededRng& r) { scheme.KemEnc(e.ct, e.ss, e.pk, r); }),
                            {&drawn, &e.ss}));
  EXPECT_TRUE(leavesNoTrace([&] { scheme.KemDec(e.ss, e.ct, e.sk); }, {&drawn, &e.ss}));
  EXPECT_TRUE(leavesNoTrace(seeded([&](SeededRng& r) {
                              const PQC::Decapsulator decapsulator{
                                  PQC::DecapsulationKey(r, scheme)};
                              static_cast<void>(decapsulator.Decapsulate(e.ct));
                              static_cast<void>(PQC::DecapsulationKey::FromBytes(scheme, e.sk));
                            }),
                            {&drawn, &e.ss}));
}

}  // namespace
}  // namespace pqcpp::test
