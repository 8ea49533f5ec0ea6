// VAES on four blocks at once. ../aes.h states the contract.
#pragma once

#include <immintrin.h>

#include <cstddef>
#include <cstdint>

#include "common/simd/avx2/aes.h"
#include "common/simd/avx512/carryless.h"
#include "common/simd/avx512/register.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

PQCPP_INLINE WideBlocks reverseBytes(WideBlocks a) {
  return {_mm512_shuffle_epi8(a.raw, _mm512_broadcast_i32x4(descendingBytes()))};
}

PQCPP_INLINE WideBlocks foldBlocks(WideBlocks a) {
  const PairBlocks sum{
      _mm256_xor_si256(_mm512_castsi512_si256(a.raw), _mm512_extracti64x4_epi64(a.raw, 1))};
  return {_mm512_zextsi256_si512(foldBlocks(sum).raw)};
}

template <>
struct AesInstructions<WideBlocks> {
  PQCPP_INLINE static WideBlocks roundKey(const std::uint8_t* in) {
    return {_mm512_broadcast_i32x4(NarrowBlocks::load(in).raw)};
  }

  PQCPP_INLINE static WideBlocks begin(WideBlocks state, WideBlocks key) { return state ^ key; }

  PQCPP_INLINE static WideBlocks round(WideBlocks state, WideBlocks /*old*/, WideBlocks key) {
    return {_mm512_aesenc_epi128(state.raw, key.raw)};
  }

  PQCPP_INLINE static WideBlocks last(WideBlocks state, WideBlocks /*old*/, WideBlocks key) {
    return {_mm512_aesenclast_epi128(state.raw, key.raw)};
  }

  PQCPP_INLINE static WideBlocks wholeRound(WideBlocks state, WideBlocks key) {
    return round(state, key, key);
  }

  PQCPP_INLINE static WideBlocks gather(const std::uint8_t* in, std::size_t stride) {
    using Pairs = AesInstructions<PairBlocks>;
    return {_mm512_inserti64x4(_mm512_castsi256_si512(Pairs::gather(in, stride).raw),
                               Pairs::gather(in + 2 * stride, stride).raw, 1)};
  }

  PQCPP_INLINE static void scatter(std::uint8_t* out, std::size_t stride, WideBlocks a) {
    using Pairs = AesInstructions<PairBlocks>;
    Pairs::scatter(out, stride, {_mm512_castsi512_si256(a.raw)});
    Pairs::scatter(out + 2 * stride, stride, {_mm512_extracti64x4_epi64(a.raw, 1)});
  }

  PQCPP_INLINE static void interleave(WideBlocks& a, WideBlocks& b) {
    const __m512i x = a.raw;
    a.raw = _mm512_unpacklo_epi32(x, b.raw);
    b.raw = _mm512_unpackhi_epi32(x, b.raw);
  }

  class Counters {
   public:
    PQCPP_INLINE Counters(std::uint64_t front, std::uint64_t back)
        : blocks_(_mm512_add_epi32(
              _mm512_broadcast_i32x4(
                  _mm_set_epi64x(static_cast<long long>(back), static_cast<long long>(front))),
              _mm512_setr_epi32(0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3))) {}

    PQCPP_INLINE WideBlocks next() {
      const __m512i toBigEndian =
          _mm512_setr4_epi32(0x0302'0100, 0x0706'0504, 0x0B0A'0908, 0x0C0D'0E0F);
      const WideBlocks counters{_mm512_shuffle_epi8(blocks_, toBigEndian)};
      blocks_ = _mm512_add_epi32(blocks_, _mm512_setr4_epi32(0, 0, 0, WideBlocks::kWidth));
      return counters;
    }

   private:
    __m512i blocks_;
  };
};

PQCPP_END_BACKEND
