#include "common/curves/curve.h"
#include "common/curves/prime/domains.h"
#include "common/curves/prime/group.h"

namespace pqcpp::ec {

template <>
const Operations& compiledFor<P384, simd::kThisBackend>() {
  return fastestGroup<P384>();
}

}  // namespace pqcpp::ec
