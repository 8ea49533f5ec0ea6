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
#include "common/wipe.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntt)

/// Tiny products need only the first prime.
enum class Primes : std::uint8_t { kOne, kTwo };

/// Z[X] / (X^kN -+ 1). An object is the scratch space of its operations, and its owner wipes it.
template <std::size_t kN, Wrap kWrap>
class Crt {
  static_assert(kN == (kWrap == Wrap::kCyclic ? 512 : 256), "both roots have order 256");
  using First = Ring<std::int16_t, 7681, kN, kWrap, 2, 198>;
  using Second = Ring<std::int16_t, 3329, kN, kWrap, 2, 17>;
  using Vector = simd::NttLanes<std::int16_t>;

  /// A row or column of polynomials, modulo each prime.
  template <template <class> class Form, std::size_t kCapacity>
  struct Residues {
    std::array<Form<First>, kCapacity> first;
    std::array<Form<Second>, kCapacity> second;

    void wipeFirst(std::size_t count, Primes primes = Primes::kTwo) {
      wipe(first.data(), count * sizeof(first[0]));
      if (primes == Primes::kTwo) wipe(second.data(), count * sizeof(second[0]));
    }
  };

 public:
  template <std::size_t kCapacity>
  using Spectra = Residues<Spectrum, kCapacity>;
  template <std::size_t kCapacity>
  using Multipliers = Residues<Multiplier, kCapacity>;
  using Coefficients = std::span<const std::int16_t, kN>;

  /// The largest coefficient of a product that dot() gets right.
  static constexpr std::int64_t productLimit(Primes primes) {
    return primes == Primes::kOne ? 3 << 10 : 3 << 22;
  }

  /// Sets out[index] from coefficients of magnitude at most `bound`.
  template <std::size_t kCapacity>
  static void forward(Spectra<kCapacity>& out, std::size_t index, Coefficients in, int bound,
                      Primes primes = Primes::kTwo) {
    transform(out.first[index], in, bound);
    if (primes == Primes::kTwo) transform(out.second[index], in, bound);
  }

  template <std::size_t kCapacity>
  void forward(Multipliers<kCapacity>& out, std::size_t index, Coefficients in, int bound,
               Primes primes = Primes::kTwo) {
    transform(first_.sum, in, bound);
    prepare(out.first[index], first_.sum);
    if (primes == Primes::kOne) return;
    transform(second_.sum, in, bound);
    prepare(out.second[index], second_.sum);
  }

  /// Returns a[start] b[0] + a[start + 1] b[1] + ... modulo 2^16, until the next call.
  /// The coefficients below number `lowest`, a multiple of 16, are left arbitrary.
  template <std::size_t kCapacityA, std::size_t kCapacityB>
  Coefficients dot(const Spectra<kCapacityA>& a, std::size_t start,
                   const Multipliers<kCapacityB>& b, std::size_t terms,
                   Primes primes = Primes::kTwo, std::size_t lowest = 0) {
    first_.dot(std::span(a.first).subspan(start, terms), std::span(b.first).first(terms));
    if (primes == Primes::kOne) {
      centre(lowest);
    } else {
      second_.dot(std::span(a.second).subspan(start, terms), std::span(b.second).first(terms));
      join(lowest);
    }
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

  // In both of these, two congruent numbers differ by less than the prime, and so are equal.

  void centre(std::size_t lowest) {
    using Reducer = typename Plan<First>::Reducer;
    static_assert(Reducer::kBound + productLimit(Primes::kOne) < First::kQ);
    for (std::size_t i = lowest; i < kN; i += Vector::kWidth) {
      Reducer::shrink(Vector::load(&first_.product[i])).store(&first_.product[i]);
    }
  }

  /// Garner's form: x = x1 + p1 t, where t = (x2 - x1) / p1 mod p2.
  void join(std::size_t lowest) {
    using Layout = Plan<Second>;
    constexpr std::int64_t kTrueBound =
        (productLimit(Primes::kTwo) + kInverseBound<First>) / First::kQ;
    constexpr auto kInverse = Layout::Form::prepare(Second::kMod.invert(First::kQ), Second::kMod);
    static_assert(kInverseBound<First> + kInverseBound<Second> <= Layout::kMax);
    static_assert(Layout::Reducer::kBound + kTrueBound < Second::kQ);
    for (std::size_t i = lowest; i < kN; i += Vector::kWidth) {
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
