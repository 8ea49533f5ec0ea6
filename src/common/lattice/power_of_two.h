// Polynomials of 256 coefficients modulo a power of two: rounding and encoding. Words wrap modulo
// 2^16, which every such modulus divides.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/lattice/packing.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::power_of_two)

using Vector = simd::Lanes<std::int16_t>;

struct alignas(kVectorAlignment) Poly : std::array<std::int16_t, 256> {};

/// Reads fields of kBits bits as residues in [-2^(kBits-1), 2^(kBits-1)).
template <int kBits>
void decodeCentred(Poly& f, Bytes in) {
  packing::decode<kBits>(f, in, [](Vector x) PQCPP_INLINE_LAMBDA {
    return simd::shiftRight<16 - kBits>(simd::shiftLeft<16 - kBits>(x));
  });
}

/// Reads fields of kBits bits as the top bits of residues modulo 2^kModulusBits.
template <int kModulusBits, int kBits>
void decodeTopBits(Poly& f, Bytes in) {
  packing::decode<kBits>(
      f, in, [](Vector x) PQCPP_INLINE_LAMBDA { return simd::shiftLeft<kModulusBits - kBits>(x); });
}

/// Writes the top kBits bits of f + offset modulo 2^kModulusBits.
template <int kModulusBits, int kBits>
void encodeTopBits(MutableBytes out, const Poly& f, std::int16_t offset) {
  packing::encode<kBits>(out, f, [offset](Vector x) PQCPP_INLINE_LAMBDA {
    return simd::shiftRight<kModulusBits - kBits>(x + Vector::splat(offset)) &
           Vector::splat((1 << kBits) - 1);
  });
}

/// Whether every coefficient of a centred polynomial is at most `bound` in magnitude.
inline ct::Mask isSmall(const Poly& f, std::int16_t bound) {
  const Vector limit = Vector::splat(bound);
  Vector tooLarge = Vector::splat(0);
  for (std::size_t i = 0; i < f.size(); i += Vector::kWidth) {
    const Vector x = Vector::load(&f[i]);
    tooLarge = tooLarge | greater(x, limit) | greater(Vector::splat(0) - x, limit);
  }
  return ct::Mask::ifZero(orOfLanes(tooLarge));
}

PQCPP_END_BACKEND
