// Ring arithmetic through the NTT: the header that schemes include.
//
//     forward(spectrum, poly)             prepare(multiplier, spectrum)
//     dot<n>(spectrum, spectra, multipliers)      inverse(poly, spectrum)
//
// Every result is the exact value mod q. The order of a Spectrum's words, and the Montgomery factor
// in a Multiplier, do not leave this folder.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "common/ntt/plan.h"
#include "common/ntt/ring.h"
#include "common/ntt/transform.h"  // IWYU pragma: export
#include "common/simd/lanes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntt)

/// Takes a transform's words in the order of FIPS 203 and 204. `in` may be `out`.
template <class Ring>
void fromStandardOrder(Spectrum<Ring>& out, const Words<Ring>& in) {
  using Vector = simd::NttLanes<typename Ring::Word>;
  for (std::size_t i = 0; i < Ring::kN; i += 2 * Vector::kWidth) {
    Vector a = Vector::load(&in[i]);
    Vector b = Vector::load(&in[i + Vector::kWidth]);
    deinterleave(a, b);
    a.store(&out[i]);
    b.store(&out[i + Vector::kWidth]);
  }
}

/// Gives a transform's words in that order, each in [0, q).
template <class Ring>
void toStandardOrder(Words<Ring>& out, const Spectrum<Ring>& in) {
  using Vector = simd::NttLanes<typename Ring::Word>;
  for (std::size_t i = 0; i < Ring::kN; i += 2 * Vector::kWidth) {
    Vector a = Plan<Ring>::Reducer::canonical(Vector::load(&in[i]));
    Vector b = Plan<Ring>::Reducer::canonical(Vector::load(&in[i + Vector::kWidth]));
    interleave(a, b);
    a.store(&out[i]);
    b.store(&out[i + Vector::kWidth]);
  }
}

/// sum += term, or sum -= term for a negative kSign.
template <int kSign = 1, class Ring>
void accumulate(Spectrum<Ring>& sum, const Spectrum<Ring>& term) {
  using Vector = simd::NttLanes<typename Ring::Word>;
  using Reducer = typename Plan<Ring>::Reducer;
  static_assert(2 * Reducer::kBound <= Plan<Ring>::kMax);
  for (std::size_t i = 0; i < Ring::kN; i += Vector::kWidth) {
    const Vector a = Reducer::shrink(Vector::load(&sum[i]));
    const Vector b = Reducer::shrink(Vector::load(&term[i]));
    (kSign < 0 ? a - b : a + b).store(&sum[i]);
  }
}

/// A Multiplier holds R times the spectrum, which cancels the division by R in dot(). For leaves
/// b0 + b1 X mod X^2 - g, the products g b1 follow.
template <class Ring>
void prepare(Multiplier<Ring>& out, const Spectrum<Ring>& in) {
  using Vector = simd::NttLanes<typename Ring::Word>;
  constexpr std::size_t kWidth = Vector::kWidth;
  constexpr auto kR = Plan<Ring>::Form::prepare(Ring::kMod.timesR(1), Ring::kMod);
  const Vector q = Vector::splat(Ring::kQ);
  for (std::size_t i = 0; i < Ring::kN; i += kWidth) {
    mulPrepared(Vector::load(&in[i]), simd::splat<Vector>(kR), q).store(&out[i]);
  }
  if constexpr (Ring::kLeafDegree == 2) {
    alignas(kVectorAlignment) static constexpr auto kRoots = Plan<Ring>::tabulateLeafRoots();
    for (std::size_t pair = 0; pair < kRoots.size(); ++pair) {
      const Vector b1 = Vector::load(&in[(2 * pair + 1) * kWidth]);
      mulPrepared(b1, loadConstants(kRoots[pair]), q).store(&out[Ring::kN + pair * kWidth]);
    }
  }
}

/// out = a[0] b[0] + a[1] b[1] + ..., for 1 to kMaxTerms terms. `out` may be one of `a`.
template <std::size_t kMaxTerms, class Ring>
void dot(Spectrum<Ring>& out, std::type_identity_t<std::span<const Spectrum<Ring>>> a,
         std::type_identity_t<std::span<const Multiplier<Ring>>> b) {
  using Word = typename Ring::Word;
  using Vector = simd::NttLanes<Word>;
  constexpr std::size_t kWidth = Vector::kWidth;
  // A word is at most R/2, so each product adds at most half a multiplier's bound to the result.
  constexpr auto kProducts = static_cast<std::int64_t>(kMaxTerms * Ring::kLeafDegree);
  static_assert(kProducts * Plan<Ring>::kProductBound / 2 + Ring::kQ / 2 + 2 <= Plan<Ring>::kMax,
                "the sum could overflow");

  // Vectors keep one pair of sums in registers. Single words keep a row, which a compiler
  // vectorises.
  constexpr std::size_t kPairs = kWidth == 1 && sizeof(Word) == 2 ? 32 : 1;
  for (std::size_t start = 0; start < Ring::kN; start += kPairs * 2 * kWidth) {
    std::array<simd::ProductSum<Word>, kPairs> even{};
    std::array<simd::ProductSum<Word>, kPairs> odd{};
    const auto addTerm = [&](std::size_t term) PQCPP_INLINE_LAMBDA {
      for (std::size_t pair = 0; pair < kPairs; ++pair) {
        const std::size_t i = start + pair * 2 * kWidth;
        const Vector a0 = Vector::load(&a[term][i]);
        const Vector a1 = Vector::load(&a[term][i + kWidth]);
        const Vector b0 = Vector::load(&b[term][i]);
        const Vector b1 = Vector::load(&b[term][i + kWidth]);
        if constexpr (Ring::kLeafDegree == 1) {
          even[pair].add(a0, b0);
          odd[pair].add(a1, b1);
        } else {  // FIPS 203, Algorithm 12.
          even[pair].add(a0, b0, a1, Vector::load(&b[term][Ring::kN + start / 2 + pair * kWidth]));
          odd[pair].add(a0, b1, a1, b0);
        }
      }
    };
    if constexpr (kWidth == 1) {
      for (std::size_t term = 0; term < a.size(); ++term) addTerm(term);
    } else {  // A loop of so few turns costs as much as its work.
      simd::unroll<kMaxTerms>([&](auto term) PQCPP_INLINE_LAMBDA {
        if (term == 0 || term < a.size()) addTerm(term);
      });
    }
    for (std::size_t pair = 0; pair < kPairs; ++pair) {
      even[pair].divideByR(Ring::kMod).store(&out[start + pair * 2 * kWidth]);
      odd[pair].divideByR(Ring::kMod).store(&out[start + pair * 2 * kWidth + kWidth]);
    }
  }
}

/// out = a b. `out` may be `a`.
template <class Ring>
void multiply(Spectrum<Ring>& out, const Spectrum<Ring>& a, const Multiplier<Ring>& b) {
  dot<1>(out, {&a, 1}, {&b, 1});
}

PQCPP_END_BACKEND
