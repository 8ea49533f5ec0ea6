// The four instructions of Arm's SHA-3 extension, for a build whose baseline may lack them.
//
// GCC 12 allows their intrinsics only under a target that replaces the user's -mcpu, and then
// refuses to inline the user's templates there. So they are spelled in assembly, which is volatile
// so that none is moved ahead of the test of the CPU.
#pragma once

#include <arm_neon.h>

#include "common/simd/target.h"

#if defined(__GNUC__) && !defined(__ARM_FEATURE_SHA3)
#if defined(__clang__)
#define PQCPP_SHA3(text) ".arch_extension sha3\n\t" text
#else
// This holds to the end of the file, so it also names what a CPU without SHA-3 may well have.
#define PQCPP_SHA3(text) ".arch armv8.5-a+crypto+sha3+sve2\n\t" text
#endif
#endif

PQCPP_BEGIN_BACKEND(pqcpp::simd)

/// a ^ b ^ c
PQCPP_INLINE uint64x2_t eor3(uint64x2_t a, uint64x2_t b, uint64x2_t c) {
#if defined(PQCPP_SHA3)
  __asm__ volatile(PQCPP_SHA3("eor3 %0.16b, %1.16b, %2.16b, %3.16b")
                   : "=w"(a)
                   : "w"(a), "w"(b), "w"(c));
  return a;
#else
  return veor3q_u64(a, b, c);
#endif
}

/// a ^ (b & ~c)
PQCPP_INLINE uint64x2_t bcax(uint64x2_t a, uint64x2_t b, uint64x2_t c) {
#if defined(PQCPP_SHA3)
  __asm__ volatile(PQCPP_SHA3("bcax %0.16b, %1.16b, %2.16b, %3.16b")
                   : "=w"(a)
                   : "w"(a), "w"(b), "w"(c));
  return a;
#else
  return vbcaxq_u64(a, b, c);
#endif
}

/// a ^ (b rotated left by 1)
PQCPP_INLINE uint64x2_t rax1(uint64x2_t a, uint64x2_t b) {
#if defined(PQCPP_SHA3)
  __asm__ volatile(PQCPP_SHA3("rax1 %0.2d, %1.2d, %2.2d") : "=w"(a) : "w"(a), "w"(b));
  return a;
#else
  return vrax1q_u64(a, b);
#endif
}

/// a ^ b, rotated right by kCount
template <int kCount>
PQCPP_INLINE uint64x2_t xar(uint64x2_t a, uint64x2_t b) {
#if defined(PQCPP_SHA3)
  __asm__ volatile(PQCPP_SHA3("xar %0.2d, %1.2d, %2.2d, %3")
                   : "=w"(a)
                   : "w"(a), "w"(b), "n"(kCount));
  return a;
#else
  return vxarq_u64(a, b, kCount);
#endif
}

PQCPP_END_BACKEND

#undef PQCPP_SHA3
