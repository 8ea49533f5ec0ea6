// The constants of Keccak-f[1600] (FIPS 202, section 3.2).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace pqcpp::keccak {

inline constexpr std::size_t kRounds = 24;
inline constexpr std::size_t kStateWords = 25;

/// Algorithms 5 and 6: bit 2^j - 1 of each constant comes from a linear feedback shift register.
inline constexpr auto kRoundConstants = [] {
  std::array<std::uint64_t, kRounds> constants{};
  unsigned lfsr = 1;
  for (std::uint64_t& constant : constants) {
    for (unsigned j = 0; j < 7; ++j) {
      constant |= std::uint64_t{lfsr & 1} << ((1U << j) - 1);
      lfsr = (lfsr << 1) ^ (lfsr >> 7) * 0x171;
    }
  }
  return constants;
}();

/// Algorithm 2: how far rho rotates word x + 5y.
inline constexpr auto kRotations = [] {
  std::array<int, kStateWords> rotations{};
  std::size_t x = 1;
  std::size_t y = 0;
  for (int t = 0; t < 24; ++t) {
    rotations[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
    x = std::exchange(y, (2 * x + 3 * y) % 5);
  }
  return rotations;
}();

}  // namespace pqcpp::keccak
