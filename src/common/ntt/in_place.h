// Products in the memory of their operands, for a scheme that has no room for a second copy. The
// types of ntt.h cannot follow a value that changes its meaning in place, so these take plain
// Words. A transform's words are those of a Spectrum.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/ntt/plan.h"
#include "common/ntt/ring.h"
#include "common/ntt/transform.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntt)

/// From coefficients of magnitude at most q to their transform.
template <class Ring>
void forwardInPlace(Words<Ring>& f) {
  Transform<Ring, Direction::kForward>::run(f.data(), f.data());
}

/// From a transform to coefficients, as inverse() gives them. `out` may be `in`.
template <class Ring>
void inverseOfWords(Words<Ring>& out, const Words<Ring>& in) {
  Transform<Ring, Direction::kInverse>::run(out.data(), in.data());
}

/// A polynomial to multiply transforms by. It takes over that polynomial's memory.
template <class Ring>
class Factor {
  using Word = typename Ring::Word;
  using Vector = simd::NttLanes<Word>;
  static_assert(Ring::kLeafDegree == 1);

 public:
  /// How many products a sum that starts as zero has room for.
  static constexpr std::int64_t kMaxTerms =
      Plan<Ring>::kMax / (Plan<Ring>::kProductBound / 2 + Ring::kQ / 2 + 2);

  /// As in a Multiplier, the transform is scaled by R.
  explicit Factor(Words<Ring>& f) : words_(f) {
    constexpr auto kR = Plan<Ring>::Form::prepare(Ring::kMod.timesR(1), Ring::kMod);
    forwardInPlace(f);
    for (std::size_t i = 0; i < Ring::kN; i += Vector::kWidth) {
      mulPrepared(Vector::load(&f[i]), simd::splat<Vector>(kR), Vector::splat(Ring::kQ))
          .store(&f[i]);
    }
  }

  /// `out` may be `a`.
  void multiply(Words<Ring>& out, const Words<Ring>& a) const {
    for (std::size_t i = 0; i < Ring::kN; i += Vector::kWidth) product(a, i).store(&out[i]);
  }

  void multiplyAdd(Words<Ring>& sum, const Words<Ring>& a) const {
    for (std::size_t i = 0; i < Ring::kN; i += Vector::kWidth)
      (Vector::load(&sum[i]) + product(a, i)).store(&sum[i]);
  }

 private:
  [[nodiscard]] PQCPP_INLINE Vector product(const Words<Ring>& a, std::size_t i) const {
    simd::ProductSum<Word> wide{};
    wide.add(Vector::load(&a[i]), Vector::load(&words_[i]));
    return wide.divideByR(Ring::kMod);
  }

  const Words<Ring>& words_;
};

PQCPP_END_BACKEND
