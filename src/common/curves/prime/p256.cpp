#include "common/curves/curve.h"
#include "common/curves/prime/domains.h"
#include "common/curves/prime/group.h"

namespace pqcpp::ec {

template <>
const Operations& compiledFor<P256, simd::kThisBackend>() {
  return fastestGroup<P256>();
}

}  // namespace pqcpp::ec
