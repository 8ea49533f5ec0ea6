// Carry-less multiplication: lanes of polynomials over GF(2), bit i being the coefficient of x^i.
//
// A back end has a type for each BlockInstructions: SoftwareBlocks, NarrowBlocks and WideBlocks.
// Where it has no such instruction, the name is an alias of the one before. Each holds kWidth
// blocks of 128 bits, one, two or four, a block being a low and a high word. Each provides in
// constant time:
//
//   Blocks::load(p), v.store(p)     of little-endian bytes, with any alignment
//   Blocks::splat(word)             every word of every block
//   a ^ b
//   straddle(a, b)                  in each block, a's high word and then b's low word
//   mulLowWords(a, b)               in each block, the product of the two low words
//   mulHighWords(a, b)              and that of the two high words
//
// Only the last two need the CPU's support: see cpuCarryless().
#pragma once

#include "common/simd/target.h"

// IWYU pragma: begin_exports
#if defined(PQCPP_TARGET_AVX2)
#include "common/simd/avx2/carryless.h"
#elif defined(PQCPP_TARGET_AVX512)
#include "common/simd/avx512/carryless.h"
#elif defined(PQCPP_TARGET_NEON)
#include "common/simd/neon/carryless.h"
#else
#include "common/simd/portable/carryless.h"
#endif
// IWYU pragma: end_exports
