#include "falcon/mod_q.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "common/base/wipe.h"
#include "common/ntt/in_place.h"
#include "common/ntt/ntt.h"
#include "common/simd/lanes.h"
#include "falcon/encoding.h"
#include "falcon/secrets.h"

PQCPP_BEGIN_BACKEND(pqcpp::falcon)
namespace {

using Vector = simd::LoopLanes<std::int16_t>;
using Reducer = simd::Reducer<std::int16_t, kQ, Vector>;

/// 7 has order 2048.
template <std::size_t kLogN>
using Ring = ntt::Ring<std::int16_t, kQ, std::size_t{1} << kLogN, 1,
                       simd::Modulus<std::int16_t>(kQ).power(7, kMaxN >> kLogN)>;

/// Leaves each coefficient in [lowest, lowest + q).
void reduce(MutableCoefficients poly, std::int16_t lowest) {
  const Vector offset = Vector::splat(lowest);
  for (std::size_t i = 0; i < poly.size(); i += Vector::kWidth) {
    (Reducer::canonical(Reducer::shrink(Vector::load(&poly[i])) - offset) + offset).store(&poly[i]);
  }
}

template <class Ring>
struct Division {
  ntt::Spectrum<Ring> quotient;
  ntt::Spectrum<Ring> power;
  ntt::Multiplier<Ring> f;
  ntt::Multiplier<Ring> factor;

  /// quotient = g / f, by Fermat's little theorem at each root. A zero of f gives a zero there.
  ct::Mask divide(const Basis& basis) {
    transform(basis.f);
    Vector zeros = Vector::splat(0);
    for (std::size_t i = 0; i < Ring::kN; i += Vector::kWidth) {
      zeros = zeros | greater(Vector::splat(1), Reducer::canonical(Vector::load(&power[i])));
    }
    ntt::prepare(f, power);
    constexpr std::uint32_t kExponent = kQ - 2;
    for (std::uint32_t bit = std::bit_floor(kExponent) / 2; bit != 0; bit /= 2) {
      ntt::prepare(factor, power);
      ntt::multiply(power, power, factor);
      if ((kExponent & bit) != 0) ntt::multiply(power, power, f);
    }
    quotient = power;
    multiplyBy(basis.g);
    return ct::Mask::ifZero(orOfLanes(zeros));
  }

  void multiplyBy(const CoefficientArray& poly) {
    transform(poly);
    ntt::prepare(factor, power);
    ntt::multiply(quotient, quotient, factor);
  }

  void transform(const CoefficientArray& poly) {
    std::copy_n(poly.begin(), Ring::kN, power.begin());
    ntt::forwardInPlace(power);
  }
};

/// out = g / f, times `factor` unless that is null. The mask tells whether f is invertible.
template <class Ring>
ct::Mask divideIn(Arena& work, MutableCoefficients out, const Basis& basis,
                  const CoefficientArray* factor) {
  const Scratch<Wiped<Division<Ring>>> w(work);
  const ct::Mask isInvertible = w->divide(basis);
  if (factor != nullptr) w->multiplyBy(*factor);
  ntt::inverseOfWords(w->quotient, w->quotient);
  std::ranges::copy(w->quotient, out.begin());
  return isInvertible;
}

constexpr std::array kDivisions{divideIn<Ring<8>>, divideIn<Ring<9>>, divideIn<Ring<10>>};

/// Algorithm 3. Calls use(i, value, isKept) for each candidate for coefficient i.
template <class User>
PQCPP_INLINE void drawPoint(std::size_t n, keccak::Sponge& sponge, const User& use) {
  ByteArray<keccak::kShake256.rate> block;
  for (std::size_t filled = 0; filled < n;) {
    sponge.squeeze(block);
    for (std::size_t i = 0; i < block.size() && filled < n; i += 2) {
      const std::uint32_t t = std::uint32_t{block[i]} << 8 | block[i + 1];
      // t / q, rounded down: the factor is just above 2^32 / q.
      const auto multiples = static_cast<std::uint32_t>(std::uint64_t{t} * 349'497 >> 32);
      use(filled, static_cast<std::int16_t>(t - multiples * kQ), multiples < 5);
      filled += multiples < 5 ? 1 : 0;
    }
  }
}

/// The point is not kept: it is needed only once.
void subtractPoint(MutableCoefficients poly, keccak::Sponge& sponge) {
  drawPoint(poly.size(), sponge,
            [poly](std::size_t i, std::int16_t value, bool isKept) PQCPP_INLINE_LAMBDA {
              poly[i] = static_cast<std::int16_t>(poly[i] - (value & -int{isKept}));
            });
}

template <class Ring>
struct TransformedKey final : PublicKey {
  bool verify(Arena& work, const Parameters& p, Bytes compressed,
              keccak::Sponge& sponge) const override {
    static_assert(ntt::kInverseBound<Ring> + kQ <= simd::kWordMax<std::int16_t>);
    const Scratch<ntt::Spectrum<Ring>> s(work);        // s2, and then -s1.
    if (!decompress(p, *s, compressed)) return false;  // 2-4
    const std::uint64_t normOfS2 = squaredNorm(*s);
    ntt::forwardInPlace(*s);  // 5: s1 = c - s2 h
    ntt::multiply(*s, *s, h);
    ntt::inverseOfWords(*s, *s);
    subtractPoint(*s, sponge);  // 1
    reduce(*s, -kQ / 2);
    return squaredNorm(*s) + normOfS2 <= p.normBound;  // 6-9
  }

  ntt::Multiplier<Ring> h;
};

}  // namespace

void hashToPoint(MutableCoefficients c, keccak::Sponge& sponge) {
  drawPoint(c.size(), sponge,
            [c](std::size_t i, std::int16_t value, bool /*isKept*/)
                PQCPP_INLINE_LAMBDA { c[i] = value; });
}

std::size_t divisionBytes() { return Arena::bytesFor<Wiped<Division<Ring<kMaxLogN>>>>(); }

ct::Mask computePublicKey(Arena& work, const Parameters& p, MutableCoefficients h,
                          const Basis& basis) {
  const ct::Mask isInvertible = kDivisions[p.logN - kMinLogN](work, h, basis, nullptr);
  reduce(h, 0);
  return isInvertible;
}

ct::Mask completeBasis(Arena& work, const Parameters& p, Basis& basis) {
  const MutableCoefficients bigG = MutableCoefficients(basis.bigG).first(p.n());
  const ct::Mask isInvertible = kDivisions[p.logN - kMinLogN](work, bigG, basis, &basis.bigF);
  reduce(bigG, -kQ / 2);
  return isInvertible;
}

template <std::size_t kLogN>
Status loadPublicKey(Arena& work, Arena& home, const PublicKey*& made, Bytes encoded) {
  auto& key = home.make<TransformedKey<Ring<kLogN>>>();
  const Scratch<ntt::Spectrum<Ring<kLogN>>> h(work);
  PQCPP_TRY(decodePublicKey(kLogN, *h, encoded));
  ntt::forwardInPlace(*h);
  ntt::prepare(key.h, *h);
  made = &key;
  return kOk;
}

template Status loadPublicKey<8>(Arena&, Arena&, const PublicKey*&, Bytes);
template Status loadPublicKey<9>(Arena&, Arena&, const PublicKey*&, Bytes);
template Status loadPublicKey<10>(Arena&, Arena&, const PublicKey*&, Bytes);

PQCPP_END_BACKEND
