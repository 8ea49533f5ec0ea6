// 256 one-bit lanes in memory. bits.h computes on them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/footprint.h"

namespace pqcpp::simd {

/// Lane i is bit i % 64 of word i / 64.
struct alignas(kVectorAlignment / 2) Plane {
  static constexpr std::size_t kWords = 4;
  static constexpr std::size_t kBytes = 32;
  static constexpr std::size_t kLanes = 256;
  static constexpr std::size_t kLogLanes = 8;

  std::array<std::uint64_t, kWords> words;

  /// The lanes below `end`, which is public.
  static constexpr Plane lanesBelow(std::size_t end) {
    Plane plane{};
    for (std::size_t w = 0; w < kWords && 64 * w < end; ++w) {
      plane.words[w] = ~std::uint64_t{0} >> (end < 64 * w + 64 ? 64 * w + 64 - end : 0);
    }
    return plane;
  }

  [[nodiscard]] constexpr std::uint64_t lane(std::size_t i) const {
    return words[i / 64] >> (i % 64) & 1;
  }

  /// Adds `bit`, which is 0 or 1, to a lane.
  constexpr void addToLane(std::size_t i, std::uint64_t bit) { words[i / 64] ^= bit << (i % 64); }
};

/// Entry b has the lanes whose number has the bit b.
inline constexpr auto kLanesWithBit = [] {
  std::array<Plane, Plane::kLogLanes> planes{};
  for (std::size_t b = 0; b < planes.size(); ++b) {
    for (std::size_t i = 0; i < Plane::kLanes; ++i) planes[b].addToLane(i, i >> b & 1);
  }
  return planes;
}();

}  // namespace pqcpp::simd
