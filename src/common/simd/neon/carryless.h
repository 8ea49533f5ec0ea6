// Carry-less multiplication on AArch64. carryless.h states the contract.
//
// Every such CPU multiplies bytes. The 64-bit PMULL is part of the AES extension, which a Raspberry
// Pi 3 or 4 lacks, and is spelled in assembly for the reason that sha3.h gives.
#pragma once

#include <arm_neon.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/simd/target.h"

#if defined(__ARM_FEATURE_AES)
#define PQCPP_PMULL(text) text
#else
#define PQCPP_PMULL(text) ".arch_extension aes\n\t" text
#endif

PQCPP_BEGIN_BACKEND(pqcpp::simd)

template <bool kUsesPmull>
struct PolynomialBlock {
  static constexpr std::size_t kWidth = 1;
  uint8x16_t raw;

  PQCPP_INLINE static PolynomialBlock load(const std::uint8_t* in) { return {vld1q_u8(in)}; }
  PQCPP_INLINE static PolynomialBlock splat(std::uint64_t word) {
    return {vreinterpretq_u8_u64(vdupq_n_u64(word))};
  }
  PQCPP_INLINE void store(std::uint8_t* out) const { vst1q_u8(out, raw); }

  PQCPP_INLINE PolynomialBlock operator^(PolynomialBlock b) const { return {veorq_u8(raw, b.raw)}; }
};

template <bool kUsesPmull>
PQCPP_INLINE PolynomialBlock<kUsesPmull> straddle(PolynomialBlock<kUsesPmull> a,
                                                  PolynomialBlock<kUsesPmull> b) {
  return {vextq_u8(a.raw, b.raw, 8)};
}

using NarrowBlocks = PolynomialBlock<true>;
using WideBlocks = NarrowBlocks;

PQCPP_INLINE NarrowBlocks mulLowWords(NarrowBlocks a, NarrowBlocks b) {
#if defined(__GNUC__)
  __asm__ volatile(PQCPP_PMULL("pmull %0.1q, %1.1d, %2.1d") : "=w"(a.raw) : "w"(a.raw), "w"(b.raw));
  return a;
#else
  return {vmull_p64(vget_low_u8(a.raw), vget_low_u8(b.raw))};
#endif
}

PQCPP_INLINE NarrowBlocks mulHighWords(NarrowBlocks a, NarrowBlocks b) {
#if defined(__GNUC__)
  __asm__ volatile(PQCPP_PMULL("pmull2 %0.1q, %1.2d, %2.2d")
                   : "=w"(a.raw)
                   : "w"(a.raw), "w"(b.raw));
  return a;
#else
  return {vmull_high_p64(a.raw, b.raw)};
#endif
}

using SoftwareBlocks = PolynomialBlock<false>;

/// Lane i of the result, of 16 bits, is the product of a's byte i and b's byte i + kDistance mod 8.
template <int kDistance>
PQCPP_INLINE uint8x16_t mulBytes(uint8x8_t a, uint8x8_t b) {
  return vreinterpretq_u8_p16(
      vmull_p8(vreinterpret_p8_u8(a), vreinterpret_p8_u8(vext_u8(b, b, kDistance))));
}

/// Lane i of mulBytes() belongs at byte i + (i + kDistance) % 8 of the whole product. These two
/// shuffles take it there: the first for the lanes where the sum is below 8, and the second for
/// the others, which overlap them.
template <int kDistance>
inline constexpr auto kBytePlaces = [] {
  constexpr std::uint8_t kNoByte = 0xFF;
  std::array<std::array<std::uint8_t, 16>, 2> shuffles{};
  for (auto& shuffle : shuffles) shuffle.fill(kNoByte);
  for (std::size_t byte = 0; byte < 16; ++byte) {
    const std::size_t partner = byte / 2 + kDistance;
    shuffles[partner / 8][byte / 2 + partner % 8 + byte % 2] = static_cast<std::uint8_t>(byte);
  }
  return shuffles;
}();

/// The 64 products of bytes, in eight diagonals.
PQCPP_INLINE SoftwareBlocks mulWords(uint8x8_t a, uint8x8_t b) {
  uint8x16_t product = mulBytes<0>(a, b);
  unroll<4>([&](auto i) PQCPP_INLINE_LAMBDA {
    constexpr int kDistance = i + 1;
    uint8x16_t diagonal = mulBytes<kDistance>(a, b);
    if constexpr (kDistance != 4) diagonal = veorq_u8(diagonal, mulBytes<kDistance>(b, a));
    for (const auto& places : kBytePlaces<kDistance>) {
      product = veorq_u8(product, vqtbl1q_u8(diagonal, vld1q_u8(places.data())));
    }
  });
  return {product};
}

PQCPP_INLINE SoftwareBlocks mulLowWords(SoftwareBlocks a, SoftwareBlocks b) {
  return mulWords(vget_low_u8(a.raw), vget_low_u8(b.raw));
}

PQCPP_INLINE SoftwareBlocks mulHighWords(SoftwareBlocks a, SoftwareBlocks b) {
  return mulWords(vget_high_u8(a.raw), vget_high_u8(b.raw));
}

PQCPP_END_BACKEND

#undef PQCPP_PMULL
