// The ChaCha20 block function (RFC 8439, section 2.3), on eight states at once. Crypto++'s SSE2 and
// NEON code gives a wrong block for rare states, and takes no arbitrary state.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::chacha)

inline constexpr std::size_t kBlocks = 8;

/// One word of each block.
using Row = std::array<std::int32_t, kBlocks>;

/// Words 4 to 15 of the states: the key, the counter and the nonce.
using Input = std::array<Row, 12>;
using Output = std::array<Row, 16>;

void computeBlocks(Output& out, const Input& in);

PQCPP_END_BACKEND
