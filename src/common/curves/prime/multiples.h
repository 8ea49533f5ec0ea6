// Multiples of any point by windows, and of the base point by combs. Scalars are below n.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/curves/prime/points.h"
#include "common/curves/prime/signed_digits.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::ec)

template <class F>
PQCPP_NOINLINE Point<F> multiple(Bytes k, const Affine<F>& p) {
  constexpr std::size_t kWidth = 5;
  constexpr std::size_t kWindows = (F::Domain::kCurve.bits + kWidth - 1) / kWidth;

  std::array<Point<F>, 1 << (kWidth - 1)> odd;  // p, 3p, 5p, ...
  odd[0] = Point<F>::from(p);
  const Point<F> twice = doubled(odd[0]);
  for (std::size_t i = 1; i < odd.size(); ++i) odd[i] = sum(odd[i - 1], twice);

  const Signs<typename F::Domain> signs(k, kWindows * kWidth);
  const auto term = [&](std::size_t i) { return lookUp(odd, signs.gather(i * kWidth, 1, kWidth)); };
  Point<F> result = term(kWindows - 1);
  for (std::size_t i = kWindows - 1; i-- > 0;) result = sum(doubled(result, kWidth), term(i));
  return result;
}

/// Tooth t of comb c stands for 2^((c kTeeth + t) kSpacing) G.
template <class F>
class Combs {
 public:
  /// The first call fills a static table of 128 points, which would take the compiler seconds. A
  /// thread that comes meanwhile does without, so none waits, even in the child of a fork.
  static Point<F> multipleOfBase(Bytes k, const Affine<F>& base) {
    static constinit Combs combs;
    static constinit std::atomic<State> state{State::kEmpty};

    State seen = state.load(std::memory_order_acquire);
    if (seen == State::kEmpty && state.compare_exchange_strong(seen, State::kFilling)) {
      combs.fill(base);
      state.store(seen = State::kReady, std::memory_order_release);
    }
    return seen == State::kReady ? combs.times(k) : multiple(k, base);
  }

 private:
  enum class State : std::uint32_t { kEmpty, kFilling, kReady };

  static constexpr std::size_t kCombs = 4;
  static constexpr std::size_t kTeeth = 6;
  static constexpr std::size_t kSpacing =
      (F::Domain::kCurve.bits + kCombs * kTeeth - 1) / (kCombs * kTeeth);

  PQCPP_NOINLINE void fill(const Affine<F>& base) {
    Point<F> tooth = Point<F>::from(base);
    for (auto& table : tables_) {
      // Entry 0 has only the last tooth positive. Turning another's sign adds twice that tooth.
      std::array<Point<F>, kTeeth> twice;
      Point<F> first = Point<F>::infinity();
      for (std::size_t t = 0; t < kTeeth; ++t) {
        if (t + 1 == kTeeth) first.y = F::zero() - first.y;
        first = sum(first, tooth);
        twice[t] = doubled(tooth);
        tooth = doubled(tooth, kSpacing);
      }
      table[0] = toAffine(first);
      for (std::size_t t = 0, done = 1; done < table.size(); ++t, done *= 2) {
        for (std::size_t i = 0; i < done; ++i) table[done + i] = toAffine(sum(twice[t], table[i]));
      }
    }
  }

  [[nodiscard]] PQCPP_NOINLINE Point<F> times(Bytes k) const {
    const Signs<typename F::Domain> signs(k, kCombs * kTeeth * kSpacing);
    Point<F> result = Point<F>::infinity();
    for (std::size_t offset = kSpacing; offset-- > 0;) {
      for (std::size_t c = 0; c < kCombs; ++c) {
        const std::size_t first = c * kTeeth * kSpacing + offset;
        result = sum(result, lookUp(tables_[c], signs.gather(first, kSpacing, kTeeth)));
      }
      if (offset != 0) result = doubled(result);
    }
    return result;
  }

  alignas(kVectorAlignment) std::array<std::array<Affine<F>, 1 << (kTeeth - 1)>, kCombs> tables_{};
};

PQCPP_END_BACKEND
