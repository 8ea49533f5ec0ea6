// Polynomials of Z[x] / (x^p - x - 1), and what is done to each coefficient.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"
#include "ntruprime/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntruprime)

using Vector = simd::Lanes16;
inline constexpr std::size_t kWidth = Vector::kWidth;
inline constexpr std::size_t kPadded = 768;

/// p coefficients, and then zeros.
struct alignas(kVectorAlignment) Poly : std::array<std::int16_t, kPadded> {
  void clearPadding() { std::fill(begin() + kP, end(), 0); }

  template <class Function>
  PQCPP_INLINE void transform(const Function& map) {
    for (std::size_t i = 0; i < kPadded; i += kWidth)
      map(Vector::load(data() + i)).store(data() + i);
    clearPadding();
  }
};

/// x + q12 modulo q, in [0, q), for |x| up to 2^15 - q.
PQCPP_INLINE Vector aboveLowest(Vector x) {
  return simd::Reducer<std::int16_t, kQ>::canonical(x + Vector::splat(kHalfQ));
}

/// x / 3, rounded to nearest, for |x| < 2^14.
PQCPP_INLINE Vector third(Vector x) { return mulHighRounded(x, Vector::splat(10923)); }

PQCPP_INLINE Vector tripled(Vector x) { return x + x + x; }

/// -1, 0 or 1.
PQCPP_INLINE Vector mod3(Vector x) { return x - tripled(third(x)); }

/// From a product of two ternary polynomials modulo q. Its true coefficients are within 2p, and q12
/// is a multiple of 3.
inline void reduceModulo3(Poly& f) {
  f.transform([](Vector x) PQCPP_INLINE_LAMBDA { return mod3(aboveLowest(x)); });
}

/// Weightw_is, for coefficients of -1, 0 and 1.
inline ct::Mask hasWeightW(const Poly& r) {
  std::int16_t weight = 0;
  for (const std::int16_t x : r) weight = static_cast<std::int16_t>(weight + (x & 1));
  return ct::Mask::ifZero(static_cast<std::uint32_t>(weight) ^ kW);
}

PQCPP_END_BACKEND
