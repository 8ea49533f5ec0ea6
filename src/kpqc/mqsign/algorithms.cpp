// MQ-Sign behind the SignatureScheme interface. Compiled once for each back end.
#include <algorithm>

#include "common/base/bytes.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/full_key.h"
#include "core/message_first.h"
#include "core/signature_scheme.h"
#include "core/table.h"
#include "core/verifying_scheme.h"
#include "kpqc/mqsign/keys.h"
#include "kpqc/mqsign/parameters.h"
#include "kpqc/mqsign/signature.h"

PQCPP_BEGIN_BACKEND(pqcpp::mqsign)
namespace {

/// Hashes the message for a Signing or a Verification.
template <class Sink>
class Absorbing : public Sink {
 public:
  Absorbing(const Parameters& p, Bytes key) : p_(p), key_(key) {}

  void absorb(Bytes part) final { message_.absorb(part); }

  Absorbing& with(const Message& message) {
    absorb(message.prefix);
    absorb(message.body);
    return *this;
  }

 protected:
  ~Absorbing() = default;

  keccak::Sponge message_{keccak::kShake256};
  const Parameters& p_;
  Bytes key_;
};

class MqSigning final : public Absorbing<Signing> {
 public:
  using Absorbing::Absorbing;

  Status finish(Arena& work, MutableBytes& signature, Random* random) override {
    return signMessage(work, p_, signature, message_, key_, *random);
  }
};

class MqVerification final : public Absorbing<Verification> {
 public:
  using Absorbing::Absorbing;

  Status finish(Arena& work, Bytes signature) override {
    return verdict(verifyMessage(work, p_, signature, message_, key_));
  }
};

class MqSign final : public MessageFirstScheme {
 public:
  explicit constexpr MqSign(const ParameterSet& set)
      : MessageFirstScheme(set.info, simd::kThisBackend), p_(set.parameters) {}

  [[nodiscard]] MemoryNeeds memory() const override {
    return {.publicKey = FullKey::homeBytes(p_.publicKeyBytes()),
            .privateKey = FullKey::homeBytes(p_.privateKeyBytes()),
            .message = std::max(Arena::bytesFor<MqSigning>(), Arena::bytesFor<MqVerification>()),
            .keyPair = keyPairWorkBytes(p_),
            .publicUse = {verifyWorkBytes(p_), verifyWorkBytes(p_)},
            .privateUse = {signWorkBytes(p_), signWorkBytes(p_)},
            .frames = Frames::kDeep};
  }

  Status generate(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                  Bytes seed) const override {
    generateKeys(work, p_, publicKey, privateKey, seed);
    return kOk;
  }

  Status recoverPublicKey(Arena& work, MutableBytes publicKey, Bytes privateKey) const override {
    return checkAndRecover(work, p_, publicKey, privateKey);
  }

  Status expandPublicKey(Arena& /*work*/, KeyHome& home, Bytes publicKey) const override {
    PQCPP_TRY(checkPublicKey(p_, publicKey));
    append(home.make<FullKey>(home.memory, publicKey.size()).bytes, publicKey);
    return kOk;
  }

  Status expandPrivateKey(Arena& /*work*/, KeyHome& home, Bytes privateKey,
                          const ExpandedKey* /*publicKey*/) const override {
    append(home.make<FullKey>(home.memory, privateKey.size()).bytes, privateKey);
    return kOk;
  }

  Status sign(Arena& work, MutableBytes& signature, const Message& message, Bytes privateKey,
              Random* random) const override {
    return MqSigning(p_, privateKey).with(message).finish(work, signature, random);
  }

  Status verify(Arena& work, Bytes signature, const Message& message,
                Bytes publicKey) const override {
    PQCPP_TRY(checkLastByte(publicKey));
    return MqVerification(p_, publicKey).with(message).finish(work, signature);
  }

  [[nodiscard]] Signing& startSigning(Arena& home, const ExpandedKey& privateKey) const override {
    return home.make<MqSigning>(p_, static_cast<const FullKey&>(privateKey).bytes);
  }

  [[nodiscard]] Verification& startVerification(Arena& home,
                                                const ExpandedKey& publicKey) const override {
    return home.make<MqVerification>(p_, static_cast<const FullKey&>(publicKey).bytes);
  }

 private:
  Parameters p_;
};

class VerifyingMqSign final : public VerifyingScheme {
 public:
  explicit constexpr VerifyingMqSign(const ParameterSet& set)
      : VerifyingScheme(set.info), p_(set.parameters) {}

  [[nodiscard]] std::size_t workBytes() const override {
    return Arena::bytesFor<MqVerification>() + verifyWorkBytes(p_);
  }

  Status start(Arena& work, Verification*& made, Bytes publicKey) const override {
    PQCPP_TRY(checkLastByte(publicKey));
    made = &work.make<MqVerification>(p_, publicKey);
    return kOk;
  }

 private:
  Parameters p_;
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(mqsign::kMqSignSets, mqsign::MqSign)
PQCPP_IMPLEMENT_VERIFIERS(mqsign::kMqSignSets, mqsign::VerifyingMqSign)
