// The keys of NCC-Sign, encoded and expanded: how they are made, and how they are checked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/keccak/batch.h"
#include "common/simd/target.h"
#include "core/algorithm.h"
#include "core/arena.h"
#include "kpqc/nccsign/parameters.h"
#include "kpqc/nccsign/poly.h"
#include "kpqc/nccsign/rounding.h"
#include "kpqc/nccsign/sampling.h"

PQCPP_BEGIN_BACKEND(pqcpp::nccsign)

using Seed = ByteArray<kSeedBytes>;

/// The parts of an encoded private key. Byte is std::uint8_t, or that with const.
template <class Byte>
struct PrivateKeyParts {
  std::span<Byte> zeta, k, ph, s1, s2, t0;  ///< ph is the hash of the public key.

  PrivateKeyParts(const Parameters& p, std::span<Byte> key)
      : zeta(take(key, kSeedBytes)),
        k(take(key, kSeedBytes)),
        ph(take(key, kSeedBytes)),
        s1(take(key, p.polyBytes(kSecretBits))),
        s2(take(key, p.polyBytes(kSecretBits))),
        t0(key) {}
};

inline PrivateKeyParts<const std::uint8_t> partsOf(const Parameters& p, Bytes privateKey) {
  const PrivateKeyParts parts(p, privateKey);
  ct::declassify(parts.zeta);  // It is in the public key,
  ct::declassify(parts.ph);    // and this is the hash of that.
  return parts;
}

/// s1 and s2.
struct Secrets {
  Poly s1, s2;

  Status decode(const Parameters& p, const PrivateKeyParts<const std::uint8_t>& parts) {
    decodeSecret(p, s1, parts.s1);
    decodeSecret(p, s2, parts.s2);
    // True of every real key, and the caller is told.
    return require((normIsBelow(p, s1, 2) & normIsBelow(p, s2, 2)).declassify(),
                   "the private key has a secret coefficient out of range");
  }
};

struct PublicKey : ExpandedKey {
  static constexpr std::size_t kWorkBytes = Arena::bytesFor<keccak::Batch>() +
                                            Arena::bytesFor<UniformSampler>() +
                                            Arena::bytesFor<Poly>();

  /// Every string of the right length is a public key.
  void expand(Arena& work, const Parameters& p, Bytes pk) {
    const Scratch<keccak::Batch> batch(work);
    const Scratch<UniformSampler> sampler(work, p, *batch, pk.first(kSeedBytes));
    batch->add(kH, ph, {pk});
    const Scratch<Poly> t1(work);
    decodeT1(p, *t1, pk.subspan(kSeedBytes));
    forEachVector(p, [&](std::size_t i) PQCPP_INLINE_LAMBDA {  // Under 2q, and then within q.
      centred(p, mulLow(Vector::load(&(*t1)[i]), Vector::splat(1 << p.d))).store(&(*t1)[i]);
    });
    Ring(p.n).forward(scaledT1, *t1);
    batch->finish();
    sampler->finish(a);
  }

  Spectrum a;
  Spectrum scaledT1;  ///< 2^d t1
  Seed ph;
};

struct PrivateKey : ExpandedKey {
  static constexpr std::size_t kWorkBytes = Arena::bytesFor<Secrets>();

  /// One product by the challenge serves both secrets, as neither c s1 nor c s2 exceeds beta.
  static constexpr int kShiftOfS2 = 8;
  static_assert(kLargest.beta < 1 << (kShiftOfS2 - 1));

  /// It leaves `a` to the caller.
  Status expandSecrets(Arena& work, const Parameters& p,
                       const PrivateKeyParts<const std::uint8_t>& parts) {
    const Ring ring(p.n);
    const Scratch<Wiped<Secrets>> secrets(work);
    PQCPP_TRY(secrets->decode(p, parts));
    Poly& f = secrets->s1;
    forEachVector(p, [&](std::size_t i) PQCPP_INLINE_LAMBDA {
      (Vector::load(&f[i]) + simd::shiftLeft<kShiftOfS2>(Vector::load(&secrets->s2[i])))
          .store(&f[i]);
    });
    ring.forward(bothSecrets, f);
    decodeT0(p, f, parts.t0);
    ring.forward(t0, f);
    append(k, parts.k);
    append(ph, parts.ph);
    return kOk;
  }

  Spectrum a;
  Spectrum bothSecrets;  ///< s1 + 2^kShiftOfS2 s2
  Spectrum t0;
  Seed k;
  Seed ph;
};

/// Makes a key pair, or checks one. An object is the scratch space.
class KeyPairMaker {
 public:
  static constexpr std::size_t kWorkBytes = Arena::bytesFor<UniformSampler>();

  KeyPairMaker(Arena& work, const Parameters& p) : work_(work), p_(p), ring_(p.n) {}

  /// Algorithm 8.
  Status generate(MutableBytes pk, MutableBytes sk, SeedParts& seed) {
    const PrivateKeyParts parts(p_, sk);
    PQCPP_TRY(seed.next(kSeedBytes));
    // Step 3. From one zeta in 7300 to one in 3600 gives a zero.
    while (!expandA(pk, seed.part())) PQCPP_TRY(seed.redraw());
    append(parts.zeta, pk.first(kSeedBytes));

    PQCPP_TRY(seed.next(kSeedBytes));
    Wiped<ByteArray<3 * kSeedBytes>> seeds;  // Step 2: xi1, xi2 and K.
    keccak::hash(kH, seeds, {seed.part()});
    append(parts.k, Bytes(seeds).last(kSeedBytes));

    // Step 4. The submitters' code reads 64 bytes from each xi on: xi1 and xi2, then xi2 and K.
    SecretSampler first(p_, w_.s1);
    SecretSampler second(p_, w_.s2);
    batch_.add(kH, first, {Bytes(seeds).first(2 * kSeedBytes), kNonceZero});
    batch_.add(kH, second, {Bytes(seeds).last(2 * kSeedBytes), kNonceZero});
    batch_.finish();
    encodeSecret(p_, parts.s1, w_.s1);
    encodeSecret(p_, parts.s2, w_.s2);

    computeT(pk, parts.t0, parts.ph);
    return kOk;
  }

  /// Each verdict is true of every real key, and the caller is told.
  Status recoverPublicKey(MutableBytes pk, Bytes sk) {
    const auto parts = partsOf(p_, sk);
    PQCPP_TRY(w_.decode(p_, parts));
    PQCPP_TRY(require(expandA(pk, parts.zeta), "the private key's polynomial a has a zero"));
    Wiped<ByteArray<kLargest.polyBytes(kLargest.d)>> room;
    const MutableBytes t0 = MutableBytes(room).first(parts.t0.size());
    Seed ph;
    computeT(pk, t0, ph);
    PQCPP_TRY(require(ct::Mask::ifEqual(t0, parts.t0).declassify(),
                      "the private key's t0 does not belong to its secrets"));
    return require(ct::Mask::ifEqual(ph, parts.ph).declassify(),
                   "the private key fails the hash check: it holds another public key's hash");
  }

 private:
  /// Starts the public key with zeta, and returns whether its a has no zero.
  bool expandA(MutableBytes pk, Bytes zeta) {
    append(pk, zeta);
    ct::declassify(pk.first(kSeedBytes));  // It is published, or else thrown away.
    const Scratch<UniformSampler> sampler(work_, p_, batch_, pk.first(kSeedBytes));
    sampler->finish(a_);
    return !sampler->hasZero();
  }

  /// Steps 5 to 7. It uses up s1 and s2.
  void computeT(MutableBytes pk, MutableBytes t0, MutableBytes ph) {
    Poly& high = w_.s1;
    Poly& low = w_.s2;
    ring_.forward(w_.product, w_.s1);
    ring_.multiply(w_.product, w_.product, a_);
    ring_.inverse(high, w_.product);
    forEachVector(p_, [&](std::size_t i) PQCPP_INLINE_LAMBDA {
      // As in the submitters' code, a sum of q stays q. Either value gives a working key.
      const Vector t = Vector::load(&high[i]) + Vector::load(&w_.s2[i]);
      const Parts parts = power2Round(p_, t + (greater(Vector::splat(0), t) & Vector::splat(p_.q)));
      parts.high.store(&high[i]);
      parts.low.store(&low[i]);
    });
    encodeT0(p_, t0, low);
    encodeT1(p_, pk.subspan(kSeedBytes), high);
    ct::declassify(pk);
    keccak::hash(kH, ph, {pk});
  }

  struct Workspace : Secrets {
    Spectrum product;
  };

  Wiped<Workspace> w_;
  Spectrum a_;
  keccak::Batch batch_;
  Arena& work_;
  const Parameters& p_;
  Ring ring_;
};

PQCPP_END_BACKEND
