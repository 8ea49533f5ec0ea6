#include "common/curves/curve.h"
#include "common/curves/prime/domains.h"
#include "common/curves/prime/group.h"

namespace pqcpp::ec {

template <>
const Operations& compiledFor<BrainpoolP384r1, simd::kThisBackend>() {
  return fastestGroup<BrainpoolP384r1>();
}

}  // namespace pqcpp::ec
