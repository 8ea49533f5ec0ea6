// A curve's prime, and Montgomery arithmetic modulo it on limbs.
#pragma once

#include <array>
#include <cstddef>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/curves/limbs.h"
#include "common/curves/montgomery.h"
#include "common/simd/fastest_montgomery.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::ec)

using mp::Limb;

template <class Domain>
struct Prime {
  static constexpr std::size_t kBytes = Domain::kCurve.bytes;
  static constexpr std::size_t kCount = mp::limbsFor(kBytes);
  using Limbs = std::array<Limb, kCount>;

  static constexpr Limbs limbsOf(Bytes x) {
    Limbs limbs{};
    mp::decode(limbs, x);
    return limbs;
  }

  static constexpr Limbs kP = limbsOf(Domain::kP);
  static constexpr Limb kFactor = mp::negatedInverse(kP[0]);
};

/// For any CPU, and for the compiler. Operands and results are below p, except that one factor of
/// a product may be any number.
template <class P, class Blocks = void>
class PlainArithmetic {
 public:
  using Limbs = P::Limbs;

  PQCPP_NOINLINE static constexpr Limbs add(const Limbs& a, const Limbs& b) {
    Limbs r;
    mp::addModulo(r.data(), a.data(), b.data(), P::kP.data(), P::kCount);
    return r;
  }

  PQCPP_NOINLINE static constexpr Limbs subtract(const Limbs& a, const Limbs& b) {
    Limbs r;
    mp::subtractModulo(r.data(), a.data(), b.data(), P::kP.data(), P::kCount);
    return r;
  }

  PQCPP_NOINLINE static constexpr Limbs multiply(const Limbs& a, const Limbs& b) {
    Wide wide;
    mp::multiplyWide<Blocks>(wide.data(), a.data(), b.data(), P::kCount);
    return reduce(wide);
  }

  static constexpr Limbs square(const Limbs& a) { return multiply(a, a); }

 private:
  using Wide = std::array<Limb, 2 * P::kCount>;

  static constexpr std::size_t kFullLimbs = [] {
    std::size_t count = 0;
    while (P::kP[count] == ~Limb{0}) ++count;
    return count;
  }();

  /// If p's low limbs are all ones, then q p is q (p + 1) - q. The second term clears a limb, and
  /// the first has a zero for each of those: it is a single product for P-521.
  PQCPP_INLINE static constexpr Limbs reduce(Wide& wide) {
    Limbs r;
    if constexpr (kFullLimbs == 0) {
      mp::reduceWide<Blocks>(r.data(), wide.data(), P::kP.data(), P::kFactor, P::kCount);
    } else {
      Limbs successor = P::kP;
      ++successor[kFullLimbs];
      for (std::size_t i = 0; i < P::kCount; ++i) {
        wide[i] = mp::addRow(&wide[i + kFullLimbs], &successor[kFullLimbs], wide[i],
                             P::kCount - kFullLimbs);
      }
      mp::addModulo(r.data(), wide.data(), &wide[P::kCount], P::kP.data(), P::kCount);
    }
    return r;
  }
};

/// fastestOn() in curve.h asks whether the CPU runs it.
template <class P>
using FastestArithmetic = simd::FastestMontgomery<P, PlainArithmetic<P, simd::FastestBlocks>>;

PQCPP_END_BACKEND
