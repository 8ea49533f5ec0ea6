// MLKEM768-P256 and MLKEM1024-P384 (draft-irtf-cfrg-concrete-hybrid-kems, as draft-ietf-hpke-pq
// uses it).
#include <algorithm>

#include "common/base/constant_time.h"
#include "hybrid/ecdh_group.h"
#include "hybrid/parameters.h"
#include "hybrid/seeded_combiner.h"

PQCPP_BEGIN_BACKEND(pqcpp::hybrid)
namespace {

class NominalGroup final : public EcdhGroup {
 public:
  using EcdhGroup::EcdhGroup;

  /// RandomScalar: the first candidate that is in range. From the last one to the first, each such
  /// candidate replaces the one before.
  Status makeScalar(MutableBytes scalar, Bytes seed) const override {
    std::ranges::fill(scalar, 0);
    for (; !seed.empty(); seed = seed.first(seed.size() - scalar.size())) {
      const Bytes candidate = seed.last(scalar.size());
      curve().isScalar(candidate).copyIfSet(scalar, candidate);
    }
    return require(curve().isScalar(scalar).declassify(),  // False with a chance below 2^-96.
                   "the random number generator is stuck: its bytes give no elliptic-curve scalar");
  }
};

class HpkeEcdh final : public SeededCombiner {
 public:
  constexpr explicit HpkeEcdh(const ParameterSet& set) : SeededCombiner(set), group_(set.t.curve) {}

 private:
  [[nodiscard]] const Group& group() const override { return group_; }

  NominalGroup group_;
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(hybrid::kHpkeEcdhSets, hybrid::HpkeEcdh)
