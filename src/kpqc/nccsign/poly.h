// The rings of NCC-Sign, and their elements as bytes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "common/base/bytes.h"
#include "common/lattice/packing.h"
#include "common/ntt/trinomial.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"
#include "kpqc/nccsign/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::nccsign)

/// The polynomial a is sampled as a transform, so the roots and their order are part of the format.
template <std::size_t kSet, std::size_t kLeafDegree, std::int32_t kRoot>
using RingOf =
    ntt::TrinomialRing<std::int32_t, kNccSignSets[kSet].parameters.q,
                       kNccSignSets[kSet].parameters.n, kLeafDegree, kRoot, ntt::Threes::kLast>;
using Ring = ntt::Trinomials<RingOf<0, 1, 174396>, RingOf<1, 3, 86054>, RingOf<2, 1, 834>,
                             RingOf<3, 1, 4184677>>;
using Poly = Ring::Poly;
using Spectrum = Ring::Spectrum;
using Vector = simd::Lanes32;

/// Calls action(i) with the start of each vector of a polynomial.
template <class Action>
PQCPP_INLINE void forEachVector(const Parameters& p, const Action& action) {
  for (std::size_t i = 0, n = p.n; i < n; i += Vector::kWidth) action(i);
}

/// Calls action(width), with the one of kWidths that equals `bits` as a constant.
template <std::size_t... kWidths, class Action>
PQCPP_INLINE void withWidth(std::size_t bits, const Action& action) {
  ((bits == kWidths ? action(std::integral_constant<std::size_t, kWidths>{}) : void()), ...);
}

/// Writes each coefficient in a field of `bits` bits, which is one of kWidths.
template <std::size_t... kWidths, class Map = packing::Unchanged>
void encode(const Parameters& p, std::size_t bits, MutableBytes out, const Poly& f,
            const Map& toField = {}) {
  withWidth<kWidths...>(bits,
                        [&](auto width) { packing::encodeFirst<width>(p.n, out, f, toField); });
}

template <std::size_t... kWidths, class Map = packing::Unchanged>
void decode(const Parameters& p, std::size_t bits, Poly& f, Bytes in, const Map& fromField = {}) {
  withWidth<kWidths...>(bits,
                        [&](auto width) { packing::decodeFirst<width>(p.n, f, in, fromField); });
}

/// A signed coefficient's field is its distance from the largest value, and the reverse.
struct Below {
  std::int32_t largest;
  PQCPP_INLINE Vector operator()(Vector x) const { return Vector::splat(largest) - x; }
};

inline void encodeSecret(const Parameters& p, MutableBytes out, const Poly& s) {
  packing::encodeFirst<kSecretBits>(p.n, out, s, Below{1});
}
inline void decodeSecret(const Parameters& p, Poly& s, Bytes in) {
  packing::decodeFirst<kSecretBits>(p.n, s, in, Below{1});
}

inline void encodeT0(const Parameters& p, MutableBytes out, const Poly& t0) {
  encode<11, 12, 13>(p, p.d, out, t0, Below{1 << (p.d - 1)});
}
inline void decodeT0(const Parameters& p, Poly& t0, Bytes in) {
  decode<11, 12, 13>(p, p.d, t0, in, Below{1 << (p.d - 1)});
}

inline void encodeT1(const Parameters& p, MutableBytes out, const Poly& t1) {
  encode<11, 12>(p, p.t1Bits(), out, t1);
}
inline void decodeT1(const Parameters& p, Poly& t1, Bytes in) {
  decode<11, 12>(p, p.t1Bits(), t1, in);
}

/// Also for the mask y.
inline void encodeZ(const Parameters& p, MutableBytes out, const Poly& z) {
  encode<19, 20>(p, p.maskBits, out, z, Below{p.gamma1});
}
inline void decodeZ(const Parameters& p, Poly& z, Bytes in) {
  decode<19, 20>(p, p.maskBits, z, in, Below{p.gamma1});
}

inline void encodeW1(const Parameters& p, MutableBytes out, const Poly& w1) {
  encode<4, 5>(p, p.highBits, out, w1);
}

/// Hints are 0 or 1, and take a bit each. Lanes of 32 bits have no such fields, but compilers
/// vectorise these loops.
inline constexpr auto kEachBit = [] {
  std::array<std::uint32_t, 32> bits{};
  for (std::size_t j = 0; j < bits.size(); ++j) bits[j] = 1U << j;
  return bits;
}();

inline void encodeHints(const Parameters& p, MutableBytes out, const Poly& hints) {
  for (std::size_t i = 0; i < p.n; i += 32) {
    std::uint32_t word = 0;
    PQCPP_VECTOR_LOOP
    for (std::size_t j = 0; j < 32; ++j)
      word |= static_cast<std::uint32_t>(-hints[i + j]) & kEachBit[j];
    storeLittleEndian<4>(&out[i / 8], word);
  }
}
inline void decodeHints(const Parameters& p, Poly& hints, Bytes in) {
  for (std::size_t i = 0; i < p.n; i += 32) {
    const auto word = static_cast<std::uint32_t>(loadLittleEndian<4>(&in[i / 8]));
    PQCPP_VECTOR_LOOP
    for (std::size_t j = 0; j < 32; ++j) hints[i + j] = (word & kEachBit[j]) != 0 ? 1 : 0;
  }
}

PQCPP_END_BACKEND
