// The field of a curve, in Montgomery's form. Every element is below p.
#pragma once

#include <array>
#include <cstddef>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/base/constant_time.h"
#include "common/curves/limbs.h"
#include "common/curves/modular_inverse.h"
#include "common/curves/prime/arithmetic.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::ec)

/// What the compiler works out from a Domain. All but kRSquared and kRCubed stand for their names.
template <class Domain>
class Constants {
  using P = Prime<Domain>;
  using Limbs = P::Limbs;
  using Plain = PlainArithmetic<P>;

  static consteval Limbs doubled(Limbs x, std::size_t times) {
    for (std::size_t i = 0; i < times; ++i) x = Plain::add(x, x);
    return x;
  }

  static consteval Limbs rModP() {
    constexpr std::size_t kTop = Domain::kCurve.bits - 1;
    Limbs x{};
    x[kTop / mp::kLimbBits] = Limb{1} << (kTop % mp::kLimbBits);
    return doubled(x, P::kCount * mp::kLimbBits - kTop);
  }

  static consteval Limbs rSquaredModP() {
    Limbs x = doubled(rModP(), P::kCount);
    for (std::size_t bits = 1; bits < mp::kLimbBits; bits *= 2) x = Plain::square(x);
    return x;
  }

 public:
  static constexpr Limbs kOne = rModP();
  static constexpr Limbs kRSquared = rSquaredModP();
  static constexpr Limbs kRCubed = Plain::square(kRSquared);

  static constexpr Limbs kZ = Plain::multiply(P::limbsOf(Domain::kZ), kRSquared);
  static constexpr Limbs kZSquared = Plain::square(kZ);
  static constexpr Limbs kZCubed = Plain::multiply(kZSquared, kZ);
  /// Of the curve with a = -3.
  static constexpr Limbs kB =
      Plain::multiply(Plain::multiply(P::limbsOf(Domain::kB), kRSquared), Plain::square(kZCubed));
};

template <class TheDomain, class Arithmetic>
struct Element {
  using Domain = TheDomain;
  using P = Prime<Domain>;
  using Known = Constants<Domain>;

  P::Limbs limbs;

  static Element zero() { return {}; }
  static Element one() { return {Known::kOne}; }

  static Element fromBytes(Bytes x) { return Element{P::limbsOf(x)} * Element{Known::kRSquared}; }
  void toBytes(MutableBytes out) const { mp::encode(out, (*this * Element{{1}}).limbs); }

  PQCPP_INLINE Element operator+(const Element& b) const {
    return {Arithmetic::add(limbs, b.limbs)};
  }
  PQCPP_INLINE Element operator-(const Element& b) const {
    return {Arithmetic::subtract(limbs, b.limbs)};
  }
  PQCPP_INLINE Element operator*(const Element& b) const {
    return {Arithmetic::multiply(limbs, b.limbs)};
  }
  [[nodiscard]] PQCPP_INLINE Element squared() const { return {Arithmetic::square(limbs)}; }
  [[nodiscard]] PQCPP_INLINE Element doubled() const { return *this + *this; }
  [[nodiscard]] PQCPP_INLINE Element tripled() const { return doubled() + *this; }

  /// Zero for zero.
  [[nodiscard]] Element inverse() const {
    Element r;  // 1/(x R), which lacks two factors of R.
    mp::invertModulo(r.limbs.data(), limbs.data(), P::kP.data(), P::kBytes);
    return r * Element{Known::kRCubed};
  }

  [[nodiscard]] ct::Mask isZero() const { return mp::isZero(limbs); }

  PQCPP_INLINE void copyIf(Limb mask, const Element& from) {
    mp::copyIf(mask, limbs.data(), from.limbs.data(), P::kCount);
  }
  void negateIf(Limb mask) { copyIf(mask, zero() - *this); }
};

PQCPP_END_BACKEND
