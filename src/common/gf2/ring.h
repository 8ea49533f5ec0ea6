// Multiplication in GF(2)[X] / (X^n - 1), for a prime n. It takes constant time, so a sparse factor
// costs as much as any.
//
// Coefficient i is bit i % 8 of byte i / 8. An element has paddedBytes(), and zeros from bit n on.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/base/backend.h"
#include "common/base/bytes.h"
#include "common/gf2/shape.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::gf2)

/// Blocks of independent products that lie side by side: enough to fill a vector.
inline constexpr std::size_t kBundleBlocks = std::max<std::size_t>(2, simd::Words64::kWidth / 2);
inline constexpr std::size_t kBundleBytes = kBundleBlocks * kBlockBytes;

/// The unreduced product; and in bundles, two factors, a product of twice their size, and four
/// times their size for the recursion.
constexpr std::size_t scratchBytes(Shape shape) {
  return 2 * shape.paddedBytes() + 8 * kBundleBytes * shape.partBlocks;
}

/// Must follow a write that may have set others than the first n bits.
inline void clearPadding(MutableBytes element, std::size_t n) {
  element[n / 8] &= static_cast<std::uint8_t>((1U << n % 8) - 1);
  std::ranges::fill(element.subspan(n / 8 + 1), std::uint8_t{0});
}

/// Takes at most n bits from `from`, and makes the rest zero.
inline void assign(MutableBytes element, std::size_t n, Bytes from) {
  std::ranges::fill(append(element, from), std::uint8_t{0});
  clearPadding(element, n);
}

/// sum += a b. The scratch is left holding secrets, and is fastest if aligned to a vector.
void addProduct(Shape shape, MutableBytes sum, Bytes a, Bytes b, MutableBytes scratch,
                BlockInstructions instructions = cpuCarryless());

PQCPP_END_BACKEND
