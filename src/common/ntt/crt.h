// Products of integer polynomials, for schemes whose modulus is a power of two and so has no NTT.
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
    first_.dot(std::span(a.first).first(terms), std::span(b.first).first(terms));
    second_.dot(std::span(a.second).first(terms), std::span(b.second).first(terms));
    join();
    return first_.product;
  }

 private:
  template <class Prime>
  struct Scratch {
    Spectrum<Prime> sum;
    Spectrum<Prime> part;
    Poly<Prime> product;

    void dot(std::span<const Spectrum<Prime>> a, std::span<const Multiplier<Prime>> b) {
      constexpr auto kAtOnce = static_cast<std::size_t>(  // As many terms as ntt::dot() allows.
          (Plan<Prime>::kMax - Prime::kQ / 2 - 2) / Plan<Prime>::kProductBound);
      for (std::size_t i = 0; i < a.size(); i += kAtOnce) {
        const std::size_t terms = std::min(kAtOnce, a.size() - i);
        ntt::dot<kAtOnce>(i == 0 ? sum : part, a.subspan(i, terms), b.subspan(i, terms));
        if (i != 0) accumulate(sum, part);
      }
      inverse(product, sum);
    }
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

  /// Garner's form: x = x1 + p1 t, where t = (x2 - x1) / p1 mod p2. The true t and the reduced one
  /// differ by less than p2, and so are equal.
  void join() {
    using Layout = Plan<Second>;
    constexpr std::int64_t kTrueBound = (kProductLimit + kInverseBound<First>) / First::kQ;
    constexpr auto kInverse = Layout::Form::prepare(Second::kMod.invert(First::kQ), Second::kMod);
    static_assert(kInverseBound<First> + kInverseBound<Second> <= Layout::kMax);
    static_assert(Layout::Reducer::kBound + kTrueBound < Second::kQ);
    for (std::size_t i = 0; i < kN; i += Vector::kWidth) {
      const Vector x1 = Vector::load(&first_.product[i]);
      const Vector x2 = Vector::load(&second_.product[i]);
      const Vector t = Layout::Reducer::shrink(
          mulPrepared(x2 - x1, simd::splat<Vector>(kInverse), Vector::splat(Second::kQ)));
      (x1 + mulLow(t, Vector::splat(First::kQ))).store(&first_.product[i]);
    }
  }

  Scratch<First> first_;
  Scratch<Second> second_;
};

PQCPP_END_BACKEND
