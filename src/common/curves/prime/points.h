// The group law on y^2 = x^3 - 3x + b, of prime order, over a field F. Every formula is complete:
// it holds for equal points, for opposite ones and for infinity, so nothing depends on a case.
#pragma once

#include <cstddef>

#include "common/base/compiler.h"
#include "common/curves/limbs.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::ec)

template <class F>
struct Affine {
  F x, y;
};

/// (x/z, y/z). Infinity is (0 : y : 0), where y is not zero.
template <class F>
struct Point {
  F x, y, z;

  static Point infinity() { return {F::zero(), F::one(), F::zero()}; }
  static Point from(const Affine<F>& p) { return {p.x, p.y, F::one()}; }
};

template <class F>
bool isOnCurve(const Affine<F>& p) {
  const F right = p.x.squared() * p.x - p.x.tripled() + F{F::Known::kB};
  return (p.y.squared() - right).isZero().declassify();  // Points to check are public.
}

/// Of two points: xx is x1 x2, xy is x1 y2 + x2 y1, and so on.
template <class F>
struct Products {
  F xx, yy, zz, xy, xz, yz;
};

/// Renes, Costello and Batina, "Complete addition formulas for prime order elliptic curves",
/// section 3, with a = -3.
template <class F>
PQCPP_NOINLINE Point<F> sumFrom(const Products<F>& products) {
  static constexpr F kB{F::Known::kB};
  const auto& [xx, yy, zz, xy, xz, yz] = products;
  const F bzz = kB * zz;
  const F bxz = kB * xz;
  const F w = (xx - zz).tripled();
  const F u = (bzz - xz).tripled();
  const F v = (bxz - (xx + zz.tripled())).tripled();
  const F plus = yy + u;
  const F minus = yy - u;
  return {xy * minus - yz * v, plus * minus + w * v, yz * plus + xy * w};
}

template <class F>
PQCPP_NOINLINE Point<F> sum(const Point<F>& p, const Point<F>& q) {
  Products<F> t{p.x * q.x,
                p.y * q.y,
                p.z * q.z,
                (p.x + p.y) * (q.x + q.y),
                (p.x + p.z) * (q.x + q.z),
                (p.y + p.z) * (q.y + q.z)};
  t.xy = t.xy - (t.xx + t.yy);
  t.xz = t.xz - (t.xx + t.zz);
  t.yz = t.yz - (t.yy + t.zz);
  return sumFrom(t);
}

template <class F>
PQCPP_NOINLINE Point<F> sum(const Point<F>& p, const Affine<F>& q) {
  Products<F> t{p.x * q.x, p.y * q.y, p.z, (p.x + p.y) * (q.x + q.y), q.x * p.z, q.y * p.z};
  t.xy = t.xy - (t.xx + t.yy);
  t.xz = t.xz + p.x;
  t.yz = t.yz + p.y;
  return sumFrom(t);
}

/// 2^times p. It runs in Jacobian coordinates, (x/z^2, w/2z^3), where a doubling takes 8 products
/// and not 13. The tangent's formula fails only at a point of order two, and there is none. It
/// takes infinity, as (0, w, 0), to (0, -w^4, 0).
template <class F>
PQCPP_NOINLINE Point<F> doubled(const Point<F>& p, std::size_t times = 1) {
  F zz = p.z.squared();
  F x = p.x * p.z;
  F w = p.y.doubled() * zz;
  F z = p.z;
  w.copyIf(z.isZero().template as<mp::Limb>(), F::one());
  for (std::size_t i = 0; i < times; ++i) {
    const F ww = w.squared();
    const F third = (x - zz) * (x + zz);
    z = z * w;
    const F s = x * ww;
    const F slope = third.tripled();
    const F wwww = ww.squared();
    x = slope.squared() - s.doubled();
    zz = z.squared();
    w = slope.doubled() * (s - x) - wwww;
  }
  const F twiceZ = z.doubled();
  return {x * twiceZ, w, zz * twiceZ};
}

/// (0, 0) for infinity.
template <class F>
Affine<F> toAffine(const Point<F>& p) {
  const F inverse = p.z.inverse();
  return {p.x * inverse, p.y * inverse};
}

PQCPP_END_BACKEND
