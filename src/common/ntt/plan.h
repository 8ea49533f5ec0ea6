// What the transform works out at compile time: its twiddle tables and where it must reduce.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "common/ntt/ring.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntt)

/// A polynomial is kVectors vectors. An outer layer pairs whole vectors. An inner one pairs lanes
/// of one vector, so it first swaps blocks between two neighbours to bring partners face to face.
/// After the last swap, each such pair holds its even words in one vector and its odd ones in the
/// other. That is the order of a Spectrum.
template <class Ring>
struct Plan {
  using Word = typename Ring::Word;
  using Form = simd::ConstantForm<Word>;
  using Reducer = simd::Reducer<Word, Ring::kQ, simd::NttLanes<Word>>;

  static constexpr std::size_t kWidth = simd::NttLanes<Word>::kWidth;
  static constexpr std::size_t kVectors = Ring::kN / kWidth;
  static constexpr std::size_t kPairs = kVectors / 2;
  static constexpr std::size_t kOuterLayers =
      std::min<std::size_t>(std::countr_zero(kVectors), Ring::kLayers);
  static constexpr std::size_t kInnerLayers = Ring::kLayers - kOuterLayers;
  static_assert(kPairs >= 1, "the ring is too short for these lanes");

  /// One prepared constant for each lane.
  using Constants = simd::Prepared<std::array<Word, kWidth>>;
  using Twiddles = std::array<Constants, (1U << kOuterLayers) + kPairs * kInnerLayers>;

  /// `position` is the block in an outer layer, and the pair of vectors in an inner one.
  static constexpr std::size_t twiddleIndex(std::size_t layer, std::size_t position) {
    return layer < kOuterLayers ? (std::size_t{1} << layer) + position
                                : kVectors + position * kInnerLayers + (layer - kOuterLayers);
  }

  static constexpr void setLane(Constants& constants, std::size_t lane, std::int64_t value) {
    const simd::Prepared<Word> prepared = Form::prepare(value, Ring::kMod);
    constants.factor[lane] = prepared.factor;
    constants.companion[lane] = prepared.companion;
  }

  static consteval Twiddles tabulate(Word (*twiddle)(std::size_t, std::size_t)) {
    Twiddles table{};
    for (std::size_t layer = 0; layer < Ring::kLayers; ++layer) {
      const std::size_t blocks = std::size_t{1} << layer;
      const std::size_t positions = std::min(blocks, kPairs);
      for (std::size_t i = 0; i < positions * kWidth; ++i) {
        const std::size_t block = i * blocks / (positions * kWidth);
        setLane(table[twiddleIndex(layer, i / kWidth)], i % kWidth, twiddle(layer, block));
      }
    }
    return table;
  }

  /// Then one table of factors serves both directions: kFactors.
  static constexpr bool kIsCompact = std::is_same_v<Form, simd::CompactForm<Word>>;

  /// R times the root of each leaf of degree two, a pair of vectors to an entry.
  static consteval std::array<Constants, kPairs> tabulateLeafRoots() {
    std::array<Constants, kPairs> table{};
    for (std::size_t leaf = 0; leaf < Ring::kLeaves; ++leaf) {
      setLane(table[leaf / kWidth], leaf % kWidth, Ring::kMod.timesR(Ring::leafRoot(leaf)));
    }
    return table;
  }

  static constexpr std::int64_t kMax = simd::kWordMax<Word>;
  static constexpr std::int64_t productBound(std::int64_t bound) {
    return Form::productBound(bound, Ring::kQ);
  }

  /// The magnitude of any word times a prepared constant.
  static constexpr std::int64_t kProductBound = productBound(kMax + 1);

  struct Schedule {
    std::array<bool, Ring::kLayers> reduces{};
    std::int64_t bound = 0;  ///< The magnitude of the outputs.
    bool fits = true;        ///< No sum on the way leaves a word.
  };

  /// (a, b) becomes (a + wb, a - wb). Where that could overflow, a is reduced first.
  static constexpr Schedule kForward = [] {
    Schedule schedule{.bound = Ring::kQ};
    for (bool& reduces : schedule.reduces) {
      const std::int64_t product = productBound(schedule.bound);
      reduces = schedule.bound + product > kMax;
      schedule.bound = (reduces ? Reducer::kBound : schedule.bound) + product;
      schedule.fits &= schedule.bound <= kMax;
    }
    return schedule;
  }();

  /// After scaling, (a, b) becomes (a + b, (a - b) / w). Where one more doubling could overflow,
  /// the sum is reduced. That holds for the last layer too, which leaves the caller half a word's
  /// room.
  static constexpr Schedule kInverse = [] {
    Schedule schedule{.bound = kProductBound};
    for (std::size_t layer = Ring::kLayers; layer-- > 0;) {
      const std::int64_t sum = 2 * schedule.bound;
      schedule.fits &= sum <= kMax;
      schedule.reduces[layer] = 2 * sum > kMax;
      schedule.bound = std::max(schedule.reduces[layer] ? Reducer::kBound : sum, productBound(sum));
    }
    return schedule;
  }();

  static_assert(kForward.fits && kInverse.fits, "the modulus is too large for the word");
};

/// The prepared factor of each twiddle, at 2^layer + block.
template <class Ring>
inline constexpr auto kFactors = [] {
  std::array<typename Ring::Word, Ring::kLeaves> factors{};
  for (std::size_t node = 1; node < factors.size(); ++node) {
    const std::size_t first = std::bit_floor(node);
    const auto twiddle = Ring::twiddle(std::countr_zero(first), node - first);
    factors[node] = Plan<Ring>::Form::prepare(twiddle, Ring::kMod).factor;
  }
  return factors;
}();

PQCPP_END_BACKEND
