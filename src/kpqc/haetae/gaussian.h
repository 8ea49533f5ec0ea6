// The half Gaussian of deviation 2^76. A candidate is x + f, for a whole x from a table of
// deviation 16 and a uniform fraction f of 72 bits. It is kept with probability exp(-((x + f)^2 -
// x^2) / 512).
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/simd/limbs.h"
#include "common/simd/look_up.h"
#include "common/simd/target.h"
#include "kpqc/haetae/fixed_point.h"
#include "kpqc/haetae/gaussian_table.h"
#include "kpqc/haetae/parameters.h"
#include "kpqc/haetae/poly.h"

PQCPP_BEGIN_BACKEND(pqcpp::haetae)

using Limbs = simd::FastestLimbs52;

constexpr std::uint64_t lowBits(std::uint64_t word, int count) {
  return word & ((std::uint64_t{1} << count) - 1);
}

/// An 83-bit number, 28 bits to a digit and the lowest first.
constexpr std::array<std::int32_t, 3> digitsOf(DoubleWord number) {
  return {static_cast<std::int32_t>(lowBits(number.low, 28)),
          static_cast<std::int32_t>(lowBits(number.low >> 28, 28)),
          static_cast<std::int32_t>(lowBits(number.high << 8 | number.low >> 56, 27))};
}

/// For a binary search: the thresholds that decide bit kBit of x, by the bits above it. Those past
/// the table's end are never exceeded.
template <std::size_t kBit>
inline constexpr auto kPivots = [] {
  simd::SmallTable<3, (kThresholds.size() >> (kBit + 1)) + 1> table{};
  for (std::size_t row = 0; row < table.kRows; ++row) {
    const std::size_t place = ((2 * row + 1) << kBit) - 1;
    table.set(row, place < kThresholds.size() ? digitsOf(kThresholds[place])
                                              : std::array<std::int32_t, 3>{0, 0, 1 << 27});
  }
  return table;
}();

/// 2^48 exp(-e / 2^48) for each e, below 2^48, by Horner's rule with each product rounded up.
template <std::size_t kCount>
PQCPP_INLINE std::array<Limbs, kCount> expOfMinus(const std::uint64_t* exponents) {
  // From degree 10 down. Those of odd degree are negative, and so are the values that they end.
  constexpr std::array<std::uint64_t, 11> kMagnitudes{
      55'868'746,          743'564'434,         6'953'427'278,      55'833'338'892,
      390'932'311'155,     2'345'623'661'771,   11'728'123'872'951, 46'912'496'106'200,
      140'737'488'354'861, 281'474'976'710'650, 281'474'976'710'657};
  // Each product waits for the one before it, so several exponents go side by side.
  std::array<Limbs, kCount> values;
  values.fill(Limbs::splat(kMagnitudes[0]));
  simd::unroll<5>([&](auto i) PQCPP_INLINE_LAMBDA {
    simd::unroll<kCount>([&](auto j) PQCPP_INLINE_LAMBDA {
      const Limbs e = Limbs::load(exponents + j * Limbs::kWidth);
      const Limbs complement = Limbs::splat(std::uint64_t{1} << 48) - e;
      // v e rounded up is v less v (1 - e) rounded down.
      const Limbs negative = addHighProduct(Limbs::splat(kMagnitudes[2 * i + 1]) - values[j],
                                            values[j] + values[j], complement.shiftedLeft<3>());
      values[j] = Limbs::splat(kMagnitudes[2 * i + 2]) -
                  addHighProduct(Limbs::splat(0), negative, e.shiftedLeft<4>());
    });
  });
  return values;
}

/// Samples as they are accepted, with 60 fraction bits, and the sum of their squares with 76.
struct Samples {
  std::span<std::uint64_t> unfilled;
  DoubleWord sumOfSquares;
};

/// A run of candidates, one array to each part of them. It is its owner's to wipe.
class Candidates {
 public:
  static constexpr std::size_t kBytesEach = 26;
  /// With the signs, they take 52 blocks of SHAKE256. About one run in 300 then falls short.
  static constexpr std::size_t kCount = 270;
  static constexpr std::size_t kBytes = kCount * kBytesEach;

  /// Takes samples from kBytes of a stream, until there are enough.
  void sample(Samples& samples, Bytes stream) {
    parse(stream);
    x_.fill(0);
    simd::unroll<8>([&](auto step) PQCPP_INLINE_LAMBDA { decideBit<7 - step>(); });
    for (std::size_t i = 0; i < kRoom; ++i) high_[i] |= static_cast<std::uint64_t>(x_[i]) << 20;
    square();
    judge();
    // Which candidates are dropped says nothing about the others.
    ct::declassifyObject(coin_);
    collect(samples);
  }

 private:
  static constexpr std::size_t kRoom = roundUp(kCount, 16);
  template <class Word>
  using Column = std::array<Word, kRoom>;

  /// Bytes 0 to 10 choose x, bytes 11 to 16 are the coin, and the last nine are f.
  PQCPP_NOINLINE void parse(Bytes stream) {
    for (std::size_t i = 0; i < kRoom; ++i) {
      const std::uint8_t* const in = &stream[std::min(i, kCount - 1) * kBytesEach];
      const auto digits = digitsOf({loadLittleEndian<4>(in + 8), loadLittleEndian(in)});
      simd::unroll<3>([&](auto d) PQCPP_INLINE_LAMBDA { uniform_[d][i] = digits[d]; });
      coin_[i] = lowBits(loadLittleEndian(in + 11), 48);
      low_[i] = lowBits(loadLittleEndian(in + 17), 52);
      high_[i] = loadLittleEndian<4>(in + 22) >> 12;
    }
  }

  /// x is the number of thresholds below the uniform number. This appends one bit to it.
  template <std::size_t kBit>
  PQCPP_NOINLINE void decideBit() {
    for (std::size_t i = 0; i < kRoom; i += Vector::kWidth) {
      const Vector x = Vector::load(&x_[i]);
      const std::array<Vector, 3> pivot = lookUp(kPivots<kBit>, x);
      Vector borrow = Vector::splat(0);
      simd::unroll<3>([&](auto d) PQCPP_INLINE_LAMBDA {
        borrow = greater(Vector::load(&uniform_[d][i]), pivot[d] + borrow);
      });
      (x + x - borrow).store(&x_[i]);
    }
  }

  /// For y = 2^72 (x + f) = 2^52 high + low: y^2 >> 76, y to 64 bits, and the exponent.
  PQCPP_NOINLINE void square() {
    const Limbs zero = Limbs::splat(0);
    const Limbs one = Limbs::splat(1);
    for (std::size_t i = 0; i < kRoom; i += Limbs::kWidth) {
      const Limbs low = Limbs::load(&low_[i]);
      const Limbs high = Limbs::load(&high_[i]);
      const Limbs x = high.shiftedRight<20>();
      // y^2 >> 52 is 2^52 top + middle.
      const Limbs middle = addLowProduct(addHighProduct(zero, low, low), high + high, low);
      const Limbs top = addHighProduct(high * high, high + high, low);
      const Limbs exponent =
          (top + middle.shiftedRight<52>() - (x * x).shiftedLeft<40>() + one).shiftedRight<1>();
      const Limbs y = high.shiftedLeft<36>() + (low + Limbs::splat(1 << 15)).shiftedRight<16>();

      exponent.store(&exponent_[i]);
      y.store(&sample_[i]);
      top.store(&high_[i]);
      middle.shiftedRight<24>().store(&low_[i]);
    }
  }

  PQCPP_NOINLINE void judge() {
    constexpr std::size_t kAtOnce = Limbs::kWidth == 1 ? 4 : 2;
    for (std::size_t first = 0; first < kRoom; first += kAtOnce * Limbs::kWidth) {
      const std::array probabilities = expOfMinus<kAtOnce>(&exponent_[first]);
      simd::unroll<kAtOnce>([&](auto j) PQCPP_INLINE_LAMBDA {
        const std::size_t i = first + j * Limbs::kWidth;
        // Zero has two signs, so the coin's lowest bit drops half of its candidates.
        const Limbs coin = Limbs::load(&coin_[i]);
        const Limbs y = Limbs::load(&sample_[i]);
        const Limbs margin = coin - (coin & Limbs::splat(1)) - probabilities[j];
        const Limbs isNotZero = (y | (Limbs::splat(0) - y)).shiftedRight<63>();
        (margin.shiftedRight<63>() & (isNotZero | coin)).store(&coin_[i]);
      });
    }
  }

  PQCPP_NOINLINE void collect(Samples& samples) const {
    const std::span<std::uint64_t> out = samples.unfilled;
    std::size_t count = 0;
    std::uint64_t high = 0;  // At most 270 terms, each below (167 2^20)^2 < 2^55.
    std::uint64_t low = 0;
    for (std::size_t i = 0; i < kCount && count < out.size(); ++i) {
      const std::uint64_t isKept = coin_[i];
      out[count] = sample_[i];
      high += high_[i] & (0 - isKept);
      low += low_[i] & (0 - isKept);
      count += static_cast<std::size_t>(isKept);
    }
    samples = {out.subspan(count),
               plus(plus(samples.sumOfSquares, {high >> 36, high << 28}), {0, low})};
  }

  alignas(kVectorAlignment) std::array<Column<std::int32_t>, 3> uniform_;
  Column<std::int32_t> x_;
  Column<std::uint64_t> coin_;  ///< After judge(), one for a candidate to keep, and else zero.
  Column<std::uint64_t> high_;  ///< After square(), the square is 2^28 high + low.
  Column<std::uint64_t> low_;
  Column<std::uint64_t> sample_;
  Column<std::uint64_t> exponent_;
};

PQCPP_END_BACKEND
