// Carry-less multiplication with PCLMULQDQ and VPCLMULQDQ. carryless.h states the contract.
//
// The back end's target has neither, and a template cannot take its target from its arguments. So
// they are spelled in assembly, which is volatile so that none is moved ahead of the test of the
// CPU.
#pragma once

#include <immintrin.h>

#include <cstddef>
#include <cstdint>

#include "common/simd/avx2/memory.h"
#include "common/simd/portable/carryless.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

struct NarrowBlocks {
  static constexpr std::size_t kWidth = 1;
  __m128i raw;

  PQCPP_INLINE static NarrowBlocks load(const std::uint8_t* in) {
    return {_mm_loadu_si128(reinterpret_cast<const __m128i*>(in))};
  }
  PQCPP_INLINE static NarrowBlocks splat(std::uint64_t word) {
    return {_mm_set1_epi64x(static_cast<long long>(word))};
  }
  PQCPP_INLINE void store(std::uint8_t* out) const {
    _mm_storeu_si128(reinterpret_cast<__m128i*>(out), raw);
  }

  PQCPP_INLINE NarrowBlocks operator^(NarrowBlocks b) const { return {_mm_xor_si128(raw, b.raw)}; }
};

struct PairBlocks {
  static constexpr std::size_t kWidth = 2;
  __m256i raw;

  PQCPP_INLINE static PairBlocks load(const std::uint8_t* in) { return {load256(in)}; }
  PQCPP_INLINE static PairBlocks splat(std::uint64_t word) {
    return {_mm256_set1_epi64x(static_cast<long long>(word))};
  }
  PQCPP_INLINE void store(std::uint8_t* out) const { store256(out, raw); }

  PQCPP_INLINE PairBlocks operator^(PairBlocks b) const { return {_mm256_xor_si256(raw, b.raw)}; }
};

PQCPP_INLINE NarrowBlocks straddle(NarrowBlocks a, NarrowBlocks b) {
  return {_mm_alignr_epi8(b.raw, a.raw, 8)};
}

PQCPP_INLINE PairBlocks straddle(PairBlocks a, PairBlocks b) {
  return {_mm256_alignr_epi8(b.raw, a.raw, 8)};
}

/// Bit 0 of kWords chooses a's word, and bit 4 chooses b's.
template <int kWords, class Blocks>
PQCPP_INLINE Blocks pclmulqdq(Blocks a, Blocks b) {
#if defined(__GNUC__)
  Blocks product;
  __asm__ volatile("vpclmulqdq {%3, %2, %1, %0|%0, %1, %2, %3}"
                   : "=x"(product.raw)
                   : "x"(a.raw), "x"(b.raw), "n"(kWords));
  return product;
#else
  if constexpr (Blocks::kWidth == 1) {
    return {_mm_clmulepi64_si128(a.raw, b.raw, kWords)};
  } else {
    return {_mm256_clmulepi64_epi128(a.raw, b.raw, kWords)};
  }
#endif
}

PQCPP_INLINE NarrowBlocks mulLowWords(NarrowBlocks a, NarrowBlocks b) {
  return pclmulqdq<0x00>(a, b);
}
PQCPP_INLINE NarrowBlocks mulHighWords(NarrowBlocks a, NarrowBlocks b) {
  return pclmulqdq<0x11>(a, b);
}
PQCPP_INLINE PairBlocks mulLowWords(PairBlocks a, PairBlocks b) { return pclmulqdq<0x00>(a, b); }
PQCPP_INLINE PairBlocks mulHighWords(PairBlocks a, PairBlocks b) { return pclmulqdq<0x11>(a, b); }

// The AVX-512 back end includes this file, and has its own.
#if defined(PQCPP_TARGET_AVX2)
using WideBlocks = PairBlocks;
#endif

PQCPP_END_BACKEND
