// The rings of NTRU+, and the auxiliary functions of the specification's section 6.1.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/keccak/sponge.h"
#include "common/lattice/packing.h"
#include "common/ntt/trinomial.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"
#include "kpqc/ntruplus/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntruplus)

/// Table 5: n, d and zeta.
using Ring = ntt::Trinomials<ntt::TrinomialRing<std::int16_t, kQ, 768, 4, 22>,
                             ntt::TrinomialRing<std::int16_t, kQ, 864, 3, 9>,
                             ntt::TrinomialRing<std::int16_t, kQ, 1152, 4, 9>>;
using Poly = Ring::Poly;
using Spectrum = Ring::Spectrum;
using Vector = simd::Lanes16;

/// The bits i to i + kWidth - 1 of a string, one to a lane.
PQCPP_INLINE Vector bitsAt(Bytes string, std::size_t i) {
  const std::uint8_t* const bytes = string.subspan(i / 8, Vector::kWidth / 8).data();
  if constexpr (Vector::kWidth > 16) return simd::unpack<std::int16_t, 1>(bytes);
  // They fit one word, so a product moves each lane's own to the top.
  static constexpr auto kToTop = [] {
    std::array<std::int16_t, Vector::kWidth> factors{};
    for (std::size_t j = 0; j < factors.size(); ++j)
      factors[j] = static_cast<std::int16_t>(0x8000U >> j);
    return factors;
  }();
  const auto word = static_cast<std::int16_t>(loadLittleEndian<Vector::kWidth / 8>(bytes));
  return Vector::splat(0) -
         simd::shiftRight<15>(mulLow(Vector::splat(word), Vector::load(kToTop.data())));
}

PQCPP_INLINE Vector tripled(Vector x) { return x + x + x; }

/// From [0, q) to [-(q-1)/2, (q-1)/2].
PQCPP_INLINE Vector centred(Vector x) {
  return x - (greater(x, Vector::splat(kQ / 2)) & Vector::splat(kQ));
}

/// -1, 0 or 1, for |x| < 2^14.
PQCPP_INLINE Vector mod3(Vector x) { return x - tripled(mulHighRounded(x, Vector::splat(10923))); }

/// Algorithm 3, with `map` applied to the coefficients.
template <class Map = packing::Unchanged>
void cbd1(Parameters p, Poly& f, Bytes noise, const Map& map = {}) {
  for (std::size_t i = 0; i < p.n; i += Vector::kWidth)
    map(bitsAt(noise, i) - bitsAt(noise, p.n + i)).store(&f[i]);
}

/// Algorithm 4. It uses up the pad.
inline void encodeMessage(Parameters p, Poly& f, Bytes message, MutableBytes pad) {
  xorInto(pad.first(p.messageBytes()), message);
  cbd1(p, f, pad);
}

/// Algorithm 5. Returns whether `f` is the encoding of a message, and writes one either way.
inline ct::Mask decodeMessage(Parameters p, MutableBytes message, const Poly& f, Bytes pad) {
  Vector otherBits = Vector::splat(0);
  for (std::size_t i = 0; i < p.n; i += Vector::kWidth) {
    const Vector sum = Vector::load(&f[i]) + bitsAt(pad, p.n + i);
    otherBits = otherBits | simd::shiftRight<1>(sum);
    simd::pack<1>(&message[i / 8], sum & Vector::splat(1));
  }
  xorInto(message, pad);
  return ct::Mask::ifZero(orOfLanes(otherBits));
}

/// Algorithm 6, of a transform. `words` is scratch space.
inline void encodeQ(Parameters p, MutableBytes out, const Spectrum& f, Poly& words) {
  Ring(p.n).toStandardOrder(words, f);
  packing::encodeFirst<12>(p.n, out, words);
}

/// Algorithm 7, likewise. Returns whether every value is below q, as in all that Algorithm 6 gives.
[[nodiscard]] inline ct::Mask decodeQ(Parameters p, Spectrum& f, Bytes in, Poly& words) {
  Vector tooLarge = Vector::splat(0);
  packing::decodeFirst<12>(p.n, words, in, [&](Vector x) PQCPP_INLINE_LAMBDA {
    tooLarge = tooLarge | greater(x, Vector::splat(kQ - 1));
    return x;
  });
  Ring(p.n).fromStandardOrder(f, words);
  return ct::Mask::ifZero(orOfLanes(tooLarge));
}

/// Algorithms 8 to 10 are SHAKE256 after this byte.
enum class Hash : std::uint8_t { kF, kG, kH };

inline void hash(Hash function, MutableBytes out, Bytes first, Bytes second = {}) {
  const auto prefix = static_cast<std::uint8_t>(function);
  keccak::hash(keccak::kShake256, out, {Bytes(&prefix, 1), first, second});
}

PQCPP_END_BACKEND
