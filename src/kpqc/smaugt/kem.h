// SMAUG-T.KEM: the Fujisaki-Okamoto transform of SMAUG-T.PKE, with implicit rejection. G gives the
// coins and then the key, as in the known answers.
#pragma once

#include <array>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/keccak/batch.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/algorithm.h"
#include "core/status.h"
#include "kpqc/smaugt/parameters.h"
#include "kpqc/smaugt/pke.h"

PQCPP_BEGIN_BACKEND(pqcpp::smaugt)

inline constexpr keccak::Function kG = keccak::kShake256;
inline constexpr keccak::Function kH = keccak::kSha3With256;

/// The parts of an encoded private key.
struct PrivateKeyParts {
  Bytes s, d, pk;

  PrivateKeyParts(Parameters p, Bytes key)
      : s(take(key, p.secretBytes())), d(take(key, kSeedBytes)), pk(key) {
    ct::declassify(pk);  // A copy of the public key.
  }
};

struct ExpandedPublicKey : ExpandedKey {
  EncryptionKey pke;
  Seed hashOfKey;

  [[nodiscard]] Bytes hash() const { return hashOfKey; }
};

/// The same for one operation, from bytes. H(pk) is long, so it starts first and runs beside A.
class EncodedPublicKey {
  Seed room_{};
  keccak::Pending hash_;

 public:
  EncodedPublicKey(Pke& owner, Bytes pk) : hash_(owner.start(kH, room_, {pk})), pke(owner, pk) {}
  EncodedPublicKey(const EncodedPublicKey&) = delete;
  EncodedPublicKey& operator=(const EncodedPublicKey&) = delete;

  [[nodiscard]] Bytes hash() const { return hash_.get(); }

  Pke::EncodedKey pke;
};

/// H(c) is long too, and so a ciphertext is made before the public key that it is opened with.
class Ciphertext {
 public:
  Ciphertext(Pke& owner, Bytes c) : bytes(c), hash_(owner.start(kH, room_, {c})) {}
  Ciphertext(const Ciphertext&) = delete;
  Ciphertext& operator=(const Ciphertext&) = delete;

  [[nodiscard]] Bytes hash() const { return hash_.get(); }

  Bytes bytes;

 private:
  Seed room_{};
  keccak::Pending hash_;
};

/// One operation and its memory. A PublicKey is either form of one.
class Operation {
 public:
  explicit Operation(Parameters parameters) : pke_(parameters), p_(parameters) {}

  Pke& pke() { return pke_; }

  /// The seed is d, and then that of the key pair.
  void keyGen(MutableBytes pk, MutableBytes sk, Bytes seed) {
    pke_.keyGen(pk, take(sk, p_.secretBytes()), seed.last(kSeedBytes));
    ct::declassify(pk);  // The public key.
    append(append(sk, seed.first(kSeedBytes)), pk);
  }

  template <class PublicKey>
  Status encaps(MutableBytes c, MutableBytes k, const PublicKey& pk, Random& random) {
    PQCPP_TRY(random.fill(mu()));
    const auto [coins, key] = pke_.start(kG, s_.accepted, {mu(), pk.hash()}).halves();
    pke_.encrypt(c, pk.pke, mu(), coins.get());
    ct::declassify(c);  // The ciphertext is sent.
    append(k, key.get());
    return kOk;
  }

  template <class PublicKey>
  void decaps(MutableBytes k, const SecretVector& s, Bytes d, const PublicKey& pk,
              const Ciphertext& c) {
    pke_.decrypt(mu(), s, c.bytes);
    const auto [coins, key] = pke_.start(kG, s_.accepted, {mu(), pk.hash()}).halves();
    Wiped<ByteArray<kLargest.ciphertextBytes()>> room;
    const MutableBytes cAgain = MutableBytes(room).first(c.bytes.size());
    pke_.encrypt(cAgain, pk.pke, mu(), coins.get());
    append(k, pke_.start(kG, s_.rejected, {d, c.hash()}).get().last(kSeedBytes));
    ct::Mask::ifEqual(c.bytes, cAgain).copyIfSet(k, key.get());
  }

  /// Fails unless key generation could have made these parts.
  Status checkKeyPair(const PrivateKeyParts& sk) {
    PQCPP_TRY(pke_.decodeSecret(pke_.heldSecret(), sk.s));
    const ct::Mask isPair = pke_.belongTogether(Pke::EncodedKey(pke_, sk.pk), pke_.heldSecret());
    return require(isPair.declassify(),  // True for every real key, and the caller is told.
                   "the private key's secret vector does not belong to its public key");
  }

 private:
  MutableBytes mu() { return MutableBytes(s_.message).first(p_.messageBytes()); }

  struct Secrets {
    Seed message;
    ByteArray<2 * kSeedBytes> accepted, rejected;  ///< The outputs of G.
  };

  Pke pke_;
  Wiped<Secrets> s_;
  Parameters p_;
};

PQCPP_END_BACKEND
