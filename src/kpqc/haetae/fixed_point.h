// Numbers with 76 fraction bits, for the factor that takes a Gaussian vector to a sphere. Every
// rounding is part of the format. In constant time, and modulo 2^128.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/compiler.h"
#include "common/simd/target.h"
#include "kpqc/haetae/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::haetae)

/// Adds to a word, and returns the carry.
PQCPP_INLINE std::uint64_t addTo(std::uint64_t& word, std::uint64_t term) {
  const std::uint64_t old = word;
  word += term;
  return ((old & term) | ((old | term) & ~word)) >> 63;
}

inline DoubleWord plus(DoubleWord a, DoubleWord b) {
  const std::uint64_t carry = addTo(a.low, b.low);
  return {a.high + b.high + carry, a.low};
}

inline DoubleWord minus(DoubleWord a, DoubleWord b) {
  return plus(plus(a, {~b.high, ~b.low}), {0, 1});
}

template <int kCount>
DoubleWord shiftedRight(DoubleWord a) {
  return {a.high >> kCount, a.high << (64 - kCount) | a.low >> kCount};
}

inline DoubleWord fullProduct(std::uint64_t a, std::uint64_t b) { return {mulHigh64(a, b), a * b}; }

/// (a b + bias) >> 76, where a b is below 2^192.
inline DoubleWord times(DoubleWord a, DoubleWord b, DoubleWord bias) {
  const DoubleWord bottom = fullProduct(a.low, b.low);
  const std::uint64_t carried = plus({0, bottom.low}, bias).high;
  const DoubleWord cross = plus(fullProduct(a.low, b.high), fullProduct(a.high, b.low));
  return shiftedRight<12>(plus(plus({a.high * b.high, bottom.high}, cross), {0, carried}));
}

/// The product to the nearest, as if it had first been rounded to a multiple of 2^48.
inline DoubleWord timesRounded(DoubleWord a, DoubleWord b) {
  return times(a, b, {1U << (75 - 64), std::uint64_t{1} << 47});
}

/// radius / sqrt(sumOfSquares), by seven of Newton's steps. They converge for a sum near its mean.
inline DoubleWord scaleToSphere(DoubleWord sumOfSquares, const Parameters& p) {
  constexpr DoubleWord kThreeHalves{3U << (75 - 64), 0};
  const DoubleWord half = shiftedRight<1>(plus(sumOfSquares, {0, 1}));
  DoubleWord root = minus(p.guessTimesThreeHalves, timesRounded(half, p.guessCubed));
  for (int step = 0; step < 6; ++step)
    root = timesRounded(root, minus(kThreeHalves, timesRounded(half, times(root, root, {}))));
  // The radius has 13 fraction bits, and so must move up by 63.
  return times(root, {p.radius >> 1, p.radius << 63}, {1U << (75 - 64), 0});
}

PQCPP_END_BACKEND
