#include "falcon/private_key.h"

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "falcon/encoding.h"
#include "falcon/generator.h"
#include "falcon/mod_q.h"
#include "falcon/sampler.h"
#include "falcon/secrets.h"
#include "falcon/tree.h"

PQCPP_BEGIN_BACKEND(pqcpp::falcon)
namespace {

/// Calls body(n), with n as a compile-time constant.
template <class Body>
PQCPP_INLINE void withDegree(const Parameters& p, const Body& body) {
  if (p.n() == kMaxN) {
    body(std::integral_constant<std::size_t, kMaxN>{});
  } else if (p.n() == kMaxN / 2) {
    body(std::integral_constant<std::size_t, kMaxN / 2>{});
  } else {
    body(std::integral_constant<std::size_t, kMaxN / 4>{});
  }
}

struct Attempt {
  Sampler<Generator> sampler;
  CoefficientArray c;
  CoefficientArray s1;
  CoefficientArray s2;
};

}  // namespace

std::size_t PrivateKey::numbersFor(const Parameters& p) { return 4 * p.n() + treeSize(p.n()); }

std::size_t PrivateKey::expandBytes(const Parameters& p) {
  return Arena::bytesFor<Wiped<Basis>>() +
         std::max(divisionBytes(), Arena::bytesFor<Double>(4 * p.n()));
}

Status PrivateKey::expand(Arena& work, Bytes encoded) {
  const simd::DoubleEnvironment environment;
  const Scratch<Wiped<Basis>> basis(work);
  PQCPP_TRY(decodePrivateKey(p_, *basis, encoded));
  // Public, here and below: every key from key generation passes.
  PQCPP_TRY(require(completeBasis(work, p_, *basis).declassify(),  // 2
                    "the private key's f is not invertible modulo q"));
  MutableFft next = numbers_;
  for (const CoefficientArray* poly : {&basis->f, &basis->g, &basis->bigF, &basis->bigG}) {
    fftOfIntegers(take(next, p_.n()), *poly);  // 3
  }
  SecretArray<Double> scratch(work, 4 * p_.n());
  const ct::Mask isSmall = fitsFields(Coefficients(basis->bigG).first(p_.n()), kSolutionBits);
  PQCPP_TRY(require((isSmall & determinantIsQ(scratch.all().first(p_.n()))).declassify(),
                    "the private key does not solve the NTRU equation"));
  return require(buildTree(scratch.all()).declassify(),  // 4-7
                 "the private key's basis is too long to sign with safely");
}

ct::Mask PrivateKey::determinantIsQ(MutableFft scratch) const {
  forEachValue(p_.n(), [&](auto at) PQCPP_INLINE_LAMBDA {
    auto error = at(part(kF)) * at(part(kBigG)) - at(part(kG)) * at(part(kBigF));
    error.re = error.re - at.splat(Double::constant(kQ));
    at.set(scratch, error);
  });
  // An integer polynomial whose values are all below 1 is zero.
  std::uint32_t isZero = 1;
  for (const Double error : scratch) isZero &= isBelow(error, Double::constant(0.5));
  return ~ct::Mask::ifZero(isZero);
}

ct::Mask PrivateKey::buildTree(MutableFft scratch) {
  // B B* for B = [g, -f; G, -F].
  const MutableFft firstRow = take(scratch, 2 * p_.n());
  const MutableFft g00 = firstRow.first(p_.n());
  const MutableFft g01 = firstRow.last(p_.n());
  const MutableFft g11 = take(scratch, p_.n());
  forEachValue(p_.n(), [&](auto at) PQCPP_INLINE_LAMBDA {
    const auto zero = at.splat(Double::constant(0));
    const auto f = at(part(kF));
    const auto g = at(part(kG));
    const auto bigF = at(part(kBigF));
    const auto bigG = at(part(kBigG));
    at.set(g00, {g.norm() + f.norm(), zero});
    at.set(g01, g.timesConjugate(bigG) + f.timesConjugate(bigF));
    at.set(g11, {bigG.norm() + bigF.norm(), zero});
  });
  return ffLdl(numbers_.last(treeSize(p_.n())), firstRow, g11, widthsOf(p_), scratch);
}

void PrivateKey::target(MutableFft t, const CoefficientArray& c, MutableFft scratch) const {
  constexpr Double kInverseQ = Double::constant(8.137358613394092e-05);
  const MutableFft point = scratch.first(p_.n());
  fftOfIntegers(point, c);
  forEachValue(p_.n(), [&](auto at) PQCPP_INLINE_LAMBDA {
    at.set(t.first(p_.n()), at(point) * at(part(kBigF)) * -at.splat(kInverseQ));
    at.set(t.last(p_.n()), at(point) * at(part(kF)) * at.splat(kInverseQ));
  });
}

void PrivateKey::combine(MutableCoefficients out, Fft z, Part a, Part b, MutableFft scratch) const {
  const MutableFft sum = scratch.first(p_.n());
  forEachValue(p_.n(), [&](auto at) PQCPP_INLINE_LAMBDA {
    at.set(sum, at(z.first(p_.n())) * at(part(a)) + at(z.last(p_.n())) * at(part(b)));
  });
  inverseFft(
      sum, [&](std::size_t i, Double x) { out[i] = static_cast<std::int16_t>(roundToInteger(x)); });
}

std::size_t PrivateKey::signBytes(const Parameters& p) {
  return Arena::bytesFor<Wiped<Attempt>>() + Arena::bytesFor<Double>(8 * p.n());
}

std::size_t PrivateKey::sign(Arena& work, MutableBytes compressed, keccak::Sponge& message,
                             keccak::Sponge& randomness) const {
  const simd::DoubleEnvironment environment;
  const Scratch<Wiped<Attempt>> w(work);
  SecretArray<Double> numbers(work, 8 * p_.n());
  MutableFft scratch = numbers.all();
  const MutableFft t = take(scratch, 2 * p_.n());
  const MutableFft z = take(scratch, 2 * p_.n());
  const MutableCoefficients s1 = MutableCoefficients(w->s1).first(p_.n());
  const MutableCoefficients s2 = MutableCoefficients(w->s2).first(p_.n());

  hashToPoint(MutableCoefficients(w->c).first(p_.n()), message);  // 2
  for (;;) {
    w->sampler.source().seed(randomness);
    w->sampler.restart(widthsOf(p_).sigmaMin);
    target(t, w->c, scratch);     // 3, each time, since sampling uses t up.
    withDegree(p_, [&](auto n) {  // 6
      constexpr std::size_t kN = n;
      ffSampling<kN>(z.first<2 * kN>(), t.first<2 * kN>(), {tree().first<treeSize(kN)>()},
                     scratch.first<4 * kN>(), w->sampler);
    });
    // 7, 9: s = (t - z) B = (c, 0) - z B.
    combine(s1, z, kG, kBigG, scratch);
    combine(s2, z, kF, kBigF, scratch);
    for (std::size_t i = 0; i < p_.n(); ++i) s1[i] = static_cast<std::int16_t>(w->c[i] - s1[i]);

    const ct::Mask isShort = ifAtMost(squaredNorm(s1) + squaredNorm(s2), p_.normBound);
    const ct::Mask fits =
        fitsFields(s2, kSignatureBits) & ifAtMost(compressedLength(s2), compressed.size());
    // Public: the distribution of s, and so of this verdict, does not depend on the basis.
    if ((isShort & fits).declassify()) break;  // 8, 11
  }
  // Public: this is the signature.
  ct::declassify({reinterpret_cast<const std::uint8_t*>(s2.data()), s2.size_bytes()});
  compress(compressed, s2);  // 10
  return compressedLength(s2);
}

PQCPP_END_BACKEND
