#include "bench/reference/reference.h"

namespace pqcpp::bench {

PQCPP_REFERENCE_KEM("sntrup761", SNTRUP761)

}  // namespace pqcpp::bench
