// AVX2 lanes: 256 single bits. ../bits.h states the contract.
#pragma once

#include <immintrin.h>

#include <cstddef>
#include <cstdint>

#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

struct BitRegister {
  static constexpr std::size_t kWords = 4;
  __m256i raw;

  PQCPP_INLINE static BitRegister load(const std::uint64_t* in) {
    return {_mm256_load_si256(reinterpret_cast<const __m256i*>(in))};
  }
  PQCPP_INLINE static BitRegister loadBytes(const std::uint8_t* in) {
    return {_mm256_loadu_si256(reinterpret_cast<const __m256i*>(in))};
  }
  PQCPP_INLINE static BitRegister splat(std::uint64_t word) {
    return {_mm256_set1_epi64x(static_cast<long long>(word))};
  }
  PQCPP_INLINE void store(std::uint64_t* out) const {
    _mm256_store_si256(reinterpret_cast<__m256i*>(out), raw);
  }

  PQCPP_INLINE BitRegister operator^(BitRegister b) const { return {_mm256_xor_si256(raw, b.raw)}; }
  PQCPP_INLINE BitRegister operator&(BitRegister b) const { return {_mm256_and_si256(raw, b.raw)}; }
  PQCPP_INLINE BitRegister operator|(BitRegister b) const { return {_mm256_or_si256(raw, b.raw)}; }
  PQCPP_INLINE BitRegister operator<<(int count) const { return {_mm256_slli_epi64(raw, count)}; }
  PQCPP_INLINE BitRegister operator>>(int count) const { return {_mm256_srli_epi64(raw, count)}; }
};

PQCPP_INLINE BitRegister spreadLowBits(BitRegister a) {
  const __m256i one = _mm256_set1_epi64x(1);
  return {_mm256_cmpeq_epi64(_mm256_and_si256(a.raw, one), one)};
}

PQCPP_INLINE BitRegister nextWords(BitRegister a, BitRegister following) {
  const __m256i mixed = _mm256_blend_epi32(a.raw, following.raw, 0b0000'0011);
  return {_mm256_permute4x64_epi64(mixed, 0b00'11'10'01)};
}

template <std::size_t kBlock>
PQCPP_INLINE void swapWords(BitRegister& a, BitRegister& b) {
  const __m256i x = a.raw;
  if constexpr (kBlock == 1) {
    a.raw = _mm256_unpacklo_epi64(x, b.raw);
    b.raw = _mm256_unpackhi_epi64(x, b.raw);
  } else {
    a.raw = _mm256_inserti128_si256(x, _mm256_castsi256_si128(b.raw), 1);
    b.raw = _mm256_permute2x128_si256(x, b.raw, 0x31);
  }
}

class MaskStream {
 public:
  PQCPP_INLINE explicit MaskStream(std::uint32_t bits)
      : bits_(_mm256_set1_epi32(static_cast<int>(bits))) {}

  PQCPP_INLINE BitRegister next() {
    const __m256i mask = _mm256_srai_epi32(bits_, 31);
    bits_ = _mm256_add_epi32(bits_, bits_);
    return {mask};
  }

 private:
  __m256i bits_;
};

PQCPP_END_BACKEND
