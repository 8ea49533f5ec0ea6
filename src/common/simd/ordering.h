// Comparing lanes, for sorting networks. In constant time, and for any words:
//
//   Comparator::order(a, b)     leaves the lesser of each pair of lanes in a, and the greater in b
#pragma once

#include <cstdint>

#include "common/compiler.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

/// As for the NTT: one register, or single words in loops that a compiler vectorises.
using SortLanes = NttLanes<std::int32_t>;

#if defined(PQCPP_TARGET_AVX2)

struct Comparator {
  PQCPP_INLINE void order(SortLanes& a, SortLanes& b) const {
    const __m256i lesser = _mm256_min_epi32(a.raw, b.raw);
    b.raw = _mm256_max_epi32(a.raw, b.raw);
    a.raw = lesser;
  }
};

#elif defined(PQCPP_TARGET_NEON)

struct Comparator {
  PQCPP_INLINE void order(SortLanes& a, SortLanes& b) const {
    const int32x4_t lesser = vminq_s32(a.raw, b.raw);
    b.raw = vmaxq_s32(a.raw, b.raw);
    a.raw = lesser;
  }
};

#else

/// Make one outside the loop: GCC does not vectorise across opaque().
class Comparator {
 public:
  PQCPP_INLINE void order(SortLanes& a, SortLanes& b) const {
    // b < a is the sign of b - a, or of b where the two signs differ and that could overflow.
    const SortLanes differing = a ^ b;
    const SortLanes difference = b - a;
    const SortLanes sign = difference ^ (differing & (difference ^ b));
    const SortLanes exchange = differing & (shiftRight<31>(sign) ^ zero_);
    a = a ^ exchange;
    b = b ^ exchange;
  }

 private:
  SortLanes zero_ = SortLanes::splat(opaque(0));  ///< Hides that a mask is one.
};

#endif

PQCPP_END_BACKEND
