// The keys of NTRU+, encoded and expanded: how they are made, and how they are checked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/algorithm.h"
#include "kpqc/ntruplus/parameters.h"
#include "kpqc/ntruplus/poly.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntruplus)

using Digest = ByteArray<kSeedBytes>;

/// The parts of an encoded private key. Byte is std::uint8_t, or that with const.
template <class Byte>
struct PrivateKeyParts {
  std::span<Byte> f, hInverse, hashOfPublicKey;

  PrivateKeyParts(Parameters p, std::span<Byte> key)
      : f(take(key, p.polyBytes())), hInverse(take(key, p.polyBytes())), hashOfPublicKey(key) {}
};

struct PublicKey : ExpandedKey {
  Status decode(Parameters p, Bytes pk, Poly& scratch) {
    hash(Hash::kF, hashOfPublicKey, pk);
    return require(decodeQ(p, h, pk, scratch).declassify(),  // The key is public.
                   "the public key has a coefficient of q or more");
  }

  Spectrum h;
  Digest hashOfPublicKey;
};

struct PrivateKey : ExpandedKey {
  Status decode(Parameters p, Bytes sk, Poly& scratch) {
    const PrivateKeyParts parts(p, sk);
    append(hashOfPublicKey, parts.hashOfPublicKey);
    const ct::Mask isReduced =
        decodeQ(p, f, parts.f, scratch) & decodeQ(p, hInverse, parts.hInverse, scratch);
    return require(isReduced.declassify(),  // True of every real key, and the caller is told.
                   "the private key has a coefficient of q or more");
  }

  Spectrum f;
  Spectrum hInverse;
  Digest hashOfPublicKey;
};

/// Algorithm 11. An object is its scratch space, and its owner wipes it.
class KeyGenerator {
 public:
  Status run(Parameters p, MutableBytes pk, MutableBytes sk, SeedParts& seed) {
    const Ring ring(p.n);
    PQCPP_TRY(sampleInvertible(p, f_, 1, seed));  // Steps 1 to 7.
    PQCPP_TRY(sampleInvertible(p, g_, 0, seed));  // Steps 8 to 14.

    Spectrum& h = f_.inverse;
    ring.multiply(h, g_.value, f_.inverse);
    encodeQ(p, pk, h, poly_);
    ct::declassify(pk);

    const PrivateKeyParts parts(p, sk);
    Spectrum& hInverse = g_.inverse;
    ring.multiply(hInverse, f_.value, g_.inverse);
    encodeQ(p, parts.f, f_.value, poly_);
    encodeQ(p, parts.hInverse, hInverse, poly_);
    hash(Hash::kF, parts.hashOfPublicKey, pk);
    return kOk;
  }

 private:
  struct Invertible {
    Spectrum value, inverse;
  };

  /// 3 CBD1(...) + constant.
  Status sampleInvertible(Parameters p, Invertible& out, std::int16_t constant, SeedParts& seed) {
    const Ring ring(p.n);
    const MutableBytes noise = MutableBytes(noise_).first(p.noiseBytes());
    PQCPP_TRY(seed.next(kSeedBytes));
    for (;;) {
      keccak::hash(keccak::kShake256, noise, {seed.part()});
      cbd1(p, poly_, noise, [](Vector x) PQCPP_INLINE_LAMBDA { return tripled(x); });
      poly_[0] = static_cast<std::int16_t>(poly_[0] + constant);
      ring.forward(out.value, poly_);
      // Public: it is true of every candidate that is kept. Under one in 10^8 is not.
      if (ring.invert(out.inverse, out.value).declassify()) return kOk;
      PQCPP_TRY(seed.redraw());
    }
  }

  Invertible f_, g_;
  Poly poly_;
  ByteArray<kLargest.noiseBytes()> noise_;
};

/// Checks that Algorithm 11 can give a private key. An object is the scratch space, and its owner
/// wipes it. Each verdict is true of every real key, and the caller is told.
class KeyChecker {
 public:
  Status recoverPublicKey(Parameters p, MutableBytes pk, Bytes sk) {
    const Ring ring(p.n);
    PQCPP_TRY(key_.decode(p, sk, poly_));
    Spectrum& h = key_.hInverse;
    PQCPP_TRY(require(ring.invert(h, key_.hInverse).declassify(),
                      "the private key's 1/h is not invertible"));
    encodeQ(p, pk, h, poly_);
    ct::declassify(pk);

    Digest expected;
    hash(Hash::kF, expected, pk);
    PQCPP_TRY(require(ct::Mask::ifEqual(expected, key_.hashOfPublicKey).declassify(),
                      "the private key fails the hash check: it holds another public key's hash"));

    Spectrum& g = h;
    ring.multiply(g, h, key_.f);
    const ct::Mask areSmall = isTripleOfTernary(p, key_.f, 1) & isTripleOfTernary(p, g, 0);
    return require((areSmall & ring.invert(g, g)).declassify(),
                   "the private key's f does not belong to its public key");
  }

 private:
  /// Whether the polynomial is `constant` plus one with coefficients of -3, 0 and 3.
  ct::Mask isTripleOfTernary(Parameters p, const Spectrum& spectrum, std::int16_t constant) {
    Ring(p.n).inverse(poly_, spectrum);
    poly_[0] = static_cast<std::int16_t>(poly_[0] - constant);
    Vector faults = Vector::splat(0);
    for (std::size_t i = 0; i < p.n; i += Vector::kWidth) {
      const Vector x = centred(Vector::load(&poly_[i]));
      faults = faults | mod3(x) | greater(x, Vector::splat(3)) | greater(Vector::splat(-3), x);
    }
    return ct::Mask::ifZero(orOfLanes(faults));
  }

  PrivateKey key_;
  Poly poly_;
};

PQCPP_END_BACKEND
