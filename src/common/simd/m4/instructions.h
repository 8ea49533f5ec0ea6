// Cortex-M4: the DSP instructions that the lanes use. Each takes one cycle, whatever its operands.
// GCC 12's <arm_acle.h> lacks several, and keeps the others in order for flags that we do not read.
#pragma once

#include <cstdint>

#include "common/base/compiler.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

/// One word of 32 bits, or two of 16: the bottom one and the top one.
using Register = std::uint32_t;

PQCPP_INLINE Register addHalves(Register a, Register b) {
  Register sums;
  __asm__("uadd16 %0, %1, %2" : "=r"(sums) : "r"(a), "r"(b));
  return sums;
}

PQCPP_INLINE Register subtractHalves(Register a, Register b) {
  Register differences;
  __asm__("usub16 %0, %1, %2" : "=r"(differences) : "r"(a), "r"(b));
  return differences;
}

/// All ones in each half where a's is the greater.
PQCPP_INLINE Register greaterHalves(Register a, Register b) {
  Register masks;
  __asm__("ssub16 %0, %2, %1\n\tsel %0, %3, %4" : "=&r"(masks) : "r"(a), "r"(b), "r"(0), "r"(-1));
  return masks;
}

// Signed products of halves, of 32 bits.

PQCPP_INLINE Register mulBottoms(Register a, Register b) {
  Register product;
  __asm__("smulbb %0, %1, %2" : "=r"(product) : "r"(a), "r"(b));
  return product;
}

PQCPP_INLINE Register mulTops(Register a, Register b) {
  Register product;
  __asm__("smultt %0, %1, %2" : "=r"(product) : "r"(a), "r"(b));
  return product;
}

PQCPP_INLINE Register addMulBottoms(Register sum, Register a, Register b) {
  __asm__("smlabb %0, %1, %2, %3" : "=r"(sum) : "r"(a), "r"(b), "r"(sum));
  return sum;
}

PQCPP_INLINE Register addMulTops(Register sum, Register a, Register b) {
  __asm__("smlatt %0, %1, %2, %3" : "=r"(sum) : "r"(a), "r"(b), "r"(sum));
  return sum;
}

/// sum + (word * a half of `halves` >> 16).
PQCPP_INLINE Register addMulWordByBottom(Register sum, Register word, Register halves) {
  __asm__("smlawb %0, %1, %2, %3" : "=r"(sum) : "r"(word), "r"(halves), "r"(sum));
  return sum;
}

PQCPP_INLINE Register addMulWordByTop(Register sum, Register word, Register halves) {
  __asm__("smlawt %0, %1, %2, %3" : "=r"(sum) : "r"(word), "r"(halves), "r"(sum));
  return sum;
}

/// The sum of the bottoms' product and the tops'.
PQCPP_INLINE Register mulBoth(Register a, Register b) {
  Register sum;
  __asm__("smuad %0, %1, %2" : "=r"(sum) : "r"(a), "r"(b));
  return sum;
}

/// The bottom of `bottom`, under the top of `top << kShift`.
template <int kShift = 16>
PQCPP_INLINE Register joinBottoms(Register bottom, Register top) {
  Register pair;
  __asm__("pkhbt %0, %1, %2, lsl %3" : "=r"(pair) : "r"(bottom), "r"(top), "n"(kShift));
  return pair;
}

/// The top of `bottom`, under the top of `top`.
PQCPP_INLINE Register joinTops(Register bottom, Register top) {
  Register pair;
  __asm__("pkhtb %0, %1, %2, asr #16" : "=r"(pair) : "r"(top), "r"(bottom));
  return pair;
}

/// (a b + m q) / 2^32 on signed words, with m = a b negatedInverse mod 2^32.
PQCPP_INLINE Register mulMontgomery(Register a, Register b, Register negatedInverse, Register q) {
  Register low;
  Register high;
  __asm__("smull %0, %1, %2, %3" : "=r"(low), "=r"(high) : "r"(a), "r"(b));
  __asm__("smlal %0, %1, %2, %3" : "+r"(low), "+r"(high) : "r"(low * negatedInverse), "r"(q));
  return high;
}

PQCPP_END_BACKEND
