// The Black-Gray-Flip decoder. It always takes the same steps, whether or not it has finished.
#pragma once

#include <cstddef>
#include <cstdint>

#include "bike/counters.h"
#include "bike/keys.h"
#include "bike/parameters.h"
#include "bike/ring.h"
#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/simd/target.h"
#include "core/arena.h"

PQCPP_BEGIN_BACKEND(pqcpp::bike)

inline std::uint32_t thresholdFor(const Threshold& rule, std::uint32_t syndromeWeight) {
  const auto linear = static_cast<std::uint32_t>((rule.a * syndromeWeight + rule.b) >> 48);
  const auto isBelow = ct::Mask::ifNegative(static_cast<std::int32_t>(linear - rule.least));
  return linear ^ (isBelow.as<std::uint32_t>() & (linear ^ rule.least));
}

class Decoder {
  static constexpr std::size_t kIterations = 5;
  static constexpr std::uint32_t kGrayMargin = 3;  ///< tau

 public:
  static constexpr std::size_t bytesTaken(const Parameters& p) {
    return Counters::bytesTaken(p.r) + 2 * bytesForPolys(p.shape) + 2 * bytesForPolys(p.shape, 2);
  }

  /// It writes its result to (e0, e1).
  Decoder(Arena& memory, const Parameters& p, const Ring& ring, const PrivateKey& key,
          MutableBytes e)
      : p_(p),
        ring_(ring),
        key_(key),
        e_(e),
        counters_(memory, p),
        syndrome_(takePolys(memory, p.shape)),
        flips_(takePolys(memory, p.shape)),
        black_(takePolys(memory, p.shape, 2)),
        gray_(takePolys(memory, p.shape, 2)) {}

  /// Returns whether e0 h0 + e1 h1 = c0 h0 in the end.
  ct::Mask decode(Bytes c0) {
    wipe(e_);
    ring_.multiply(syndrome_, c0, half(key_.h, 0));
    flipAndMark();
    recheck(black_);
    recheck(gray_);
    for (std::size_t i = 1; i < kIterations; ++i) flipAndMark();
    return ct::Mask::ifZero(weightOf(syndrome_));
  }

 private:
  /// Flips the positions that reach the threshold, which are black. Those just short are gray.
  void flipAndMark() {
    const std::uint32_t threshold = thresholdFor(p_.threshold, weightOf(syndrome_));
    counters_.setSyndrome(syndrome_);
    for (std::size_t which = 0; which < 2; ++which) {
      counters_.count(key_.supports[which]);
      counters_.findAtLeast(half(black_, which), threshold);
      counters_.findAtLeast(half(gray_, which), threshold - kGrayMargin);
      flip(which, half(black_, which));
    }
    xorInto(gray_, black_);
  }

  /// Flips those of the marked positions that fail most of their checks.
  void recheck(Bytes marked) {
    counters_.setSyndrome(syndrome_);
    for (std::size_t which = 0; which < 2; ++which) {
      counters_.count(key_.supports[which]);
      counters_.findAtLeast(flips_, static_cast<std::uint32_t>((p_.d + 1) / 2 + 1));
      const Bytes allowed = half(marked, which);
      for (std::size_t i = 0; i < allowed.size(); ++i) flips_[i] &= allowed[i];
      flip(which, flips_);
    }
  }

  /// The counters keep their copy of the syndrome, so both halves are counted on the same one.
  void flip(std::size_t which, Bytes positions) {
    xorInto(half(e_, which), positions);
    ring_.addProduct(syndrome_, positions, half(key_.h, which));
  }

  const Parameters& p_;
  const Ring& ring_;
  const PrivateKey& key_;
  MutableBytes e_;
  Counters counters_;
  MutableBytes syndrome_;
  MutableBytes flips_;
  MutableBytes black_;
  MutableBytes gray_;
};

PQCPP_END_BACKEND
