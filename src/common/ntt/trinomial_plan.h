// What a trinomial ring's transform works out at compile time: its layout, twiddles and bounds.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "common/ntt/trinomial_ring.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntt)

/// An outer layer joins whole vectors. The inner ones, all of radix 2, work on groups of kRows
/// vectors, and transpose a group on their way, one level of swaps before each. In the end lane j
/// holds the group's words from j kRows on, so that a leaf is one lane of consecutive vectors.
///
/// If groups do not fill the ring, the last one overlaps the one before it. A spectrum then holds
/// some leaves twice, and no lane is ever idle.
template <class Ring>
struct TrinomialPlan {
  using Word = typename Ring::Word;
  using Vector = simd::NttLanes<Word>;
  using Form = simd::ConstantForm<Word>;
  using Reducer = simd::Reducer<Word, Ring::kQ, Vector>;

  static constexpr std::size_t kWidth = Vector::kWidth;
  static constexpr std::size_t kRows = Ring::kLeafDegree == 3 ? 6 : 8;
  static constexpr std::size_t kGroupWords = kRows * kWidth;
  static constexpr std::size_t kGroups = (Ring::kN + kGroupWords - 1) / kGroupWords;
  static constexpr std::size_t kSpectrumWords = kGroups * kGroupWords;

  static constexpr std::size_t groupStart(std::size_t group) {
    return std::min(group * kGroupWords, Ring::kN - kGroupWords);
  }

  /// Each level halves the blocks, from half a group down to the leaves. The first kSwaps of them
  /// swap. Those whose blocks are too long for the layers of radix 2 do nothing else.
  static constexpr std::size_t kSwaps = std::countr_zero(kWidth);
  static constexpr std::size_t kLevels = std::countr_zero(kGroupWords / 2 / Ring::kLeafDegree);
  static constexpr std::size_t kOuterLayers =
      std::max(1 + Ring::kTernaryLayers, Ring::kLayers - kLevels);
  static_assert(Ring::blockSize(Ring::kLayers) == Ring::kLeafDegree, "n is not 2^a 3^b");
  static_assert(kLevels < Ring::kLayers && Ring::blockSize(kOuterLayers) >= kWidth &&
                    kGroupWords % Ring::blockSize(kOuterLayers) == 0,
                "the ring is too short for these lanes");

  static constexpr std::size_t layerAt(std::size_t level) {
    return Ring::kLayers - kLevels + level;
  }

  /// How many twiddles a lane needs at a level, and at all before it.
  static constexpr std::size_t parts(std::size_t level) {
    return level < kSwaps ? 1 : std::size_t{2} << (level - kSwaps);
  }
  static constexpr std::size_t partsBefore(std::size_t level) {
    return level == 0 ? 0 : partsBefore(level - 1) + parts(level - 1);
  }

  /// One prepared constant for each lane.
  using Constants = simd::Prepared<std::array<Word, kWidth>>;

  /// The powers of the roots of the factors of one degree, at word `start` and every kRows on.
  static constexpr Constants rootsInLanes(std::size_t start, std::size_t degree,
                                          std::size_t blockSize, int power) {
    Constants constants{};
    for (std::size_t lane = 0; lane < kWidth; ++lane) {
      const std::size_t block = (start + lane * kRows) / blockSize * blockSize;
      const auto prepared = Form::prepare(Ring::root(block, degree, power), Ring::kMod);
      constants.factor[lane] = prepared.factor;
      constants.companion[lane] = prepared.companion;
    }
    return constants;
  }

  /// A block's twiddle is the root of its first factor. `sign` is -1 for the inverses.
  static consteval auto tabulateInner(int sign) {
    std::array<std::array<Constants, partsBefore(kLevels)>, kGroups> table{};
    for (std::size_t level = 0; level < kLevels; ++level) {
      if (layerAt(level) < kOuterLayers) continue;
      const std::size_t size = kGroupWords / 2 >> level;
      for (std::size_t group = 0; group < kGroups; ++group) {
        for (std::size_t part = 0; part < parts(level); ++part) {
          table[group][partsBefore(level) + part] =
              rootsInLanes(groupStart(group) + part * size, size / 2, size, sign);
        }
      }
    }
    return table;
  }

  /// For each block of an outer layer: that twiddle, and with radix 3 its square too.
  template <std::size_t kLayer>
  static consteval auto tabulateOuter(int sign) {
    constexpr std::size_t kSize = Ring::blockSize(kLayer);
    constexpr std::size_t kRadix = Ring::radix(kLayer);
    std::array<std::array<simd::Prepared<Word>, kRadix - 1>, Ring::kN / kSize> table{};
    for (std::size_t block = 0; block < table.size(); ++block) {
      int power = 0;
      for (auto& twiddle : table[block])
        twiddle =
            Form::prepare(Ring::root(block * kSize, kSize / kRadix, power += sign), Ring::kMod);
    }
    return table;
  }

  /// The leaves' roots, for each kLeafDegree vectors of a spectrum.
  static consteval auto tabulateLeafRoots() {
    constexpr std::size_t kDegree = Ring::kLeafDegree;
    std::array<Constants, kGroups * kRows / kDegree> table{};
    for (std::size_t row = 0; row < kGroups * kRows; row += kDegree)
      table[row / kDegree] =
          rootsInLanes(groupStart(row / kRows) + row % kRows, kDegree, kDegree, 1);
    return table;
  }

  static constexpr std::int64_t kMax = simd::kWordMax<Word>;
  static constexpr std::int64_t productBound(std::int64_t bound) {
    return Form::productBound(bound, Ring::kQ);
  }

  /// The magnitude of any word times a prepared constant.
  static constexpr std::int64_t kProductBound = productBound(kMax + 1);

  /// From coefficients of at most q, the forward transform needs no reduction.
  static constexpr std::int64_t kForwardBound = [] {
    std::int64_t bound = 2 * std::int64_t{Ring::kQ} + productBound(Ring::kQ);
    for (std::size_t layer = 1; layer < Ring::kLayers; ++layer) {
      const std::int64_t product = productBound(bound);
      bound += product;
      if (Ring::radix(layer) == 3) bound += std::max(product, productBound(2 * product));
    }
    return bound;
  }();

  struct Schedule {
    std::array<bool, Ring::kLayers> reduces{};
    bool fits = true;  ///< No sum on the way leaves a word.
  };

  /// The inverse scales first. A layer then reduces the sum of its inputs if the next one could
  /// overflow.
  static constexpr Schedule kInverse = [] {
    const auto peak = [](std::size_t layer, std::int64_t bound) {
      if (layer == 0) return 2 * bound + kProductBound;
      return 2 * bound + (Ring::radix(layer) == 3 ? std::max(bound, kProductBound) : 0);
    };
    Schedule schedule;
    std::int64_t bound = kProductBound;
    for (std::size_t layer = Ring::kLayers - 1; layer > 0; --layer) {
      const std::int64_t sum = peak(layer, bound);
      schedule.fits &= sum <= kMax;
      schedule.reduces[layer] = peak(layer - 1, sum) > kMax;
      bound = std::max(schedule.reduces[layer] ? Reducer::kBound : sum, kProductBound);
    }
    schedule.fits &= peak(0, bound) <= kMax;
    return schedule;
  }();

  static_assert(kForwardBound <= kMax && kInverse.fits, "the modulus is too large for the word");
};

PQCPP_END_BACKEND
