// SPHINCS+ of round 3 on Haraka. Compiled once for each back end.
//
// No message holds a seed. PK.seed gives the round constants instead, and for PRF, SK.seed does.
#include <cstddef>

#include "common/aes/haraka.h"
#include "common/base/constant_time.h"
#include "common/simd/target.h"
#include "core/table.h"
#include "slhdsa/robust.h"
#include "slhdsa/scheme.h"

PQCPP_BEGIN_BACKEND(pqcpp::slhdsa)
namespace {

using haraka::Function;

class HarakaHasher final : public Hasher {
 public:
  HarakaHasher(Function function, Bytes seed) : function_(function), constants_(seed) {}

  void run(MutableRows results, MutableRows messages) override {
    haraka::hashEach(function_, constants_, results, messages);
  }

 private:
  Function function_;
  haraka::Constants constants_;
};

class HarakaSuite final : public HashSuite {
 public:
  [[nodiscard]] RowLayout layout(const Instance& p, Shape shape) const override {
    RowLayout row{0, Address::kBytes, shape.role == Role::kNodes ? shape.nodes * p.n : 0, 0};
    return row.inBlocks(haraka::kRate, functionFor(shape) == Function::kSponge ? 1 : 0);
  }

  [[nodiscard]] std::size_t hasherBytes(const Instance& /*p*/, Shape /*shape*/) const override {
    return Arena::bytesFor<HarakaHasher>();
  }

  Hasher& start(Arena& memory, const Instance& p, Seeds seeds, Shape shape,
                MutableRows messages) const override {
    const Function function = functionFor(shape);
    const std::size_t length = layout(p, shape).length();
    for (std::size_t call = 0; function == Function::kSponge && call < messages.count; ++call)
      haraka::pad(messages[call].subspan(length));
    return memory.make<HarakaHasher>(
        function, shape.role == Role::kPrf ? seeds.secretSeed : seeds.publicSeed);
  }

 private:
  static Function functionFor(Shape shape) {
    if (shape.nodes != 1) return Function::kSponge;
    return shape.role == Role::kNodes ? Function::kHaraka512 : Function::kHaraka256;
  }
};

/// R = HarakaS(SK.prf || OptRand || M)
class HarakaRandomizer : public haraka::Sponge {
 public:
  HarakaRandomizer(const PrivateKey& key, Bytes optRand)
      : Sponge(haraka::Constants(key.publicKey.seed())), n_(key.p.n) {
    absorb(key.prf());
    absorb(optRand);
  }

  Node finish() {
    Node r{};
    squeeze(MutableBytes(r).first(n_));
    ct::declassify(r);  // The signature starts with it.
    return r;
  }

 private:
  std::size_t n_;
};

/// HarakaS(R || PK.root || M)
class HarakaDigester : public haraka::Sponge {
 public:
  HarakaDigester(const PublicKey& key, Bytes r) : Sponge(haraka::Constants(key.seed())) {
    absorb(r);
    absorb(key.root());
  }

  Digest finish() {
    Digest digest{};
    squeeze(digest);
    return digest;
  }
};

constexpr HarakaSuite kSimple;
constexpr RobustSuite kRobust(kSimple);

constexpr const HashSuite& suiteFor(const Parameters& p) {
  if (p.isRobust) return kRobust;
  return kSimple;
}

struct SphincsHaraka final : Scheme<HarakaRandomizer, HarakaDigester> {
  explicit constexpr SphincsHaraka(const ParameterSet& set)
      : Scheme(set, kRound3, suiteFor(set.parameters)) {}
};

struct VerifyingSphincsHaraka final : VerifyingOnly<HarakaDigester> {
  explicit constexpr VerifyingSphincsHaraka(const ParameterSet& set)
      : VerifyingOnly(set, kRound3, suiteFor(set.parameters)) {}
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(slhdsa::kSphincsHarakaSets, slhdsa::SphincsHaraka)
PQCPP_IMPLEMENT_VERIFIERS(slhdsa::kSphincsHarakaSets, slhdsa::VerifyingSphincsHaraka)
