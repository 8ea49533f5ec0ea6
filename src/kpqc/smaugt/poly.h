// Polynomials of Z[X] / (X^256 + 1), and their encodings.
//
// A factor of a product is centred. Any other residue is scaled: it fills the top bits of its word,
// so that a change of modulus is no more than a rounding.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/lattice/packing.h"
#include "common/lattice/power_of_two.h"
#include "common/ntt/crt.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"
#include "kpqc/smaugt/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::smaugt)

using ntt::Crt;
using power_of_two::Poly;
using power_of_two::Vector;
using Row = Crt::Spectra<kMaxRank>;
using SecretVector = Crt::Multipliers<kMaxRank>;

/// The magnitude of a centred coefficient, for every modulus.
inline constexpr int kHalfQ = 1 << (kLargest.logQ - 1);
static_assert(std::int64_t{kMaxRank * kN} * kHalfQ <= Crt::kProductLimit, "for a ternary factor");

/// Calls `body` with the one of kWidths that equals `bits`, as a constant.
template <int... kWidths, class Body>
PQCPP_INLINE void withWidth(std::size_t bits, const Body& body) {
  const bool isListed =
      ((bits == kWidths && (body(std::integral_constant<int, kWidths>{}), true)) || ...);
  if (!isListed) trap();
}

inline void decodeCentred(Poly& f, Bytes in, std::size_t bits) {
  withWidth<8, 9, 10, 11>(
      bits, [&](auto width) PQCPP_INLINE_LAMBDA { power_of_two::decodeCentred<width>(f, in); });
}

inline void decodeScaled(Poly& f, Bytes in, std::size_t bits) {
  withWidth<1, 3, 4, 5, 7, 10, 11>(
      bits, [&](auto width) PQCPP_INLINE_LAMBDA { power_of_two::decodeTopBits<16, width>(f, in); });
}

/// Rounds a scaled polynomial to the modulus 2^bits, halves upwards.
inline void encodeRounded(MutableBytes out, const Poly& f, std::size_t bits) {
  withWidth<1, 3, 4, 5, 7, 8, 9, 10, 11>(bits, [&](auto width) PQCPP_INLINE_LAMBDA {
    power_of_two::encodeTopBits<16, width>(out, f, 0x8000 >> width);
  });
}

/// The word that stands for 1 modulo 2^bits.
constexpr std::int16_t scaledOne(std::size_t bits) {
  return static_cast<std::int16_t>(0x10000 >> bits);
}

/// f = factor g
inline void setMultiple(Poly& f, Crt::Coefficients g, std::int16_t factor) {
  for (std::size_t i = 0; i < kN; i += Vector::kWidth)
    mulLow(Vector::load(&g[i]), Vector::splat(factor)).store(&f[i]);
}

/// f += factor g
inline void addMultiple(Poly& f, Crt::Coefficients g, std::int16_t factor) {
  for (std::size_t i = 0; i < kN; i += Vector::kWidth)
    (Vector::load(&f[i]) + mulLow(Vector::load(&g[i]), Vector::splat(factor))).store(&f[i]);
}

inline void encodeTernary(MutableBytes out, const Poly& s) {
  packing::encode<2>(out, s, [](Vector x) PQCPP_INLINE_LAMBDA { return Vector::splat(1) - x; });
}

/// A field of 3 gives -2, which is the caller's to refuse.
inline void decodeTernary(Poly& s, Bytes in) {
  packing::decode<2>(s, in, [](Vector x) PQCPP_INLINE_LAMBDA { return Vector::splat(1) - x; });
}

/// For a ternary polynomial.
inline ct::Mask hasWeight(const Poly& s, std::int16_t weight) {
  std::uint16_t count = 0;
  for (const std::int16_t x : s) count = static_cast<std::uint16_t>(count + (x & 1));
  return ct::Mask::ifZero(static_cast<std::uint32_t>(count ^ weight));
}

PQCPP_END_BACKEND
