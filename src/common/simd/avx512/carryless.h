// Carry-less multiplication of four blocks at once. ../carryless.h states the contract.
#pragma once

#include <immintrin.h>

#include <cstddef>
#include <cstdint>

#include "common/simd/avx2/carryless.h"
#include "common/simd/avx512/register.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

struct WideBlocks {
  static constexpr std::size_t kWidth = 4;
  __m512i raw;

  PQCPP_INLINE static WideBlocks load(const std::uint8_t* in) { return {load512(in)}; }
  PQCPP_INLINE static WideBlocks splat(std::uint64_t word) {
    return {_mm512_set1_epi64(static_cast<long long>(word))};
  }
  PQCPP_INLINE void store(std::uint8_t* out) const { store512(out, raw); }

  PQCPP_INLINE WideBlocks operator^(WideBlocks b) const { return {_mm512_xor_si512(raw, b.raw)}; }
};

PQCPP_INLINE WideBlocks straddle(WideBlocks a, WideBlocks b) {
  return {_mm512_alignr_epi8(b.raw, a.raw, 8)};
}

PQCPP_INLINE WideBlocks mulLowWords(WideBlocks a, WideBlocks b) {
  return {_mm512_clmulepi64_epi128(a.raw, b.raw, 0x00)};
}

PQCPP_INLINE WideBlocks mulHighWords(WideBlocks a, WideBlocks b) {
  return {_mm512_clmulepi64_epi128(a.raw, b.raw, 0x11)};
}

PQCPP_END_BACKEND
