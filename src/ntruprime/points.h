// The points that multiplier.h evaluates at, and the constants that follow from them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/simd/lanes.h"
#include "common/simd/modulus.h"
#include "common/simd/target.h"
#include "ntruprime/parameters.h"
#include "ntruprime/poly.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntruprime)

inline constexpr std::size_t kPoints = 16;
inline constexpr std::size_t kLeaves = 6;
inline constexpr std::size_t kLeafWords = 16;
inline constexpr std::size_t kRowWords = kLeaves * kLeafWords;
inline constexpr std::size_t kBatches = (kPoints + kWidth - 1) / kWidth;  ///< Vectors of points.

inline constexpr simd::Modulus<std::int16_t> kModulus(kQ);
inline constexpr std::int16_t kCubeRoot = kModulus.power(11, (kQ - 1) / 3);
inline constexpr std::int16_t kRootOf17 = kModulus.power(11, (kQ - 1) / 17);
static_assert(kCubeRoot != 1 && kRootOf17 != 1);

/// A power of the point numbered from 0 to 15. Its cube is one of its sixth roots.
constexpr std::int64_t powerOfPoint(std::size_t point, std::size_t exponent) {
  return kModulus.power(kRootOf17, (point + 1) * exponent % 17);
}

template <class Entry>
consteval auto tabulateMatrix(const Entry& entry) {
  std::array<std::array<std::int16_t, kPoints>, kPoints> matrix{};
  for (std::size_t i = 0; i < kPoints; ++i) {
    for (std::size_t j = 0; j < kPoints; ++j) matrix[i][j] = kModulus.timesR(entry(i, j));
  }
  return matrix;
}

inline constexpr auto kEvaluation = tabulateMatrix(powerOfPoint);

/// The inverse transform of length 17, where the value at 1 is the one that makes row 16 zero.
inline constexpr auto kInterpolation = tabulateMatrix([](std::size_t row, std::size_t point) {
  return (powerOfPoint(point, 17 - row) - powerOfPoint(point, 1)) * kModulus.invert(17);
});

using PerLane = simd::Prepared<std::array<std::int16_t, kWidth>>;

/// For each batch and each leaf, value(point, leaf) in the lane of each point.
template <class Value>
consteval auto tabulateLanes(const Value& value) {
  std::array<std::array<PerLane, kLeaves>, kBatches> table{};
  for (std::size_t point = 0; point < kPoints; ++point) {
    for (std::size_t leaf = 0; leaf < kLeaves; ++leaf) {
      const auto prepared = simd::ConstantForm<std::int16_t>::prepare(value(point, leaf), kModulus);
      table[point / kWidth][leaf].factor[point % kWidth] = prepared.factor;
      table[point / kWidth][leaf].companion[point % kWidth] = prepared.companion;
    }
  }
  return table;
}

alignas(64) inline constexpr auto kTwists = tabulateLanes([](std::size_t point, std::size_t m) {
  return powerOfPoint(point, 3 * m);
});

/// They also divide by 6, and restore the R that the leaves' products lose.
alignas(64) inline constexpr auto kUntwists = tabulateLanes([](std::size_t point, std::size_t m) {
  return kModulus.timesR(powerOfPoint(point, 17 - 3 * m) * kModulus.invert(6));
});

alignas(64) inline constexpr auto kLeafRoots = tabulateLanes([](std::size_t point,
                                                                std::size_t leaf) {
  return (leaf < 3 ? 1 : -1) * powerOfPoint(point, 3) * kModulus.power(kCubeRoot, leaf);
});

PQCPP_END_BACKEND
