// Division steps (Bernstein and Yang, "Fast constant-time gcd computation and modular inversion").
//
// For an odd f, a step is
//
//     (delta, f, g) -> (1 - delta, g, (g - f) / 2)             if delta > 0 and g is odd,
//                      (1 + delta, f, (g + (g mod 2) f) / 2)   otherwise.
//
// Enough of them leave g = 0 and f = +-gcd. The next n steps depend on n bits of f and g alone, so
// they are run on words, and then applied to the long numbers as one matrix.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/compiler.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::mp)

/// After n steps, 2^n times the new f or g is ofF f + ofG g. And |ofF| + |ofG| <= 2^n.
struct Combination {
  std::int64_t ofF, ofG;

  /// Modulo 2^64.
  [[nodiscard]] PQCPP_INLINE std::int64_t at(std::int64_t f, std::int64_t g) const {
    return static_cast<std::int64_t>(
        static_cast<std::uint64_t>(ofF) * static_cast<std::uint64_t>(f) +
        static_cast<std::uint64_t>(ofG) * static_cast<std::uint64_t>(g));
  }
};

struct Transition {
  Combination f, g;

  /// These steps, after the earlier ones.
  [[nodiscard]] PQCPP_INLINE Transition after(const Transition& earlier) const {
    return {{f.at(earlier.f.ofF, earlier.g.ofF), f.at(earlier.f.ofG, earlier.g.ofG)},
            {g.at(earlier.f.ofF, earlier.g.ofF), g.at(earlier.f.ofG, earlier.g.ofG)}};
  }
};

inline constexpr std::size_t kStepsInAWord = 20;

/// `excess` is delta - 1/2. Steps are linear, so the matrix rides along in the words' upper bits: f
/// less 2^41 and g less 2^62 both end as x - 2^21 ofF - 2^42 ofG, where |x| < 2^20. Nothing
/// overflows, and ofF is never -2^20: either would take a singular matrix.
PQCPP_INLINE Transition runSteps(std::int64_t& excess, std::int64_t f, std::int64_t g) {
  constexpr std::int64_t kUnit = std::int64_t{1} << kStepsInAWord;
  f = (f & (kUnit - 1)) - (std::int64_t{1} << 41);
  g = (g & (kUnit - 1)) - (std::int64_t{1} << 62);
  for (std::size_t i = 0; i < kStepsInAWord; ++i) {
    const std::int64_t deltaIsNegative = opaque(excess >> 63);
    const std::int64_t gIsOdd = opaque(-(g & 1));
    const std::int64_t swaps = gIsOdd & ~deltaIsNegative;
    const std::int64_t addend = deltaIsNegative - (f ^ deltaIsNegative);  // f, or else -f.
    f ^= swaps & (f ^ g);
    g = (g + (addend & gIsOdd)) >> 1;
    excess = (excess ^ swaps) + 1;
  }
  const auto read = [](std::int64_t word) PQCPP_INLINE_LAMBDA {
    const std::int64_t both = (word + kUnit) >> 21;
    const std::int64_t upper = (both + kUnit) >> 21;
    return Combination{upper * 2 * kUnit - both, -upper};
  };
  return {read(f), read(g)};
}

/// kSteps steps, a multiple of kStepsInAWord, from that many low bits of f and g.
template <std::size_t kSteps>
PQCPP_INLINE Transition runRound(std::int64_t& excess, std::int64_t f, std::int64_t g) {
  Transition whole = runSteps(excess, f, g);
  for (std::size_t done = kStepsInAWord; done < kSteps; done += kStepsInAWord)
    whole = runSteps(excess, whole.f.at(f, g) >> done, whole.g.at(f, g) >> done).after(whole);
  return whole;
}

PQCPP_END_BACKEND
