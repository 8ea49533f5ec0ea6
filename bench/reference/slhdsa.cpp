// SPHINCS+ 3.1 does the work of SLH-DSA, but frames messages and picks FORS leaves differently.
#include "bench/reference/reference.h"

#define PQCPP_REFERENCE_SPHINCS(scheme, set)              \
  PQCPP_REFERENCE_SIGNATURE(scheme, SPHINCS##set##SIMPLE) \
  const bool set##_marked = markAsOtherScheme(scheme);

// Round 3 has two sets of each hash and size. `vector` is AVX2, or AESNI.
#define PQCPP_ROUND3_SET(scheme, set, vector)                           \
  PQCPP_SIGNATURE_VARIANT(scheme, kClean, PQCLEAN_SPHINCS##set##_CLEAN) \
  PQCPP_IF_AVX2(PQCPP_SIGNATURE_VARIANT(scheme, kAvx2, PQCLEAN_SPHINCS##set##_##vector))
#define PQCPP_ROUND3_SIZE(stem, set, vector)            \
  PQCPP_ROUND3_SET(stem "-simple", set##SIMPLE, vector) \
  PQCPP_ROUND3_SET(stem "-robust", set##ROBUST, vector)
#define PQCPP_ROUND3_HASH(stem, hash, vector)         \
  PQCPP_ROUND3_SIZE(stem "-128s", hash##128S, vector) \
  PQCPP_ROUND3_SIZE(stem "-128f", hash##128F, vector) \
  PQCPP_ROUND3_SIZE(stem "-192s", hash##192S, vector) \
  PQCPP_ROUND3_SIZE(stem "-192f", hash##192F, vector) \
  PQCPP_ROUND3_SIZE(stem "-256s", hash##256S, vector) \
  PQCPP_ROUND3_SIZE(stem "-256f", hash##256F, vector)

namespace pqcpp::bench {

PQCPP_REFERENCE_SPHINCS("SLH-DSA-SHA2-128s", SHA2128S)
PQCPP_REFERENCE_SPHINCS("SLH-DSA-SHA2-128f", SHA2128F)
PQCPP_REFERENCE_SPHINCS("SLH-DSA-SHA2-192s", SHA2192S)
PQCPP_REFERENCE_SPHINCS("SLH-DSA-SHA2-192f", SHA2192F)
PQCPP_REFERENCE_SPHINCS("SLH-DSA-SHA2-256s", SHA2256S)
PQCPP_REFERENCE_SPHINCS("SLH-DSA-SHA2-256f", SHA2256F)
PQCPP_REFERENCE_SPHINCS("SLH-DSA-SHAKE-128s", SHAKE128S)
PQCPP_REFERENCE_SPHINCS("SLH-DSA-SHAKE-128f", SHAKE128F)
PQCPP_REFERENCE_SPHINCS("SLH-DSA-SHAKE-192s", SHAKE192S)
PQCPP_REFERENCE_SPHINCS("SLH-DSA-SHAKE-192f", SHAKE192F)
PQCPP_REFERENCE_SPHINCS("SLH-DSA-SHAKE-256s", SHAKE256S)
PQCPP_REFERENCE_SPHINCS("SLH-DSA-SHAKE-256f", SHAKE256F)

PQCPP_ROUND3_HASH("SPHINCS+-SHAKE256", SHAKE256, AVX2)
PQCPP_ROUND3_HASH("SPHINCS+-SHA256", SHA256, AVX2)
PQCPP_ROUND3_HASH("SPHINCS+-Haraka", HARAKA, AESNI)

}  // namespace pqcpp::bench
