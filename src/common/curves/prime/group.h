// A curve's points as bytes, which completes its Operations.
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/curves/curve.h"
#include "common/curves/prime/field.h"
#include "common/curves/prime/multiples.h"
#include "common/curves/prime/points.h"
#include "common/curves/prime/protocols.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::ec)

template <class Domain, class Arithmetic>
class Group final : public Protocols {
 public:
  constexpr Group() : Protocols(Domain::kCurve.bits, Domain::kP, Domain::kN) {}

 private:
  using F = Element<Domain, Arithmetic>;
  using Known = Constants<Domain>;
  static constexpr std::size_t kBytes = Domain::kCurve.bytes;

  /// Onto the curve with a = -3: see domains.h.
  PQCPP_NOINLINE static Affine<F> decode(Bytes x, Bytes y) {
    return {F::fromBytes(x) * F{Known::kZSquared}, F::fromBytes(y) * F{Known::kZCubed}};
  }

  static Affine<F> decode(Bytes both) { return decode(both.first(kBytes), both.last(kBytes)); }

  /// And back.
  static void encode(MutableBytes out, const Point<F>& p) {
    const Affine<F> affine = toAffine<F>({p.x * F{Known::kZ}, p.y, p.z * F{Known::kZCubed}});
    affine.x.toBytes(take(out, kBytes));
    if (!out.empty()) affine.y.toBytes(out);
  }

  [[nodiscard]] bool contains(Bytes coordinates) const override {
    return isOnCurve(decode(coordinates));
  }

  PQCPP_NOINLINE void combine(MutableBytes out, Bytes u, Bytes v, Bytes q) const override {
    Point<F> result = Point<F>::infinity();
    if (!u.empty()) result = Combs<F>::multipleOfBase(u, decode(Domain::kGx, Domain::kGy));
    if (!v.empty()) result = sum(result, multiple(v, decode(q)));
    encode(out, result);
  }
};

template <class Domain>
const Operations& fastestGroup() {
  static constexpr Group<Domain, FastestArithmetic<Prime<Domain>>> kGroup;
  return kGroup;
}

PQCPP_END_BACKEND
