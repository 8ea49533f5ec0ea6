// NEON lanes: two 64-bit words, without and with the instructions of the SHA-3 extension.
#pragma once

#include <arm_neon.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/simd/neon/sha3.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

template <bool kUsesSha3>
struct WordPair {
  static constexpr std::size_t kWidth = 2;
  uint64x2_t raw;

  PQCPP_INLINE static WordPair load(const std::uint8_t* in) {
    return {vreinterpretq_u64_u8(vld1q_u8(in))};
  }
  PQCPP_INLINE static WordPair splat(std::uint64_t x) { return {vdupq_n_u64(x)}; }
  PQCPP_INLINE void store(std::uint8_t* out) const { vst1q_u8(out, vreinterpretq_u8_u64(raw)); }

  PQCPP_INLINE WordPair operator^(WordPair b) const { return {veorq_u64(raw, b.raw)}; }
};

template <bool kUsesSha3>
PQCPP_INLINE void transpose(std::array<WordPair<kUsesSha3>, 2>& rows) {
  const uint64x2_t first = rows[0].raw;
  rows[0].raw = vtrn1q_u64(first, rows[1].raw);
  rows[1].raw = vtrn2q_u64(first, rows[1].raw);
}

using Words64 = WordPair<false>;

PQCPP_INLINE Words64 andNot(Words64 a, Words64 b) { return {vbicq_u64(b.raw, a.raw)}; }

template <int kCount>
PQCPP_INLINE Words64 rotateLeft(Words64 a) {
  if constexpr (kCount == 0) {
    return a;
  } else {
    return {vsriq_n_u64(vshlq_n_u64(a.raw, kCount), a.raw, 64 - kCount)};
  }
}

/// Only for a CPU of which cpuHasSha3() is true. In place of andNot and rotateLeft it has the
/// compound steps of keccak/permutation.cpp, each as one instruction.
using Sha3Words64 = WordPair<true>;

PQCPP_INLINE Sha3Words64 xorOfThree(Sha3Words64 a, Sha3Words64 b, Sha3Words64 c) {
  return {eor3(a.raw, b.raw, c.raw)};
}

PQCPP_INLINE Sha3Words64 xorRotatedByOne(Sha3Words64 a, Sha3Words64 b) {
  return {rax1(a.raw, b.raw)};
}

template <int kCount>
PQCPP_INLINE Sha3Words64 rotatedXor(Sha3Words64 a, Sha3Words64 b) {
  if constexpr (kCount == 0) return a ^ b;
  return {xar<(64 - kCount) % 64>(a.raw, b.raw)};
}

PQCPP_INLINE Sha3Words64 xorAndNot(Sha3Words64 a, Sha3Words64 b, Sha3Words64 c) {
  return {bcax(a.raw, c.raw, b.raw)};
}

PQCPP_END_BACKEND
