// NCC-Sign behind the SignatureScheme interface. Compiled once for each back end.
#include <algorithm>
#include <cstddef>

#include "common/base/bytes.h"
#include "common/keccak/batch.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/signature_scheme.h"
#include "core/table.h"
#include "core/verifying_scheme.h"
#include "kpqc/nccsign/keys.h"
#include "kpqc/nccsign/parameters.h"
#include "kpqc/nccsign/signature.h"

PQCPP_BEGIN_BACKEND(pqcpp::nccsign)
namespace {

/// Computes mu = H(ph || M) for a Signing or a Verification.
template <class Sink, class Key>
class MessageHash : public Sink {
 public:
  MessageHash(const Parameters& p, const Key& key) : p_(p), key_(key) { sponge_.absorb(key.ph); }

  void absorb(Bytes part) final { sponge_.absorb(part); }

 protected:
  Hash mu() {
    Hash mu;
    sponge_.squeeze(mu);
    return mu;
  }

  const Parameters& p_;
  const Key& key_;

 private:
  keccak::Sponge sponge_{kH};
};

class NccSigning final : public MessageHash<Signing, PrivateKey> {
 public:
  using MessageHash::MessageHash;

  Status finish(Arena& work, MutableBytes& signature, Random* /*random*/) override {
    const Scratch<keccak::Batch> batch(work);
    Scratch<Signer>(work, p_, *batch, key_, mu())->run(signature);
    return kOk;
  }
};

class NccVerification final : public MessageHash<Verification, PublicKey> {
 public:
  using MessageHash::MessageHash;

  Status finish(Arena& work, Bytes signature) override {
    return verdict(Scratch<Verifier>(work)->run(p_, signature, mu(), key_));
  }
};

Hash muOf(const Seed& ph, const Message& message) {
  Hash mu;
  keccak::hash(kH, mu, {ph, message.prefix, message.body});
  return mu;
}

class NccSign final : public SignatureScheme {
 public:
  explicit constexpr NccSign(const ParameterSet& set)
      : SignatureScheme(set.info, simd::kThisBackend), p_(set.parameters) {}

  [[nodiscard]] MemoryNeeds memory() const override {
    constexpr std::size_t kPublicKey = Arena::bytesFor<PublicKey>();
    constexpr std::size_t kPrivateKey = Arena::bytesFor<PrivateKey>();
    constexpr std::size_t kSampler = Arena::bytesFor<UniformSampler>();
    constexpr std::size_t kVerifying = Arena::bytesFor<Verifier>();
    constexpr std::size_t kSigning = Arena::bytesFor<keccak::Batch>() + Arena::bytesFor<Signer>();
    return {.publicKey = kPublicKey,
            .privateKey = kPrivateKey,
            .message = std::max(Arena::bytesFor<NccSigning>(), Arena::bytesFor<NccVerification>()),
            .keyPair = Arena::bytesFor<KeyPairMaker>() + KeyPairMaker::kWorkBytes,
            .import = std::max(PublicKey::kWorkBytes, PrivateKey::kWorkBytes),
            .publicUse = {kPublicKey + std::max(PublicKey::kWorkBytes, kVerifying), kVerifying},
            .privateUse = {kPrivateKey + kSampler + kSigning, kSigning},
            .frames = Frames::kDeep};
  }

  Status generate(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                  Bytes seed) const override {
    SeedParts parts(seed);
    return generateFromParts(work, publicKey, privateKey, parts);
  }

  Status generateFromParts(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                           SeedParts& seed) const override {
    return Scratch<KeyPairMaker>(work, work, p_)->generate(publicKey, privateKey, seed);
  }

  Status recoverPublicKey(Arena& work, MutableBytes publicKey, Bytes privateKey) const override {
    return Scratch<KeyPairMaker>(work, work, p_)->recoverPublicKey(publicKey, privateKey);
  }

  Status expandPublicKey(Arena& work, KeyHome& home, Bytes publicKey) const override {
    home.make<PublicKey>().expand(work, p_, publicKey);
    return kOk;
  }

  Status expandPrivateKey(Arena& work, KeyHome& home, Bytes privateKey,
                          const ExpandedKey* /*publicKey*/) const override {
    const auto parts = partsOf(p_, privateKey);
    auto& key = home.make<PrivateKey>();
    PQCPP_TRY(key.expandSecrets(work, p_, parts));
    const Scratch<keccak::Batch> batch(work);
    Scratch<UniformSampler>(work, p_, *batch, parts.zeta)->finish(key.a);
    return kOk;
  }

  /// The first masks are hashed beside a.
  Status sign(Arena& work, MutableBytes& signature, const Message& message, Bytes privateKey,
              Random* /*random*/) const override {
    const auto parts = partsOf(p_, privateKey);
    const Scratch<Wiped<PrivateKey>> key(work);
    PQCPP_TRY(key->expandSecrets(work, p_, parts));
    const Scratch<keccak::Batch> batch(work);
    const Scratch<UniformSampler> sampler(work, p_, *batch, parts.zeta);
    const Scratch<Signer> signer(work, p_, *batch, *key, muOf(key->ph, message));
    sampler->finish(key->a);
    signer->run(signature);
    return kOk;
  }

  Status verify(Arena& work, Bytes signature, const Message& message,
                Bytes publicKey) const override {
    const Scratch<PublicKey> key(work);
    key->expand(work, p_, publicKey);
    return verdict(Scratch<Verifier>(work)->run(p_, signature, muOf(key->ph, message), *key));
  }

  [[nodiscard]] Signing& startSigning(Arena& home, const ExpandedKey& privateKey) const override {
    return home.make<NccSigning>(p_, static_cast<const PrivateKey&>(privateKey));
  }

  [[nodiscard]] Verification& startVerification(Arena& home,
                                                const ExpandedKey& publicKey) const override {
    return home.make<NccVerification>(p_, static_cast<const PublicKey&>(publicKey));
  }

 private:
  Parameters p_;
};

class VerifyingNccSign final : public VerifyingScheme {
 public:
  explicit constexpr VerifyingNccSign(const ParameterSet& set)
      : VerifyingScheme(set.info), p_(set.parameters) {}

  [[nodiscard]] std::size_t workBytes() const override {
    return Arena::bytesFor<PublicKey>() + Arena::bytesFor<NccVerification>() +
           std::max(PublicKey::kWorkBytes, Arena::bytesFor<Verifier>());
  }

  Status start(Arena& work, Verification*& made, Bytes publicKey) const override {
    auto& key = work.make<PublicKey>();
    key.expand(work, p_, publicKey);
    made = &work.make<NccVerification>(p_, key);
    return kOk;
  }

 private:
  Parameters p_;
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(nccsign::kNccSignSets, nccsign::NccSign)
PQCPP_IMPLEMENT_VERIFIERS(nccsign::kNccSignSets, nccsign::VerifyingNccSign)
