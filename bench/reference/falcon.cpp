#include "bench/reference/reference.h"

namespace pqcpp::bench {

PQCPP_REFERENCE_SIGNATURE("Falcon-512", FALCON512)
PQCPP_REFERENCE_SIGNATURE("Falcon-1024", FALCON1024)
PQCPP_REFERENCE_SIGNATURE("Falcon-padded-512", FALCONPADDED512)
PQCPP_REFERENCE_SIGNATURE("Falcon-padded-1024", FALCONPADDED1024)

}  // namespace pqcpp::bench
