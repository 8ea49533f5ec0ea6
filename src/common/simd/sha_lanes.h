// Lanes for SHA-2: unsigned words that are big-endian in memory, one from each of several messages.
//
// ShaWord<Word> is one uint32_t or uint64_t in a general register. ShaLanes<Word> is kWidth of
// them, as many as pay on this back end. Both have:
//
//   load(p), splat(x), v.store(p)
//   a + b, a ^ b, a & b, shiftRight<n>(a), rotateRight<n>(a)
//   transpose() of kWidth of them
//
// Where PQCPP_SHA256_INSTRUCTIONS is defined, a CPU of which cpuHasSha256() is true also runs:
//
//   Sha256Quad                  four words of one message: load(p), fromWords(p), a + b
//   nextQuad(a, b, c, d)        the four words of the schedule that follow those sixteen
//   Sha256State                 load(p), a + b, s.half<0 or 1>().store(p)
//   fourRounds(state, quad)     the quad holds the sums of W and K
#pragma once

#include "common/simd/sha_word.h"  // IWYU pragma: export
#include "common/simd/target.h"

// IWYU pragma: begin_exports
#if defined(PQCPP_TARGET_AVX2)
#include "common/simd/avx2/sha256.h"
#include "common/simd/avx2/sha_lanes.h"
#define PQCPP_SHA256_INSTRUCTIONS
#elif defined(PQCPP_TARGET_NEON)
#include "common/simd/neon/sha256.h"
#include "common/simd/neon/sha_lanes.h"
#define PQCPP_SHA256_INSTRUCTIONS
#else
#include "common/simd/portable/sha_lanes.h"
#endif
// IWYU pragma: end_exports
