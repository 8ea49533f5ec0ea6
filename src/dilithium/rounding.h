// High and low bits, hints and norms (FIPS 204, section 7.4), on lanes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/constant_time.h"
#include "common/lattice/elements.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"
#include "dilithium/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)

using elements::Vector;
using Reducer = simd::Reducer<std::int32_t, kQ, Vector>;

// A product with the challenge is at most tau 2^(d-1). No other representative of so small a value
// is within shrink()'s bound, so shrink() gives the value itself.
static_assert(Reducer::kBound + (kLevel5.tau << (kD - 1)) < kQ);

struct Parts {
  Vector high;
  Vector low;
};

/// Algorithm 35, for r in [0, q).
PQCPP_INLINE Parts power2Round(Vector r) {
  const Vector high = simd::shiftRight<kD>(r + Vector::splat((1 << (kD - 1)) - 1));
  return {high, r - simd::shiftLeft<kD>(high)};
}

/// Algorithm 36, for r in [0, q).
PQCPP_INLINE Parts decompose(Vector r, Rounding rounding) {
  // 2^9 divides 2 gamma2. What is left of the dividend is below 2^15, and the reciprocal's error
  // below 2^10. Their product stays under 2^25, so the quotient is exact.
  const Vector dividend = simd::shiftRight<9>(r + Vector::splat(rounding.gamma2 - 1));
  const Vector high = simd::shiftRight<25>(mulLow(dividend, Vector::splat(rounding.reciprocal)));
  const Vector low = r - mulLow(high, Vector::splat(2 * rounding.gamma2));
  const Vector wraps = greater(high, Vector::splat(rounding.steps - 1));  // Step 3: r - r0 = q - 1.
  return {high ^ (high & wraps), low + wraps};
}

/// Algorithm 39, given the parts of one of its two values, with their difference added to the low
/// part. All ones where that has left (-gamma2, gamma2], or [-gamma2, gamma2] if the high part is
/// 0.
PQCPP_INLINE Vector makeHint(const Parts& moved, std::int32_t gamma2) {
  const Vector lowest = Vector::splat(-gamma2) - greater(moved.high, Vector::splat(0));
  return greater(moved.low, Vector::splat(gamma2)) | greater(lowest, moved.low);
}

/// Algorithm 40, for r in [0, q). A hint is all ones or zero.
PQCPP_INLINE Vector useHint(Vector hint, Vector r, Rounding rounding) {
  const auto [high, low] = decompose(r, rounding);
  const Vector zero = Vector::splat(0);
  const Vector steps = Vector::splat(rounding.steps);
  const Vector direction = (greater(low, zero) & Vector::splat(2)) - Vector::splat(1);
  const Vector moved = high + (hint & direction);
  return moved + (greater(zero, moved) & steps) -
         (greater(moved, steps - Vector::splat(1)) & steps);
}

/// Tells whether every lane that it has seen is below a bound in magnitude.
class NormCheck {
 public:
  PQCPP_INLINE explicit NormCheck(std::int32_t bound)
      : largest_(bound - 1), signs_(Vector::splat(0)) {}

  /// For |x| < 2^30.
  PQCPP_INLINE void see(Vector x) {
    signs_ = signs_ | (Vector::splat(largest_) - x) | (Vector::splat(largest_) + x);
  }

  [[nodiscard]] PQCPP_INLINE ct::Mask passed() const {
    return ct::Mask::ifZero(orOfLanes(simd::shiftRight<31>(signs_)));
  }

 private:
  std::int32_t largest_;
  Vector signs_;
};

inline ct::Mask normIsBelow(const Poly& f, std::int32_t bound) {
  NormCheck check(bound);
  for (std::size_t i = 0; i < kN; i += Vector::kWidth) check.see(Vector::load(&f[i]));
  return check.passed();
}

PQCPP_END_BACKEND
