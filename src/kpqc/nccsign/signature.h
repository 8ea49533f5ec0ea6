// Signing and verification (Algorithms 9 and 10), from the message's hash mu on.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/keccak/batch.h"
#include "common/simd/target.h"
#include "kpqc/nccsign/keys.h"
#include "kpqc/nccsign/parameters.h"
#include "kpqc/nccsign/poly.h"
#include "kpqc/nccsign/rounding.h"
#include "kpqc/nccsign/sampling.h"

PQCPP_BEGIN_BACKEND(pqcpp::nccsign)

using Hash = ByteArray<kHashBytes>;

// Step 17's first test never fails: c t0 is at most beta 2^(d-1), which is under gamma2.
static_assert(std::ranges::all_of(kNccSignSets, [](const ParameterSet& set) {
  return set.parameters.beta << (set.parameters.d - 1) < set.parameters.gamma2;
}));

/// H(mu || w1)
inline void commit(const Parameters& p, MutableBytes out, const Hash& mu, const Poly& w1) {
  Wiped<ByteArray<kLargest.polyBytes(5)>> room;
  const MutableBytes encoded = MutableBytes(room).first(p.polyBytes(p.highBits));
  encodeW1(p, encoded, w1);
  keccak::hash(kH, out, {mu, encoded});
}

/// ExpandMask. The masks of several attempts are hashed side by side.
class Masks {
 public:
  /// Step 4.
  Masks(const Parameters& p, keccak::Batch& batch, const Seed& k, const Hash& mu)
      : p_(p), batch_(batch) {
    keccak::hash(kH, rho_, {k, mu});
    startFrom(0);
  }

  /// kappa counts up from 0.
  void get(Poly& y, std::size_t kappa) {
    const std::size_t slot = kappa % kAtOnce;
    if (slot == 0 && kappa != 0) startFrom(kappa);
    batch_.await(jobs_[slot]);
    decodeZ(p_, y, streams_[slot]);
  }

 private:
  static constexpr std::size_t kAtOnce = std::min<std::size_t>(keccak::kParallel, 4);

  void startFrom(std::size_t kappa) {
    for (std::size_t slot = 0; slot < kAtOnce; ++slot) {
      ByteArray<2> nonce;
      storeLittleEndian<2>(nonce.data(), kappa + slot);
      const MutableBytes stream = MutableBytes(streams_[slot]).first(p_.polyBytes(p_.maskBits));
      jobs_[slot] = batch_.add(kH, stream, {rho_, nonce});
    }
  }

  Wiped<std::array<ByteArray<kLargest.polyBytes(kLargest.maskBits)>, kAtOnce>> streams_;
  Wiped<Hash> rho_;
  std::array<keccak::Batch::Job, kAtOnce> jobs_{};
  const Parameters& p_;
  keccak::Batch& batch_;
};

/// Algorithm 9. An object is the scratch space of one signature.
class Signer {
 public:
  /// The masks start at once, beside what else the batch holds. `a` is not read before run().
  Signer(const Parameters& p, keccak::Batch& batch, const PrivateKey& key, const Hash& mu)
      : masks_(p, batch, key.k, mu), mu_(mu), p_(p), key_(key), ring_(p.n) {}

  void run(MutableBytes signature) {
    for (std::size_t kappa = 0; !attempt(signature, kappa);) ++kappa;
  }

 private:
  bool attempt(MutableBytes signature, std::size_t kappa) {
    Poly& z = w_.z;
    Poly& high = w_.high;
    Poly& low = w_.low;
    Poly& product = w_.product;

    masks_.get(z, kappa);  // Steps 6 to 8. z starts as y.
    ring_.forward(w_.operand, z);
    multiply(key_.a);
    forEachVector(p_, [&](std::size_t i) PQCPP_INLINE_LAMBDA {
      const Parts w = decompose(p_, Vector::load(&product[i]));
      w.high.store(&high[i]);
      w.low.store(&low[i]);
    });

    const MutableBytes commitment = take(signature, kSeedBytes);  // Steps 9 and 10.
    commit(p_, commitment, mu_, high);
    // It is in the signature. For a rejected attempt it is a hash of a w1 that is never revealed.
    ct::declassify(commitment);
    sampleInBall(p_, product, commitment);
    ring_.forward(w_.operand, product);

    // Steps 11 to 13. As |c s2| <= beta, the test of w0 - c s2 is the test of r0.
    multiply(key_.bothSecrets);
    forEachVector(p_, [&](std::size_t i) PQCPP_INLINE_LAMBDA {
      constexpr int kShift = PrivateKey::kShiftOfS2;
      const Vector both = centred(p_, Vector::load(&product[i]));
      const Vector cs2 = simd::shiftRight<kShift>(both + Vector::splat(1 << (kShift - 1)));
      (Vector::load(&z[i]) + both - simd::shiftLeft<kShift>(cs2)).store(&z[i]);
      (Vector::load(&low[i]) - cs2).store(&low[i]);
    });
    const ct::Mask hidesSecrets =
        normIsBelow(p_, z, p_.gamma1 - p_.beta) & normIsBelow(p_, low, p_.gamma2 - p_.beta);
    if (!hidesSecrets.declassify()) return false;  // Its chance is the same for every key.

    multiply(key_.t0);  // Steps 16 and 17.
    Poly& hints = product;
    forEachVector(p_, [&](std::size_t i) PQCPP_INLINE_LAMBDA {
      const Vector moved = Vector::load(&low[i]) + centred(p_, Vector::load(&product[i]));
      makeHint(p_, {Vector::load(&high[i]), moved}).store(&hints[i]);
    });
    // The hints follow from z, c and the whole of t, which the security proof takes as public.
    if (!hasFewHints(p_, hints).declassify()) return false;

    encodeZ(p_, signature, z);
    encodeHints(p_, signature.last(p_.polyBytes(1)), hints);
    ct::declassify(signature);
    return true;
  }

  /// product = operand factor
  void multiply(const Spectrum& factor) {
    ring_.multiply(w_.spectrum, w_.operand, factor);
    ring_.inverse(w_.product, w_.spectrum);
  }

  struct Workspace {
    Poly z, high, low, product;
    Spectrum operand;  ///< y, and then c.
    Spectrum spectrum;
  };

  Wiped<Workspace> w_;
  Masks masks_;
  Hash mu_;
  const Parameters& p_;
  const PrivateKey& key_;
  Ring ring_;
};

/// Algorithm 10. An object is the scratch space, and holds no secret.
class Verifier {
 public:
  bool run(const Parameters& p, Bytes signature, const Hash& mu, const PublicKey& key) {
    if (signature.size() != p.signatureBytes()) return false;
    const Ring ring(p.n);
    const Bytes commitment = take(signature, kSeedBytes);
    decodeZ(p, poly_, take(signature, p.polyBytes(p.maskBits)));
    decodeHints(p, hints_, signature);
    if (!normIsBelow(p, poly_, p.gamma1 - p.beta).declassify()) return false;
    if (!hasFewHints(p, hints_).declassify()) return false;

    ring.forward(w_, poly_);  // a z - c t1 2^d
    ring.multiply(w_, w_, key.a);
    sampleInBall(p, poly_, commitment);
    ring.forward(c_, poly_);
    ring.multiply(c_, c_, key.scaledT1);
    ring.accumulate<-1>(w_, c_);
    ring.inverse(poly_, w_);

    forEachVector(p, [&](std::size_t i) PQCPP_INLINE_LAMBDA {
      useHint(p, Vector::load(&hints_[i]), Vector::load(&poly_[i])).store(&poly_[i]);
    });
    Seed expected;
    commit(p, expected, mu, poly_);
    return std::ranges::equal(expected, commitment);
  }

 private:
  Poly poly_, hints_;
  Spectrum w_, c_;
};

PQCPP_END_BACKEND
