// AIMer behind the SignatureScheme interface. Compiled once for each back end.
#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/message_first.h"
#include "core/signature_scheme.h"
#include "core/table.h"
#include "core/verifying_scheme.h"
#include "kpqc/aimer/aim3.h"
#include "kpqc/aimer/keys.h"
#include "kpqc/aimer/parameters.h"
#include "kpqc/aimer/signature.h"
#include "kpqc/aimer/symmetric.h"

PQCPP_BEGIN_BACKEND(pqcpp::aimer)
namespace {

/// mu = XOF(domain || public key || message). The API puts the context before the message.
template <class Sink>
class Digesting : public Sink {
 public:
  explicit Digesting(const PublicKey& key) : key_(key), sponge_(xof(key.p)) {
    sponge_.absorb({&key.p.messageDomain, 1});
    sponge_.absorb(key.bytes());
  }

  void absorb(Bytes part) final { sponge_.absorb(part); }

  Digesting& with(const Message& message) {
    absorb(message.prefix);
    absorb(message.body);
    return *this;
  }

 protected:
  ~Digesting() = default;

  Bytes mu() {
    const MutableBytes digest = MutableBytes(mu_).first(key_.p.digestBytes());
    sponge_.squeeze(digest);
    return digest;
  }

  const PublicKey& key_;

 private:
  keccak::Sponge sponge_;
  ByteArray<2 * kMaxElementBytes> mu_{};
};

class AimerSigning final : public Digesting<Signing> {
 public:
  AimerSigning(const PublicKey& key, Bytes pt) : Digesting(key), pt_(pt) {}

  /// Deterministic signing takes zeros for rnd.
  Status finish(Arena& work, MutableBytes& signature, Random* random) override {
    Wiped<ByteArray<kMaxElementBytes>> storage;
    storage.fill(0);
    const MutableBytes rnd = MutableBytes(storage).first(pt_.size());
    if (random != nullptr) PQCPP_TRY(random->fill(rnd));
    return signDigest(work, signature, mu(), key_, pt_, rnd);
  }

 private:
  Bytes pt_;
};

class AimerVerification final : public Digesting<Verification> {
 public:
  using Digesting::Digesting;

  Status finish(Arena& work, Bytes signature) override {
    return verdict(verifyDigest(work, signature, mu(), key_));
  }
};

class Aimer final : public MessageFirstScheme {
 public:
  explicit constexpr Aimer(const ParameterSet& set)
      : MessageFirstScheme(set.info, simd::kThisBackend), p_(set.parameters) {}

  [[nodiscard]] MemoryNeeds memory() const override {
    const std::size_t key = PublicKey::homeBytes(p_);
    const std::size_t toVerify = verifyWorkBytes(p_);
    const std::size_t toSign = signWorkBytes(p_);
    return {
        .publicKey = key,
        .privateKey = Arena::bytesFor<PrivateKey>(),
        .message = std::max(Arena::bytesFor<AimerSigning>(), Arena::bytesFor<AimerVerification>()),
        .keyPair = key,
        .publicUse = {key + toVerify, toVerify},
        .privateUse = {key + toSign, toSign},
        .frames = Frames::kDeep};
  }

  Status generate(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                  Bytes seed) const override {
    const Arena::PublicScope scope(work);
    KeyHome home{work};
    return generateAndKeep(work, {.publicKey = &home}, publicKey, privateKey, seed);
  }

  Status generateAndKeep(Arena& /*work*/, KeyHomes homes, MutableBytes publicKey,
                         MutableBytes privateKey, Bytes seed) const override {
    const Bytes pt = take(seed, p_.bytes());
    const Bytes iv = seed;
    ct::declassify(iv);  // A part of the public key.
    auto& key = homes.publicKey->make<PublicKey>(homes.publicKey->memory, p_, iv);
    PQCPP_TRY(key.complete(pt));
    append(publicKey, key.bytes());
    append(append(privateKey, pt), publicKey);
    return kOk;
  }

  Status recoverPublicKey(Arena& work, MutableBytes publicKey, Bytes privateKey) const override {
    const Arena::PublicScope scope(work);
    KeyHome home{work};
    return recoverAndKeep(work, {.publicKey = &home}, publicKey, privateKey);
  }

  Status recoverAndKeep(Arena& /*work*/, KeyHomes homes, MutableBytes publicKey,
                        Bytes privateKey) const override {
    const Bytes pt = take(privateKey, p_.bytes());
    append(publicKey, privateKey);
    ct::declassify(publicKey);  // The public key.
    const auto& key = homes.publicKey->make<PublicKey>(homes.publicKey->memory, p_, publicKey);
    Witness witness;
    return key.findWitness(witness, pt);
  }

  Status expandPublicKey(Arena& /*work*/, KeyHome& home, Bytes publicKey) const override {
    home.make<PublicKey>(home.memory, p_, publicKey);
    return kOk;
  }

  Status expandPrivateKey(Arena& /*work*/, KeyHome& home, Bytes privateKey,
                          const ExpandedKey* publicKey) const override {
    home.make<PrivateKey>(static_cast<const PublicKey&>(*publicKey), privateKey.first(p_.bytes()));
    return kOk;
  }

  Status sign(Arena& work, MutableBytes& signature, const Message& message, Bytes privateKey,
              Random* random) const override {
    const Bytes pt = take(privateKey, p_.bytes());
    const Scratch<PublicKey> key(work, work, p_, privateKey);
    return AimerSigning(*key, pt).with(message).finish(work, signature, random);
  }

  Status verify(Arena& work, Bytes signature, const Message& message,
                Bytes publicKey) const override {
    const Scratch<PublicKey> key(work, work, p_, publicKey);
    return AimerVerification(*key).with(message).finish(work, signature);
  }

  [[nodiscard]] Signing& startSigning(Arena& home, const ExpandedKey& privateKey) const override {
    const auto& key = static_cast<const PrivateKey&>(privateKey);
    return home.make<AimerSigning>(key.publicKey, key.pt());
  }

  [[nodiscard]] Verification& startVerification(Arena& home,
                                                const ExpandedKey& publicKey) const override {
    return home.make<AimerVerification>(static_cast<const PublicKey&>(publicKey));
  }

  Status startSigningAlone(Arena& work, Signing*& made, Bytes privateKey) const override {
    const Bytes pt = take(privateKey, p_.bytes());
    const auto& key = work.make<PublicKey>(work, p_, privateKey);
    made = &work.make<AimerSigning>(key, pt);
    return kOk;
  }

 private:
  Parameters p_;
};

class VerifyingAimer final : public VerifyingScheme {
 public:
  explicit constexpr VerifyingAimer(const ParameterSet& set)
      : VerifyingScheme(set.info), p_(set.parameters) {}

  [[nodiscard]] std::size_t workBytes() const override {
    return PublicKey::homeBytes(p_) + Arena::bytesFor<AimerVerification>() + verifyWorkBytes(p_);
  }

  Status start(Arena& work, Verification*& made, Bytes publicKey) const override {
    const auto& key = work.make<PublicKey>(work, p_, publicKey);
    made = &work.make<AimerVerification>(key);
    return kOk;
  }

 private:
  Parameters p_;
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(aimer::kAimerSets, aimer::Aimer)
PQCPP_IMPLEMENT_VERIFIERS(aimer::kAimerSets, aimer::VerifyingAimer)
