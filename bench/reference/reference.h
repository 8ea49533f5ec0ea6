// PQClean's entry points as contenders. Each family's file lists its parameter sets.
#pragma once

#include <cstddef>
#include <cstdint>

#include "bench/contenders.h"

namespace pqcpp::bench {

using Out = std::uint8_t*;
using In = const std::uint8_t*;

enum class Variant : std::uint8_t { kClean, kAvx2 };

/// Adds a contender, unless this CPU cannot run it.
bool addReference(const char* scheme, Variant variant, const Operations& operations);

Operations referenceKem(int (*keypair)(Out, Out), int (*enc)(Out, Out, In),
                        int (*dec)(Out, In, In));

using SignFunction = int (*)(Out, std::size_t*, In, std::size_t, In);
using VerifyFunction = int (*)(In, std::size_t, In, std::size_t, In);
Operations referenceSignature(int (*keypair)(Out, Out), SignFunction sign, VerifyFunction verify);

}  // namespace pqcpp::bench

// A crate builds its AVX2 code on x86-64 only.
#if defined(__x86_64__)
#define PQCPP_IF_AVX2(...) __VA_ARGS__
#else
#define PQCPP_IF_AVX2(...)
#endif

#define PQCPP_KEM_VARIANT(scheme, variant, prefix)                                    \
  extern "C" int prefix##_crypto_kem_keypair(Out, Out);                               \
  extern "C" int prefix##_crypto_kem_enc(Out, Out, In);                               \
  extern "C" int prefix##_crypto_kem_dec(Out, In, In);                                \
  const bool prefix##_added =                                                         \
      addReference(scheme, Variant::variant,                                          \
                   referenceKem(prefix##_crypto_kem_keypair, prefix##_crypto_kem_enc, \
                                prefix##_crypto_kem_dec));

/// For use in namespace pqcpp::bench. `set` is the name in PQClean's symbols.
#define PQCPP_REFERENCE_KEM(scheme, set)                   \
  PQCPP_KEM_VARIANT(scheme, kClean, PQCLEAN_##set##_CLEAN) \
  PQCPP_IF_AVX2(PQCPP_KEM_VARIANT(scheme, kAvx2, PQCLEAN_##set##_AVX2))

#define PQCPP_SIGNATURE_VARIANT(scheme, variant, prefix)                                 \
  extern "C" int prefix##_crypto_sign_keypair(Out, Out);                                 \
  extern "C" int prefix##_crypto_sign_signature(Out, std::size_t*, In, std::size_t, In); \
  extern "C" int prefix##_crypto_sign_verify(In, std::size_t, In, std::size_t, In);      \
  const bool prefix##_added = addReference(                                              \
      scheme, Variant::variant,                                                          \
      referenceSignature(prefix##_crypto_sign_keypair, prefix##_crypto_sign_signature,   \
                         prefix##_crypto_sign_verify));

#define PQCPP_REFERENCE_SIGNATURE(scheme, set)                   \
  PQCPP_SIGNATURE_VARIANT(scheme, kClean, PQCLEAN_##set##_CLEAN) \
  PQCPP_IF_AVX2(PQCPP_SIGNATURE_VARIANT(scheme, kAvx2, PQCLEAN_##set##_AVX2))
