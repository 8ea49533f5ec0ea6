#include "bench/reference/reference.h"

// The ML-DSA crate has only the calls that take a context, so these give them an empty one.
#define PQCPP_WITHOUT_CONTEXT(prefix)                                                           \
  extern "C" int prefix##_crypto_sign_signature_ctx(Out, std::size_t*, In, std::size_t, In,     \
                                                    std::size_t, In);                           \
  extern "C" int prefix##_crypto_sign_verify_ctx(In, std::size_t, In, std::size_t, In,          \
                                                 std::size_t, In);                              \
  extern "C" int prefix##_crypto_sign_signature(Out out, std::size_t* outSize, In m,            \
                                                std::size_t size, In key) {                     \
    return prefix##_crypto_sign_signature_ctx(out, outSize, m, size, m, 0, key);                \
  }                                                                                             \
  extern "C" int prefix##_crypto_sign_verify(In in, std::size_t inSize, In m, std::size_t size, \
                                             In key) {                                          \
    return prefix##_crypto_sign_verify_ctx(in, inSize, m, size, m, 0, key);                     \
  }

#define PQCPP_REFERENCE_MLDSA(number)                                \
  PQCPP_WITHOUT_CONTEXT(PQCLEAN_MLDSA##number##_CLEAN)               \
  PQCPP_IF_AVX2(PQCPP_WITHOUT_CONTEXT(PQCLEAN_MLDSA##number##_AVX2)) \
  PQCPP_REFERENCE_SIGNATURE("ML-DSA-" #number, MLDSA##number)

namespace pqcpp::bench {

PQCPP_REFERENCE_MLDSA(44)
PQCPP_REFERENCE_MLDSA(65)
PQCPP_REFERENCE_MLDSA(87)
PQCPP_REFERENCE_SIGNATURE("Dilithium2", DILITHIUM2)
PQCPP_REFERENCE_SIGNATURE("Dilithium3", DILITHIUM3)
PQCPP_REFERENCE_SIGNATURE("Dilithium5", DILITHIUM5)
PQCPP_REFERENCE_SIGNATURE("Dilithium2-AES", DILITHIUM2AES)
PQCPP_REFERENCE_SIGNATURE("Dilithium3-AES", DILITHIUM3AES)
PQCPP_REFERENCE_SIGNATURE("Dilithium5-AES", DILITHIUM5AES)

}  // namespace pqcpp::bench
