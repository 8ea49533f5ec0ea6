// What AES and GHASH need of the lanes. Everything takes constant time.
//
// For the bitsliced cipher, in which each word of a BitRegister is four rows of 16 bits:
//
//   rotateRows<n>(a)         row r becomes what row r + n was, mod 4
//   skewRows<n>(a)           rotates row r right by r * n bits, mod 16; n is 4 or 12
//
// For GHASH, on every type of carryless.h:
//
//   reverseBytes(a)          in each block
//   foldBlocks(a)            the sum of the blocks, followed by zeros
//
// For each of those types but SoftwareBlocks, where cpuAes() allows it, AesInstructions<Blocks>:
//
//   roundKey(p)              16 bytes, in every block
//   begin(state, key)        these three make up the cipher. x86 adds a round key as a round ends
//   round(state, old, key)   and Arm as the next begins, so each round is given both the key
//   last(state, old, key)    before it and its own
//   wholeRound(state, key)   a round and then its key, on every CPU: for Haraka, as are the next
//   three gather(p, stride)        block i from p + i * stride scatter(p, stride, a)    and back
//   interleave(a, b)         in each block, leaves the columns a0 b0 a1 b1 in a, and the rest in b
//   subLastWord<rotates>(a)  SubWord of a's last column, after RotWord or not, in every column
//   runningSums(a)           each column plus those before it. Both are for NarrowBlocks
//   Counters(front, back)    a block of two little-endian words. next() returns kWidth blocks, with
//                            the last 32 bits big-endian, and counts those up, mod 2^32
#pragma once

#include <type_traits>

#include "common/base/backend.h"
#include "common/base/compiler.h"
#include "common/simd/bits.h"       // IWYU pragma: export
#include "common/simd/carryless.h"  // IWYU pragma: export
#include "common/simd/target.h"

// IWYU pragma: begin_exports
#if defined(PQCPP_TARGET_AVX2)
#include "common/simd/avx2/aes.h"
#elif defined(PQCPP_TARGET_AVX512)
#include "common/simd/avx512/aes.h"
#elif defined(PQCPP_TARGET_NEON)
#include "common/simd/neon/aes.h"
#else
#include "common/simd/portable/aes.h"
#endif
// IWYU pragma: end_exports

PQCPP_BEGIN_BACKEND(pqcpp::simd)

template <class Blocks>
inline constexpr bool kIsSoftware = std::is_same_v<Blocks, SoftwareBlocks>;

/// Calls body(Blocks{}) with this back end's type for `instructions`.
template <class Body>
PQCPP_INLINE void withBlocksFor(BlockInstructions instructions, const Body& body) {
  if (instructions == BlockInstructions::kWide) return body(WideBlocks{});
  if (instructions == BlockInstructions::kNarrow) return body(NarrowBlocks{});
  body(SoftwareBlocks{});
}

PQCPP_END_BACKEND
