#include "dilithium/signing.h"

#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/keccak/sponge.h"
#include "common/ntt/in_place.h"
#include "dilithium/challenge.h"
#include "dilithium/encoding.h"
#include "dilithium/rounding.h"
#include "dilithium/sampling.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)
namespace {

// Appendix C allows a limit of 814 or more: a real key passes it with probability under 2^-256.
constexpr std::size_t kMaxAttempts = 1000;
static_assert(kMaxAttempts * kMaxL + 8 < 1 << 16, "the mask's counter has two bytes");

/// The values of one signature, and the steps of Algorithm 7 between them. Only w is decomposed:
/// the later steps follow from its two parts (Dilithium 3.1, section 5.1).
///
/// Whether an attempt is rejected, and at which polynomial, is declassified: the rejection
/// probability of each coefficient is independent of the key (Dilithium 3.1, section 5.5).
class Signer {
  using Product = PrivateKey::Product;
  using Masks = PrivateKey::Masks;

 public:
  static constexpr std::size_t bytesTaken(const Parameters& p) {
    return Arena::bytesFor<Signer>() + Arena::bytesFor<Poly>(p.k) +
           Arena::bytesFor<std::uint8_t>(p.w1Bytes()) + Masks::bytesTaken(p) +
           Product::bytesTaken(p, p.l);
  }

  Signer(Arena& memory, const Instance& p, const PrivateKey& key)
      : scope_(memory),
        p_(p),
        key_(key),
        w0_(memory.take<Poly>(p.k)),
        w1_(memory.take<std::uint8_t>(p.w1Bytes())),
        masks_(memory, p, s_.rho),
        w_({memory, s_.spare, w0_}, p, key.matrix(), p.l) {}

  /// Algorithm 2, step 5.
  Status drawRnd(Random* random) {
    s_.rnd.fill(0);
    return random == nullptr ? kOk : random->fill(rnd());
  }

  /// rho'' = H(K || rnd || mu).
  void seedMasks(Bytes mu) { keccak::hash(kH, s_.rho, {key_.k(), rnd(), mu}); }

  /// The next y, on its way into A y.
  void expandMask() {
    for (std::size_t j = 0; j < p_.l; ++j) w_.setElement(j, masks_.next(s_.poly, j));
  }

  /// w = A y, as its low bits and w1Encode of its high bits.
  void commit() {
    const Rounding rounding = p_.rounding;
    MutableBytes rest = w1_;
    for (std::size_t i = 0; i < p_.k; ++i) {
      w_.row(s_.poly, i);
      Poly& w0 = w0_[i];
      for (std::size_t n = 0; n < kN; n += Vector::kWidth) {
        const auto [high, low] = decompose(Reducer::canonical(Vector::load(&s_.poly[n])), rounding);
        high.store(&s_.poly[n]);
        low.store(&w0[n]);
      }
      encodeW1(rest, s_.poly, p_);
    }
  }

  /// c~ = H(mu || w1).
  void hashCommitment(Bytes mu) {
    masks_.hash(commitment(), {mu, w1_});
    // A hash of w1, which has too much entropy to guess. It is published, or else never used again.
    ct::declassify(commitment());
  }

  void sampleChallenge() {
    sampleInBall(s_.poly, commitment(), p_);
    c_.set(s_.poly);
  }

  /// Steps 19, 21 and their half of 23: w0 becomes w0 - c s2, which is r0 if it is small.
  bool lowBitsAreSmall() {
    for (std::size_t i = 0; i < p_.k; ++i) {
      c_.accumulate<-1>(w0_[i], rotations(p_.l + i), p_);
      if (!normIsBelow(w0_[i], p_.rounding.gamma2 - p_.beta()).declassify()) return false;
    }
    return true;
  }

  /// Steps 18, 20 and their half of 23.
  bool responseIsSmall() {
    for (std::size_t j = 0; j < p_.l; ++j) {
      if (!normIsBelow(respond(j), p_.gamma1 - p_.beta()).declassify()) return false;
    }
    return true;
  }

  /// Steps 25 to 28: r0 becomes the hint, set where adding c t0 changes the high bits.
  /// These rejections depend on t0 alone, which the scheme's security does not need to be secret.
  bool hintsAreFew() {
    const ct::Mask isSmall = addCT0();
    const std::uint32_t room = static_cast<std::uint32_t>(p_.omega) - makeHints();
    return (isSmall & ct::Mask::ifZero(room >> 31)).declassify();
  }

  /// sigEncode, Algorithm 26. Nothing of an attempt that failed has touched `signature`.
  void encode(MutableBytes signature) {
    MutableBytes rest = append(signature, commitment());
    for (std::size_t j = 0; j < p_.l; ++j)
      encodeZ(rest, Masks::kKeeps ? masks_.recall(s_.poly, j) : respond(j), p_);
    // The attempt has passed, so its hints and its response are published.
    ct::declassify(bytesOfWords(w0_));
    encodeHints(rest, w0_, p_);
    ct::declassify(signature);
  }

 private:
  MutableBytes rnd() { return MutableBytes(s_.rnd).first(p_.rndBytes); }
  MutableBytes commitment() { return MutableBytes(commitment_).first(p_.commitmentBytes); }
  Bytes rotations(std::size_t r) { return key_.rotations(r, p_, s_.poly, s_.spare); }

  /// y[j] becomes z[j] = y[j] + c s1[j].
  Poly& respond(std::size_t j) {
    const Bytes s1 = rotations(j);
    Poly& z = masks_.recall(s_.poly, j);
    c_.accumulate<1>(z, s1, p_);
    return z;
  }

  /// Adds c t0 to r0, and returns whether c t0 is below gamma2.
  ct::Mask addCT0() {
    c_.write(s_.poly);
    const ntt::Factor<Ring> c(s_.poly);
    Words& product = s_.spare;
    NormCheck check(p_.rounding.gamma2);
    for (std::size_t i = 0; i < p_.k; ++i) {
      c.multiply(product, key_.t0(i, s_.spare));
      ntt::inverseOfWords(product, product);
      Poly& r0 = w0_[i];
      for (std::size_t n = 0; n < kN; n += Vector::kWidth) {
        const Vector ct0 = Reducer::shrink(Vector::load(&product[n]));
        (Vector::load(&r0[n]) + ct0).store(&r0[n]);
        check.see(ct0);
      }
    }
    return check.passed();
  }

  /// Replaces those sums by the hints, and counts them.
  std::uint32_t makeHints() {
    const std::int32_t gamma2 = p_.rounding.gamma2;
    std::uint32_t count = 0;
    Bytes w1 = w1_;
    for (Poly& row : w0_) {
      decodeW1(s_.poly, w1, p_);
      for (std::size_t n = 0; n < kN; n += Vector::kWidth)
        makeHint({Vector::load(&s_.poly[n]), Vector::load(&row[n])}, gamma2).store(&row[n]);
      for (const std::int32_t hint : row) count -= static_cast<std::uint32_t>(hint);
    }
    return count;
  }

  struct Secrets {
    Poly poly;
    Spectrum spare;
    ByteArray<kSeedBytes> rnd;
    Hash rho;
  };

  Wiped<Secrets> s_;
  Arena::SecretScope scope_;  ///< Of all that the members below take.
  const Instance& p_;
  const PrivateKey& key_;
  std::span<Poly> w0_;
  MutableBytes w1_;
  Masks masks_;
  Product w_;
  SparseChallenge c_;
  Hash commitment_;
};

}  // namespace

std::size_t signingBytes(const Parameters& p) { return Signer::bytesTaken(p); }

Status signMu(Arena& work, const Instance& p, MutableBytes signature, Bytes mu,
              const PrivateKey& key, Random* random) {
  const Scratch<Signer> s(work, work, p, key);
  PQCPP_TRY(s->drawRnd(random));
  s->seedMasks(mu);                                                   // 7
  for (std::size_t attempt = 0; attempt < kMaxAttempts; ++attempt) {  // 8-10
    s->expandMask();                                                  // 11
    s->commit();                                                      // 12, 13
    s->hashCommitment(mu);                                            // 15
    s->sampleChallenge();                                             // 16
    // Of the two bounds, that on r0 fails more often, and then saves computing z.
    if (!s->lowBitsAreSmall() || !s->responseIsSmall()) continue;  // 18-23
    if (!s->hintsAreFew()) continue;                               // 17, 25-28
    s->encode(signature);                                          // 33
    return kOk;
  }
  return malformed("the private key gives no signature; its t0 is probably damaged");
}

PQCPP_END_BACKEND
