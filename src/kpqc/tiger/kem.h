// TiGER's KEM: the Fujisaki-Okamoto transform of its encryption scheme, with implicit rejection.
#pragma once

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/random.h"
#include "core/status.h"
#include "kpqc/tiger/parameters.h"
#include "kpqc/tiger/pke.h"

PQCPP_BEGIN_BACKEND(pqcpp::tiger)

/// The submitters' private key is s and u. Decapsulation needs the public key too.
struct PrivateKeyParts {
  Bytes s, u, pk;

  PrivateKeyParts(const Parameters& p, Bytes key)
      : s(take(key, p.secretBytes())), u(take(key, p.messageBytes())), pk(key) {
    ct::declassify(pk);  // A copy of the public key.
  }
};

/// One operation and its memory.
class Operation {
 public:
  explicit Operation(const Parameters& parameters) : pke_(parameters), p_(parameters) {}

  /// The seed is that of a, that of s, and u.
  void keyGen(MutableBytes pk, MutableBytes sk, Bytes seed) {
    const Bytes seedOfA = take(seed, kSeedBytes);
    const Bytes seedOfS = take(seed, kSeedBytes);
    pke_.keyGen(pk, take(sk, p_.secretBytes()), seedOfA, seedOfS);
    ct::declassify(pk);  // The public key.
    append(append(sk, seed), pk);
  }

  Status encaps(MutableBytes c, MutableBytes k, Bytes pk, Random& random) {
    PQCPP_TRY(random.fill(message()));
    encryptMessage(c, pk);
    ct::declassify(c);  // The ciphertext is sent.
    deriveKey(k, c);
    return kOk;
  }

  void decaps(MutableBytes k, const PrivateKeyParts& sk, Bytes c) {
    pke_.decrypt(message(), sk.s, c);
    const MutableBytes cAgain = MutableBytes(s_.ciphertext).first(c.size());
    encryptMessage(cAgain, sk.pk);
    (~ct::Mask::ifEqual(c, cAgain)).copyIfSet(message(), sk.u);
    deriveKey(k, c);
  }

  Status checkKeyPair(const PrivateKeyParts& sk) { return pke_.checkKeyPair(sk.pk, sk.s); }

 private:
  MutableBytes message() { return MutableBytes(s_.message).first(p_.messageBytes()); }

  static Seed hashOf(Bytes input) {
    Seed digest;
    keccak::hash(keccak::kSha3With256, digest, {input});
    return digest;
  }

  void encryptMessage(MutableBytes c, Bytes pk) {
    keccak::hash(keccak::kSha3With256, s_.coins, {message(), hashOf(pk)});
    pke_.encrypt(c, pk, message(), s_.coins);
  }

  void deriveKey(MutableBytes k, Bytes c) {
    keccak::hash(keccak::kShake256, k, {message(), hashOf(c)});
  }

  struct Secrets {
    Seed message, coins;
    ByteArray<kLargest.ciphertextBytes()> ciphertext;
  };

  Pke pke_;
  Wiped<Secrets> s_;
  Parameters p_;
};

PQCPP_END_BACKEND
