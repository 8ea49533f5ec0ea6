// Two 16-bit words in each lane, made ready for sums of many products. x86 multiplies and adds such
// pairs in one instruction, and pairing once serves every product that a word is in.
//
//   pairUp(a, b)           from two NttLanes
//   Pairs::splat(p)        the two words at p, in every lane
//   addProducts(sum, a, b) adds a0 b0 + a1 b1 to a ProductSum
#pragma once

#include <cstdint>

#include "common/simd/lanes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

#if defined(PQCPP_TARGET_AVX2)

// Outside the target region, GCC gives a vector's alignment as 16 unless told.
struct alignas(32) Pairs {
  __m256i front, back;

  PQCPP_INLINE static Pairs splat(const std::int16_t* two) {
    const __m256i both = _mm256_broadcastd_epi32(_mm_loadu_si32(two));
    return {both, both};
  }
};

PQCPP_INLINE Pairs pairUp(Lanes16 a, Lanes16 b) {
  return {_mm256_unpacklo_epi16(a.raw, b.raw), _mm256_unpackhi_epi16(a.raw, b.raw)};
}

PQCPP_INLINE void addProducts(ProductSum<std::int16_t>& sum, const Pairs& a, const Pairs& b) {
  sum.addProducts(_mm256_madd_epi16(a.front, b.front), _mm256_madd_epi16(a.back, b.back));
}

#else

struct Pairs {
  NttLanes<std::int16_t> first, second;

  PQCPP_INLINE static Pairs splat(const std::int16_t* two) {
    return {NttLanes<std::int16_t>::splat(two[0]), NttLanes<std::int16_t>::splat(two[1])};
  }
};

PQCPP_INLINE Pairs pairUp(NttLanes<std::int16_t> a, NttLanes<std::int16_t> b) { return {a, b}; }

PQCPP_INLINE void addProducts(ProductSum<std::int16_t>& sum, const Pairs& a, const Pairs& b) {
  sum.add(a.first, b.first, a.second, b.second);
}

#endif

PQCPP_END_BACKEND
