// Products modulo q and x^p - x - 1, by evaluation and interpolation.
//
// That ring has no NTT, and q - 1 = 2 * 27 * 5 * 17 has no power of two for a larger one. The
// shared NTT would need two auxiliary primes, which takes over twice as long as these three steps:
//
//   1. A factor is eight rows of 96 coefficients. x^96 becomes each of the sixteen 17th roots of
//      unity other than 1, which are enough for a product of degree below 1536.
//   2. The sixteen results are transposed, so that each has a lane. There x^16 becomes each of the
//      six sixth roots of that lane's point.
//   3. What is left has 16 coefficients, and is multiplied as in the schoolbook.
//
// Constants are held times R = 2^16, which the reduction of a sum of products divides by. A sum of
// 16 products of words under q then gives a word under 1.7 q, and of a word under q and a
// constant, under 1.1 q.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "common/simd/lanes.h"
#include "common/simd/pairs.h"
#include "common/simd/target.h"
#include "common/simd/transpose.h"
#include "ntruprime/parameters.h"
#include "ntruprime/points.h"
#include "ntruprime/poly.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntruprime)

/// A factor after step 2. Each batch has a vector for each place in a row.
struct alignas(kVectorAlignment) Factor
    : std::array<std::array<std::int16_t, kRowWords * kWidth>, kBatches> {};

/// An object is the scratch space of its operations, and its owner wipes it.
class Multiplier {
 public:
  /// Coefficients are under q in magnitude.
  void prepare(Factor& factor, const Poly& f) {
    evaluate(factor, f);
    for (std::size_t batch = 0; batch < kBatches; ++batch) split(factor[batch].data(), batch);
  }

  /// out = a b, just over q12 in magnitude at most. `out` may be `a`.
  void multiply(Poly& out, const Poly& a, const Factor& b) {
    prepare(values_, a);
    for (std::size_t batch = 0; batch < kBatches; ++batch) {
      for (std::size_t leaf = 0; leaf < kLeaves; ++leaf) {
        const std::size_t start = leaf * kLeafWords * kWidth;
        multiplyLeaves(&values_[batch][start], &b[batch][start], kLeafRoots[batch][leaf]);
      }
      join(values_[batch].data(), batch);
    }
    interpolate();
    reduce(out);
  }

 private:
  using Lanes = simd::NttLanes<std::int16_t>;  // A vector, or on the portable back end one word.
  using Reducer = simd::Reducer<std::int16_t, kQ, Lanes>;
  using Pairs = simd::Pairs;

  /// Calls body(lane) for each part of a vector that Lanes hold.
  template <class Body>
  PQCPP_INLINE static void forLanes(const Body& body) {
    for (std::size_t lane = 0; lane < kWidth; lane += Lanes::kWidth) body(lane);
  }

  PQCPP_INLINE static Lanes times(Lanes a, const PerLane& c, std::size_t lane) {
    return mulPrepared(a, {Lanes::load(&c.factor[lane]), Lanes::load(&c.companion[lane])},
                       Lanes::splat(kQ));
  }

  /// A matrix of 16 rows times the column of kSize vectors that entry(j) points to, and divided by
  /// R. pair(i, j) has the entries (i, 2j) and (i, 2j + 1). Four rows at a time fill the registers.
  template <std::size_t kSize, class Entry, class Pair, class Result>
  PQCPP_INLINE static void applyMatrix(const Entry& entry, const Pair& pair, const Result& result) {
    std::array<Pairs, kSize / 2> column;
    simd::unroll<kSize / 2>([&](auto j) PQCPP_INLINE_LAMBDA {
      column[j] = simd::pairUp(Lanes::load(entry(2 * j)), Lanes::load(entry(2 * j + 1)));
    });
    PQCPP_VECTOR_LOOP
    for (std::size_t top = 0; top < 16; top += 4) {
      std::array<simd::ProductSum<std::int16_t>, 4> sums{};
      simd::unroll<2 * kSize>([&](auto k) PQCPP_INLINE_LAMBDA {
        addProducts(sums[k % 4], column[k / 4], pair(top + k % 4, k / 4));
      });
      simd::unroll<4>(
          [&](auto i) PQCPP_INLINE_LAMBDA { sums[i].divideByR(kModulus).store(result(top + i)); });
    }
  }

  /// Step 1, a vector's worth of each row at a time.
  void evaluate(Factor& factor, const Poly& f) {
    std::fill(squares_.begin() + kPoints * kWidth, squares_.end(), 0);
    for (std::size_t i = 0; i < kRowWords; i += kWidth) {
      forLanes([&](std::size_t lane) PQCPP_INLINE_LAMBDA {
        applyMatrix<kPadded / kRowWords>(
            [&](std::size_t row) PQCPP_INLINE_LAMBDA { return &f[row * kRowWords + i + lane]; },
            [](std::size_t point, std::size_t j)
                PQCPP_INLINE_LAMBDA { return Pairs::splat(&kEvaluation[point][2 * j]); },
            [&](std::size_t point)
                PQCPP_INLINE_LAMBDA { return &squares_[point * kWidth + lane]; });
      });
      for (std::size_t batch = 0; batch < kBatches; ++batch)
        simd::transposeSquare(&factor[batch][i * kWidth], &squares_[batch * kWidth * kWidth]);
    }
  }

  void interpolate() {
    for (std::size_t i = 0; i < kRowWords; i += kWidth) {
      for (std::size_t batch = 0; batch < kBatches; ++batch)
        simd::transposeSquare(&squares_[batch * kWidth * kWidth], &values_[batch][i * kWidth]);
      forLanes([&](std::size_t lane) PQCPP_INLINE_LAMBDA {
        applyMatrix<kPoints>(
            [&](std::size_t point) PQCPP_INLINE_LAMBDA { return &squares_[point * kWidth + lane]; },
            [](std::size_t row, std::size_t j)
                PQCPP_INLINE_LAMBDA { return Pairs::splat(&kInterpolation[row][2 * j]); },
            [&](std::size_t row)
                PQCPP_INLINE_LAMBDA { return &product_[row * kRowWords + i + lane]; });
      });
    }
  }

  /// a + b z + c z^2 at z = 1, w and w^2, where w^2 + w + 1 = 0.
  PQCPP_INLINE static std::array<Lanes, 3> atCubeRoots(Lanes a, Lanes b, Lanes c) {
    constexpr auto kW = simd::ConstantForm<std::int16_t>::prepare(kCubeRoot, kModulus);
    const Lanes turned = mulPrepared(b - c, simd::splat<Lanes>(kW), Lanes::splat(kQ));
    return {a + b + c, a - c + turned, a - b - turned};
  }

  /// Step 2. The twist leaves z^6 = 1, and z is then each cube root of 1 and of -1.
  static void split(std::int16_t* row, std::size_t batch) {
    for (std::size_t i = 0; i < kLeafWords * kWidth; i += kWidth) {
      forLanes([&](std::size_t lane) PQCPP_INLINE_LAMBDA {
        std::array<Lanes, kLeaves> a;
        simd::unroll<kLeaves>([&](auto m) PQCPP_INLINE_LAMBDA {
          a[m] = Lanes::load(row + m * kLeafWords * kWidth + i + lane);
          if constexpr (m != 0) a[m] = times(a[m], kTwists[batch][m], lane);
        });
        const std::array values{atCubeRoots(a[0] + a[3], a[1] + a[4], a[2] + a[5]),
                                atCubeRoots(a[0] - a[3], a[4] - a[1], a[2] - a[5])};
        simd::unroll<kLeaves>([&](auto k) PQCPP_INLINE_LAMBDA {
          Reducer::shrink(values[k / 3][k % 3]).store(row + k * kLeafWords * kWidth + i + lane);
        });
      });
    }
  }

  /// Undoes that, from leaves under 0.85 q, of which six fit a word.
  static void join(std::int16_t* row, std::size_t batch) {
    for (std::size_t i = 0; i < kLeafWords * kWidth; i += kWidth) {
      forLanes([&](std::size_t lane) PQCPP_INLINE_LAMBDA {
        const auto leaf = [&](std::size_t k) PQCPP_INLINE_LAMBDA {
          return Lanes::load(row + k * kLeafWords * kWidth + i + lane);
        };
        const auto sums = atCubeRoots(leaf(0), leaf(2), leaf(1));
        const auto differences = atCubeRoots(leaf(3), leaf(5), leaf(4));
        simd::unroll<kLeaves>([&](auto m) PQCPP_INLINE_LAMBDA {
          const Lanes a =
              m % 2 == 0 ? sums[m % 3] + differences[m % 3] : sums[m % 3] - differences[m % 3];
          times(a, kUntwists[batch][m], lane).store(row + m * kLeafWords * kWidth + i + lane);
        });
      });
    }
  }

  /// Step 3: a = a b / R modulo x^16 - root. The matrix of b is a Toeplitz one.
  static void multiplyLeaves(std::int16_t* a, const std::int16_t* b, const PerLane& root) {
    forLanes([&](std::size_t lane) PQCPP_INLINE_LAMBDA {
      std::array<Pairs, 2 * kLeafWords> diagonals;  // Number d + 16 holds those of d and d - 1.
      Lanes previous = times(Lanes::load(b + kWidth + lane), root, lane);
      simd::unroll<2 * kLeafWords - 2>([&](auto step) PQCPP_INLINE_LAMBDA {
        Lanes diagonal = Lanes::load(b + (step + 2) % kLeafWords * kWidth + lane);
        if constexpr (step + 2 < kLeafWords) diagonal = times(diagonal, root, lane);
        diagonals[step + 2] = simd::pairUp(diagonal, previous);
        previous = diagonal;
      });
      const auto coefficient = [&](std::size_t i)
                                   PQCPP_INLINE_LAMBDA { return a + i * kWidth + lane; };
      applyMatrix<kLeafWords>(
          coefficient,
          [&](std::size_t i, std::size_t j)
              PQCPP_INLINE_LAMBDA -> const Pairs& { return diagonals[kLeafWords + i - 2 * j]; },
          coefficient);
    });
  }

  /// With x^p = x + 1.
  void reduce(Poly& out) {
    const auto at = [&](std::size_t i) PQCPP_INLINE_LAMBDA { return Vector::load(&product_[i]); };
    product_[0] = static_cast<std::int16_t>(product_[0] - product_[kP - 1]);  // The loop adds it.
    for (std::size_t i = 0; i < kPadded; i += kWidth)
      simd::Reducer<std::int16_t, kQ>::shrink(at(i) + at(kP + i) + at(kP - 1 + i)).store(&out[i]);
    out.clearPadding();
  }

  Factor values_;
  alignas(kVectorAlignment)
      std::array<std::int16_t, kBatches * kWidth * kWidth> squares_;  ///< A row a point.
  alignas(kVectorAlignment) std::array<std::int16_t, kPoints * kRowWords> product_;
};

PQCPP_END_BACKEND
