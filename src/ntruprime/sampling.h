// Small and short polynomials, from a random word of 32 bits for each coefficient.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/simd/target.h"
#include "common/sort/sort.h"
#include "core/arena.h"
#include "ntruprime/parameters.h"
#include "ntruprime/poly.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntruprime)

/// Small_random.
inline void sampleSmall(Poly& g, Bytes coins) {
  for (std::size_t i = 0; i < kP; ++i) {
    const auto word = static_cast<std::uint32_t>(loadLittleEndian<4>(&coins[4 * i]));
    g[i] = static_cast<std::int16_t>(((word & 0x3FFF'FFFF) * 3 >> 30) - 1);
  }
  g.clearPadding();
}

struct Shuffle {
  alignas(kVectorAlignment) std::array<std::int32_t, kP> keys;
  alignas(kVectorAlignment) std::array<std::int32_t, sorting::scratchWords(kP)> scratch;
};

/// Short_fromlist. Complementing the top bit makes the signed sort an unsigned one.
inline void sampleShort(Arena& work, Poly& r, Bytes coins) {
  const Scratch<Wiped<Shuffle>> shuffle(work);
  const auto word = [&](std::size_t i) PQCPP_INLINE_LAMBDA {
    return static_cast<std::int32_t>(loadLittleEndian<4>(&coins[4 * i]) ^ 0x8000'0000);
  };
  auto& keys = shuffle->keys;
  for (std::size_t i = 0; i < kW; ++i) keys[i] = word(i) & ~1;
  for (std::size_t i = kW; i < kP; ++i) keys[i] = (word(i) & ~3) | 1;
  sorting::sort(keys, shuffle->scratch);
  for (std::size_t i = 0; i < kP; ++i) r[i] = static_cast<std::int16_t>((keys[i] & 3) - 1);
  r.clearPadding();
}

PQCPP_END_BACKEND
