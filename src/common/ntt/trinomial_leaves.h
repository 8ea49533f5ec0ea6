// Arithmetic on the spectra of a trinomial ring: in each Z_q[X] / (X^d - w) apart.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "common/base/constant_time.h"
#include "common/ntt/transform.h"
#include "common/ntt/trinomial_plan.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntt)

/// Inputs are any words, and an output may be an input.
template <class Ring>
class TrinomialLeaves {
  using Layout = TrinomialPlan<Ring>;
  using Word = typename Ring::Word;
  using Vector = simd::NttLanes<Word>;
  using Reducer = typename Layout::Reducer;
  static constexpr std::size_t kWidth = Layout::kWidth;
  static constexpr std::size_t kDegree = Ring::kLeafDegree;
  static constexpr std::size_t kSlices = Layout::kSpectrumWords / (kDegree * kWidth);

  static constexpr Word kR = Ring::kMod.timesR(1);

  /// A slice is a leaf to each lane.
  using Slice = std::array<Vector, kDegree>;

  static constexpr std::size_t place(std::size_t slice, std::size_t coefficient) {
    return (slice * kDegree + coefficient) * kWidth;
  }

  PQCPP_INLINE static Vector timesRoot(Vector a, std::size_t slice) {
    alignas(kVectorAlignment) static constexpr auto kRoots = Layout::tabulateLeafRoots();
    return mulPrepared(a, loadConstants(kRoots[slice]), Vector::splat(Ring::kQ));
  }

  template <std::int64_t kConstant>
  PQCPP_INLINE static Vector scaled(Vector a) {
    constexpr auto kPrepared = Layout::Form::prepare(kConstant, Ring::kMod);
    return mulPrepared(a, simd::splat<Vector>(kPrepared), Vector::splat(Ring::kQ));
  }

  /// a b / R. Inversion reads each word x as x / R, which makes this its product. No factor there
  /// is a sum of more than three products, so none of those exceeds q.
  PQCPP_INLINE static Vector times(Vector a, Vector b) {
    constexpr std::int64_t kFactor = 3 * std::int64_t{Ring::kQ};
    static_assert(kFactor <= Layout::kMax && Layout::productBound(kFactor) <= Ring::kQ &&
                  (kFactor * kFactor >> simd::kWordBits<Word>)+2 <= Ring::kQ / 2);
    const Vector multiple = mulLow(a, mulLow(b, Vector::splat(Ring::kMod.inverse)));
    return mulHigh(a, b) - mulHigh(multiple, Vector::splat(Ring::kQ));
  }

  /// Replaces `a` with the product of its conjugates, and returns the product of both: its norm.
  PQCPP_INLINE static Vector toAdjugate(Slice& a, std::size_t slice) {
    const auto w = [slice](Vector x) PQCPP_INLINE_LAMBDA { return timesRoot(x, slice); };
    if constexpr (kDegree == 3) {
      const Vector a0 = a[0], a1 = a[1], a2 = a[2], wa2 = w(a2);
      a = {times(a0, a0) - times(a1, wa2), times(a2, wa2) - times(a0, a1),
           times(a1, a1) - times(a0, a2)};
      return times(a0, a[0]) + times(wa2, a[1]) + w(times(a1, a[2]));
    } else {  // a(X) a(-X) is t0 + t1 X^2, whose conjugate is t0 - t1 X^2.
      const Vector a0 = a[0], a1 = a[1], a2 = a[2], a3 = a[3];
      const Vector t0 = times(a0, a0) + w(times(a2, a2) - times(a1 + a1, a3));
      const Vector t1 = times(a0 + a0, a2) - times(a1, a1) - w(times(a3, a3));
      const Vector wt1 = w(t1);
      a = {times(a0, t0) - times(a2, wt1), times(a3, wt1) - times(a1, t0),
           times(a2, t0) - times(a0, t1), times(a1, t1) - times(a3, t0)};
      return times(t0, t0) - times(t1, wt1);
    }
  }

  /// x^(q - 2)
  PQCPP_INLINE static Vector reciprocal(Vector x) {
    constexpr std::uint32_t kExponent = Ring::kQ - 2;
    Vector power = x;
    for (std::uint32_t bit = std::bit_floor(kExponent) / 2; bit != 0; bit /= 2) {
      power = times(power, power);
      if ((kExponent & bit) != 0) power = times(power, x);
    }
    return power;
  }

 public:
  template <int kSign>
  static void accumulate(Word* sum, const Word* term) {
    static_assert(2 * Reducer::kBound <= Layout::kMax);
    for (std::size_t i = 0; i < Layout::kSpectrumWords; i += kWidth) {
      const Vector a = Reducer::shrink(Vector::load(sum + i));
      const Vector b = Reducer::shrink(Vector::load(term + i));
      (kSign < 0 ? a - b : a + b).store(sum + i);
    }
  }

  static ct::Mask isZero(const Word* a) {
    Vector bits = Vector::splat(0);
    // Below q in magnitude, zero has one representative.
    for (std::size_t i = 0; i < Layout::kSpectrumWords; i += kWidth)
      bits = bits | Reducer::shrink(Vector::load(a + i));
    return ct::Mask::ifZero(orOfLanes(bits));
  }

  PQCPP_NOINLINE static void multiply(Word* out, const Word* a, const Word* b) {
    // A word is at most R/2, so each product adds at most half its other factor to the result.
    static_assert(std::int64_t{kDegree} * Layout::kProductBound / 2 + Ring::kQ / 2 + 2 <=
                  Layout::kMax);
    for (std::size_t slice = 0; slice < kSlices; ++slice) {
      Slice x;
      std::array<Vector, 2 * kDegree> y;  // R w b, and then R b. R cancels the division below.
      simd::unroll<kDegree>([&](auto i) PQCPP_INLINE_LAMBDA {
        x[i] = Vector::load(a + place(slice, i));
        y[kDegree + i] = scaled<kR>(Vector::load(b + place(slice, i)));
        if constexpr (i != 0) y[i] = timesRoot(y[kDegree + i], slice);
      });
      simd::unroll<kDegree>([&](auto k) PQCPP_INLINE_LAMBDA {
        simd::ProductSum<Word> sum{};
        if constexpr (kDegree >= 2) sum.add(x[0], y[kDegree + k], x[1], y[kDegree + k - 1]);
        if constexpr (kDegree == 4) sum.add(x[2], y[k + 2], x[3], y[k + 1]);
        if constexpr (kDegree % 2 == 1) sum.add(x.back(), y[k + 1]);
        sum.divideByR(Ring::kMod).store(out + place(slice, k));
      });
    }
  }

  /// Divides each leaf's adjugate by its norm. By Montgomery's trick, one reciprocal serves a lane.
  PQCPP_NOINLINE static ct::Mask invert(Word* out, const Word* a) {
    static_assert(kDegree >= 3);
    std::array<Vector, kSlices> norms;
    std::array<Vector, kSlices> earlierNorms;
    Vector all = Vector::splat(kR);
    for (std::size_t slice = 0; slice < kSlices; ++slice) {
      Slice x;
      simd::unroll<kDegree>([&](auto i) PQCPP_INLINE_LAMBDA {
        x[i] = Reducer::shrink(Vector::load(a + place(slice, i)));
      });
      norms[slice] = toAdjugate(x, slice);
      simd::unroll<kDegree>([&](auto i) PQCPP_INLINE_LAMBDA { x[i].store(out + place(slice, i)); });
      earlierNorms[slice] = all;
      all = times(all, norms[slice]);
    }

    // The word that stands for 1 / (x / R) is R^2 / x.
    Vector inverse = scaled<Ring::kMod.invert(Ring::kMod.timesR(kR))>(reciprocal(all));
    for (std::size_t slice = kSlices; slice-- > 0;) {
      const Vector factor = times(inverse, earlierNorms[slice]);
      inverse = times(inverse, norms[slice]);
      simd::unroll<kDegree>([&](auto i) PQCPP_INLINE_LAMBDA {
        times(Vector::load(out + place(slice, i)), factor).store(out + place(slice, i));
      });
    }
    return ct::Mask::ifZero(orOfLanes(greater(Vector::splat(1), Reducer::canonical(all))));
  }
};

PQCPP_END_BACKEND
