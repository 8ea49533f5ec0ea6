// High and low bits, hints and norms (Algorithms 2 to 7), on lanes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/constant_time.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"
#include "kpqc/nccsign/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::nccsign)

using Vector = simd::Lanes32;

struct Parts {
  Vector high;
  Vector low;
};

/// Takes q from an x over q/2: for x in [0, q), that leaves the representative of least magnitude.
PQCPP_INLINE Vector centred(const Parameters& p, Vector x) {
  return x - (greater(x, Vector::splat(p.q >> 1)) & Vector::splat(p.q));
}

/// Algorithm 4, for r in [0, q].
PQCPP_INLINE Parts power2Round(const Parameters& p, Vector r) {
  const Vector multiple = (r + Vector::splat((1 << (p.d - 1)) - 1)) & Vector::splat(-(1 << p.d));
  // Lanes shift by constants alone, and no d is over 13.
  return {simd::shiftRight<13>(mulLow(multiple, Vector::splat(1 << (13 - p.d)))), r - multiple};
}

/// Algorithm 2, for r in [0, q).
PQCPP_INLINE Parts decompose(const Parameters& p, Vector r) {
  // Both factors are rounded down and their product is under 2^31, so this falls short of
  // (r + gamma2 - 1) / (2 gamma2) by under 1/256. Rounded down, it is the high part or one less.
  const Vector dividend = simd::shiftRight<8>(r + Vector::splat(p.gamma2 - 1));
  const Vector estimate = simd::shiftRight<25>(mulLow(dividend, Vector::splat(p.reciprocal)));
  const Vector alpha = Vector::splat(2 * p.gamma2);
  const Vector rest = r - mulLow(estimate, alpha);
  const Vector isShort = greater(rest, Vector::splat(p.gamma2));
  const Vector high = estimate - isShort;
  const Vector largest = Vector::splat((1 << p.highBits) - 1);
  // Step 3: if r - r0 is q - 1, the high part wraps to 0 and the low one falls by 1.
  return {high & largest, rest - (isShort & alpha) + greater(high, largest)};
}

/// Algorithm 7, given the parts of one of its two values, with their difference added to the low
/// part: 1 where that has left (-gamma2, gamma2], or [-gamma2, gamma2] if the high part is 0.
PQCPP_INLINE Vector makeHint(const Parameters& p, const Parts& moved) {
  const Vector lowest = Vector::splat(-p.gamma2) - greater(moved.high, Vector::splat(0));
  return (greater(moved.low, Vector::splat(p.gamma2)) | greater(lowest, moved.low)) &
         Vector::splat(1);
}

/// Algorithm 3, for r in [0, q) and a hint of 0 or 1.
PQCPP_INLINE Vector useHint(const Parameters& p, Vector hint, Vector r) {
  const Parts parts = decompose(p, r);
  const Vector upwards = greater(parts.low, Vector::splat(0)) & (hint + hint);
  return (parts.high + upwards - hint) & Vector::splat((1 << p.highBits) - 1);
}

/// Whether every coefficient, being under 2^30 in magnitude, is under `bound`.
template <std::size_t kN>
ct::Mask normIsBelow(const Parameters& p, const std::array<std::int32_t, kN>& f,
                     std::int32_t bound) {
  const Vector largest = Vector::splat(bound - 1);
  Vector signs = Vector::splat(0);
  for (std::size_t i = 0; i < p.n; i += Vector::kWidth)
    signs = signs | (largest - Vector::load(&f[i])) | (largest + Vector::load(&f[i]));
  return ct::Mask::ifZero(orOfLanes(simd::shiftRight<31>(signs)));
}

/// Whether at most omega hints are 1.
template <std::size_t kN>
ct::Mask hasFewHints(const Parameters& p, const std::array<std::int32_t, kN>& hints) {
  std::int32_t count = 0;
  for (std::size_t i = 0; i < p.n; ++i) count += hints[i];
  return ~ct::Mask::ifNegative(kOmega - count);
}

PQCPP_END_BACKEND
