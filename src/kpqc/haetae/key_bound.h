// The bound that a private key must meet so that |c s| is small for every challenge c. It is taken
// from a Fourier transform with 16 fraction bits, whose every rounding decides which key a seed
// gives.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <span>

#include "common/base/constant_time.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"
#include "common/sort/sort.h"
#include "kpqc/haetae/parameters.h"

namespace pqcpp::haetae {

template <std::size_t kSize>
struct alignas(kVectorAlignment) ComplexWords {
  std::array<std::int32_t, kSize> real, imaginary;
};

/// 2^16 exp(-i pi j / 256), to the nearest.
inline constexpr auto kRoots = []() consteval {
  const auto nearest = [](double x) {
    return static_cast<std::int32_t>(x < 0 ? x - 0.5 : x + 0.5);
  };
  ComplexWords<kN> roots{};
  for (std::size_t j = 0; j < kN; ++j) {
    const double angle = std::numbers::pi * static_cast<double>(j) / kN;
    std::array<double, 4> sums{};  // The terms of Taylor's series, by their power of -i.
    double term = 1 << 16;
    for (std::size_t n = 0; n < 32; ++n) {
      sums[n % 4] += term;
      term *= angle / static_cast<double>(n + 1);
    }
    roots.real[j] = nearest(sums[0] - sums[2]);
    roots.imaginary[j] = nearest(sums[3] - sums[1]);
  }
  return roots;
}();

/// Every layer pairs place i with place i + 128, and interleaves the results. So the low bits of i
/// number the residue that it belongs to. These are 2^14 times the roots.
inline constexpr auto kTwiddles = []() consteval {
  std::array<ComplexWords<kN / 2>, 8> twiddles{};
  for (std::size_t layer = 0; layer < twiddles.size(); ++layer) {
    for (std::size_t i = 0; i < kN / 2; ++i) {
      std::size_t reversed = 0;
      for (std::size_t bit = 0; bit < layer; ++bit) reversed += (i >> bit & 1) * (kN / 2 >> bit);
      twiddles[layer].real[i] = kRoots.real[reversed] * (1 << 14);
      twiddles[layer].imaginary[i] = kRoots.imaginary[reversed] * (1 << 14);
    }
  }
  return twiddles;
}();

}  // namespace pqcpp::haetae

PQCPP_BEGIN_BACKEND(pqcpp::haetae)

/// It is its owner's to wipe.
class KeyMeasure {
 public:
  /// The function N of s1 and s2, whose coefficients lie in [-2, 2]. Beyond any bound if a peak of
  /// their spectrum passes 2^14.
  std::uint64_t of(std::span<const Poly> secrets, const Parameters& p) {
    power_.fill(0);
    for (const Poly& secret : secrets) {
      transform(secret);
      for (std::size_t i = 0; i < kN; ++i)
        power_[i] += squared(values_.real[i]) + squared(values_.imaginary[i]);
    }

    std::uint64_t excess = 0;
    for (std::size_t i = 0; i < kN; ++i) {
      excess |= power_[i] >> 30;
      values_.real[i] = static_cast<std::int32_t>(power_[i] & ((1U << 30) - 1));
    }
    sorting::sort(values_.real, scratch_);
    return weighPeaks(std::span(values_.real).last(p.wholeTaus + 1), p) + (excess << 32);
  }

 private:
  using Vector = simd::NttLanes<std::int32_t>;

  static std::uint64_t squared(std::int32_t a) {
    return (static_cast<std::uint64_t>(std::int64_t{a} * a) + (1U << 15)) >> 16;
  }

  /// (a root + 2^15) >> 16, from 8 a and 2^14 root. Here a is below 2^26.
  PQCPP_INLINE static Vector timesTwiddle(Vector eightA, Vector twiddle) {
    return simd::shiftRight<1>(mulHigh(eightA, twiddle) + Vector::splat(1));
  }

  PQCPP_INLINE static void storePair(std::int32_t* out, Vector u, Vector t) {
    Vector sum = u + t;
    Vector difference = u - t;
    interleave(sum, difference);
    sum.store(out);
    difference.store(out + Vector::kWidth);
  }

  PQCPP_NOINLINE static void layer(ComplexWords<kN>& out, const ComplexWords<kN>& in,
                                   const ComplexWords<kN / 2>& twiddles) {
    for (std::size_t i = 0; i < kN / 2; i += Vector::kWidth) {
      const Vector a = simd::shiftLeft<3>(Vector::load(&in.real[kN / 2 + i]));
      const Vector b = simd::shiftLeft<3>(Vector::load(&in.imaginary[kN / 2 + i]));
      const Vector c = Vector::load(&twiddles.real[i]);
      const Vector d = Vector::load(&twiddles.imaginary[i]);
      storePair(&out.real[2 * i], Vector::load(&in.real[i]),
                timesTwiddle(a, c) - timesTwiddle(b, d));
      storePair(&out.imaginary[2 * i], Vector::load(&in.imaginary[i]),
                timesTwiddle(a, d) + timesTwiddle(b, c));
    }
  }

  /// Each coefficient times its root, and then the first layer, whose twiddle is 1.
  static void twistAndSplit(std::span<std::int32_t, kN> out, const Poly& poly,
                            std::span<const std::int32_t, kN> roots) {
    const auto twisted = [&](std::size_t i) PQCPP_INLINE_LAMBDA {
      return mulLow(Vector::load(&poly[i]), Vector::load(&roots[i]));
    };
    for (std::size_t i = 0; i < kN / 2; i += Vector::kWidth)
      storePair(&out[2 * i], twisted(i), twisted(kN / 2 + i));
  }

  /// The values of `poly` at the roots of X^256 + 1, in some order.
  void transform(const Poly& poly) {
    twistAndSplit(between_.real, poly, kRoots.real);
    twistAndSplit(between_.imaginary, poly, kRoots.imaginary);
    layer(values_, between_, kTwiddles[1]);
    for (std::size_t i = 2; i < kTwiddles.size(); i += 2) {
      layer(between_, values_, kTwiddles[i]);
      layer(values_, between_, kTwiddles[i + 1]);
    }
  }

  /// The least of the peaks, and any that equals it, has the weight n mod tau. The others have tau.
  static std::uint64_t weighPeaks(std::span<const std::int32_t> ascending, const Parameters& p) {
    const std::uint64_t relief = p.tau - (kN - p.wholeTaus * p.tau);
    std::uint64_t sum = 0;
    for (const std::int32_t peak : ascending) {
      const auto isLeast = ct::Mask::ifZero(static_cast<std::uint32_t>(peak - ascending.front()));
      // The secret's first polynomial is 1, which adds that much to each peak.
      const auto withOne = static_cast<std::uint64_t>((peak + (1 << 16) + (1 << 9)) >> 10);
      sum += withOne * (p.tau - (relief & isLeast.as<std::uint64_t>()));
    }
    return (sum + 32) >> 6;
  }

  ComplexWords<kN> values_;
  ComplexWords<kN> between_;
  std::array<std::uint64_t, kN> power_;
  std::array<std::int32_t, sorting::scratchWords(kN)> scratch_;
};

PQCPP_END_BACKEND
