#include "falcon/mod_q.h"

#include <bit>
#include <cstddef>
#include <type_traits>

#include "common/base/wipe.h"
#include "common/ntt/ntt.h"
#include "common/simd/lanes.h"
#include "falcon/encoding.h"
#include "falcon/secrets.h"

PQCPP_BEGIN_BACKEND(pqcpp::falcon)
namespace {

using Poly = ntt::Poly<RingQ>;
using Spectrum = ntt::Spectrum<RingQ>;
using simd::Lanes16;
using Reducer = simd::Reducer<std::int16_t, kQ>;

/// Calls body(kMaxN / n), with that as a compile-time constant.
template <class Body>
PQCPP_INLINE void withSpacing(std::size_t n, const Body& body) {
  simd::unroll<kMaxLogN - kMinLogN + 1>([&](auto log) PQCPP_INLINE_LAMBDA {
    if (n == kMaxN >> log) body(std::integral_constant<std::size_t, std::size_t{1} << log>{});
  });
}

void transform(Spectrum& out, Poly& scratch, Coefficients in) {
  withSpacing(in.size(), [&](auto spacing) PQCPP_INLINE_LAMBDA {
    for (std::size_t i = 0; i < kMaxN / spacing; ++i) {
      for (std::size_t j = 0; j < spacing; ++j)
        scratch[spacing * i + j] = j == 0 ? in[i] : std::int16_t{0};
    }
  });
  ntt::forward(out, scratch);
}

void transformBack(MutableCoefficients out, Poly& scratch, const Spectrum& in) {
  ntt::inverse(scratch, in);
  withSpacing(out.size(), [&](auto spacing) PQCPP_INLINE_LAMBDA {
    for (std::size_t i = 0; i < kMaxN / spacing; ++i) out[i] = scratch[spacing * i];
  });
}

/// Leaves each coefficient in [lowest, lowest + q).
void reduce(MutableCoefficients poly, std::int16_t lowest) {
  static_assert(ntt::kInverseBound<RingQ> + kQ <= simd::kWordMax<std::int16_t>);
  const Lanes16 offset = Lanes16::splat(lowest);
  for (std::size_t i = 0; i < poly.size(); i += Lanes16::kWidth) {
    (Reducer::canonical(Reducer::shrink(Lanes16::load(&poly[i])) - offset) + offset)
        .store(&poly[i]);
  }
}

struct Division {
  Poly scratch;
  Spectrum quotient;
  Spectrum power;
  ntt::Multiplier<RingQ> f;
  ntt::Multiplier<RingQ> factor;

  /// quotient = g / f, by Fermat's little theorem at each root. A zero of f gives a zero there.
  ct::Mask divide(const Parameters& p, const Basis& basis) {
    transform(power, scratch, Coefficients(basis.f).first(p.n()));
    Lanes16 zeros = Lanes16::splat(0);
    for (std::size_t i = 0; i < kMaxN; i += Lanes16::kWidth) {
      zeros = zeros | greater(Lanes16::splat(1), Reducer::canonical(Lanes16::load(&power[i])));
    }
    ntt::prepare(f, power);
    constexpr std::uint32_t kExponent = kQ - 2;
    for (std::uint32_t bit = std::bit_floor(kExponent) / 2; bit != 0; bit /= 2) {
      ntt::prepare(factor, power);
      ntt::multiply(power, power, factor);
      if ((kExponent & bit) != 0) ntt::multiply(power, power, f);
    }
    quotient = power;
    multiplyBy(Coefficients(basis.g).first(p.n()));
    return ct::Mask::ifZero(orOfLanes(zeros));
  }

  void multiplyBy(Coefficients poly) {
    transform(power, scratch, poly);
    ntt::prepare(factor, power);
    ntt::multiply(quotient, quotient, factor);
  }
};

struct PublicWork {
  Poly scratch;
  Spectrum spectrum;
  CoefficientArray c;
  CoefficientArray s1;
  CoefficientArray s2;
};

}  // namespace

void hashToPoint(MutableCoefficients c, keccak::Sponge& sponge) {
  ByteArray<keccak::kShake256.rate> block;
  for (std::size_t filled = 0; filled < c.size();) {
    sponge.squeeze(block);
    for (std::size_t i = 0; i < block.size() && filled < c.size(); i += 2) {
      const std::uint32_t t = std::uint32_t{block[i]} << 8 | block[i + 1];
      // t / q, rounded down: the factor is just above 2^32 / q.
      const auto multiples = static_cast<std::uint32_t>(std::uint64_t{t} * 349'497 >> 32);
      c[filled] = static_cast<std::int16_t>(t - multiples * kQ);
      filled += multiples < 5 ? 1 : 0;
    }
  }
}

std::size_t divisionBytes() { return Arena::bytesFor<Wiped<Division>>(); }

ct::Mask computePublicKey(Arena& work, const Parameters& p, MutableCoefficients h,
                          const Basis& basis) {
  const Scratch<Wiped<Division>> w(work);
  const ct::Mask isInvertible = w->divide(p, basis);
  transformBack(h, w->scratch, w->quotient);
  reduce(h, 0);
  return isInvertible;
}

ct::Mask completeBasis(Arena& work, const Parameters& p, Basis& basis) {
  const Scratch<Wiped<Division>> w(work);
  const ct::Mask isInvertible = w->divide(p, basis);
  w->multiplyBy(Coefficients(basis.bigF).first(p.n()));
  const MutableCoefficients bigG = MutableCoefficients(basis.bigG).first(p.n());
  transformBack(bigG, w->scratch, w->quotient);
  reduce(bigG, -kQ / 2);
  return isInvertible;
}

std::size_t verificationBytes() { return Arena::bytesFor<PublicWork>(); }

Status loadPublicKey(Arena& work, const Parameters& p, PublicKey& key, Bytes encoded) {
  const Scratch<PublicWork> w(work);
  const MutableCoefficients h = MutableCoefficients(w->c).first(p.n());
  PQCPP_TRY(decodePublicKey(p, h, encoded));
  transform(w->spectrum, w->scratch, h);
  ntt::prepare(key, w->spectrum);
  return kOk;
}

bool verifyCompressed(Arena& work, const Parameters& p, Bytes compressed, keccak::Sponge& sponge,
                      const PublicKey& key) {
  const Scratch<PublicWork> w(work);
  const MutableCoefficients c = MutableCoefficients(w->c).first(p.n());
  const MutableCoefficients s1 = MutableCoefficients(w->s1).first(p.n());
  const MutableCoefficients s2 = MutableCoefficients(w->s2).first(p.n());

  hashToPoint(c, sponge);                            // 1
  if (!decompress(p, s2, compressed)) return false;  // 2-4
  transform(w->spectrum, w->scratch, s2);            // 5: s1 = c - s2 h
  ntt::multiply(w->spectrum, w->spectrum, key);
  transformBack(s1, w->scratch, w->spectrum);
  for (std::size_t i = 0; i < p.n(); ++i) s1[i] = static_cast<std::int16_t>(c[i] - s1[i]);
  reduce(s1, -kQ / 2);
  return squaredNorm(s1) + squaredNorm(s2) <= p.normBound;  // 6-9
}

PQCPP_END_BACKEND
