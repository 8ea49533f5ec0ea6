// AES-NI, and VAES on two blocks at once. ../aes.h states the contract.
//
// They are spelled in assembly for the reason in carryless.h, whose block types these use.
#pragma once

#include <immintrin.h>

#include <cstddef>
#include <cstdint>

#include "common/simd/avx2/carryless.h"
#include "common/simd/portable/aes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

PQCPP_INLINE __m128i descendingBytes() {
  return _mm_set_epi64x(0x0001'0203'0405'0607, 0x0809'0A0B'0C0D'0E0F);
}

PQCPP_INLINE NarrowBlocks reverseBytes(NarrowBlocks a) {
  return {_mm_shuffle_epi8(a.raw, descendingBytes())};
}

PQCPP_INLINE PairBlocks reverseBytes(PairBlocks a) {
  return {_mm256_shuffle_epi8(a.raw, _mm256_broadcastsi128_si256(descendingBytes()))};
}

PQCPP_INLINE NarrowBlocks foldBlocks(NarrowBlocks a) { return a; }

PQCPP_INLINE PairBlocks foldBlocks(PairBlocks a) {
  const __m128i sum =
      _mm_xor_si128(_mm256_castsi256_si128(a.raw), _mm256_extracti128_si256(a.raw, 1));
  return {_mm256_zextsi128_si256(sum)};
}

template <class Blocks>
struct AesInstructions {
  PQCPP_INLINE static Blocks roundKey(const std::uint8_t* in) {
    return front(_mm256_broadcastsi128_si256(NarrowBlocks::load(in).raw));
  }

  PQCPP_INLINE static Blocks begin(Blocks state, Blocks key) { return state ^ key; }

  PQCPP_INLINE static Blocks round(Blocks state, Blocks /*old*/, Blocks key) {
#if defined(__GNUC__)
    __asm__ volatile("vaesenc {%1, %0, %0|%0, %0, %1}" : "+x"(state.raw) : "x"(key.raw));
    return state;
#else
    if constexpr (Blocks::kWidth == 1) {
      return {_mm_aesenc_si128(state.raw, key.raw)};
    } else {
      return {_mm256_aesenc_epi128(state.raw, key.raw)};
    }
#endif
  }

  PQCPP_INLINE static Blocks last(Blocks state, Blocks /*old*/, Blocks key) {
#if defined(__GNUC__)
    __asm__ volatile("vaesenclast {%1, %0, %0|%0, %0, %1}" : "+x"(state.raw) : "x"(key.raw));
    return state;
#else
    if constexpr (Blocks::kWidth == 1) {
      return {_mm_aesenclast_si128(state.raw, key.raw)};
    } else {
      return {_mm256_aesenclast_epi128(state.raw, key.raw)};
    }
#endif
  }

  PQCPP_INLINE static Blocks wholeRound(Blocks state, Blocks key) { return round(state, key, key); }

  PQCPP_INLINE static Blocks gather(const std::uint8_t* in, [[maybe_unused]] std::size_t stride) {
    if constexpr (Blocks::kWidth == 1) {
      return Blocks::load(in);
    } else {
      return {_mm256_set_m128i(NarrowBlocks::load(in + stride).raw, NarrowBlocks::load(in).raw)};
    }
  }

  PQCPP_INLINE static void scatter(std::uint8_t* out, [[maybe_unused]] std::size_t stride,
                                   Blocks a) {
    if constexpr (Blocks::kWidth == 1) {
      a.store(out);
    } else {
      NarrowBlocks{_mm256_castsi256_si128(a.raw)}.store(out);
      NarrowBlocks{_mm256_extracti128_si256(a.raw, 1)}.store(out + stride);
    }
  }

  PQCPP_INLINE static void interleave(Blocks& a, Blocks& b) {
    const Blocks x = a;
    if constexpr (Blocks::kWidth == 1) {
      a.raw = _mm_unpacklo_epi32(x.raw, b.raw);
      b.raw = _mm_unpackhi_epi32(x.raw, b.raw);
    } else {
      a.raw = _mm256_unpacklo_epi32(x.raw, b.raw);
      b.raw = _mm256_unpackhi_epi32(x.raw, b.raw);
    }
  }

  /// With the word in all four columns, ShiftRows changes nothing.
  template <bool kRotates>
  PQCPP_INLINE static Blocks subLastWord(Blocks a) {
    const __m128i order = _mm_set1_epi32(kRotates ? 0x0C0F'0E0D : 0x0F0E'0D0C);
    const Blocks zero{_mm_setzero_si128()};
    return last(Blocks{_mm_shuffle_epi8(a.raw, order)}, zero, zero);
  }

  PQCPP_INLINE static Blocks runningSums(Blocks a) {
    a = a ^ Blocks { _mm_slli_si128(a.raw, 4) };
    return a ^ Blocks { _mm_slli_si128(a.raw, 8) };
  }

  class Counters {
   public:
    PQCPP_INLINE Counters(std::uint64_t front, std::uint64_t back)
        : pair_(_mm256_add_epi32(_mm256_broadcastsi128_si256(_mm_set_epi64x(
                                     static_cast<long long>(back), static_cast<long long>(front))),
                                 _mm256_setr_epi32(0, 0, 0, 0, 0, 0, 0, 1))) {}

    PQCPP_INLINE Blocks next() {
      const __m256i toBigEndian = _mm256_broadcastsi128_si256(
          _mm_setr_epi32(0x0302'0100, 0x0706'0504, 0x0B0A'0908, 0x0C0D'0E0F));
      const __m256i step = _mm256_broadcastsi128_si256(_mm_setr_epi32(0, 0, 0, Blocks::kWidth));
      const Blocks blocks = front(_mm256_shuffle_epi8(pair_, toBigEndian));
      pair_ = _mm256_add_epi32(pair_, step);
      return blocks;
    }

   private:
    __m256i pair_;
  };

 private:
  PQCPP_INLINE static Blocks front(__m256i both) {
    if constexpr (Blocks::kWidth == 1) {
      return {_mm256_castsi256_si128(both)};
    } else {
      return {both};
    }
  }
};

PQCPP_END_BACKEND
