// HAETAE behind the seam: memory, expanded keys, and the message's hash.
#include <algorithm>
#include <cstddef>

#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/signature_scheme.h"
#include "core/table.h"
#include "core/verifying_scheme.h"
#include "kpqc/haetae/keys.h"
#include "kpqc/haetae/parameters.h"
#include "kpqc/haetae/signature.h"

PQCPP_BEGIN_BACKEND(pqcpp::haetae)
namespace {

/// Computes mu = H(pk || the context with its length || message) for a Signing or a Verification.
template <class Sink>
class Representative : public Sink {
 public:
  explicit Representative(const PublicKey& key) : sponge_(key.startOfMu) {}

  void absorb(Bytes part) final { sponge_.absorb(part); }

  void absorbWhole(const Message& message) {
    absorb(message.prefix);
    absorb(message.body);
  }

 protected:
  Hash mu() {
    Hash mu;
    sponge_.squeeze(mu);
    return mu;
  }

 private:
  keccak::Sponge sponge_;
};

class HaetaeSigning final : public Representative<Signing> {
 public:
  HaetaeSigning(const Parameters& p, const PrivateKey& key)
      : Representative(key.publicKey), p_(p), key_(key) {}

  Status finish(Arena& work, MutableBytes& signature, Random* random) override {
    return signMu(work, p_, signature, mu(), key_, random);
  }

 private:
  const Parameters& p_;
  const PrivateKey& key_;
};

class HaetaeVerification final : public Representative<Verification> {
 public:
  HaetaeVerification(const Parameters& p, const PublicKey& key)
      : Representative(key), p_(p), key_(key) {}

  Status finish(Arena& work, Bytes signature) override {
    return verdict(verifyMu(work, p_, signature, mu(), key_));
  }

 private:
  const Parameters& p_;
  const PublicKey& key_;
};

/// Both expansions of a private key that came as bytes, for the length of one call.
struct KeyPair {
  static std::size_t bytesFor(const Parameters& p) {
    return Arena::bytesFor<KeyPair>() + Matrix::bytesFor(p);
  }

  KeyPair(Arena& memory, const Parameters& p) : publicKey(memory, p), privateKey(publicKey) {}

  Status expand(Arena& work, const Parameters& p, Bytes encoded) {
    PQCPP_TRY(publicKey.expand(work, p, publicPartOf(p, encoded)));
    return privateKey.expand(work, p, encoded);
  }

  PublicKey publicKey;
  PrivateKey privateKey;
};

/// A key that came as bytes stays in the arena while it is expanded, and then while it is used.
MemoryNeeds::Use useOf(std::size_t keyBytes, std::size_t workBytes) {
  return {.fromBytes = keyBytes + std::max(expansionBytes(), workBytes), .expanded = workBytes};
}

class Haetae final : public SignatureScheme {
 public:
  constexpr explicit Haetae(const ParameterSet& set)
      : SignatureScheme(set.info, simd::kThisBackend), p_(set.parameters) {}

  [[nodiscard]] MemoryNeeds memory() const override {
    return {.publicKey = PublicKey::bytesFor(p_),
            .privateKey = Arena::bytesFor<PrivateKey>(),
            .message =
                std::max(Arena::bytesFor<HaetaeSigning>(), Arena::bytesFor<HaetaeVerification>()),
            .keyPair = std::max(keyPairBytes(p_), KeyPair::bytesFor(p_) + expansionBytes()),
            .import = expansionBytes(),
            .publicUse = useOf(PublicKey::bytesFor(p_), verificationBytes()),
            .privateUse = useOf(KeyPair::bytesFor(p_), signingBytes())};
  }

  Status generate(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                  Bytes seed) const override {
    return generateKeyPair(work, p_, publicKey, privateKey, seed);
  }

  Status recoverPublicKey(Arena& work, MutableBytes publicKey, Bytes privateKey) const override {
    const Scratch<KeyPair> keys(work, work, p_);
    append(publicKey, publicPartOf(p_, privateKey));
    return keys->expand(work, p_, privateKey);
  }

  Status expandPublicKey(Arena& work, KeyHome& home, Bytes publicKey) const override {
    return home.make<PublicKey>(home.memory, p_).expand(work, p_, publicKey);
  }

  Status expandPrivateKey(Arena& work, KeyHome& home, Bytes privateKey,
                          const ExpandedKey* publicKey) const override {
    const auto& half = *static_cast<const PublicKey*>(publicKey);
    return home.make<PrivateKey>(half).expand(work, p_, privateKey);
  }

  Status sign(Arena& work, MutableBytes& signature, const Message& message, Bytes privateKey,
              Random* random) const override {
    const Scratch<KeyPair> keys(work, work, p_);
    PQCPP_TRY(keys->expand(work, p_, privateKey));
    HaetaeSigning signing(p_, keys->privateKey);
    signing.absorbWhole(message);
    return signing.finish(work, signature, random);
  }

  Status verify(Arena& work, Bytes signature, const Message& message,
                Bytes publicKey) const override {
    const Scratch<PublicKey> key(work, work, p_);
    PQCPP_TRY(key->expand(work, p_, publicKey));
    HaetaeVerification verification(p_, *key);
    verification.absorbWhole(message);
    return verification.finish(work, signature);
  }

  [[nodiscard]] Signing& startSigning(Arena& home, const ExpandedKey& privateKey) const override {
    return home.make<HaetaeSigning>(p_, static_cast<const PrivateKey&>(privateKey));
  }

  [[nodiscard]] Verification& startVerification(Arena& home,
                                                const ExpandedKey& publicKey) const override {
    return home.make<HaetaeVerification>(p_, static_cast<const PublicKey&>(publicKey));
  }

  Status startSigningAlone(Arena& work, Signing*& made, Bytes privateKey) const override {
    auto& keys = work.make<KeyPair>(work, p_);
    PQCPP_TRY(keys.expand(work, p_, privateKey));
    made = &work.make<HaetaeSigning>(p_, keys.privateKey);
    return kOk;
  }

 private:
  const Parameters& p_;
};

class VerifyingHaetae final : public VerifyingScheme {
 public:
  explicit constexpr VerifyingHaetae(const ParameterSet& set)
      : VerifyingScheme(set.info), p_(set.parameters) {}

  [[nodiscard]] std::size_t workBytes() const override {
    return Arena::bytesFor<HaetaeVerification>() +
           useOf(PublicKey::bytesFor(p_), verificationBytes()).fromBytes;
  }

  Status start(Arena& work, Verification*& made, Bytes publicKey) const override {
    auto& key = work.make<PublicKey>(work, p_);
    PQCPP_TRY(key.expand(work, p_, publicKey));
    made = &work.make<HaetaeVerification>(p_, key);
    return kOk;
  }

 private:
  Parameters p_;
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(haetae::kHaetaeSets, haetae::Haetae)
PQCPP_IMPLEMENT_VERIFIERS(haetae::kHaetaeSets, haetae::VerifyingHaetae)
