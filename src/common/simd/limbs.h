// 64-bit lanes with 32 x 32-bit products, for Poly1305. Limb is one such lane, and Limbs is as many
// as a register holds, up to eight. Both have:
//
//   splat(x), load(p), v.store(p)     p points at kWidth words
//   loadPairs(p)                      of kWidth strings of 16 little-endian bytes, the first words
//                                     and the second words
//   a + b, a & b, a | b, a.shiftedLeft<n>(), a.shiftedRight<n>()
//   a * b                             for a and b below 2^32
//
// Limbs52 is Limbs where there are eight and they have products of 52 bits, and else void. It adds:
//
//   a - b, a ^ b
//   addLowProduct(sum, a, b)          sum + (a b mod 2^52), for a and b below 2^52
//   addHighProduct(sum, a, b)         sum + (a b >> 52)
//   pick(front, back, order)          lane i is lane order[i] of front || back; order may be secret
//
// Limb has a - b and those two products as well. FastestLimbs52 is Limbs52 if there is one, or
// Limb.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"

#if defined(PQCPP_TARGET_AVX512)
#include "common/simd/avx512/limbs.h"  // IWYU pragma: export
#endif

PQCPP_BEGIN_BACKEND(pqcpp::simd)

struct Limb {
  static constexpr std::size_t kWidth = 1;
  std::uint64_t raw;

  PQCPP_INLINE static Limb splat(std::uint64_t x) { return {x}; }
  PQCPP_INLINE static Limb load(const std::uint64_t* in) { return {*in}; }
  PQCPP_INLINE void store(std::uint64_t* out) const { *out = raw; }
  PQCPP_INLINE static std::array<Limb, 2> loadPairs(const std::uint8_t* in) {
    return {{{loadLittleEndian(in)}, {loadLittleEndian(in + 8)}}};
  }

  PQCPP_INLINE Limb operator+(Limb b) const { return {raw + b.raw}; }
  PQCPP_INLINE Limb operator-(Limb b) const { return {raw - b.raw}; }
  PQCPP_INLINE Limb operator&(Limb b) const { return {raw & b.raw}; }
  PQCPP_INLINE Limb operator|(Limb b) const { return {raw | b.raw}; }
  PQCPP_INLINE Limb operator*(Limb b) const {
    return {std::uint64_t{static_cast<std::uint32_t>(raw)} * static_cast<std::uint32_t>(b.raw)};
  }
  template <int kCount>
  [[nodiscard]] PQCPP_INLINE Limb shiftedLeft() const {
    return {raw << kCount};
  }
  template <int kCount>
  [[nodiscard]] PQCPP_INLINE Limb shiftedRight() const {
    return {raw >> kCount};
  }
};

PQCPP_INLINE Limb addLowProduct(Limb sum, Limb a, Limb b) {
  return {sum.raw + (a.raw * (b.raw << 12) >> 12)};
}

PQCPP_INLINE Limb addHighProduct(Limb sum, Limb a, Limb b) {
  return {sum.raw + mulHigh64(a.raw, b.raw << 12)};
}

#if defined(PQCPP_TARGET_AVX2)

struct Limbs {
  static constexpr std::size_t kWidth = 4;
  __m256i raw;

  PQCPP_INLINE static Limbs splat(std::uint64_t x) {
    return {_mm256_set1_epi64x(static_cast<long long>(x))};
  }
  PQCPP_INLINE static Limbs load(const std::uint64_t* in) { return {load256(in)}; }
  PQCPP_INLINE void store(std::uint64_t* out) const { store256(out, raw); }
  PQCPP_INLINE static std::array<Limbs, 2> loadPairs(const std::uint8_t* in) {
    const auto* const pairs = reinterpret_cast<const __m128i*>(in);
    const __m256i even = _mm256_loadu2_m128i(pairs + 2, pairs);
    const __m256i odd = _mm256_loadu2_m128i(pairs + 3, pairs + 1);
    return {{{_mm256_unpacklo_epi64(even, odd)}, {_mm256_unpackhi_epi64(even, odd)}}};
  }

  PQCPP_INLINE Limbs operator+(Limbs b) const { return {_mm256_add_epi64(raw, b.raw)}; }
  PQCPP_INLINE Limbs operator&(Limbs b) const { return {_mm256_and_si256(raw, b.raw)}; }
  PQCPP_INLINE Limbs operator|(Limbs b) const { return {_mm256_or_si256(raw, b.raw)}; }
  PQCPP_INLINE Limbs operator*(Limbs b) const { return {_mm256_mul_epu32(raw, b.raw)}; }
  template <int kCount>
  [[nodiscard]] PQCPP_INLINE Limbs shiftedLeft() const {
    return {_mm256_slli_epi64(raw, kCount)};
  }
  template <int kCount>
  [[nodiscard]] PQCPP_INLINE Limbs shiftedRight() const {
    return {_mm256_srli_epi64(raw, kCount)};
  }
};

#elif defined(PQCPP_TARGET_NEON)

struct Limbs {
  static constexpr std::size_t kWidth = 2;
  uint64x2_t raw;

  PQCPP_INLINE static Limbs splat(std::uint64_t x) { return {vdupq_n_u64(x)}; }
  PQCPP_INLINE static Limbs load(const std::uint64_t* in) { return {vld1q_u64(in)}; }
  PQCPP_INLINE void store(std::uint64_t* out) const { vst1q_u64(out, raw); }
  PQCPP_INLINE static std::array<Limbs, 2> loadPairs(const std::uint8_t* in) {
    const uint64x2_t even = vreinterpretq_u64_u8(vld1q_u8(in));
    const uint64x2_t odd = vreinterpretq_u64_u8(vld1q_u8(in + 16));
    return {{{vtrn1q_u64(even, odd)}, {vtrn2q_u64(even, odd)}}};
  }

  PQCPP_INLINE Limbs operator+(Limbs b) const { return {vaddq_u64(raw, b.raw)}; }
  PQCPP_INLINE Limbs operator&(Limbs b) const { return {vandq_u64(raw, b.raw)}; }
  PQCPP_INLINE Limbs operator|(Limbs b) const { return {vorrq_u64(raw, b.raw)}; }
  PQCPP_INLINE Limbs operator*(Limbs b) const {
    return {vmull_u32(vmovn_u64(raw), vmovn_u64(b.raw))};
  }
  template <int kCount>
  [[nodiscard]] PQCPP_INLINE Limbs shiftedLeft() const {
    return {vshlq_n_u64(raw, kCount)};
  }
  template <int kCount>
  [[nodiscard]] PQCPP_INLINE Limbs shiftedRight() const {
    return {vshrq_n_u64(raw, kCount)};
  }
};

#elif defined(PQCPP_TARGET_WIDE)

struct Limbs : Register<Limbs, std::uint64_t> {
  PQCPP_INLINE static std::array<Limbs, 2> loadPairs(const std::uint8_t* in) {
    std::array<Limbs, 2> words{load(in), load(in + sizeof(Limbs))};
    permute(words[0], words[1], [](std::size_t i) { return i % kWidth * 2 + i / kWidth; });
    return words;
  }

  PQCPP_INLINE Limbs operator*(Limbs b) const {
    return of((raw & 0xFFFF'FFFF) * (b.raw & 0xFFFF'FFFF));
  }
  template <int kCount>
  [[nodiscard]] PQCPP_INLINE Limbs shiftedLeft() const {
    return *this << kCount;
  }
  template <int kCount>
  [[nodiscard]] PQCPP_INLINE Limbs shiftedRight() const {
    return *this >> kCount;
  }
};

#elif !defined(PQCPP_TARGET_AVX512)

using Limbs = Limb;

#endif

#if defined(PQCPP_TARGET_AVX512) && defined(__SIZEOF_INT128__)
using Limbs52 = Limbs;
using FastestLimbs52 = Limbs;
#else
using Limbs52 = void;
using FastestLimbs52 = Limb;
#endif

PQCPP_END_BACKEND
