// Products of integer polynomials, for schemes whose own modulus has no NTT.
// They are taken modulo two auxiliary primes and joined by the Chinese remainder theorem, which is
// exact while every coefficient of the true product stays within a stated bound.
//
// The primes are the smallest that serve, because a word then holds the longest unreduced sums.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/ntt/ntt.h"
#include "common/ntt/ring.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntt)

/// Sums of products with any number of terms. An object is their scratch space.
template <class Prime>
class InnerProduct {
 public:
  void run(Poly<Prime>& out, std::span<const Spectrum<Prime>> a,
           std::span<const Multiplier<Prime>> b) {
    constexpr auto kAtOnce = static_cast<std::size_t>(  // As many terms as ntt::dot() allows.
        (Plan<Prime>::kMax - Prime::kQ / 2 - 2) / Plan<Prime>::kProductBound);
    for (std::size_t i = 0; i < a.size(); i += kAtOnce) {
      const std::size_t terms = std::min(kAtOnce, a.size() - i);
      ntt::dot<kAtOnce>(i == 0 ? sum : part_, a.subspan(i, terms), b.subspan(i, terms));
      if (i != 0) accumulate(sum, part_);
    }
    inverse(out, sum);
  }

  Spectrum<Prime> sum;  ///< Free between runs.

 private:
  Spectrum<Prime> part_;
};

/// Garner's form of an integer within kLimit, from what inverse() gives modulo each prime: it is
/// x1 + p1 t, and this is t = (x2 - x1) / p1 mod p2. The true t and the reduced one differ by less
/// than p2, and so are equal.
template <class First, class Second, std::int64_t kLimit, class Vector>
PQCPP_INLINE Vector garnerDigit(Vector x1, Vector x2) {
  using Layout = Plan<Second>;
  constexpr std::int64_t kTrueBound = (kLimit + kInverseBound<First>) / First::kQ;
  constexpr auto kInverse = Layout::Form::prepare(Second::kMod.invert(First::kQ), Second::kMod);
  static_assert(kInverseBound<First> + kInverseBound<Second> <= Layout::kMax);
  static_assert(Layout::Reducer::kBound + kTrueBound < Second::kQ);
  return Layout::Reducer::shrink(
      mulPrepared(x2 - x1, simd::splat<Vector>(kInverse), Vector::splat(Second::kQ)));
}

/// Z[X] / (X^256 + 1). An object is the scratch space of its operations, and its owner wipes it.
class Crt {
  static constexpr std::size_t kN = 256;
  using First = Ring<std::int16_t, 7681, kN, 2, 198>;
  using Second = Ring<std::int16_t, 3329, kN, 2, 17>;
  using Vector = simd::NttLanes<std::int16_t>;

  /// A row or column of polynomials, modulo each prime.
  template <template <class> class Form, std::size_t kCapacity>
  struct Residues {
    std::array<Form<First>, kCapacity> first;
    std::array<Form<Second>, kCapacity> second;
  };

 public:
  template <std::size_t kCapacity>
  using Spectra = Residues<Spectrum, kCapacity>;
  template <std::size_t kCapacity>
  using Multipliers = Residues<Multiplier, kCapacity>;
  using Coefficients = std::span<const std::int16_t, kN>;

  /// The largest coefficient of a product that dot() gets right.
  static constexpr std::int64_t kProductLimit = 3 << 22;

  /// Sets out[index] from coefficients of magnitude at most `bound`.
  template <std::size_t kCapacity>
  static void forward(Spectra<kCapacity>& out, std::size_t index, Coefficients in, int bound) {
    transform(out.first[index], in, bound);
    transform(out.second[index], in, bound);
  }

  template <std::size_t kCapacity>
  void forward(Multipliers<kCapacity>& out, std::size_t index, Coefficients in, int bound) {
    transform(first_.sum, in, bound);
    prepare(out.first[index], first_.sum);
    transform(second_.sum, in, bound);
    prepare(out.second[index], second_.sum);
  }

  /// Returns a[0] b[0] + a[1] b[1] + ... modulo 2^16, until the next call.
  template <std::size_t kCapacity>
  Coefficients dot(const Spectra<kCapacity>& a, const Multipliers<kCapacity>& b,
                   std::size_t terms) {
    first_.run(first_.product, std::span(a.first).first(terms), std::span(b.first).first(terms));
    second_.run(second_.product, std::span(a.second).first(terms),
                std::span(b.second).first(terms));
    join();
    return first_.product;
  }

 private:
  template <class Prime>
  struct Scratch : InnerProduct<Prime> {
    Poly<Prime> product;
  };

  template <class Prime>
  static void transform(Spectrum<Prime>& out, Coefficients in, int bound) {
    const std::int16_t* source = in.data();
    if (bound > Prime::kQ) {
      for (std::size_t i = 0; i < kN; i += Vector::kWidth) {
        Plan<Prime>::Reducer::shrink(Vector::load(&in[i])).store(&out[i]);
      }
      source = out.data();
    }
    Transform<Prime, Direction::kForward>::run(out.data(), source);
  }

  void join() {
    for (std::size_t i = 0; i < kN; i += Vector::kWidth) {
      const Vector x1 = Vector::load(&first_.product[i]);
      const Vector t =
          garnerDigit<First, Second, kProductLimit>(x1, Vector::load(&second_.product[i]));
      (x1 + mulLow(t, Vector::splat(First::kQ))).store(&first_.product[i]);
    }
  }

  Scratch<First> first_;
  Scratch<Second> second_;
};

PQCPP_END_BACKEND
