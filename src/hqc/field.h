// GF(256) = GF(2)[x] / (x^8 + x^4 + x^3 + x^2 + 1), with one element in each 16-bit lane. No table
// is indexed by an element.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "common/simd/lanes.h"
#include "common/simd/target.h"

namespace pqcpp::hqc::field {

using Element = std::int16_t;

inline constexpr std::size_t kOrder = 255;

/// alpha^0, alpha^1, ..., where alpha is the class of x and generates the multiplicative group.
inline constexpr auto kPowers = []() consteval {
  std::array<Element, kOrder> powers{1};
  for (std::size_t i = 1; i < kOrder; ++i) {
    powers[i] = static_cast<Element>(powers[i - 1] << 1 ^ (powers[i - 1] >> 7) * 0x11D);
  }
  return powers;
}();

}  // namespace pqcpp::hqc::field

PQCPP_BEGIN_BACKEND(pqcpp::hqc::field)

using Elements = simd::Lanes16;
inline constexpr std::size_t kWidth = Elements::kWidth;

/// The product in GF(2)[x], of degree at most 14. If one factor is the same throughout a loop, it
/// should be b.
PQCPP_INLINE Elements unreducedProduct(Elements a, Elements b) {
  // An integer product with a single bit has no carries. Opaque, so that it stays a product.
  const Elements one = Elements::splat(opaque(Element{1}));
  Elements sum = Elements::splat(0);
  simd::unroll<8>(
      [&](auto bit) PQCPP_INLINE_LAMBDA { sum = sum ^ mulLow(a, b & simd::shiftLeft<bit>(one)); });
  return sum;
}

/// Replaces x^8 by x^4 + x^3 + x^2 + 1 twice: from degree 14 to 10, and then to 7.
PQCPP_INLINE Elements reduce(Elements a) {
  simd::unroll<2>([&](auto) PQCPP_INLINE_LAMBDA {
    const Elements high = simd::shiftRight<8>(a);
    a = ((a & Elements::splat(0xFF)) ^ high) ^ simd::shiftLeft<2>(high) ^
        (simd::shiftLeft<3>(high) ^ simd::shiftLeft<4>(high));
  });
  return a;
}

inline Elements mul(Elements a, Elements b) { return reduce(unreducedProduct(a, b)); }

/// The exponent is public, and not zero.
inline Elements power(Elements a, std::size_t exponent) {
  Elements result = a;
  for (std::size_t bit = std::bit_floor(exponent) / 2; bit != 0; bit /= 2) {
    result = mul(result, result);
    if ((exponent & bit) != 0) result = mul(result, a);
  }
  return result;
}

/// Zero for zero.
inline Elements inverse(Elements a) { return power(a, 254); }

/// All ones in the lanes that hold zero.
PQCPP_INLINE Elements isZero(Elements a) { return greater(Elements::splat(1), a); }

PQCPP_END_BACKEND
