// Coefficient-wise arithmetic: bits, residues modulo 2q, and Euclidean norms. All in constant time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"
#include "kpqc/haetae/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::haetae)

using Vector = simd::Lanes32;
using Reducer = simd::Reducer<std::int32_t, kQ>;

/// Sets each vector of `out` to valueAt(the place of its first coefficient).
template <class ValueAt>
PQCPP_INLINE void generate(Poly& out, const ValueAt& valueAt) {
  for (std::size_t n = 0; n < kN; n += Vector::kWidth) valueAt(n).store(&out[n]);
}

PQCPP_INLINE Vector at(const ntt::Words<Ring>& words, std::size_t n) {
  return Vector::load(&words[n]);
}

/// All ones in the lanes whose bit is set, for a vector's worth of bits from number n on.
PQCPP_INLINE Vector masksAt(const Bits& bits, std::size_t n) {
  static constexpr auto kLaneBits = [] {
    std::array<std::int32_t, Vector::kWidth> powers{};
    for (std::size_t i = 0; i < powers.size(); ++i) powers[i] = 1 << i;
    return powers;
  }();
  const auto word = static_cast<std::int32_t>(loadLittleEndian<Vector::kWidth / 8>(&bits[n / 8]));
  return greater(Vector::splat(word) & Vector::load(kLaneBits.data()), Vector::splat(0));
}

inline void takeParities(Bits& parities, const Poly& poly) {
  for (std::size_t i = 0; i < parities.size(); ++i) {
    std::int32_t byte = 0;
    for (std::size_t bit = 0; bit < 8; ++bit) byte |= (poly[8 * i + bit] & 1) << bit;
    parities[i] = static_cast<std::uint8_t>(byte);
  }
}

PQCPP_INLINE Vector negatedWhere(Vector mask, Vector a) { return (a ^ mask) - mask; }

/// The residue of `a` in [lowest, lowest + modulus). It is at most one modulus away from there.
PQCPP_INLINE Vector wrapped(Vector a, std::int32_t lowest, std::int32_t modulus) {
  const Vector step = Vector::splat(modulus);
  return a + (greater(Vector::splat(lowest), a) & step) -
         (greater(a, Vector::splat(lowest + modulus - 1)) & step);
}

/// The nearest integers to fixed-point numbers.
PQCPP_INLINE Vector rounded(Vector a) {
  return simd::shiftRight<kFractionBits>(a + Vector::splat(1 << (kFractionBits - 1)));
}

/// The number in [0, 2q) that is congruent to 2 half modulo q, and odd where the mask is set.
PQCPP_INLINE Vector doubledWithParity(Vector half, Vector isOdd) {
  const Vector even = simd::shiftLeft<1>(Reducer::canonical(half));
  return wrapped(even + (isOdd & Vector::splat(kQ)), 0, 2 * kQ);
}

/// w / alpha to the nearest, for w in [0, 2q). The top of that range counts as its bottom.
PQCPP_INLINE Vector highBits(Vector w, const Parameters& p) {
  const Vector scaled = mulLow(w, Vector::splat(p.alphasIn512));
  const Vector high = simd::shiftRight<9>(scaled + Vector::splat(256));
  return high & greater(Vector::splat(p.highValues), high);
}

/// If a <= b, for numbers below 2^63.
inline ct::Mask ifAtMost(std::uint64_t a, std::uint64_t b) {
  return ct::Mask::ifZero(static_cast<std::uint32_t>((b - a) >> 63));
}

/// A sum of squares of any 32-bit words. Four of those can overflow 64 bits, which would make a
/// long vector look short. So it also keeps a coarse sum that cannot.
class SquaredNorm {
 public:
  PQCPP_NOINLINE void add(const Poly& poly) {
    std::uint64_t exact = exact_;
    std::uint64_t coarse = coarse_;
    for (const std::int32_t coefficient : poly) {
      const auto square = static_cast<std::uint64_t>(std::int64_t{coefficient} * coefficient);
      exact += square;
      coarse += square >> 32;
    }
    exact_ = exact;
    coarse_ = coarse;
  }

  /// For a bound below 2^62.
  [[nodiscard]] ct::Mask ifWithin(std::uint64_t bound) const {
    return ifAtMost(coarse_, bound >> 32) & ifAtMost(exact_, bound);
  }

 private:
  std::uint64_t exact_ = 0;   ///< Modulo 2^64.
  std::uint64_t coarse_ = 0;  ///< In units of 2^32, and short by less than one for each square.
};

/// A squared radius, for fixed-point vectors.
constexpr std::uint64_t inFixedPoint(std::uint64_t squared) { return squared << 2 * kFractionBits; }

PQCPP_END_BACKEND
