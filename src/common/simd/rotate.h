// Rotation of 32-bit lanes, which ChaCha needs and the lattice kernels do not.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "common/simd/lanes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

template <int kCount>
PQCPP_INLINE Lanes32 rotateLeft(Lanes32 a) {
#if defined(PQCPP_TARGET_AVX2)
  if constexpr (kCount % 8 == 0) {
    constexpr auto kOrder = static_cast<int>(std::rotl(0x0302'0100U, kCount));
    constexpr int kNext = 0x0404'0404;
    const __m128i order =
        _mm_setr_epi32(kOrder, kOrder + kNext, kOrder + 2 * kNext, kOrder + 3 * kNext);
    return {_mm256_shuffle_epi8(a.raw, _mm256_broadcastsi128_si256(order))};
  }
  return shiftLeft<kCount>(a) | Lanes32{_mm256_srli_epi32(a.raw, 32 - kCount)};
#else
  return shiftLeft<kCount>(a) | (shiftRight<32 - kCount>(a) & Lanes32::splat((1 << kCount) - 1));
#endif
}

PQCPP_END_BACKEND
