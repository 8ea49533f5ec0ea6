// Inverses modulo 3 and modulo q, by 2p - 1 division steps (Bernstein and Yang, ePrint 2019/266).
// NTRU's chain of conjugates needs the maps x -> x^k, which this ring does not have.
//
// f starts as the modulus and g as the input, both reversed. A step cancels g's constant term with
// f's and divides by x; first, if delta > 0 and that term is not zero, f becomes the old g. v and r
// follow f and g, with v multiplied by x instead. In the end f is a constant, and if delta is zero,
// v reversed is the inverse times that constant.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "common/base/constant_time.h"
#include "common/simd/bits.h"
#include "common/simd/lanes.h"
#include "common/simd/settle.h"
#include "common/simd/target.h"
#include "ntruprime/parameters.h"
#include "ntruprime/poly.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntruprime)

inline constexpr std::size_t kSteps = 2 * kP - 1;

class Delta {
 public:
  /// Takes a step, and returns whether f becomes g in it.
  ct::Mask step(std::uint32_t constantOfG) {
    const ct::Mask swaps = ct::Mask::ifNegative(-delta_) & ~ct::Mask::ifZero(constantOfG);
    delta_ = (delta_ ^ swaps.as<std::int32_t>()) - swaps.as<std::int32_t>() + 1;
    return swaps;
  }

  [[nodiscard]] ct::Mask isZero() const {
    return ct::Mask::ifZero(static_cast<std::uint32_t>(delta_));
  }

 private:
  std::int32_t delta_ = 1;
};

/// Bitsliced. An object is the scratch space, and its owner wipes it.
class InverterMod3 {
 public:
  /// Returns whether the ternary `a` has an inverse.
  ct::Mask invert(Poly& inverse, const Poly& a) {
    f_ = g_ = v_ = r_ = {};
    f_.set(0, 1), f_.set(kP - 1, -1), f_.set(kP, -1);
    for (std::size_t i = 0; i < kP; ++i) g_.set(i, a[kP - 1 - i]);
    r_.set(kP - 1, 1);  // v and r are held reversed, so that they too shift down.
    Delta delta;
    for (std::size_t step = 0; step < kSteps; ++step) {
      const std::uint32_t product = static_cast<std::uint32_t>(f_[0] * g_[0]);
      const Step scalars{Bits::maskOf(delta.step(product).as<std::uint64_t>()),
                         Bits::maskOf(product ^ product >> 1), Bits::maskOf(product >> 1)};
      v_.shiftDown();
      scalars.apply(f_, g_);
      scalars.apply(v_, r_);
      g_.shiftDown();
    }
    for (std::size_t i = 0; i < kP; ++i) inverse[i] = static_cast<std::int16_t>(f_[0] * v_[i]);
    inverse.clearPadding();
    return delta.isZero();
  }

 private:
  using Bits = simd::Bits;
  static constexpr std::size_t kPlanes = kPadded / simd::Plane::kLanes;

  /// Coefficient i is in lane i / 3 of the planes i % 3, so a shift moves the lanes of only one.
  struct Trits {
    std::array<simd::Plane, kPlanes> isOne, isMinusOne;

    /// i / 3, below 2^15.
    static std::size_t laneOf(std::size_t i) { return i * 0x5556 >> 16; }

    void set(std::size_t i, int value) {
      const auto bits = static_cast<std::uint64_t>(value);
      isOne[i - 3 * laneOf(i)].addToLane(laneOf(i), (bits ^ bits >> 1) & 1);
      isMinusOne[i - 3 * laneOf(i)].addToLane(laneOf(i), bits >> 1 & 1);
    }

    PQCPP_INLINE int operator[](std::size_t i) const {
      const std::size_t plane = i - 3 * laneOf(i);
      return opaque(
          static_cast<int>(isOne[plane].lane(laneOf(i)) - isMinusOne[plane].lane(laneOf(i))));
    }

    PQCPP_INLINE void shiftDown() {
      shiftDown(isOne);
      shiftDown(isMinusOne);
    }

    PQCPP_INLINE static void shiftDown(std::array<simd::Plane, kPlanes>& planes) {
      const Bits lowest = simd::load(planes[0]);
      simd::store(planes[0], simd::load(planes[1]));
      simd::store(planes[1], simd::load(planes[2]));
      simd::store(planes[2], shiftLanesDown(lowest));
    }
  };

  struct Step {
    Bits swaps, subtracts, adds;

    /// g becomes g - f, g + f or g. The sum is that of Kawahara, Aoki and Takagi.
    PQCPP_INLINE void apply(Trits& f, Trits& g) const {
      simd::unroll<kPlanes>([&](auto i) PQCPP_INLINE_LAMBDA {
        const Bits fUp = simd::load(f.isOne[i]), fDown = simd::load(f.isMinusOne[i]);
        const Bits gUp = simd::load(g.isOne[i]), gDown = simd::load(g.isMinusOne[i]);
        const Bits up = (fUp & adds) | (fDown & subtracts);
        const Bits down = (fDown & adds) | (fUp & subtracts);
        const Bits differ = (gUp | down) ^ (gDown | up);
        simd::store(g.isOne[i], (gDown | down) ^ differ);
        simd::store(g.isMinusOne[i], (gUp | up) ^ differ);
        simd::store(f.isOne[i], fUp ^ (swaps & (fUp ^ gUp)));
        simd::store(f.isMinusOne[i], fDown ^ (swaps & (fDown ^ gDown)));
      });
    }
  };

  Trits f_, g_, v_, r_;
};

/// An object is the scratch space, and its owner wipes it.
class InverterModQ {
 public:
  /// inverse = 1 / 3a, within q12, for a small `a` that is not zero.
  void invertTriple(Poly& inverse, const Poly& a) {
    f_ = r_ = {};
    g_ = v_ = {};
    f_[0] = 1, f_[kP - 1] = f_[kP] = -1;
    std::reverse_copy(a.begin(), a.begin() + kP, g_.begin());
    r_[0] = 1;
    // Moving the start of g or v divides it by x, or multiplies it.
    std::int16_t* g = g_.data();
    std::int16_t* v = &v_[kSteps];
    Delta delta;
    for (std::size_t step = 0; step < kSteps; ++step, ++g) {
      const std::int32_t g0 = centre(g[0]);
      const ct::Mask swaps = delta.step(static_cast<std::uint32_t>(g0));
      Step scalars{Vector::splat(swaps.as<std::int16_t>()), Scalar(centre(f_[0])), Scalar(g0)};
      simd::settle(scalars.swaps);
      // Only so many coefficients can still reach the constant term, or have been reached.
      scalars.apply(f_.data(), g, std::min(kP + 1, kSteps - step));
      scalars.apply(--v, r_.data(), std::min(kP, step + 1));
    }
    const Scalar scale(reciprocal(centre(3 * f_[0])));
    std::reverse_copy(v, v + kP, inverse.begin());
    inverse.clearPadding();
    inverse.transform([&](Vector x) PQCPP_INLINE_LAMBDA {
      const Vector product = mulLow(x, scale.value) - mulLow(scale.quotient(x), Vector::splat(kQ));
      return aboveLowest(product) - Vector::splat(kHalfQ);
    });
  }

 private:
  /// The residue within q12, for |x| < 2^23: the quotient is off by under 1 / 2q before rounding.
  static std::int32_t centre(std::int32_t x) {
    constexpr std::int64_t kReciprocal = ((std::int64_t{1} << 40) + kHalfQ) / kQ;
    return x - kQ * static_cast<std::int32_t>((x * kReciprocal + (std::int64_t{1} << 39)) >> 40);
  }

  /// x^(q - 2)
  static std::int32_t reciprocal(std::int32_t x) {
    constexpr std::uint32_t kExponent = kQ - 2;
    std::int32_t power = x;
    for (std::uint32_t bit = std::bit_floor(kExponent) / 2; bit != 0; bit /= 2) {
      power = centre(power * power);
      if ((kExponent & bit) != 0) power = centre(power * x);
    }
    return power;
  }

  /// A factor within q12, for Barrett's product.
  struct Scalar {
    Vector value, overQ;

    PQCPP_INLINE explicit Scalar(std::int32_t c)
        : value(Vector::splat(static_cast<std::int16_t>(c))),
          overQ(Vector::splat(static_cast<std::int16_t>((c * kOverQ + (1 << 15)) >> 16))) {}

    /// x c / q, off by at most 1/2 + 0.52 |x| / 2^15.
    [[nodiscard]] PQCPP_INLINE Vector quotient(Vector x) const { return mulHighRounded(x, overQ); }

    static constexpr auto kOverQ = static_cast<std::int32_t>(((1U << 31) + kHalfQ) / kQ);
  };

  struct Step {
    Vector swaps;
    Scalar f0, g0;

    /// g becomes f0 g - g0 f, and stays under 1.2 q. After a swap the paper has its negative, which
    /// serves as well.
    PQCPP_INLINE void apply(std::int16_t* f, std::int16_t* g, std::size_t length) const {
      for (std::size_t i = 0; i < length; i += kWidth) {
        Vector a = Vector::load(f + i);
        Vector b = Vector::load(g + i);
        simd::settle(a), simd::settle(b);
        const Vector multiple = mulLow(f0.quotient(b) - g0.quotient(a), Vector::splat(kQ));
        (mulLow(b, f0.value) - mulLow(a, g0.value) - multiple).store(g + i);
        (a ^ (swaps & (a ^ b))).store(f + i);
      }
    }
  };

  Poly f_, r_;
  alignas(kVectorAlignment) std::array<std::int16_t, kSteps + kPadded> g_, v_;
};

PQCPP_END_BACKEND
