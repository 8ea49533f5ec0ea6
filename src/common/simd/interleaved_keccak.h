// Keccak's rounds on a state of 32-bit words, for a back end that has them.
//
//   kIsInterleaved                               whether this one does
//   runInterleavedRounds(state, constants, end)  see keccak/interleaved.h; defined only if so
#pragma once

#include <cstdint>

#include "common/simd/target.h"

#if defined(PQCPP_TARGET_M4)
#include "common/simd/m4/keccak.h"  // IWYU pragma: export
#else
PQCPP_BEGIN_BACKEND(pqcpp::keccak)
inline constexpr bool kIsInterleaved = false;
void runInterleavedRounds(std::uint8_t* state, const std::uint32_t* constants,
                          const std::uint32_t* end);
PQCPP_END_BACKEND
#endif
