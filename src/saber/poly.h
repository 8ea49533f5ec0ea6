// Polynomials of Z[X] / (X^256 + 1): sampling, rounding and encoding. Words wrap modulo 2^16, which
// every modulus of the scheme divides.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/lattice/power_of_two.h"
#include "common/lattice/sampling.h"
#include "common/ntt/crt.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"
#include "saber/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::saber)

using ntt::Crt;
using power_of_two::decodeCentred;
using power_of_two::encodeTopBits;
using power_of_two::isSmall;
using power_of_two::Poly;
using power_of_two::Vector;
using Row = Crt::Spectra<kMaxRank>;
using SecretVector = Crt::Multipliers<kMaxRank>;

/// The magnitude of a centred coefficient modulo q, and so of every entry of a Row.
inline constexpr int kHalfQ = 1 << (kEq - 1);

static_assert(std::ranges::all_of(kSaberSets, [](const ParameterSet& set) {
  const Parameters p = set.parameters;
  const auto terms = static_cast<std::int64_t>(p.l * kN);
  return terms * kHalfQ * p.secretBound() <= Crt::kProductLimit &&
         p.noiseBytes() <= kLargest.noiseBytes();
}));

/// Reads fields of kBits bits as the top bits of residues modulo p.
template <int kBits>
void decodeScaled(Poly& f, Bytes in) {
  power_of_two::decodeTopBits<kEp, kBits>(f, in);
}

/// One polynomial of GenSecret, from polyBytes(mu) bytes.
inline void sampleSecret(Poly& s, Bytes in, std::size_t mu) {
  if (mu == 10) return sampling::centredBinomial<5, kN>(s, in);
  if (mu == 8) return sampling::centredBinomial<4, kN>(s, in);
  sampling::centredBinomial<3, kN>(s, in);
}

/// g = f - g
inline void subtractFrom(Crt::Coefficients f, Poly& g) {
  for (std::size_t i = 0; i < kN; i += Vector::kWidth) {
    (Vector::load(&f[i]) - Vector::load(&g[i])).store(&g[i]);
  }
}

PQCPP_END_BACKEND
