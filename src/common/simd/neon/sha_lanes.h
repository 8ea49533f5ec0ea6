// NEON lanes: four words of SHA-256. ../sha_lanes.h states the contract.
#pragma once

#include <arm_neon.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "common/simd/sha_word.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

struct FourWords {
  static constexpr std::size_t kWidth = 4;
  uint32x4_t raw;

  PQCPP_INLINE static FourWords fromWords(const std::uint32_t* in) { return {vld1q_u32(in)}; }
  PQCPP_INLINE static FourWords load(const std::uint8_t* in) {
    return {vreinterpretq_u32_u8(vrev32q_u8(vld1q_u8(in)))};
  }
  PQCPP_INLINE static FourWords splat(std::uint32_t x) { return {vdupq_n_u32(x)}; }
  PQCPP_INLINE void store(std::uint8_t* out) const {
    vst1q_u8(out, vrev32q_u8(vreinterpretq_u8_u32(raw)));
  }

  PQCPP_INLINE FourWords operator+(FourWords b) const { return {vaddq_u32(raw, b.raw)}; }
  PQCPP_INLINE FourWords operator^(FourWords b) const { return {veorq_u32(raw, b.raw)}; }
  PQCPP_INLINE FourWords operator&(FourWords b) const { return {vandq_u32(raw, b.raw)}; }
};

/// SHA-512 stays in general registers, where a rotation is part of the XOR that follows it. Two
/// lanes would take more than twice the instructions.
template <class Word>
using ShaLanes = std::conditional_t<sizeof(Word) == 4, FourWords, ShaWord<Word>>;

template <int kCount>
PQCPP_INLINE FourWords shiftRight(FourWords a) {
  return {vshrq_n_u32(a.raw, kCount)};
}

template <int kCount>
PQCPP_INLINE FourWords rotateRight(FourWords a) {
  return {vsriq_n_u32(vshlq_n_u32(a.raw, 32 - kCount), a.raw, kCount)};
}

PQCPP_INLINE void transpose(std::array<FourWords, 4>& rows) {
  const uint32x4_t low02 = vzip1q_u32(rows[0].raw, rows[2].raw);
  const uint32x4_t high02 = vzip2q_u32(rows[0].raw, rows[2].raw);
  const uint32x4_t low13 = vzip1q_u32(rows[1].raw, rows[3].raw);
  const uint32x4_t high13 = vzip2q_u32(rows[1].raw, rows[3].raw);
  rows[0].raw = vzip1q_u32(low02, low13);
  rows[1].raw = vzip2q_u32(low02, low13);
  rows[2].raw = vzip1q_u32(high02, high13);
  rows[3].raw = vzip2q_u32(high02, high13);
}

PQCPP_END_BACKEND
