// HQC-KEM: the salted Fujisaki-Okamoto transform of HQC-PKE, with implicit rejection.
#pragma once

#include "common/algorithm.h"
#include "common/bytes.h"
#include "common/constant_time.h"
#include "common/keccak/batch.h"
#include "common/simd/target.h"
#include "common/wipe.h"
#include "hqc/parameters.h"
#include "hqc/pke.h"
#include "hqc/symmetric.h"
#include "hqc/vector.h"

PQCPP_BEGIN_BACKEND(pqcpp::hqc)

/// The parts of an encoded private key.
struct PrivateKeyParts {
  Bytes ek, dk, sigma, seed;

  PrivateKeyParts(const Parameters& p, Bytes key)
      : ek(take(key, p.publicKeyBytes())),
        dk(take(key, kSeedBytes)),
        sigma(take(key, p.k)),
        seed(key) {
    ct::declassify(ek);  // A copy of the public key.
  }
};

struct PublicKey {
  EncryptionKey pke;
  Seed hash;
  explicit PublicKey(const Parameters& p) : pke(p) {}
};

struct PrivateKey {
  Vector y;
  Buffer<kLargest.k> sigma;  ///< The rejection key.
  explicit PrivateKey(const Parameters& p) : y(p), sigma(p.k) {}
};

/// One operation and all its memory.
class Operation {
 public:
  explicit Operation(const Parameters& p)
      : p_(p),
        pke_(p),
        publicKey_(p),
        privateKey_(p),
        recomputed_(p.ciphertextBytes()),
        rejectionInput_(kSeedBytes + p.k + p.ciphertextBytes()) {}

  /// HQC-KEM.Keygen.
  void generate(MutableBytes ek, MutableBytes dk, Bytes seed) {
    derivePrivateKey(dk, seed);
    append(ek, PrivateKeyParts(p_, dk).ek);
  }

  /// Throws Malformed unless the seed at the end of the key gives all of it.
  void requireKeyPair(Bytes dk) {
    const MutableBytes again = recomputed_.bytes().first(dk.size());
    derivePrivateKey(again, dk.last(kSeedBytes));
    // True for every real key, and the caller is told.
    if (!ct::Mask::ifEqual(dk, again).declassify()) {
      throw Malformed("the private key does not belong to the seed that it holds");
    }
  }

  /// Throws Malformed.
  void expand(PublicKey& key, Bytes ek) {
    const auto hashing = kH.start(batch(), key.hash, ek);
    pke_.expandEncryptionKey(key.pke, ek);
    batch().await(hashing);
  }

  void expand(PrivateKey& key, const PrivateKeyParts& parts) {
    pke_.expandDecryptionKey(key.y, parts.dk);
    append(key.sigma.bytes(), parts.sigma);
  }

  /// HQC-KEM.Encaps.
  void encapsulate(MutableBytes c, MutableBytes secret, const PublicKey& key, Random& random) {
    const MutableBytes salt = c.last(kSaltBytes);
    random.fill(message());
    random.fill(salt);
    encrypt(c, key, salt);
    ct::declassify(c);  // The ciphertext is sent.
    append(secret, sharedSecret());
  }

  void encapsulate(MutableBytes c, MutableBytes secret, Bytes ek, Random& random) {
    expand(publicKey_, ek);
    encapsulate(c, secret, publicKey_, random);
  }

  /// HQC-KEM.Decaps.
  void decapsulate(MutableBytes secret, Bytes c, const PrivateKey& key,
                   const PublicKey& itsPublic) {
    append(append(append(rejectionInput_.bytes(), itsPublic.hash), key.sigma.bytes()), c);
    const auto rejection = kJ.start(batch(), s_.rejection, rejectionInput_.bytes());

    const Bytes salt = c.last(kSaltBytes);
    const Bytes uv = c.first(c.size() - kSaltBytes);
    pke_.decrypt(message(), key.y, uv);
    encrypt(recomputed_.bytes(), itsPublic, salt);
    batch().await(rejection);
    append(secret, sharedSecret());
    (~ct::Mask::ifEqual(uv, recomputed_.bytes().first(uv.size()))).copyIfSet(secret, s_.rejection);
  }

  void decapsulate(MutableBytes secret, Bytes c, const PrivateKeyParts& parts) {
    expand(publicKey_, parts.ek);
    expand(privateKey_, parts);
    decapsulate(secret, c, privateKey_, publicKey_);
  }

 private:
  /// (seed of HQC-PKE, sigma) = XOF(seed). The key is ek, dk, sigma and the seed.
  void derivePrivateKey(MutableBytes key, Bytes seed) {
    MutableBytes derived = MutableBytes(s_.derived).first(kSeedBytes + p_.k);
    batch().await(kXof.start(batch(), derived, seed));
    const MutableBytes ek = take(key, p_.publicKeyBytes());
    const MutableBytes dk = take(key, kSeedBytes);
    pke_.generate(ek, dk, take(derived, kSeedBytes), publicKey_.pke.h);
    append(append(key, derived), seed);
  }

  /// (K, theta) = G(H(ek), m, salt). Writes u and v to the start of `c`.
  void encrypt(MutableBytes c, const PublicKey& key, Bytes salt) {
    append(append(append(s_.inputOfG, key.hash), message()), salt);
    const Bytes input = Bytes(s_.inputOfG).first(kSeedBytes + p_.k + kSaltBytes);
    batch().await(kG.start(batch(), s_.derived, input));
    pke_.encrypt(c, key.pke, message(), Bytes(s_.derived).last(kSeedBytes));
  }

  keccak::Batch& batch() { return pke_.batch(); }
  MutableBytes message() { return MutableBytes(s_.m).first(p_.k); }
  Bytes sharedSecret() { return Bytes(s_.derived).first(kSeedBytes); }

  struct Secrets {
    ByteArray<kLargest.k> m;
    ByteArray<kSeedBytes + kLargest.k + kSaltBytes> inputOfG;
    ByteArray<2 * kSeedBytes> derived;  ///< K and theta, or what a key's seed expands to.
    Seed rejection;
  };

  const Parameters& p_;
  Pke pke_;
  PublicKey publicKey_;  ///< These two serve the calls that take a key's bytes.
  PrivateKey privateKey_;
  Buffer<kLargest.ciphertextBytes()> recomputed_;  ///< A ciphertext, or a private key: shorter.
  Buffer<kSeedBytes + kLargest.k + kLargest.ciphertextBytes()> rejectionInput_;
  Wiped<Secrets> s_;
};

PQCPP_END_BACKEND
