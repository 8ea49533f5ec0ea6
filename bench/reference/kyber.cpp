// The Kyber crate has no 90s sets in this version, so those have no peer here.
#include "bench/reference/reference.h"

namespace pqcpp::bench {

PQCPP_REFERENCE_KEM("ML-KEM-512", MLKEM512)
PQCPP_REFERENCE_KEM("ML-KEM-768", MLKEM768)
PQCPP_REFERENCE_KEM("ML-KEM-1024", MLKEM1024)
PQCPP_REFERENCE_KEM("Kyber512", KYBER512)
PQCPP_REFERENCE_KEM("Kyber768", KYBER768)
PQCPP_REFERENCE_KEM("Kyber1024", KYBER1024)

}  // namespace pqcpp::bench
