#include "dilithium/scheme.h"

#include <algorithm>
#include <cstddef>

#include "core/arena.h"
#include "dilithium/keys.h"
#include "dilithium/representative.h"
#include "dilithium/signing.h"
#include "dilithium/verification.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)
namespace {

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

/// What such a key takes in its home, besides its own bytesTaken().
template <class Key>
constexpr std::size_t bytesAtHome(std::size_t encodedBytes) {
  return Arena::bytesFor<Key>() +
         (Key::kViewsBytes ? Arena::bytesFor<std::uint8_t>(encodedBytes) : 0);
}

/// The bytes to expand a key from that outlives the caller's.
template <class Key>
Bytes lasting(KeyHome& home, Bytes encoded) {
  if constexpr (!Key::kViewsBytes) return encoded;
  const MutableBytes copy = home.memory.take<std::uint8_t>(encoded.size());
  append(copy, encoded);
  return copy;
}

/// The key for key generation to fill, if it computes anything that the build's PublicKey keeps.
TransformedPublicKey* keyToFill(KeyHome& home, const Parameters& p) {
  if constexpr (PublicKey::kViewsBytes) return nullptr;
  return &home.make<TransformedPublicKey>(home.memory, p);
}

/// A key that came as bytes stays in the arena while it is expanded, and then while it is used.
template <class Key>
MemoryNeeds::Use useOf(std::size_t bytesTaken, std::size_t workBytes) {
  return {.fromBytes = Arena::bytesFor<Key>() + bytesTaken + std::max(Key::workBytes(), workBytes),
          .expanded = workBytes};
}

}  // namespace

MemoryNeeds Scheme::memory() const {
  return {.publicKey = bytesAtHome<PublicKey>(p_.publicKeyBytes()) + PublicKey::bytesTaken(p_),
          .privateKey = bytesAtHome<PrivateKey>(p_.privateKeyBytes()) +
                        PrivateKey::bytesTaken(p_, !PublicKey::kViewsBytes),
          .message = std::max(Arena::bytesFor<DilithiumSigning>(),
                              Arena::bytesFor<DilithiumVerification>()),
          .keyPair = keyPairBytes(p_),
          .import = std::max(PublicKey::workBytes(), PrivateKey::workBytes()),
          .publicUse = useOf<PublicKey>(PublicKey::bytesTaken(p_), verificationBytes(p_)),
          .privateUse = useOf<PrivateKey>(PrivateKey::bytesTaken(p_, false), signingBytes(p_)),
          .frames = p_.cipher == nullptr ? Frames::kShallow : Frames::kUsual};
}

Status Scheme::generate(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                        Bytes seed) const {
  generateKeyPair(work, p_, publicKey, privateKey, seed, nullptr);
  return kOk;
}

Status Scheme::generateAndKeep(Arena& work, KeyHomes homes, MutableBytes publicKey,
                               MutableBytes privateKey, Bytes seed) const {
  TransformedPublicKey* const kept = keyToFill(*homes.publicKey, p_);
  generateKeyPair(work, p_, publicKey, privateKey, seed, kept);
  return kept != nullptr ? kOk : expandPublicKey(work, *homes.publicKey, publicKey);
}

Status Scheme::recoverPublicKey(Arena& work, MutableBytes publicKey, Bytes privateKey) const {
  return derivePublicKey(work, p_, publicKey, privateKey, nullptr);
}

Status Scheme::recoverAndKeep(Arena& work, KeyHomes homes, MutableBytes publicKey,
                              Bytes privateKey) const {
  TransformedPublicKey* const kept = keyToFill(*homes.publicKey, p_);
  PQCPP_TRY(derivePublicKey(work, p_, publicKey, privateKey, kept));
  return kept != nullptr ? kOk : expandPublicKey(work, *homes.publicKey, publicKey);
}

Status Scheme::expandPublicKey(Arena& work, KeyHome& home, Bytes publicKey) const {
  home.make<PublicKey>(home.memory, p_).expand(work, p_, lasting<PublicKey>(home, publicKey));
  return kOk;
}

Status Scheme::expandPrivateKey(Arena& work, KeyHome& home, Bytes privateKey,
                                const ExpandedKey* publicKey) const {
  const Matrix* const a = static_cast<const PublicKey*>(publicKey)->kept();
  auto& key = home.make<PrivateKey>(home.memory, p_, a);
  return key.expand(work, p_, lasting<PrivateKey>(home, privateKey));
}

Status Scheme::sign(Arena& work, MutableBytes& signature, const Message& message, Bytes privateKey,
                    Random* random) const {
  const Scratch<PrivateKey> key(work, work, p_, nullptr);
  PQCPP_TRY(key->expand(work, p_, privateKey));
  return signMu(work, p_, signature, representativeOf(message, p_, *key), *key, random);
}

Status Scheme::verify(Arena& work, Bytes signature, const Message& message, Bytes publicKey) const {
  const Scratch<PublicKey> key(work, work, p_);
  key->expand(work, p_, publicKey);
  return verdict(verifyMu(work, p_, signature, representativeOf(message, p_, *key), *key));
}

Signing& Scheme::startSigning(Arena& home, const ExpandedKey& privateKey) const {
  return home.make<DilithiumSigning>(p_, static_cast<const PrivateKey&>(privateKey));
}

Verification& Scheme::startVerification(Arena& home, const ExpandedKey& publicKey) const {
  return home.make<DilithiumVerification>(p_, static_cast<const PublicKey&>(publicKey));
}

Status Scheme::startSigningAlone(Arena& work, Signing*& made, Bytes privateKey) const {
  auto& key = work.make<PrivateKey>(work, p_, nullptr);
  PQCPP_TRY(key.expand(work, p_, privateKey));
  made = &work.make<DilithiumSigning>(p_, key);
  return kOk;
}

Hash Scheme::muOf(Verification& verification) {
  return static_cast<DilithiumVerification&>(verification).mu();
}

std::size_t VerifyingOnly::workBytes() const {
  return Arena::bytesFor<DilithiumVerification>() +
         useOf<PublicKey>(PublicKey::bytesTaken(p_), verificationBytes(p_)).fromBytes;
}

Status VerifyingOnly::start(Arena& work, Verification*& made, Bytes publicKey) const {
  auto& key = work.make<PublicKey>(work, p_);
  key.expand(work, p_, publicKey);
  made = &work.make<DilithiumVerification>(p_, key);
  return kOk;
}

PQCPP_END_BACKEND
