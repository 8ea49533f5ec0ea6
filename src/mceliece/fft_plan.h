// The constants of the additive FFT (Gao and Mateer, 2010), computed at compile time.
//
// A level has a polynomial f and a basis of the points to evaluate it at, one element for each bit
// of a point's number. It splits off one bit, whose element is beta, and writes
//
//     f(beta x) = f0(x^2 + x) + x f1(x^2 + x).
//
// The two points beta x and beta (x + 1) share x^2 + x, which is linear in x. So the next level has
// two polynomials of half the length, and a basis without that bit.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/simd/plane.h"
#include "mceliece/parameters.h"
#include "mceliece/slice.h"

namespace pqcpp::mceliece {

/// The first m - 8 levels split the bits that number a slice, the highest first. The other three
/// each split the bit of a lane's number that has the level's own number.
inline constexpr std::size_t kLaneLevels = 3;

template <std::size_t kM>
class FftPlan {
  static constexpr std::size_t kSliceLevels = kM - Plane::kLogLanes;
  static constexpr std::size_t kLevels = kSliceLevels + kLaneLevels;
  using Basis = std::array<Element, kM>;

 public:
  /// For each level: beta^i in the lanes where its interleaved polynomials have their x^i.
  std::array<Slice, kLevels> twists{};

  /// The x of each butterfly. A level whose pairs of slices are h apart has the entries h to 2h
  /// - 1.
  std::array<Slice, std::size_t{1} << kSliceLevels> sliceFactors{};
  std::array<Slice, kLaneLevels> laneFactors{};

  consteval FftPlan() {
    Basis basis{};
    for (std::size_t bit = 0; bit < kM; ++bit)
      basis[bit] = static_cast<Element>(1 << (kM - 1 - bit));
    for (std::size_t level = 0; level < kLevels; ++level) {
      const std::size_t split = level < kSliceLevels ? kM - 1 - level : level;
      const Element beta = basis[split];
      twists[level] = powers(beta, level);
      basis[split] = 0;
      const Element scale = inverse(beta);
      for (Element& element : basis) element = product(element, scale);
      if (level < kSliceLevels) {
        const std::size_t half = std::size_t{1} << (split - Plane::kLogLanes);
        for (std::size_t i = 0; i < half; ++i) sliceFactors[half + i] = points(basis, i);
      } else {
        laneFactors[level - kSliceLevels] = points(basis, 0);
      }
      for (Element& element : basis) element ^= product(element, element);
    }
  }

 private:
  static consteval Element product(Element a, Element b) {
    std::uint32_t sum = 0;
    for (std::size_t i = kM; i-- > 0;) {
      sum = sum << 1 ^ (sum >> (kM - 1)) * fieldPolynomial(kM) ^ (a >> i & 1U) * b;
    }
    return static_cast<Element>(sum);
  }

  static consteval Element inverse(Element a) {
    Element result = 1;
    for (std::size_t i = 1; i < kM; ++i) {
      a = product(a, a);
      result = product(result, a);
    }
    return result;
  }

  static consteval Slice powers(Element beta, std::size_t level) {
    Slice slice{};
    Element power = 1;
    for (std::size_t lane = 0; lane < std::size_t{1} << kLevels;) {
      slice.addToLane(lane++, power);
      if (lane % (std::size_t{1} << level) == 0) power = product(power, beta);
    }
    return slice;
  }

  /// The points numbered 256 block to 256 block + 255.
  static consteval Slice points(const Basis& basis, std::size_t block) {
    Slice slice{};
    for (std::size_t bit = 0; bit < kM; ++bit) {
      const Plane lanes =
          bit < Plane::kLogLanes
              ? simd::kLanesWithBit[bit]
              : Plane::lanesBelow((block << Plane::kLogLanes >> bit & 1) * Plane::kLanes);
      for (std::size_t b = 0; b < kM; ++b) {
        if ((basis[bit] >> b & 1) == 0) continue;
        for (std::size_t w = 0; w < Plane::kWords; ++w) slice.planes[b].words[w] ^= lanes.words[w];
      }
    }
    return slice;
  }
};

template <std::size_t kM>
inline constexpr FftPlan<kM> kFftPlan{};

}  // namespace pqcpp::mceliece
