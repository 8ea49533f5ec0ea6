// Encoding and compressing single polynomials (FIPS 203, section 4.2.1).
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/lattice/packing.h"
#include "common/ntt/ntt.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"
#include "kyber/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::kyber)

using Vector = simd::Lanes<std::int16_t>;
/// Transforms run in place, so these stand in the room of a Spectrum.
using Coefficients = ntt::Words<Ring>;

/// Compress_d, equation 4.7: round(2^d x / q) mod 2^d, for any word, without dividing. A multiple
/// of q in x adds a multiple of 2^d, so x needs no reduction.
template <int kD>
PQCPP_INLINE Vector compress(Vector x) {
  // Rounding the reciprocal moves the estimate by at most 1/4, and the product loses under 1. So it
  // is the rounded quotient or one less, and its remainder, from -q/4 to 5q/4, tells which.
  constexpr std::int64_t kReciprocal = Ring::kMod.scaledQuotient(1, 16 + kD);
  static_assert(kReciprocal < 1 << 16);
  Vector estimate = mulHigh(x, Vector::splat(static_cast<std::int16_t>(kReciprocal)));
  if constexpr (kReciprocal >= 1 << 15) estimate = estimate + x;  // The word is 2^16 too small.
  const Vector remainder = simd::shiftLeft<kD>(x) - mulLow(estimate, Vector::splat(kQ));
  return (estimate - greater(remainder, Vector::splat(kQ / 2))) & Vector::splat((1 << kD) - 1);
}

/// Decompress_d, equation 4.8: round(q y / 2^d), for y in [0, 2^d).
template <int kD>
PQCPP_INLINE Vector decompress(Vector y) {
  return mulHighRounded(simd::shiftLeft<15 - kD>(y), Vector::splat(kQ));
}

/// ByteEncode_d(Compress_d(f)), for any coefficients.
template <int kD>
void encodeCompressed(MutableBytes out, const Coefficients& f) {
  packing::encode<kD>(out, f, [](Vector x) PQCPP_INLINE_LAMBDA { return compress<kD>(x); });
}

/// Decompress_d(ByteDecode_d(in)).
template <int kD>
void decodeCompressed(Coefficients& f, Bytes in) {
  packing::decode<kD>(f, in, [](Vector y) PQCPP_INLINE_LAMBDA { return decompress<kD>(y); });
}

/// ByteEncode_12 of a transform, which is lost.
inline void encodeSpectrum(MutableBytes out, Spectrum& f) {
  ntt::toStandardOrder(f, f);
  packing::encode<12>(out, f);
}

/// ByteDecode_12 into a transform.
inline void decodeSpectrum(Spectrum& f, Bytes in) {
  packing::decode<12>(f, in);
  ntt::fromStandardOrder(f, f);
}

/// The same. The result tells whether every field was below q.
inline ct::Mask decodeAndCheckSpectrum(Spectrum& f, Bytes in) {
  Vector tooLarge = Vector::splat(0);
  packing::decode<12>(f, in, [&](Vector x) PQCPP_INLINE_LAMBDA {
    tooLarge = tooLarge | greater(x, Vector::splat(kQ - 1));
    return x;
  });
  ntt::fromStandardOrder(f, f);
  return ct::Mask::ifZero(orOfLanes(tooLarge));
}

/// Whether every coefficient is within `bound` of a multiple of q.
inline ct::Mask isSmall(const Coefficients& f, std::int16_t bound) {
  using Lanes = simd::LoopLanes<std::int16_t>;
  using Reducer = simd::Reducer<std::int16_t, kQ, Lanes>;
  Lanes tooLarge = Lanes::splat(0);
  for (std::size_t i = 0; i < kN; i += Lanes::kWidth) {
    const Lanes shifted = Reducer::canonical(Lanes::load(&f[i]) + Lanes::splat(bound));
    tooLarge = tooLarge | greater(shifted, Lanes::splat(bound) + Lanes::splat(bound));
  }
  return ct::Mask::ifZero(orOfLanes(tooLarge));
}

/// f += g, or f -= g for a negative kSign, without reducing.
template <int kSign = 1>
void add(Coefficients& f, const Coefficients& g) {
  for (std::size_t i = 0; i < kN; i += Vector::kWidth) {
    const Vector a = Vector::load(&f[i]);
    const Vector b = Vector::load(&g[i]);
    (kSign < 0 ? a - b : a + b).store(&f[i]);
  }
}

// The most that is ever added to an inverse transform is noise and a decompressed value.
static_assert(ntt::kInverseBound<Ring> + 3 + kQ <= simd::kWordMax<std::int16_t>);

PQCPP_END_BACKEND
