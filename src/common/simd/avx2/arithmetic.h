// AVX2 lanes: arithmetic. lanes.h states the contract.
#pragma once

#include <immintrin.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "common/simd/avx2/memory.h"
#include "common/simd/modulus.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

template <class Word>
inline constexpr std::size_t kVectorsInFlight = 8;

template <class Word>
struct Lanes {
  static constexpr std::size_t kWidth = 32 / sizeof(Word);
  __m256i raw;

  PQCPP_INLINE static Lanes load(const Word* in) { return {load256(in)}; }
  PQCPP_INLINE static Lanes splat(Word x) {
    if constexpr (sizeof(Word) == 2) return {_mm256_set1_epi16(x)};
    return {_mm256_set1_epi32(x)};
  }
  PQCPP_INLINE void store(Word* out) const { store256(out, raw); }

  PQCPP_INLINE Lanes operator&(Lanes b) const { return {_mm256_and_si256(raw, b.raw)}; }
  PQCPP_INLINE Lanes operator|(Lanes b) const { return {_mm256_or_si256(raw, b.raw)}; }
  PQCPP_INLINE Lanes operator^(Lanes b) const { return {_mm256_xor_si256(raw, b.raw)}; }
};

template <class Word>
using NttLanes = Lanes<Word>;

template <class Word>
PQCPP_INLINE std::uint32_t orOfLanes(Lanes<Word> a) {
  const __m256i zeroBytes = _mm256_cmpeq_epi8(a.raw, _mm256_setzero_si256());
  return ~static_cast<std::uint32_t>(_mm256_movemask_epi8(zeroBytes));
}

template <class Word>
using ConstantForm = std::conditional_t<sizeof(Word) == 2, MontgomeryForm<Word>, BarrettForm<Word>>;

template <class Word>
class ProductSum;

// Sixteen 16-bit lanes.

using Lanes16 = Lanes<std::int16_t>;

PQCPP_INLINE Lanes16 operator+(Lanes16 a, Lanes16 b) { return {_mm256_add_epi16(a.raw, b.raw)}; }
PQCPP_INLINE Lanes16 operator-(Lanes16 a, Lanes16 b) { return {_mm256_sub_epi16(a.raw, b.raw)}; }
PQCPP_INLINE Lanes16 greater(Lanes16 a, Lanes16 b) { return {_mm256_cmpgt_epi16(a.raw, b.raw)}; }
PQCPP_INLINE Lanes16 mulLow(Lanes16 a, Lanes16 b) { return {_mm256_mullo_epi16(a.raw, b.raw)}; }
PQCPP_INLINE Lanes16 mulHigh(Lanes16 a, Lanes16 b) { return {_mm256_mulhi_epi16(a.raw, b.raw)}; }
PQCPP_INLINE Lanes16 mulHighRounded(Lanes16 a, Lanes16 b) {
  return {_mm256_mulhrs_epi16(a.raw, b.raw)};
}

template <int kCount>
PQCPP_INLINE Lanes16 shiftLeft(Lanes16 a) {
  return {_mm256_slli_epi16(a.raw, kCount)};
}

template <int kCount>
PQCPP_INLINE Lanes16 shiftRight(Lanes16 a) {
  return {_mm256_srai_epi16(a.raw, kCount)};
}

PQCPP_INLINE Lanes16 mulPrepared(Lanes16 a, Prepared<Lanes16> c, Lanes16 q) {
  return mulHigh(a, c.factor) - mulHigh(mulLow(a, c.companion), q);
}

template <>
class ProductSum<std::int16_t> {
 public:
  PQCPP_INLINE void add(Lanes16 a, Lanes16 b) { add(a, b, Lanes16::splat(0), Lanes16::splat(0)); }

  PQCPP_INLINE void add(Lanes16 a, Lanes16 b, Lanes16 c, Lanes16 d) {
    front_ = _mm256_add_epi32(front_, _mm256_madd_epi16(_mm256_unpacklo_epi16(a.raw, c.raw),
                                                        _mm256_unpacklo_epi16(b.raw, d.raw)));
    back_ = _mm256_add_epi32(back_, _mm256_madd_epi16(_mm256_unpackhi_epi16(a.raw, c.raw),
                                                      _mm256_unpackhi_epi16(b.raw, d.raw)));
  }

  /// For pairs.h. Left to reorder a long sum, GCC would compute all its products first, and spill.
  PQCPP_INLINE void addProducts(__m256i front, __m256i back) {
    front_ = _mm256_add_epi32(front_, front);
    back_ = _mm256_add_epi32(back_, back);
#if defined(__GNUC__)
    __asm__("" : "+x"(front_), "+x"(back_));
#endif
  }

  [[nodiscard]] PQCPP_INLINE Lanes16 divideByR(Modulus<std::int16_t> modulus) const {
    // Within each 128 bits, the low halves of four sums and then their high halves.
    const __m256i byHalves =
        _mm256_broadcastsi128_si256(_mm_set_epi64x(0x0F0E'0B0A'0706'0302, 0x0D0C'0908'0504'0100));
    const __m256i front = _mm256_shuffle_epi8(front_, byHalves);
    const __m256i back = _mm256_shuffle_epi8(back_, byHalves);
    const Lanes16 low{_mm256_unpacklo_epi64(front, back)};
    const Lanes16 high{_mm256_unpackhi_epi64(front, back)};
    return high - mulHigh(mulLow(low, Lanes16::splat(modulus.inverse)), Lanes16::splat(modulus.q));
  }

 private:
  __m256i front_;  // Lanes 0-3 and 8-11.
  __m256i back_;   // Lanes 4-7 and 12-15.
};

// Eight 32-bit lanes. The widening multiply reads the even lanes only.

using Lanes32 = Lanes<std::int32_t>;

PQCPP_INLINE __m256i oddLanes(__m256i a) { return _mm256_shuffle_epi32(a, 0b11'11'01'01); }

PQCPP_INLINE Lanes32 highHalves(__m256i evenProducts, __m256i oddProducts) {
  return {_mm256_blend_epi32(oddLanes(evenProducts), oddProducts, 0b1010'1010)};
}

PQCPP_INLINE Lanes32 operator+(Lanes32 a, Lanes32 b) { return {_mm256_add_epi32(a.raw, b.raw)}; }
PQCPP_INLINE Lanes32 operator-(Lanes32 a, Lanes32 b) { return {_mm256_sub_epi32(a.raw, b.raw)}; }
PQCPP_INLINE Lanes32 greater(Lanes32 a, Lanes32 b) { return {_mm256_cmpgt_epi32(a.raw, b.raw)}; }
PQCPP_INLINE Lanes32 mulLow(Lanes32 a, Lanes32 b) { return {_mm256_mullo_epi32(a.raw, b.raw)}; }
PQCPP_INLINE Lanes32 mulHigh(Lanes32 a, Lanes32 b) {
  return highHalves(_mm256_mul_epi32(a.raw, b.raw),
                    _mm256_mul_epi32(oddLanes(a.raw), oddLanes(b.raw)));
}

template <int kCount>
PQCPP_INLINE Lanes32 shiftLeft(Lanes32 a) {
  return {_mm256_slli_epi32(a.raw, kCount)};
}

template <int kCount>
PQCPP_INLINE Lanes32 shiftRight(Lanes32 a) {
  return {_mm256_srai_epi32(a.raw, kCount)};
}

PQCPP_INLINE Lanes32 mulPrepared(Lanes32 a, Prepared<Lanes32> c, Lanes32 q) {
  return mulLow(a, c.factor) - mulLow(mulHigh(a, c.companion), q);
}

template <>
class ProductSum<std::int32_t> {
 public:
  PQCPP_INLINE void add(Lanes32 a, Lanes32 b) {
    even_ = _mm256_add_epi64(even_, _mm256_mul_epi32(a.raw, b.raw));
    odd_ = _mm256_add_epi64(odd_, _mm256_mul_epi32(oddLanes(a.raw), oddLanes(b.raw)));
  }

  PQCPP_INLINE void add(Lanes32 a, Lanes32 b, Lanes32 c, Lanes32 d) {
    add(a, b);
    add(c, d);
  }

  [[nodiscard]] PQCPP_INLINE Lanes32 divideByR(Modulus<std::int32_t> modulus) const {
    return highHalves(clearLowHalves(even_, modulus), clearLowHalves(odd_, modulus));
  }

 private:
  /// Subtracts the multiple of q that has the same low half.
  PQCPP_INLINE static __m256i clearLowHalves(__m256i sums, Modulus<std::int32_t> modulus) {
    const __m256i multiple = _mm256_mul_epi32(sums, _mm256_set1_epi32(modulus.inverse));
    return _mm256_sub_epi64(sums, _mm256_mul_epi32(multiple, _mm256_set1_epi32(modulus.q)));
  }

  __m256i even_;
  __m256i odd_;
};

PQCPP_END_BACKEND
