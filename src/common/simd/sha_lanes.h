// Lanes for SHA-2: unsigned words that are big-endian in memory, one from each of several messages.
//
// ShaWord<Word> is one uint32_t or uint64_t in a general register. ShaLanes<Word> is kWidth of
// them, as many as pay on this back end, in up to 512 bits. Both have:
//
//   load(p), splat(x), v.store(p)
//   a + b, a ^ b, a & b, shiftRight<n>(a), rotateRight<n>(a)
//   transpose() of kWidth of them
//
// Two more types are void on a back end without SHA-256 instructions. Elsewhere a CPU of which
// cpuHasSha256() is true runs:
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
#elif defined(PQCPP_TARGET_AVX512)
#include "common/simd/avx2/sha256.h"
#include "common/simd/avx512/sha_lanes.h"
#elif defined(PQCPP_TARGET_NEON)
#include "common/simd/neon/sha256.h"
#include "common/simd/neon/sha_lanes.h"
#elif defined(PQCPP_TARGET_WIDE)
#include "common/simd/wide/sha_lanes.h"
#else
#include "common/simd/portable/sha_lanes.h"
#endif
// IWYU pragma: end_exports

#if defined(PQCPP_TARGET_PORTABLE) || defined(PQCPP_TARGET_M4) || defined(PQCPP_TARGET_WIDE)
PQCPP_BEGIN_BACKEND(pqcpp::simd)
using Sha256Quad = void;
using Sha256State = void;
PQCPP_END_BACKEND
#endif
