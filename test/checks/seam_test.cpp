// The seam and its adapter, with a toy scheme for what no real one does yet.
#include <cryptopp/simple.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <stdexcept>
#include <thread>
#include <vector>

#include "api/access.h"
#include "api/adapter.h"
#include "core/kem.h"
#include "pqcpp/kem.h"
#include "state/threads.h"

namespace pqcpp {
namespace {

namespace PQC = CryptoPP::PQC;
using Buffer = std::vector<std::uint8_t>;

constexpr SchemeInfo toyInfo(Kind kind, Features features) {
  return {.name = "Toy",
          .family = "Toy",
          .kind = kind,
          .level = 1,
          .standing = Standing::kBroken,
          .oid = {2, 999, 1},
          .publicKeyBytes = 1,
          .privateKeyBytes = 1,
          .outputBytes = 1,
          .sharedSecretBytes = 1,
          .seedRequests = {1},
          .features = features};
}

/// Every key is the same.
template <class Base>
class Toy : public Base {
 public:
  constexpr explicit Toy(const SchemeInfo& info) : Base(info, Backend::kPortable) {}

  [[nodiscard]] MemoryNeeds memory() const final {
    return {.publicKey = Arena::bytesFor<ExpandedKey>(),
            .privateKey = Arena::bytesFor<ExpandedKey>()};
  }
  Status generate(Arena& work, MutableBytes pk, MutableBytes sk, Bytes /*seed*/) const final {
    sk[0] = 0;
    return recoverPublicKey(work, pk, sk);
  }
  Status recoverPublicKey(Arena& /*work*/, MutableBytes pk, Bytes /*sk*/) const final {
    pk[0] = 0;
    return kOk;
  }
  Status expandPublicKey(Arena& /*work*/, KeyHome& home, Bytes /*pk*/) const final {
    home.make<ExpandedKey>();
    return kOk;
  }
  Status expandPrivateKey(Arena& work, KeyHome& home, Bytes sk,
                          const ExpandedKey* /*pk*/) const final {
    return expandPublicKey(work, home, sk);
  }
};

/// The one genuine ciphertext is 1.
class RejectingKem final : public Toy<Kem> {
 public:
  using Toy::Toy;

  Status encapsulate(Arena& /*work*/, MutableBytes ct, MutableBytes ss, Bytes /*pk*/,
                     Random& /*random*/) const override {
    ct[0] = ss[0] = 1;
    return kOk;
  }
  Status encapsulate(Arena& work, MutableBytes ct, MutableBytes ss, const ExpandedKey& /*pk*/,
                     Random& random) const override {
    return encapsulate(work, ct, ss, Bytes(), random);
  }
  Status decapsulate(Arena& /*work*/, MutableBytes ss, Bytes ct, Bytes /*sk*/) const override {
    ss[0] = 1;
    return ct[0] == 1 ? kOk : rejected("the ciphertext is forged");
  }
  Status decapsulate(Arena& work, MutableBytes ss, Bytes ct,
                     const ExpandedKey& /*sk*/) const override {
    return decapsulate(work, ss, ct, Bytes());
  }
};

constexpr SchemeInfo kRejectingInfo = toyInfo(Kind::kKem, {.rejectsExplicitly = true});
constexpr RejectingKem kRejecting(kRejectingInfo);

TEST(Seam, AnExplicitRejectionThrowsAndLeavesNoSecret) {
  const PQC::Scheme scheme = Access::scheme(kRejecting);
  EXPECT_TRUE(scheme.Has(PQC::SchemeFeature::ExplicitRejection));
  const PQC::Decapsulator decapsulator(PQC::SystemRNG(), scheme);
  Buffer secret{7};
  EXPECT_THROW(decapsulator.Decapsulate(Buffer{2}, secret), CryptoPP::InvalidCiphertext);
  EXPECT_EQ(secret, Buffer{0});
  EXPECT_THROW(scheme.KemDec(secret, Buffer{2}, Buffer{0}), CryptoPP::InvalidCiphertext);
  decapsulator.Decapsulate(Buffer{1}, secret);
  EXPECT_EQ(secret, Buffer{1});
}

/// Fails on any thread but its maker's, which waits until another has begun.
class FailingElsewhere final : public Jobs {
 public:
  void run(Arena& /*work*/, std::size_t /*number*/) const override {
    if (std::this_thread::get_id() != maker_) {
      hasBegun_ = true;
      throw std::range_error("elsewhere");
    }
    while (!hasBegun_) std::this_thread::yield();
  }

 private:
  std::thread::id maker_ = std::this_thread::get_id();
  mutable std::atomic<bool> hasBegun_{false};
};

TEST(Threads, PassOnWhatAJobThrewOnAnotherThread) {
  FailingElsewhere jobs;
  jobs.count = 3;
  const state::Threads::Progress none;
  state::Threads threads(kRejecting, 3, none, 0);
  ASSERT_FALSE(threads.runAll(jobs));
  EXPECT_THROW(threads.rethrowFailure(), std::range_error);
}

TEST(Arena, GivesBackAndWipesASecretArray) {
  const CoreMemory memory(Arena::bytesFor<std::uint8_t>(100), Secrecy::kPublic);
  Arena arena(memory.bytes());
  for (int use = 0; use < 2; ++use) {
    SecretArray<std::uint8_t> secret(arena, 100);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(secret.all().data()) % 64, 0U);
    std::ranges::fill(secret.all(), 0xFF);
  }
  EXPECT_EQ(std::ranges::count(memory.bytes().first(100), 0), 100);
}

TEST(ArenaDeathTest, StopsACoreThatTakesMoreThanItStated) {
  const CoreMemory memory(Arena::bytesFor<std::uint8_t>(64), Secrecy::kPublic);
  Arena arena(memory.bytes());
  EXPECT_DEATH(arena.take<std::uint8_t>(65), "");
}

TEST(Oid, IsEncodedAsInX690) {
  constexpr Oid kExample{2, 999, 3};  // Section 8.19.5.
  static_assert(kExample.is(ByteArray<3>{0x88, 0x37, 0x03}));
  EXPECT_TRUE(
      Oid(kExample, {0, 0xFFFF'FFFF}).is(Buffer{0x88, 0x37, 3, 0, 0x8F, 0xFF, 0xFF, 0xFF, 0x7F}));
  EXPECT_TRUE(Oid(kExample, {1}).isUnder(kExample));
  EXPECT_FALSE(kExample.isUnder(kExample));
}

}  // namespace
}  // namespace pqcpp
