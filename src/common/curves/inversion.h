// Inverses modulo p = 2^255 - 19 by division steps, in a third of the time of Fermat's power.
//
// From delta = 1/2 and 0 <= g <= f < 2^256, 590 steps are enough (Wuille, Maxwell and O'Connor,
// "Bounds on divsteps iterations in safegcd").
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/compiler.h"
#include "common/curves/division_steps.h"
#include "common/curves/words.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::x25519)

/// A Limb takes as many steps at a time as it has room for, and Wide holds a product of two.
template <class Limb, class Wide>
class Inverter {
 public:
  /// 1/x for x below p, or zero for zero.
  static Words invert(const Words& x) {
    // Throughout, f = d x and g = e x modulo p. A round adds at most p to the larger of |d| and
    // |e|.
    Number f{};
    f.front() = -19;
    f.back() = kTop;
    Number g;
    for (std::size_t i = 0; i < kLimbs; ++i) g[i] = static_cast<Limb>(bitsOf(x, i * kBits, kBits));
    Number d{0};
    Number e{1};
    std::int64_t excess = 0;
    for (std::size_t steps = 0; steps < 590; steps += kBits) {
      const mp::Transition transition = mp::runRound<kBits>(excess, f.front(), g.front());
      apply<false>(transition, f, g);
      apply<true>(transition, d, e);
    }
    return residueOf(d, opaque(f.back() >> (8 * sizeof(Limb) - 1)) | 1);  // f is 1 or -1.
  }

 private:
  static constexpr std::size_t kBits = 8 * sizeof(Limb) / mp::kStepsInAWord * mp::kStepsInAWord;
  static constexpr std::size_t kLimbs = 240 / kBits + 1;
  static constexpr Limb kMask = (Limb{1} << kBits) - 1;
  static constexpr Limb kTop = 1 << 15;  ///< 2^255, in the last limb.

  /// 1/19 modulo 2^kBits.
  static constexpr auto kInverseOf19 = static_cast<Limb>(0x86BC'A1AF'286B'CA1B & kMask);
  static_assert((Wide{kInverseOf19} * 19 & kMask) == 1);

  /// In limbs of kBits bits. The last has the sign.
  using Number = std::array<Limb, kLimbs>;

  /// (ofF f + ofG g) / 2^kBits. Modulo p, adding a multiple of p first makes the division exact.
  template <bool kModuloP>
  PQCPP_INLINE static Number combine(mp::Combination row, const Number& f, const Number& g) {
    const auto terms = [&](std::size_t i) PQCPP_INLINE_LAMBDA {
      return Wide{static_cast<Limb>(row.ofF)} * f[i] + Wide{static_cast<Limb>(row.ofG)} * g[i];
    };
    Wide sum = terms(0);
    const Limb multiple =
        kModuloP ? static_cast<Limb>(Wide{static_cast<Limb>(sum)} * kInverseOf19) & kMask : 0;
    sum -= Wide{multiple} * 19;
    Number result;
    simd::unroll<kLimbs - 1>([&](auto i) PQCPP_INLINE_LAMBDA {
      sum = (sum >> kBits) + terms(i + 1);
      if (i + 2 == kLimbs) sum += Wide{multiple} * kTop;
      result[i] = static_cast<Limb>(sum) & kMask;
    });
    result.back() = static_cast<Limb>(sum >> kBits);
    return result;
  }

  template <bool kModuloP>
  PQCPP_INLINE static void apply(const mp::Transition& transition, Number& f, Number& g) {
    const Number newF = combine<kModuloP>(transition.f, f, g);
    g = combine<kModuloP>(transition.g, f, g);
    f = newF;
  }

  /// sign d mod p, for |d| <= 31p.
  static Words residueOf(Number d, Limb sign) {
    for (Limb& limb : d) limb *= sign;
    // The lower limbs are together under one unit of the last. Taking off this multiple of p
    // leaves from 2 to 2^15 + 1 such units, and so a value between 0 and 2p.
    const Limb multiple = (d.back() - 2) >> 15;
    d.back() -= multiple * kTop;
    Limb carry = 19 * multiple;
    Words x{};
    for (std::size_t i = 0; i < kLimbs; ++i) {
      const Limb sum = d[i] + carry;
      setBits(x, i * kBits, static_cast<std::uint64_t>(sum & kMask));
      carry = sum >> kBits;
    }
    return canonical(x);
  }
};

using Inverter32 = Inverter<std::int32_t, std::int64_t>;
#if defined(__SIZEOF_INT128__)
using PlainInverter = Inverter<std::int64_t, __int128_t>;
#else
using PlainInverter = Inverter32;
#endif

PQCPP_END_BACKEND
