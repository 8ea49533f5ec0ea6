// The discrete Gaussian sampler over the integers (section 3.9.3).
//
// Its running time shows how many candidates it rejected. By Howe, Prest, Ricosset and Rossi
// ("Isochronous Gaussian Sampling"), that is independent of the centre, the width and the result.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/compiler.h"
#include "common/base/constant_time.h"
#include "common/simd/doubles.h"
#include "common/simd/target.h"
#include "falcon/generator.h"
#include "falcon/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::falcon)

using simd::Double;

/// Table 3.3.
struct Widths {
  Double inverseSigma;
  Double sigmaMin;
};

constexpr Widths widthsOf(const Parameters& p) {
  constexpr Widths k256{Double::constant(0.006133406502093026),
                        Double::constant(1.2570545284063215)};
  constexpr Widths k512{Double::constant(0.006033669668157724),
                        Double::constant(1.2778336969128337)};
  constexpr Widths k1024{Double::constant(0.005938645309533116),
                         Double::constant(1.298280334344292)};
  return p.logN == kMaxLogN ? k1024 : p.logN == kMinLogN ? k256 : k512;
}

inline constexpr Double kSigmaMax = Double::constant(1.8205);

/// RCDT of Table 3.1: 2^72 times the probability that the half Gaussian exceeds 0, 1, 2, ...
inline constexpr std::array<Uint72, 18> kHalfGaussianTails{{
    {0xA3, 0xF7F42ED3AC391802},
    {0x54, 0xD32B181F3F7DDB82},
    {0x22, 0x7DCDD0934829C1FF},
    {0x0A, 0xD1754377C7994AE4},
    {0x02, 0x95846CAEF33F1F6F},
    {0x00, 0x774AC754ED74BD5F},
    {0x00, 0x1024DD542B776AE4},
    {0x00, 0x01A1FFDC65AD63DA},
    {0x00, 0x001F80D88A7B6428},
    {0x00, 0x0001C3FDB2040C69},
    {0x00, 0x000012CF24D031FB},
    {0x00, 0x000000949F8B091F},
    {0x00, 0x00000003665DA998},
    {0x00, 0x000000000EBF6EBB},
    {0x00, 0x00000000002F5D7E},
    {0x00, 0x0000000000007098},
    {0x00, 0x00000000000000C6},
    {0x00, 0x0000000000000001},
}};

/// Algorithm 12. Numbers are compared in two parts of 10 and 62 bits, which leave room for a
/// borrow.
PQCPP_INLINE std::int32_t baseSampler(Uint72 u) {
  constexpr std::size_t kRows = 20;  // Whole vectors; nothing is below the zeros at the end.
  struct Columns {
    std::array<std::uint64_t, kRows> top;
    std::array<std::uint64_t, kRows> bottom;
  };
  constexpr auto kTop = [](Uint72 x) { return std::uint64_t{x.high} << 2 | x.low >> 62; };
  constexpr auto kBottom = [](Uint72 x) { return x.low << 2 >> 2; };
  alignas(32) static constexpr Columns kTails = [&] {
    Columns columns{};
    for (std::size_t i = 0; i < kHalfGaussianTails.size(); ++i) {
      columns.top[i] = kTop(kHalfGaussianTails[i]);
      columns.bottom[i] = kBottom(kHalfGaussianTails[i]);
    }
    return columns;
  }();
  const std::uint64_t top = kTop(u);
  const std::uint64_t bottom = kBottom(u);
  std::uint64_t z0 = 0;
  PQCPP_VECTOR_LOOP
  for (std::size_t i = 0; i < kRows; ++i) {
    z0 += (top - kTails.top[i] - ((bottom - kTails.bottom[i]) >> 63)) >> 63;
  }
  return static_cast<std::int32_t>(z0);
}

/// Algorithm 13: about 2^63 ccs exp(-x), for x in [0, ln 2] and ccs in [0, 1).
PQCPP_INLINE std::uint64_t approxExp(Double x, Double ccs) {
  constexpr std::array<std::uint64_t, 13> kPolynomial{
      0x00000004741183A3, 0x00000036548CFC06, 0x0000024FDCBF140A, 0x0000171D939DE045,
      0x0000D00CF58F6F84, 0x000680681CF796E3, 0x002D82D8305B0FEA, 0x011111110E066FD0,
      0x0555555555070F00, 0x155555555581FF00, 0x400000000002B400, 0x7FFFFFFFFFFF4800,
      0x8000000000000000};
  constexpr Double kScale = simd::powerOfTwo(63);
  const std::uint64_t z = static_cast<std::uint64_t>(truncate(x * kScale)) << 1;
  std::uint64_t y = kPolynomial[0];
  simd::unroll<12>([&](auto i) PQCPP_INLINE_LAMBDA { y = kPolynomial[i + 1] - mulHigh64(z, y); });
  return mulHigh64(static_cast<std::uint64_t>(truncate(ccs * kScale)) << 1, y);
}

/// Steps 1 to 4 of Algorithm 14: about 2^64 ccs exp(-x), for x >= 0.
PQCPP_INLINE std::uint64_t acceptanceThreshold(Double x, Double ccs) {
  const Double halvings = roundDown(x * Double::constant(1.4426950408889634));
  const Double r = x - halvings * Double::constant(0.6931471805599453);
  const auto s = static_cast<std::int32_t>(truncate(halvings));
  const std::uint64_t z = 2 * approxExp(r, ccs) - 1;
  // z >> min(s, 63), in two steps: a 32-bit processor may branch on bit 5 of a count.
  const auto count = static_cast<std::uint32_t>(s | opaque((63 - s) >> 31));
  const std::uint64_t isLong = std::uint64_t{0} - opaque(count >> 5 & 1);
  return (z ^ ((z ^ z >> 32) & isLong)) >> (count & 31);
}

/// SamplerZ. `Source` is a Generator, or a recording. Its owner wipes it.
template <class Source>
class Sampler {
 public:
  Source& source() { return source_; }

  /// Follows any change to the source.
  void restart(Double sigmaMin) {
    sigmaMin_ = sigmaMin;
    knowsNext_ = false;
  }

  /// Algorithm 15, for a width from sigmaMin to kSigmaMax.
  PQCPP_NOINLINE Double operator()(Double mu, Double inverseSigma) {
    const Double floor = roundDown(mu);
    const Double r = mu - floor;
    const Double falloff = inverseSigma * inverseSigma * Double::constant(0.5);
    const Double ccs = inverseSigma * sigmaMin_;
    for (;;) {
      const Draw draw = source_.nextDraw();
      const Candidate candidate = knowsNext_ ? next_ : candidateFrom(draw);
      const Double distance = candidate.z - r;
      if (berExp(distance * distance * falloff - candidate.baseExponent, ccs))
        return floor + candidate.z;
    }
  }

 private:
  struct Candidate {
    Double z;
    Double baseExponent;  ///< z0^2 / (2 kSigmaMax^2)
  };

  PQCPP_INLINE static Candidate candidateFrom(Draw draw) {
    const std::int32_t z0 = baseSampler(draw.u);
    const std::int32_t b = opaque(draw.side & 1);
    return {Double::fromInteger(b + (2 * b - 1) * z0),
            Double::fromInteger(z0 * z0) * Double::constant(0.15086504887537272)};
  }

  /// Algorithm 14: true with probability ccs exp(-x).
  PQCPP_INLINE bool berExp(Double x, Double ccs) {
    std::uint64_t z = acceptanceThreshold(x, ccs);
    for (int i = 0; i < 8; ++i, z <<= 8) {
      const std::uint32_t w = source_.nextByte() - static_cast<std::uint32_t>(z >> 56);
      // No processor can predict the verdict, so the next candidate is made ready before it.
      knowsNext_ = source_.canPeek();
      if (knowsNext_) next_ = candidateFrom(source_.peekDraw());
      // Public: a random byte ties once in 256 times, whatever z is. For the verdict, see above.
      if (ct::declassified(w != 0)) return ct::declassified(w >> 31) != 0;
    }
    return false;
  }

  Source source_;
  Double sigmaMin_;
  Candidate next_;
  bool knowsNext_;
};

PQCPP_END_BACKEND
