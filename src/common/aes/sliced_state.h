// The steps of an AES round, bitsliced.
//
// Register i of a state holds bit i of every byte. Each of its 64-bit words serves four blocks, and
// has the byte of row r and column c of block b at bit 16 r + 4 c + b.
//
// Sections and algorithms are numbered as in FIPS 197.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/aes/sbox.h"
#include "common/aes/tower.h"
#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/simd/aes.h"
#include "common/simd/plane.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::aes::bitsliced)

using simd::BitRegister;
using simd::unroll;
using State = Sliced<8>;

inline constexpr std::size_t kRegisterBytes = 8 * BitRegister::kWords;
inline constexpr std::size_t kBatchBytes = 8 * kRegisterBytes;

PQCPP_INLINE simd::Plane wordsOf(BitRegister a) {
  simd::Plane plane{};
  a.store(plane.words.data());
  return plane;
}

// Into that layout, and out of it.

/// Makes one bit of a register's number change places with one of the position in a word.
template <std::size_t kRegisterBit, std::size_t kPositionBit>
PQCPP_INLINE void exchange(State& state) {
  constexpr std::size_t kPartner = std::size_t{1} << kRegisterBit;
  constexpr int kDistance = 1 << kPositionBit;
  constexpr std::uint64_t kLower = ~simd::kLanesWithBit[kPositionBit].words[0];
  unroll<8>([&](auto i) PQCPP_INLINE_LAMBDA {
    if constexpr ((i & kPartner) == 0) {
      BitRegister& a = state.bits[i];
      BitRegister& b = state.bits[i + kPartner];
      const BitRegister difference = (a >> kDistance ^ b) & BitRegister::splat(kLower);
      a = a ^ difference << kDistance;
      b = b ^ difference;
    }
  });
}

/// Where register i's bytes are in a batch. It and register i + 4 are neighbours there.
constexpr std::size_t offsetOf(std::size_t i) { return (i % 4 * 2 + i / 4) * kRegisterBytes; }

/// Leaves the blocks' first halves in registers 0 to 3, and their second halves in the same words
/// of registers 4 to 7. It is its own inverse.
PQCPP_INLINE void separateHalves(State& state) {
  unroll<4>([&](auto i) PQCPP_INLINE_LAMBDA {
    if constexpr (BitRegister::kWords > 1) simd::swapWords<1>(state.bits[i], state.bits[i + 4]);
  });
}

/// Each comment gives the bits of the register's number and of the position, highest first, in
/// terms of those of the row r, the column c, the block b, and the bit's number i in its byte.
PQCPP_INLINE State slice(const std::uint8_t* batch) {
  State state = State::generate([&](std::size_t i) PQCPP_INLINE_LAMBDA {
    return BitRegister::loadBytes(batch + offsetOf(i));
  });
  separateHalves(state);  // c1 b1 b0 | c0 r1 r0 i2 i1 i0
  exchange<2, 3>(state);  // r0 b1 b0 | c0 r1 c1 i2 i1 i0
  exchange<2, 4>(state);  // r1 b1 b0 | c0 r0 c1 i2 i1 i0
  exchange<2, 5>(state);  // c0 b1 b0 | r1 r0 c1 i2 i1 i0
  exchange<2, 2>(state);  // i2 b1 b0 | r1 r0 c1 c0 i1 i0
  exchange<1, 1>(state);  // i2 i1 b0 | r1 r0 c1 c0 b1 i0
  exchange<0, 0>(state);  // i2 i1 i0 | r1 r0 c1 c0 b1 b0
  return state;
}

PQCPP_INLINE void unslice(std::uint8_t* batch, State& state) {
  exchange<0, 0>(state);
  exchange<1, 1>(state);
  exchange<2, 2>(state);
  exchange<2, 5>(state);
  exchange<2, 4>(state);
  exchange<2, 3>(state);
  separateHalves(state);
  unroll<8>([&](auto i) PQCPP_INLINE_LAMBDA {
    const simd::Plane plane = wordsOf(state.bits[i]);
    for (std::size_t w = 0; w < BitRegister::kWords; ++w)
      storeLittleEndian(batch + offsetOf(i) + 8 * w, plane.words[w]);
  });
}

// The steps of a round.

/// Moves row r left by r * kColumns columns: sections 5.1.2 and, for 3, 5.3.1.
template <int kColumns>
PQCPP_INLINE State shiftRows(const State& a) {
  return State::generate(
      [&](std::size_t i) PQCPP_INLINE_LAMBDA { return simd::skewRows<4 * kColumns>(a.bits[i]); });
}

/// Gives each byte the place of the one kRows above it in its column.
template <int kRows>
PQCPP_INLINE State below(const State& a) {
  return State::generate([&](std::size_t i)
                             PQCPP_INLINE_LAMBDA { return simd::rotateRows<kRows>(a.bits[i]); });
}

inline constexpr auto kTimesTwo =
    tower::matrixOf<8>([](std::uint8_t a) { return tower::times(a, 2); });
inline constexpr auto kTimesFour =
    tower::matrixOf<8>([](std::uint8_t a) { return tower::times(a, 4); });

/// Section 5.1.3: 2 s0 + 3 s1 + s2 + s3 = 2 (s0 + s1) + s1 + (s2 + s3).
PQCPP_INLINE State mixColumns(const State& s0) {
  const State s1 = below<1>(s0);
  const State pair = s0 + s1;
  return mapBy<kTimesTwo>(pair) + s1 + below<2>(pair);
}

/// Section 5.3.3. MixColumns has order 4, and applied twice it gives 5 s0 + 4 s2.
PQCPP_INLINE State invMixColumns(const State& s0) {
  return mixColumns(s0 + mapBy<kTimesFour>(s0 + below<2>(s0)));
}

PQCPP_END_BACKEND
