// Products in Z[x] / (x^p - x - 1), of which one factor is small.
//
// That ring has no NTT, so the product is taken over the integers, modulo x^1536 + 1 and auxiliary
// primes. Good's map x = y z makes that three polynomials modulo y^512 + 1, in a cyclic
// convolution modulo z^3 - 1.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/ntt/crt.h"
#include "common/ntt/ntt.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"
#include "ntruprime/parameters.h"
#include "ntruprime/poly.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntruprime)

inline constexpr std::size_t kPart = 512;
using First = ntt::Ring<std::int16_t, 7681, kPart, 2, ntt::rootOfOrder<std::int16_t>(7681, kPart)>;
using Second =
    ntt::Ring<std::int16_t, 10753, kPart, 2, ntt::rootOfOrder<std::int16_t>(10753, kPart)>;

template <class Prime>
using Transformed = std::array<ntt::Multiplier<Prime>, 3>;

/// A factor made ready for products modulo q, and one for products modulo 3.
struct FactorModQ {
  Transformed<First> first;
  Transformed<Second> second;
};
using FactorMod3 = Transformed<First>;

/// An object is the scratch space of its operations, and its owner wipes it.
class Multiplier {
  using Lanes = simd::NttLanes<std::int16_t>;

 public:
  /// Coefficients are at most q12 in magnitude, and in one factor of each product at most 2.
  void prepare(FactorModQ& factor, const Poly& f) {
    first_.prepare(factor.first, f);
    second_.prepare(factor.second, f);
  }

  void prepare(FactorMod3& factor, const Poly& f) { first_.prepare(factor, f); }

  /// out = a b modulo q, under 2q in magnitude. `out` may be `a`.
  void multiply(Poly& out, const Poly& a, const FactorModQ& b) {
    first_.multiply(a, b.first);
    second_.multiply(a, b.second);
    constexpr auto kFirstPrime =
        simd::ConstantForm<std::int16_t>::prepare(First::kQ, simd::Modulus<std::int16_t>(kQ));
    fold(out, [&](std::size_t part, std::size_t i) PQCPP_INLINE_LAMBDA {
      const Lanes x1 = Lanes::load(&first_.parts[part][i]);
      const Lanes digit = ntt::garnerDigit<First, Second, 2 * std::int64_t{kP} * kHalfQ>(
          x1, Lanes::load(&second_.parts[part][i]));
      return simd::Reducer<std::int16_t, kQ, Lanes>::shrink(
          x1 + mulPrepared(digit, simd::splat<Lanes>(kFirstPrime), Lanes::splat(kQ)));
    });
  }

  /// out = a b exactly, for a ternary a. One prime tells apart sums of p terms of up to 2.
  void multiply(Poly& out, const Poly& a, const FactorMod3& b) {
    using Reducer = ntt::Plan<First>::Reducer;
    static_assert(Reducer::kBound + 2 * std::int64_t{kP} < First::kQ);
    first_.multiply(a, b);
    fold(out, [&](std::size_t part, std::size_t i) PQCPP_INLINE_LAMBDA {
      return Reducer::shrink(Lanes::load(&first_.parts[part][i]));
    });
  }

 private:
  /// All ones in the lanes from i on whose number is `part` modulo 3.
  PQCPP_INLINE static Lanes isIn(std::size_t part, std::size_t i) {
    static constexpr auto kEveryThird = [] {
      std::array<std::int16_t, kPart + 5> masks{};
      for (std::size_t j = 0; j < masks.size(); j += 3) masks[j] = -1;
      return masks;
    }();
    return Lanes::load(&kEveryThird[i + 3 - part]);
  }

  /// x^i is in the part i mod 3, at the place i mod 512, and negated from 512 to 1023. Since 512 is
  /// 2 modulo 3, the coefficient 512 after one in some part is in the part before it.
  template <class Prime>
  struct Residues {
    std::array<ntt::Spectrum<Prime>, 5> spectra;  ///< Of the parts 2, 1, 0, 2 and 1.
    std::array<ntt::Poly<Prime>, 3> parts;
    ntt::InnerProduct<Prime> product;

    void transform(const Poly& f) {
      for (std::size_t part = 0; part < 3; ++part) {
        for (std::size_t i = 0; i < kPart; i += Lanes::kWidth)
          (Lanes::load(&f[i]) & isIn(part, i)).store(&parts[0][i]);
        for (std::size_t i = 0; kPart + i < kPadded; i += Lanes::kWidth) {
          const Lanes upper = Lanes::load(&f[kPart + i]) & isIn(part, i + 2);
          (Lanes::load(&parts[0][i]) - upper).store(&parts[0][i]);
        }
        ntt::forward(spectra[2 - part], parts[0]);
      }
    }

    void prepare(Transformed<Prime>& factor, const Poly& f) {
      transform(f);
      for (std::size_t part = 0; part < 3; ++part) ntt::prepare(factor[part], spectra[2 - part]);
    }

    void multiply(const Poly& a, const Transformed<Prime>& b) {
      transform(a);
      spectra[3] = spectra[0];
      spectra[4] = spectra[1];
      for (std::size_t part = 0; part < 3; ++part)
        product.run(parts[part], std::span(spectra).subspan(2 - part, 3), b);
    }
  };

  /// Undoes Good's map on what valueAt(part, i) gives, and reduces with x^p = x + 1.
  template <class Value>
  PQCPP_INLINE void fold(Poly& out, const Value& valueAt) {
    for (std::size_t i = 0; i < kPart; i += Lanes::kWidth) {
      const std::array values{valueAt(0, i), valueAt(1, i), valueAt(2, i)};
      const std::array masks{isIn(0, i), isIn(1, i), isIn(2, i)};
      simd::unroll<3>([&](auto block) PQCPP_INLINE_LAMBDA {
        const Lanes chosen = (values[0] & masks[block]) | (values[1] & masks[(block + 1) % 3]) |
                             (values[2] & masks[(block + 2) % 3]);
        (block == 1 ? Lanes::splat(0) - chosen : chosen).store(&whole_[block * kPart + i]);
      });
    }
    const std::int16_t first = static_cast<std::int16_t>(whole_[0] + whole_[kP]);
    for (std::size_t i = 0; i < kPadded; i += Lanes::kWidth) {
      (Lanes::load(&whole_[i]) + Lanes::load(&whole_[kP + i]) + Lanes::load(&whole_[kP - 1 + i]))
          .store(&out[i]);
    }
    out[0] = first;
    out.clearPadding();
  }

  Residues<First> first_;
  Residues<Second> second_;
  alignas(64) std::array<std::int16_t, 3 * kPart> whole_;
};

PQCPP_END_BACKEND
