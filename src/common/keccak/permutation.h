// Keccak-f[1600] (FIPS 202, section 3).
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "common/base/bytes.h"
#include "common/base/footprint.h"
#include "common/keccak/constants.h"  // IWYU pragma: export
#include "common/simd/lanes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::keccak)

/// How many states this back end permutes at once.
inline constexpr std::size_t kParallel = simd::Words64::kWidth;

/// Of a state, in bytes: at least a vector's length.
inline constexpr std::size_t kAlignment =
    kIsMicrocontroller ? 8 : std::max<std::size_t>(32, 8 * kParallel);

/// The 200 bytes of a state in the specification's order, and room to move it in whole vectors.
/// A back end that interleaves has the order of interleaved.h instead.
struct alignas(kAlignment) State : ByteArray<(200 + kAlignment - 1) / kAlignment * kAlignment> {};

void permute(State& state);

/// Keccak-p[1600, rounds] (section 3.3): the last of those rounds, of which there is an even
/// number.
void permute(State& state, std::size_t rounds);

/// From one to kParallel states. Fewer may take less time.
void permute(std::span<State* const> states);

PQCPP_END_BACKEND
