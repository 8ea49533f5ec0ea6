// X-Wing (draft-connolly-cfrg-xwing-kem, section 5).
#include "hybrid/parameters.h"
#include "hybrid/seeded_combiner.h"
#include "hybrid/x25519_group.h"

PQCPP_BEGIN_BACKEND(pqcpp::hybrid)
namespace {

/// The secret covers both points, so the draft has no check for one of small order.
constexpr X25519Group kGroup{X25519Group::SmallOrder::kTaken};

class XWing final : public SeededCombiner {
 public:
  constexpr explicit XWing(const ParameterSet& set) : SeededCombiner(set) {}

 private:
  [[nodiscard]] const Group& group() const override { return kGroup; }
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(hybrid::kXWingSets, hybrid::XWing)
