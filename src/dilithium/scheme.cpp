#include "dilithium/scheme.h"

#include <algorithm>
#include <cstddef>

#include "common/keccak/sponge.h"
#include "core/arena.h"
#include "dilithium/keys.h"
#include "dilithium/signature.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)
namespace {

/// Computes mu = H(tr || M') for a Signing or a Verification (Algorithm 7, step 6).
template <class Sink, class Key>
class Representative : public Sink {
 public:
  Representative(const Instance& p, const Key& key) : p_(p), key_(key) {
    sponge_.absorb(Bytes(key.tr).first(p.trBytes));
  }

  void absorb(Bytes part) final { sponge_.absorb(part); }

  void absorbWhole(const Message& message) {
    absorb(message.prefix);
    absorb(message.body);
  }

  Hash mu() {
    Hash mu;
    sponge_.squeeze(mu);
    return mu;
  }

 protected:
  const Instance& p_;
  const Key& key_;

 private:
  keccak::Sponge sponge_{kH};
};

class DilithiumSigning final : public Representative<Signing, PrivateKey> {
 public:
  using Representative::Representative;

  Status finish(Arena& work, MutableBytes& signature, Random* random) override {
    return signMu(work, p_, signature, mu(), key_, random);
  }
};

class DilithiumVerification final : public Representative<Verification, PublicKey> {
 public:
  using Representative::Representative;

  Status finish(Arena& work, Bytes signature) override {
    return verdict(verifyMu(work, p_, signature, mu(), key_));
  }
};

PublicKey& makePublicKey(KeyHome& home, const Parameters& p) {
  return home.make<PublicKey>(home.memory, p);
}

/// A key that came as bytes stays in the arena while it is expanded, and then while it is used.
MemoryNeeds::Use useOf(std::size_t keyBytes, std::size_t workBytes) {
  return {.fromBytes = keyBytes + std::max(expansionBytes(), workBytes), .expanded = workBytes};
}

}  // namespace

MemoryNeeds Scheme::memory() const {
  return {.publicKey = PublicKey::bytesFor(p_),
          .privateKey = Arena::bytesFor<PrivateKey>(),
          .message = std::max(Arena::bytesFor<Matrix>() + Arena::bytesFor<DilithiumSigning>(),
                              Arena::bytesFor<DilithiumVerification>()),
          .keyPair = keyPairBytes(p_),
          .import = expansionBytes(),
          .publicUse = useOf(PublicKey::bytesFor(p_), verificationBytes()),
          .privateUse =
              useOf(Matrix::bytesFor(p_.k, p_.l) + Arena::bytesFor<PrivateKey>(), signingBytes())};
}

Status Scheme::generate(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                        Bytes seed) const {
  generateKeyPair(work, p_, publicKey, privateKey, seed, nullptr);
  return kOk;
}

Status Scheme::generateAndKeep(Arena& work, KeyHomes homes, MutableBytes publicKey,
                               MutableBytes privateKey, Bytes seed) const {
  generateKeyPair(work, p_, publicKey, privateKey, seed, &makePublicKey(*homes.publicKey, p_));
  return kOk;
}

Status Scheme::recoverPublicKey(Arena& work, MutableBytes publicKey, Bytes privateKey) const {
  return derivePublicKey(work, p_, publicKey, privateKey, nullptr);
}

Status Scheme::recoverAndKeep(Arena& work, KeyHomes homes, MutableBytes publicKey,
                              Bytes privateKey) const {
  return derivePublicKey(work, p_, publicKey, privateKey, &makePublicKey(*homes.publicKey, p_));
}

Status Scheme::expandPublicKey(Arena& work, KeyHome& home, Bytes publicKey) const {
  makePublicKey(home, p_).expand(work, p_, publicKey);
  return kOk;
}

Status Scheme::expandPrivateKey(Arena& work, KeyHome& home, Bytes privateKey,
                                const ExpandedKey* publicKey) const {
  const Matrix& a = static_cast<const PublicKey*>(publicKey)->a;
  return home.make<PrivateKey>(a).expand(work, p_, privateKey);
}

Status Scheme::sign(Arena& work, MutableBytes& signature, const Message& message, Bytes privateKey,
                    Random* random) const {
  const Arena::PublicScope scope(work);
  Matrix a(work, p_.k, p_.l);
  const Scratch<PrivateKey> key(work, a);
  PQCPP_TRY(key->expand(work, p_, privateKey));
  expandMatrix(work, p_, a, privateKey);
  DilithiumSigning signing(p_, *key);
  signing.absorbWhole(message);
  return signing.finish(work, signature, random);
}

Status Scheme::verify(Arena& work, Bytes signature, const Message& message, Bytes publicKey) const {
  const Scratch<PublicKey> key(work, work, p_);
  key->expand(work, p_, publicKey);
  DilithiumVerification verification(p_, *key);
  verification.absorbWhole(message);
  return verification.finish(work, signature);
}

Signing& Scheme::startSigning(Arena& home, const ExpandedKey& privateKey) const {
  return home.make<DilithiumSigning>(p_, static_cast<const PrivateKey&>(privateKey));
}

Verification& Scheme::startVerification(Arena& home, const ExpandedKey& publicKey) const {
  return home.make<DilithiumVerification>(p_, static_cast<const PublicKey&>(publicKey));
}

Status Scheme::startSigningAlone(Arena& work, Signing*& made, Bytes privateKey) const {
  auto& a = work.make<Matrix>(work, p_.k, p_.l);
  auto& key = work.make<PrivateKey>(a);
  PQCPP_TRY(key.expand(work, p_, privateKey));
  expandMatrix(work, p_, a, privateKey);
  made = &work.make<DilithiumSigning>(p_, key);
  return kOk;
}

Hash Scheme::muOf(Verification& verification) {
  return static_cast<DilithiumVerification&>(verification).mu();
}

std::size_t VerifyingOnly::workBytes() const {
  return Arena::bytesFor<DilithiumVerification>() +
         useOf(PublicKey::bytesFor(p_), verificationBytes()).fromBytes;
}

Status VerifyingOnly::start(Arena& work, Verification*& made, Bytes publicKey) const {
  auto& key = work.make<PublicKey>(work, p_);
  key.expand(work, p_, publicKey);
  made = &work.make<DilithiumVerification>(p_, key);
  return kOk;
}

PQCPP_END_BACKEND
