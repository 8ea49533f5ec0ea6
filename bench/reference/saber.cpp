#include "bench/reference/reference.h"

namespace pqcpp::bench {

PQCPP_REFERENCE_KEM("LightSaber", LIGHTSABER)
PQCPP_REFERENCE_KEM("Saber", SABER)
PQCPP_REFERENCE_KEM("FireSaber", FIRESABER)

}  // namespace pqcpp::bench
