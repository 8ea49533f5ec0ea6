// SMAUG-T's three distributions, each from a string of pseudorandom bytes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/lattice/packing.h"
#include "common/lattice/sampling.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"
#include "kpqc/smaugt/parameters.h"
#include "kpqc/smaugt/poly.h"

PQCPP_BEGIN_BACKEND(pqcpp::smaugt)

/// HWT, for s: a ternary polynomial of a given weight (ePrint 2024/548).
class FixedWeight {
  static constexpr std::size_t kSpareWords = 52;
  static constexpr std::size_t kWordBytes = 2 * (kN + kSpareWords);

 public:
  static constexpr std::size_t kBytes = kWordBytes + 64;

  /// Fails if the spare words run out.
  [[nodiscard]] static bool sample(Poly& s, Bytes stream, std::int16_t weight) {
    if (!drawBelowPlacesLeft(s, stream.first(kWordBytes))) return false;
    // A place is zero with the probability (zeros left) / (places left).
    std::int32_t zerosLeft = static_cast<std::int32_t>(kN) - weight;
    for (std::int16_t& x : s) {
      const std::int32_t isZero = opaque(x - zerosLeft) >> 31;
      zerosLeft += isZero;
      x = static_cast<std::int16_t>(isZero);
    }
    applySigns(s, stream.subspan(kWordBytes));
    return true;
  }

 private:
  /// A word w gives the number w (256 - t) >> 16 for the place t. That is uniform once the words
  /// whose product has a low half below this are rejected.
  static constexpr auto kLeastLowHalf = [] {
    std::array<std::int16_t, kN> least{};
    for (std::size_t t = 0; t < kN; ++t) least[t] = static_cast<std::int16_t>(0x10000 % (kN - t));
    return least;
  }();

  PQCPP_INLINE static Vector placesLeft(std::size_t t) {
    return Vector::splat(static_cast<std::int16_t>(kN - t)) -
           Vector::load(simd::kLaneNumbers<std::int16_t>.data());
  }

  /// Sets draws[t] to a number below 256 - t. Which words are rejected is made public: they are
  /// discarded, and say nothing about those that are kept.
  static bool drawBelowPlacesLeft(Poly& draws, Bytes stream) {
    std::memcpy(draws.data(), take(stream, sizeof draws).data(), sizeof draws);
    swapUnlessLittleEndian(draws);
    for (std::size_t t = 0; t < kN; t += Vector::kWidth) {
      const Vector low = mulLow(Vector::load(&draws[t]), placesLeft(t));
      const Vector isBelow = (low - Vector::load(&kLeastLowHalf[t])) & (low ^ Vector::splat(-1));
      const bool rejectsAny =
          !ct::Mask::ifZero(orOfLanes(simd::shiftRight<15>(isBelow))).declassify();
      if (rejectsAny && !replaceRejected(draws, t, stream)) return false;

      // The high half of an unsigned product, from the signed one.
      const Vector words = Vector::load(&draws[t]);
      (mulHigh(words, placesLeft(t)) + (simd::shiftRight<15>(words) & placesLeft(t)))
          .store(&draws[t]);
    }
    return true;
  }

  /// For one vector of words, from the place `first` on.
  static bool replaceRejected(Poly& words, std::size_t first, Bytes& spares) {
    for (std::size_t t = first; t < first + Vector::kWidth; ++t) {
      const auto left = static_cast<std::int32_t>(kN - t);
      // Public, as above.
      while (ct::Mask::ifNegative((words[t] * left & 0xFFFF) - kLeastLowHalf[t]).declassify()) {
        if (spares.empty()) return false;
        words[t] = static_cast<std::int16_t>(loadLittleEndian<2>(take(spares, 2).data()));
      }
    }
    return true;
  }

  /// Turns masks of the zeros into coefficients. In each half of s, the place 16 b + j takes its
  /// sign from bit b of byte j.
  static void applySigns(Poly& s, Bytes signs) {
    Wiped<std::array<std::int16_t, 32>> bytes;
    packing::decode<8>(bytes, signs);
    simd::unroll<kN / 16>([&](auto row) PQCPP_INLINE_LAMBDA {
      PQCPP_INDEPENDENT_LOOP
      for (std::size_t j = 0; j < 16; ++j) {
        const int sign = 2 * (bytes[row / 8 * 16 + j] >> row % 8 & 1) - 1;
        s[16 * row + j] = static_cast<std::int16_t>(sign & ~s[16 * row + j]);
      }
    });
  }
};

/// dGaussian, for e: a Boolean function of ten random bits x0 to x9 gives each coefficient.
class Gaussian {
 public:
  static constexpr std::size_t kBytes = polyBytes(10);
  static constexpr std::int16_t kBound = 3;

  /// Ten bytes serve eight coefficients: byte j holds their bits xj.
  static void sample(Poly& e, Bytes stream) {
    Wiped<Planes> planes;
    for (std::size_t group = 0; group < kGroups; ++group) {
      simd::unroll<5>([&](auto j) PQCPP_INLINE_LAMBDA {
        planes.pairs[j][group] =
            static_cast<std::int16_t>(loadLittleEndian<2>(&stream[10 * group + 2 * j]));
      });
    }
    for (std::size_t group = 0; group < kGroups; group += Vector::kWidth) {
      Inputs x;
      simd::unroll<5>([&](auto j) PQCPP_INLINE_LAMBDA {
        x[2 * j] = Vector::load(&planes.pairs[j][group]);
        x[2 * j + 1] = simd::shiftRight<8>(x[2 * j]);
      });
      simd::pack<8>(&planes.ones[group], onesBit(x) & Vector::splat(0xFF));
      simd::pack<8>(&planes.twos[group], twosBit(x) & Vector::splat(0xFF));
      simd::pack<8>(&planes.signs[group], x[9] & Vector::splat(0xFF));
    }
    for (std::size_t t = 0; t < kN; t += Vector::kWidth) {
      const auto bitsOf = [t](const ByteArray<kGroups>& plane) PQCPP_INLINE_LAMBDA {
        return simd::unpack<std::int16_t, 1>(&plane[t / 8]);
      };
      const Vector magnitude = bitsOf(planes.ones) + simd::shiftLeft<1>(bitsOf(planes.twos));
      const Vector isNegative = Vector::splat(0) - bitsOf(planes.signs);
      ((magnitude ^ isNegative) - isNegative).store(&e[t]);
    }
  }

 private:
  static constexpr std::size_t kGroups = kN / 8;
  using Inputs = std::array<Vector, 10>;

  struct Planes {
    std::array<std::array<std::int16_t, kGroups>, 5> pairs;  ///< Of x0 and x1, x2 and x3, ...
    ByteArray<kGroups> ones, twos, signs;
  };

  // The specification's sums of products, with their common factors taken out.

  PQCPP_INLINE static Vector onesBit(const Inputs& x) {
    const Vector all = Vector::splat(-1);
    const Vector x345 = x[3] & x[4] & x[5];
    const Vector withoutX8 = x[7] & (x[6] | (x[0] & x[1] & x[2] & x345));
    const Vector withX6 = x345 & (x[0] | x[1] | x[2]);
    const Vector withoutX6 = (x[4] & x[5] & (x[3] | (x[1] & x[2]))) ^ all;
    const Vector withX8 = (x[7] ^ all) | (x[6] & withX6) | ((x[6] ^ all) & withoutX6);
    return (x[8] & withX8) | ((x[8] ^ all) & withoutX8);
  }

  PQCPP_INLINE static Vector twosBit(const Inputs& x) {
    return x[7] & x[8] & (x[6] | (x[4] & x[5] & (x[3] | (x[1] & x[2]))));
  }
};

/// spCBD, for r: a ternary polynomial from `bits` bits for each coefficient, a, b, c and d from the
/// lowest. A coefficient is +1 with the probability 1/4, 1/8 or 3/16, and likewise -1.
inline void sampleSparseBinomial(Poly& r, Bytes stream, std::size_t bits) {
  if (bits == 2) return sampling::centredBinomial<1, kN>(r, stream);  // a - b
  if (bits == 3) {
    return packing::decode<3>(r, stream, [](Vector x) PQCPP_INLINE_LAMBDA {
      const Vector magnitude = x & simd::shiftRight<1>(x) & Vector::splat(1);  // a AND b
      return magnitude - simd::shiftLeft<1>(magnitude & simd::shiftRight<2>(x));
    });
  }
  packing::decode<4>(r, stream, [](Vector x) PQCPP_INLINE_LAMBDA {
    const Vector magnitude =  // (a OR b) AND c
        (x | simd::shiftRight<1>(x)) & simd::shiftRight<2>(x) & Vector::splat(1);
    return magnitude - simd::shiftLeft<1>(magnitude & simd::shiftRight<3>(x));
  });
}

PQCPP_END_BACKEND
