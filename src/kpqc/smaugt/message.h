// Messages as scaled polynomials: a bit to a coefficient, or TiMER's D2 code with a bit to two.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/lattice/packing.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"
#include "kpqc/smaugt/parameters.h"
#include "kpqc/smaugt/poly.h"

PQCPP_BEGIN_BACKEND(pqcpp::smaugt)

/// What D2 sends for a 1. It falls just short of one half, and the known answers depend on that.
inline constexpr std::int16_t kD2One = 0x7FFF;

inline void encodeMessage(Poly& f, Bytes mu, Parameters p) {
  if (!p.usesD2) return decodeScaled(f, mu, 1);
  Wiped<Seed> twice;
  append(append(twice, mu), mu);
  packing::decode<1>(f, twice, [](Vector bit) PQCPP_INLINE_LAMBDA {
    return (Vector::splat(0) - bit) & Vector::splat(kD2One);
  });
}

PQCPP_INLINE Vector distanceFromOne(Vector x) {
  const Vector difference = x - Vector::splat(kD2One);
  const Vector sign = simd::shiftRight<15>(difference);
  return (difference ^ sign) - sign;
}

inline void decodeMessage(MutableBytes mu, const Poly& v, Parameters p) {
  if (!p.usesD2) return encodeRounded(mu, v, 1);
  // A bit is 1 if its two coefficients are, together, nearer to a 1 than to a 0.
  for (std::size_t t = 0; t < kN / 2; t += Vector::kWidth) {
    const Vector distance =
        distanceFromOne(Vector::load(&v[t])) + distanceFromOne(Vector::load(&v[kN / 2 + t]));
    const Vector isNearer = simd::shiftRight<15>(distance - Vector::splat(kD2One));
    simd::pack<1>(&mu[t / 8], isNearer & Vector::splat(1));
  }
}

PQCPP_END_BACKEND
