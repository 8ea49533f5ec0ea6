// Arithmetic in Z_q[X] / (X^n - X^(n/2) + 1) through the NTT: the header that schemes include.
//
// Every result is the exact value mod q. The order of a Spectrum's words does not leave this
// folder.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "common/base/constant_time.h"
#include "common/ntt/trinomial_leaves.h"
#include "common/ntt/trinomial_plan.h"
#include "common/ntt/trinomial_ring.h"  // IWYU pragma: export
#include "common/ntt/trinomial_transform.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntt)

/// One of a family's rings, chosen at run time by its n. Elements have room for the largest, and
/// their words beyond the chosen ring's are neither read nor written.
template <class... Rings>
class Trinomials {
  template <class Ring>
  using Forward = TrinomialTransform<Ring, Direction::kForward>;
  template <class Ring>
  using Inverse = TrinomialTransform<Ring, Direction::kInverse>;

 public:
  using Word = std::common_type_t<typename Rings::Word...>;

  /// A polynomial's coefficients, lowest first; or a transform's words in their standard order.
  struct alignas(kVectorAlignment) Poly : std::array<Word, std::max({Rings::kN...})> {};

  /// A polynomial's transform. Each word is any representative, and their order is the NTT's own.
  struct alignas(kVectorAlignment) Spectrum
      : std::array<Word, std::max({TrinomialPlan<Rings>::kSpectrumWords...})> {};

  explicit constexpr Trinomials(std::size_t n) : n_(n) {}

  /// Takes coefficients of magnitude at most q.
  void forward(Spectrum& out, const Poly& in) const {
    withRing([&]<class Ring>(Ring) { Forward<Ring>::run(out.data(), in.data()); });
  }

  /// Gives coefficients in [0, q).
  void inverse(Poly& out, const Spectrum& in) const {
    withRing([&]<class Ring>(Ring) {
      using Vector = typename TrinomialPlan<Ring>::Vector;
      Inverse<Ring>::run(out.data(), in.data());
      for (std::size_t i = 0; i < Ring::kN; i += Vector::kWidth)
        TrinomialPlan<Ring>::Reducer::canonical(Vector::load(&out[i])).store(&out[i]);
    });
  }

  /// Takes a transform's words in the order of its specification: leaf by leaf, each lowest first.
  void fromStandardOrder(Spectrum& out, const Poly& in) const {
    withRing([&]<class Ring>(Ring) {
      if constexpr (Ring::kIsInStandardOrder) {
        Forward<Ring>::reorder(out.data(), in.data());
      } else {
        static_assert(Ring::kLeafDegree == 1);
        static constexpr auto kPlaces = Ring::standardPlaces();
        for (std::size_t i = 0; i < Ring::kN; ++i) out[i] = in[kPlaces[i]];
        Forward<Ring>::reorder(out.data(), out.data());
      }
    });
  }

  /// Gives them in that order, each in [0, q).
  void toStandardOrder(Poly& out, const Spectrum& in) const
    requires(Rings::kIsInStandardOrder && ...)
  {
    withRing([&]<class Ring>(Ring) { Inverse<Ring>::reorder(out.data(), in.data()); });
  }

  /// sum += term, or sum -= term for a negative kSign.
  template <int kSign = 1>
  void accumulate(Spectrum& sum, const Spectrum& term) const {
    withRing([&]<class Ring>(Ring) {
      TrinomialLeaves<Ring>::template accumulate<kSign>(sum.data(), term.data());
    });
  }

  /// out = a b. `out` may be either.
  void multiply(Spectrum& out, const Spectrum& a, const Spectrum& b) const {
    withRing(
        [&]<class Ring>(Ring) { TrinomialLeaves<Ring>::multiply(out.data(), a.data(), b.data()); });
  }

  /// out = 1 / a, and returns whether that exists. `out` may be `a`.
  [[nodiscard]] ct::Mask invert(Spectrum& out, const Spectrum& a) const {
    return withRing(
        [&]<class Ring>(Ring) { return TrinomialLeaves<Ring>::invert(out.data(), a.data()); });
  }

  [[nodiscard]] ct::Mask isZero(const Spectrum& a) const {
    return withRing([&]<class Ring>(Ring) { return TrinomialLeaves<Ring>::isZero(a.data()); });
  }

 private:
  template <class Action>
  PQCPP_INLINE auto withRing(const Action& action) const {
    return withOneOf<Action, Rings...>(action);
  }

  template <class Action, class Ring, class... Others>
  PQCPP_INLINE auto withOneOf(const Action& action) const {
    if constexpr (sizeof...(Others) != 0) {
      if (n_ != Ring::kN) return withOneOf<Action, Others...>(action);
    }
    return action(Ring{});
  }

  std::size_t n_;
};

PQCPP_END_BACKEND
