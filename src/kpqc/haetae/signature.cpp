#include "kpqc/haetae/signature.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/keccak/sponge.h"
#include "common/lattice/packing.h"
#include "common/ntt/ntt.h"
#include "kpqc/haetae/encoding.h"
#include "kpqc/haetae/hyperball.h"
#include "kpqc/haetae/poly.h"
#include "kpqc/haetae/sampling.h"

PQCPP_BEGIN_BACKEND(pqcpp::haetae)
namespace {

/// All that the two-byte counter allows. About one attempt in six passes.
constexpr std::size_t kMaxAttempts = (1U << 16) / (kMaxL + kMaxK) - 1;

/// What signer and verifier both do: multiply by the matrix modulo 2q, and hash the high bits.
struct Commitment {
  std::array<Multiplier, kMaxL> left;
  std::array<Poly, kMaxK> w;   ///< In [0, 2q).
  std::array<Poly, kMaxK> w1;  ///< The high bits that are hashed.
  Spectrum spectrum;
  Bits parities;  ///< Of the first row of w. The others are even.
  ByteArray<polyBytes(9)> encodedRow;

  void setLeft(std::size_t j, const Poly& poly) {
    ntt::forward(spectrum, poly);
    ntt::prepare(left[j], spectrum);
  }

  /// Row i of w: (A0 | 2 A) left + 2 right(n) modulo q, with its parity.
  template <class Right>
  void computeRow(std::size_t i, const Matrix& matrix, const Right& right) {
    const std::span<const Spectrum> row = matrix.row(i);
    ntt::dot<kMaxL, Ring>(spectrum, row, std::span(left).first(row.size()));
    ntt::inverse(w[i], spectrum);
    generate(w[i], [&](std::size_t n) PQCPP_INLINE_LAMBDA {
      return doubledWithParity(at(w[i], n) + right(n), oddAt(i, n));
    });
  }

  [[nodiscard]] PQCPP_INLINE Vector oddAt(std::size_t i, std::size_t n) const {
    return i == 0 ? masksAt(parities, n) : Vector::splat(0);
  }

  /// A row takes nine bits a coefficient even where eight hold it. Half of mu is hashed.
  void hashInto(Bits& c, const Hash& mu, const Parameters& p) {
    keccak::Sponge sponge(kH);
    encodedRow.fill(0);
    for (std::size_t i = 0; i < p.k; ++i) {
      p.highValues > 256 ? packing::encode<9>(encodedRow, w1[i])
                         : packing::encode<8>(encodedRow, w1[i]);
      sponge.absorb(encodedRow);
    }
    sponge.absorb(parities);
    sponge.absorb(Bytes(mu).first(kSeedBytes));
    sampleChallenge(c, sponge, p);
  }
};

/// The values of one signature, and the steps between them.
class Signer {
 public:
  Signer(const Parameters& p, const PrivateKey& key) : p_(p), key_(key), masks_(p, s_.seed) {}

  /// seed = H(key || rnd || mu).
  Status seedMasks(const Hash& mu, Random* random) {
    s_.rnd.fill(0);
    if (random != nullptr) PQCPP_TRY(random->fill(s_.rnd));
    keccak::hash(kH, s_.seed, {key_.secrets.key, s_.rnd, mu});
    return kOk;
  }

  bool drawMask() { return masks_.draw(std::span(s_.z).first(p_.l + p_.k)); }

  /// w = (A0 | 2 A | 2) round(y), with the parity of y's first polynomial. c is its hash.
  void commit(const Hash& mu) {
    for (std::size_t j = 0; j < p_.l; ++j) {
      roundInto(s_.poly, s_.z[j]);
      if (j == 0) takeParities(s_.parities, s_.poly);
      s_.setLeft(j, s_.poly);
    }
    for (std::size_t i = 0; i < p_.k; ++i) {
      s_.computeRow(i, key_.publicKey.matrix, [&](std::size_t n) PQCPP_INLINE_LAMBDA {
        return rounded(at(s_.z[p_.l + i], n));
      });
      generate(s_.w1[i],
               [&](std::size_t n) PQCPP_INLINE_LAMBDA { return highBits(at(s_.w[i], n), p_); });
    }
    s_.hashInto(parts_.c, mu, p_);
  }

  /// y becomes z = y +- c (1, s1, s2). It passes if it lies in the smaller ball, but only half of
  /// the time if the other sign could have given it too: if 2 z - y lies inside the ball of y.
  bool respond() {
    const std::uint32_t coins = masks_.coins();
    const Vector isMinus = Vector::splat((~ct::Mask::ifZero(coins & 1)).as<std::int32_t>());
    generate(s_.poly, [&](std::size_t n)
                          PQCPP_INLINE_LAMBDA { return masksAt(parts_.c, n) & Vector::splat(1); });
    ntt::forward(transformOfC_, s_.poly);

    SquaredNorm normOfZ;
    SquaredNorm normOfTwin;
    for (std::size_t r = 0; r < p_.l + p_.k; ++r) {
      if (r > 0) {
        ntt::multiply(s_.spectrum, transformOfC_, key_.secrets.s[r - 1]);
        ntt::inverse(s_.poly, s_.spectrum);
      }
      for (std::size_t n = 0; n < kN; n += Vector::kWidth) {
        const Vector product = Reducer::shrink(at(s_.poly, n));  // Exact, being at most 2 tau.
        const Vector shift = simd::shiftLeft<kFractionBits>(negatedWhere(isMinus, product));
        const Vector z = at(s_.z[r], n) + shift;
        z.store(&s_.z[r][n]);
        (z + shift).store(&s_.poly[n]);
      }
      normOfZ.add(s_.z[r]);
      normOfTwin.add(s_.poly);
    }
    const ct::Mask isHalved =
        normOfTwin.ifWithin(inFixedPoint(p_.b0Squared) - 1) & ~ct::Mask::ifZero(coins & 2);
    // The chance of this is the same for every key. That of either half alone is not.
    return (normOfZ.ifWithin(inFixedPoint(p_.b1Squared)) & ~isHalved).declassify();
  }

  /// The hints lead from the high bits of w - 2 z2, which a verifier can compute, to those of w.
  bool encode(MutableBytes signature) {
    // A z that has passed is uniform in its ball, whatever the key. The hints follow from it.
    for (std::size_t j = 0; j < p_.l; ++j) {
      roundInto(parts_.z1[j], s_.z[j]);
      ct::declassifyObject(parts_.z1[j]);
    }
    for (std::size_t i = 0; i < p_.k; ++i) {
      generate(parts_.hints[i], [&](std::size_t n) PQCPP_INLINE_LAMBDA {
        const Vector z2 = rounded(at(s_.z[p_.l + i], n));
        const Vector known = highBits(wrapped(at(s_.w[i], n) - z2 - z2, 0, 2 * kQ), p_);
        return wrapped(at(s_.w1[i], n) - known, -(p_.highValues >> 1), p_.highValues);
      });
      ct::declassifyObject(parts_.hints[i]);
    }
    return encodeSignature(signature, parts_, p_);
  }

 private:
  static void roundInto(Poly& out, const Poly& fixedPoint) {
    generate(out, [&](std::size_t n) PQCPP_INLINE_LAMBDA { return rounded(at(fixedPoint, n)); });
  }

  struct Secrets : Commitment {
    std::array<Poly, kMaxL + kMaxK> z;  ///< y, until c s is added.
    Poly poly;
    ByteArray<kSeedBytes> rnd;
    Hash seed;
  };

  const Parameters& p_;
  const PrivateKey& key_;
  Wiped<Secrets> s_;
  HyperballSampler masks_;
  SignatureParts parts_;
  Spectrum transformOfC_;
};

/// The values of one verification, and the steps between them. All are public.
class Verifier {
 public:
  explicit Verifier(const Parameters& p) : p_(p) {}

  bool decode(Bytes signature) { return decodeSignature(parts_, signature, p_); }

  /// w - 2 z2 = (A0 | 2 A) z1, with the parity of z1's first polynomial less c.
  void multiply(const Matrix& matrix) {
    takeParities(v_.parities, parts_.z1[0]);
    xorInto(v_.parities, parts_.c);
    for (std::size_t j = 0; j < p_.l; ++j) v_.setLeft(j, parts_.z1[j]);
    for (std::size_t i = 0; i < p_.k; ++i)
      v_.computeRow(i, matrix,
                    [](std::size_t /*n*/) PQCPP_INLINE_LAMBDA { return Vector::splat(0); });
  }

  void useHints() {
    for (std::size_t i = 0; i < p_.k; ++i) {
      generate(v_.w1[i], [&](std::size_t n) PQCPP_INLINE_LAMBDA {
        return wrapped(highBits(at(v_.w[i], n), p_) + at(parts_.hints[i], n), 0, p_.highValues);
      });
    }
  }

  /// With the z2 that makes w exactly alpha w1, but for its parity.
  bool responseIsShort() {
    SquaredNorm norm;
    for (std::size_t j = 0; j < p_.l; ++j) norm.add(parts_.z1[j]);
    for (std::size_t i = 0; i < p_.k; ++i) {
      generate(z2_, [&](std::size_t n) PQCPP_INLINE_LAMBDA {
        const Vector w = mulLow(at(v_.w1[i], n), Vector::splat(p_.alpha)) - v_.oddAt(i, n);
        return simd::shiftRight<1>(wrapped(w - at(v_.w[i], n), -kQ, 2 * kQ));
      });
      norm.add(z2_);
    }
    return norm.ifWithin(p_.b2Squared).declassify();  // z is public.
  }

  bool challengeAgrees(const Hash& mu) {
    Bits c;
    v_.hashInto(c, mu, p_);
    return c == parts_.c;
  }

 private:
  SignatureParts parts_;
  Commitment v_;
  Poly z2_;
  const Parameters& p_;
};

}  // namespace

std::size_t signingBytes() { return Arena::bytesFor<Signer>(); }

Status signMu(Arena& work, const Parameters& p, MutableBytes signature, const Hash& mu,
              const PrivateKey& key, Random* random) {
  const Scratch<Signer> s(work, p, key);
  PQCPP_TRY(s->seedMasks(mu, random));
  for (std::size_t attempt = 0; attempt < kMaxAttempts; ++attempt) {
    if (!s->drawMask()) continue;
    s->commit(mu);
    if (s->respond() && s->encode(signature)) return kOk;
  }
  return malformed("every attempt at a signature was rejected");
}

std::size_t verificationBytes() { return Arena::bytesFor<Verifier>(); }

bool verifyMu(Arena& work, const Parameters& p, Bytes signature, const Hash& mu,
              const PublicKey& key) {
  const Scratch<Verifier> v(work, p);
  if (!v->decode(signature)) return false;
  v->multiply(key.matrix);
  v->useHints();
  return v->responseIsShort() && v->challengeAgrees(mu);
}

PQCPP_END_BACKEND
