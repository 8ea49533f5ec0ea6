// PQClean has no AVX2 Rainbow, and its C is far slower than the submitters' own: see
// docs/rainbow.md.
#include "bench/reference/reference.h"

#define PQCPP_REFERENCE_RAINBOW(scheme, set) \
  PQCPP_SIGNATURE_VARIANT("Rainbow-" scheme, kClean, PQCLEAN_RAINBOW##set##_CLEAN)

namespace pqcpp::bench {

PQCPP_REFERENCE_RAINBOW("I-Classic", ICLASSIC)
PQCPP_REFERENCE_RAINBOW("I-Circumzenithal", ICIRCUMZENITHAL)
PQCPP_REFERENCE_RAINBOW("I-Compressed", ICOMPRESSED)
PQCPP_REFERENCE_RAINBOW("III-Classic", IIICLASSIC)
PQCPP_REFERENCE_RAINBOW("III-Circumzenithal", IIICIRCUMZENITHAL)
PQCPP_REFERENCE_RAINBOW("III-Compressed", IIICOMPRESSED)
PQCPP_REFERENCE_RAINBOW("V-Classic", VCLASSIC)
PQCPP_REFERENCE_RAINBOW("V-Circumzenithal", VCIRCUMZENITHAL)
PQCPP_REFERENCE_RAINBOW("V-Compressed", VCOMPRESSED)

}  // namespace pqcpp::bench
