#include "kpqc/haetae/keys.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/constant_time.h"
#include "common/keccak/batch.h"
#include "common/lattice/packing.h"
#include "common/ntt/ntt.h"
#include "kpqc/haetae/key_bound.h"
#include "kpqc/haetae/poly.h"

PQCPP_BEGIN_BACKEND(pqcpp::haetae)
namespace {

/// All that the two-byte counter allows. About one candidate in ten meets the bound.
constexpr std::size_t kMaxKeyAttempts = (1U << 16) / kLevel5.secretPolys();

/// A coefficient in [-(kBits - 1), kBits - 1] is stored as kBits - 1 less it.
template <std::size_t kBits>
PQCPP_INLINE Vector mirrored(Vector a) {
  return Vector::splat(kBits - 1) - a;
}

template <std::size_t kBits>
void encodeSecret(MutableBytes& out, const Poly& s) {
  packing::encode<kBits>(take(out, polyBytes(kBits)), s,
                         [](Vector a) PQCPP_INLINE_LAMBDA { return mirrored<kBits>(a); });
}

/// Reads fields, and says whether none is above `highest`.
template <std::size_t kBits>
ct::Mask decodeUpTo(std::int32_t highest, Poly& fields, Bytes& in) {
  packing::decode<kBits>(fields, take(in, polyBytes(kBits)));
  Vector isAbove = Vector::splat(0);
  for (std::size_t n = 0; n < kN; n += Vector::kWidth)
    isAbove = isAbove | greater(at(fields, n), Vector::splat(highest));
  return ct::Mask::ifZero(orOfLanes(isAbove));
}

template <std::size_t kBits>
ct::Mask decodeSecret(Poly& s, Bytes& in) {
  const ct::Mask isInRange = decodeUpTo<kBits>(2 * (kBits - 1), s, in);
  generate(s, [&](std::size_t n) PQCPP_INLINE_LAMBDA { return mirrored<kBits>(at(s, n)); });
  return isInRange;
}

/// Rounding the public key moves its error into s2, which then needs a third bit.
bool hasThreeBits(const Parameters& p, std::size_t secretPoly) {
  return p.roundsPublicKey && secretPoly >= p.l - 1;
}

/// s1 and s2, and what is computed from them. It is its owner's to wipe.
struct Secret {
  std::array<Poly, kMaxL - 1 + kMaxK> s;
  KeyMeasure measure;
  Spectrum spectrum;
  Poly poly;

  Poly& s2(const Parameters& p, std::size_t i) { return s[p.l - 1 + i]; }

  void prepare(std::span<Multiplier> out) {
    for (std::size_t j = 0; j < out.size(); ++j) {
      ntt::forward(spectrum, s[j]);
      ntt::prepare(out[j], spectrum);
    }
  }

  bool meetsBound(const Parameters& p) {
    // A candidate that fails is dropped, and an imported key that fails is refused.
    return ifAtMost(measure.of(std::span(s).first(p.secretPolys()), p), p.keyBound).declassify();
  }
};

/// The values of one key generation, and the steps between them.
class KeyGenerator {
 public:
  KeyGenerator(Arena& memory, const Parameters& p, Bytes seed) : p_(p), matrix_(memory, p) {
    keccak::hash(kH, v_.seeds, {seed});
    ct::declassify(rho());  // It is part of the public key.
    sampler_.expand(matrix_, p_, rho(), batch_);
  }

  /// Draws s1 and s2, and says whether they make a key.
  bool tryCandidate(std::size_t attempt) {
    for (std::size_t r = 0; r < p_.secretPolys(); ++r)
      batch_.add(kH, v_.readers[r].into(v_.s[r]),
                 {sigma(), twoBytes(attempt * p_.secretPolys() + r)});
    batch_.finish();
    if (p_.roundsPublicKey) computeRoundedB();
    if (!v_.meetsBound(p_)) return false;
    if (!p_.roundsPublicKey) computeTransformOfA0();
    return true;
  }

  void encode(MutableBytes publicKey, MutableBytes privateKey) {
    MutableBytes rest = append(publicKey, rho());
    for (std::size_t i = 0; i < p_.k; ++i) {
      if (p_.roundsPublicKey) {
        packing::encode<15>(take(rest, polyBytes(15)), v_.published[i]);
      } else {
        packing::encode<16>(take(rest, polyBytes(16)), v_.published[i]);
      }
    }
    rest = append(privateKey, publicKey);
    for (std::size_t r = 0; r < p_.secretPolys(); ++r)
      hasThreeBits(p_, r) ? encodeSecret<3>(rest, v_.s[r]) : encodeSecret<2>(rest, v_.s[r]);
    append(rest, Bytes(v_.seeds).last(kSeedBytes));
    ct::declassify(publicKey);  // It is published.
  }

 private:
  Bytes rho() { return Bytes(v_.seeds).first(kSeedBytes); }
  Bytes sigma() { return Bytes(v_.seeds).subspan(kSeedBytes, kHashBytes); }
  std::span<Multiplier> s1() { return std::span(v_.s1).first(p_.l - 1); }

  /// Row i of A s1, plus s2.
  void computeRow(std::size_t i) {
    ntt::dot<kMaxL, Ring>(v_.spectrum, matrix_.row(i).subspan(1), s1());
    ntt::inverse(v_.poly, v_.spectrum);
    generate(v_.poly, [&](std::size_t n)
                          PQCPP_INLINE_LAMBDA { return at(v_.poly, n) + at(v_.s2(p_, i), n); });
  }

  /// b = A s1 + s2 + a is 2 b1 + b0, where an odd b goes to the nearest multiple of 4. The key
  /// publishes b1, and s2 gives up b0.
  void computeRoundedB() {
    v_.prepare(s1());
    for (std::size_t i = 0; i < p_.k; ++i) {
      computeRow(i);
      Poly& s2 = v_.s2(p_, i);
      for (std::size_t n = 0; n < kN; n += Vector::kWidth) {
        const Vector b = Reducer::canonical(at(v_.poly, n) + at(sampler_.a(i), n));
        const Vector half = simd::shiftRight<1>(b);
        const Vector b1 = half + (half & b & Vector::splat(1));
        b1.store(&v_.published[i][n]);
        (at(s2, n) - (b - b1 - b1)).store(&s2[n]);
      }
    }
  }

  /// A0 = -2 (A s1 + s2).
  void computeTransformOfA0() {
    v_.prepare(s1());
    for (std::size_t i = 0; i < p_.k; ++i) {
      computeRow(i);
      generate(v_.poly, [&](std::size_t n) PQCPP_INLINE_LAMBDA {
        return Reducer::shrink(mulLow(at(v_.poly, n), Vector::splat(-2)));
      });
      ntt::forward(v_.spectrum, v_.poly);
      ntt::toStandardOrder<Ring>(v_.published[i], v_.spectrum);
    }
  }

  struct Values : Secret {
    std::array<Multiplier, kMaxL - 1> s1;
    std::array<Poly, kMaxK> published;
    std::array<TernaryReader, kMaxL - 1 + kMaxK> readers;
    ByteArray<kSeedBytes + kHashBytes + kSeedBytes> seeds;  ///< rho, sigma and the signing key.
  };

  Wiped<Values> v_;
  MatrixSampler sampler_;
  keccak::Batch batch_;
  const Parameters& p_;
  Matrix matrix_;
};

struct PublicExpansion {
  MatrixSampler sampler;
  keccak::Batch batch;
  Poly poly;
};

}  // namespace

std::size_t keyPairBytes(const Parameters& p) {
  return Arena::bytesFor<KeyGenerator>() + Matrix::bytesFor(p);
}

Status generateKeyPair(Arena& work, const Parameters& p, MutableBytes publicKey,
                       MutableBytes privateKey, Bytes seed) {
  const Scratch<KeyGenerator> generator(work, work, p, seed);
  for (std::size_t attempt = 0; attempt < kMaxKeyAttempts; ++attempt) {
    if (!generator->tryCandidate(attempt)) continue;
    generator->encode(publicKey, privateKey);
    return kOk;
  }
  return malformed("the seed gives no key that meets the bound");
}

std::size_t expansionBytes() {
  return std::max(Arena::bytesFor<PublicExpansion>(), Arena::bytesFor<Wiped<Secret>>());
}

Bytes publicPartOf(const Parameters& p, Bytes privateKey) {
  const Bytes publicKey = privateKey.first(p.publicKeyBytes());
  ct::declassify(publicKey);  // It is published.
  return publicKey;
}

Status PublicKey::expand(Arena& work, const Parameters& p, Bytes encoded) {
  const Scratch<PublicExpansion> w(work);
  // The key's whole blocks are hashed beside the matrix.
  std::size_t blocks = 0;
  while (blocks + kH.rate <= encoded.size()) blocks = opaque(blocks + kH.rate);  // No division.
  w->batch.addBlocks(startOfMu, encoded.first(blocks));
  w->sampler.expand(matrix, p, encoded.first(kSeedBytes), w->batch);
  startOfMu.absorb(encoded.subspan(blocks));

  Bytes rest = encoded.subspan(kSeedBytes);
  Poly& poly = w->poly;
  for (std::size_t i = 0; i < p.k; ++i) {
    const ct::Mask isInRange =
        p.roundsPublicKey ? decodeUpTo<15>(kQ / 2, poly, rest) : decodeUpTo<16>(kQ - 1, poly, rest);
    PQCPP_TRY(require(isInRange.declassify(),  // The key is public.
                      "the public key has a coefficient outside its range"));
    if (p.roundsPublicKey) {  // A0 / 2 = a - 2 b1.
      generate(poly, [&](std::size_t n) PQCPP_INLINE_LAMBDA {
        return at(w->sampler.a(i), n) - simd::shiftLeft<1>(at(poly, n));
      });
      ntt::forward<Ring>(matrix.row(i).front(), poly);
    } else {
      for (std::int32_t& word : poly) word = (word + (word & 1) * kQ) >> 1;
      ntt::fromStandardOrder<Ring>(matrix.row(i).front(), poly);
    }
  }
  return kOk;
}

Status PrivateKey::expand(Arena& work, const Parameters& p, Bytes encoded) {
  const Scratch<Wiped<Secret>> w(work);
  Bytes rest = encoded.subspan(p.publicKeyBytes());
  ct::Mask isInRange = ct::Mask::ifZero(0);
  for (std::size_t r = 0; r < p.secretPolys(); ++r) {
    isInRange = isInRange & (hasThreeBits(p, r) ? decodeSecret<3>(w->s[r], rest)
                                                : decodeSecret<2>(w->s[r], rest));
  }
  append(secrets.key, rest);
  // Each check holds for every real key, and the status tells the caller.
  PQCPP_TRY(require(isInRange.declassify(),
                    "the private key has a coefficient of s1 or s2 outside its range"));
  w->prepare(std::span(secrets.s).first(p.secretPolys()));

  Vector remainder = Vector::splat(0);
  for (std::size_t i = 0; i < p.k; ++i) {  // A0 / 2 + A s1 + s2 = 0.
    const std::span<const Spectrum> row = publicKey.matrix.row(i);
    ntt::dot<kMaxL, Ring>(w->spectrum, row.subspan(1), std::span(secrets.s).first(p.l - 1));
    ntt::accumulate(w->spectrum, row.front());
    ntt::inverse(w->poly, w->spectrum);
    for (std::size_t n = 0; n < kN; n += Vector::kWidth)
      remainder = remainder | Reducer::shrink(at(w->poly, n) + at(w->s2(p, i), n));
  }
  PQCPP_TRY(require(ct::Mask::ifZero(orOfLanes(remainder)).declassify(),
                    "the private key's s1 and s2 do not give its public key"));
  return require(w->meetsBound(p),
                 "the private key's s1 and s2 are over the bound, so signatures would reveal them");
}

PQCPP_END_BACKEND
