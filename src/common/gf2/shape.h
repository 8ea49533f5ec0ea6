// The sizes of a ring GF(2)[X] / (X^n - 1), as every back end holds its elements.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "common/base/bytes.h"

namespace pqcpp::gf2 {

inline constexpr std::size_t kBlockBytes = 16;    ///< The unit of multiplication.
inline constexpr std::size_t kPaddingUnit = 256;  ///< Kernels work in steps of up to this.

/// The sizes of a part, in blocks, that there is code for.
inline constexpr std::array<std::size_t, 6> kPartSizes{32, 48, 64, 96, 112, 160};

struct Shape {
  std::size_t n;
  /// Multiplication cuts an element into three parts of this many blocks. One more block may be
  /// left over.
  std::size_t partBlocks;

  static constexpr Shape of(std::size_t n) {
    const auto holds = [n](std::size_t blocks) { return n <= 8 * kBlockBytes * (3 * blocks + 1); };
    return {n, *std::ranges::find_if(kPartSizes, holds)};
  }

  [[nodiscard]] constexpr std::size_t bytes() const { return (n + 7) / 8; }
  [[nodiscard]] constexpr std::size_t partBytes() const { return partBlocks * kBlockBytes; }
  /// Kernels rely on a word after the n bits.
  [[nodiscard]] constexpr std::size_t paddedBytes() const {
    return roundUp(std::max(bytes() + 8, 3 * partBytes()), kPaddingUnit);
  }
};

}  // namespace pqcpp::gf2
