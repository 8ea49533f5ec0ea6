// Rainbow behind the SignatureScheme interface. Compiled once for each back end.
#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/sha2/hash.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/full_key.h"
#include "core/message_first.h"
#include "core/signature_scheme.h"
#include "core/table.h"
#include "core/verifying_scheme.h"
#include "rainbow/parameters.h"
#include "rainbow/signature.h"
#include "rainbow/symmetric.h"
#include "rainbow/variants.h"

PQCPP_BEGIN_BACKEND(pqcpp::rainbow)
namespace {

/// Hashes the message for a Signing or a Verification.
template <class Sink>
class Digesting : public Sink {
 public:
  Digesting(const Level& p, Bytes key) : p_(p), key_(key), hash_(startHash(p)) {}

  void absorb(Bytes part) final { hash_.absorb(part); }

  Digesting& with(const Message& message) {
    absorb(message.prefix);
    absorb(message.body);
    return *this;
  }

 protected:
  ~Digesting() = default;

  Bytes digest() { return hash_.finish(); }

  const Level& p_;
  Bytes key_;

 private:
  sha2::Hash hash_;
};

class RainbowSigning final : public Digesting<Signing> {
 public:
  using Digesting::Digesting;

  Status finish(Arena& work, MutableBytes& signature, Random* /*random*/) override {
    return Scratch<Signer>(work, work, p_)->sign(signature, digest(), key_);
  }
};

class RainbowVerification final : public Digesting<Verification> {
 public:
  using Digesting::Digesting;

  Status finish(Arena& work, Bytes signature) override {
    return verdict(verifyDigest(work, p_, signature, digest(), key_));
  }
};

/// A byte call uses a key of full size where it lies, and expands a shorter one into `work`.
constexpr MemoryNeeds::Use useOfKey(std::size_t keyBytes, std::size_t fullBytes,
                                    std::size_t expansion, std::size_t operation) {
  if (keyBytes == fullBytes) return {operation, operation};
  return {Arena::bytesFor<std::uint8_t>(fullBytes) + std::max(expansion, operation), operation};
}

constexpr MemoryNeeds needsOf(const ParameterSet& set) {
  const Level& p = set.level;
  const Keys::WorkBytes keys = keysOf(set.variant).workBytes(p);
  return {.publicKey = FullKey::homeBytes(p.publicMapBytes()),
          .privateKey = FullKey::homeBytes(p.expandedKeyBytes()),
          .message =
              std::max(Arena::bytesFor<RainbowSigning>(), Arena::bytesFor<RainbowVerification>()),
          .keyPair = keys.keyPair,
          .import = std::max({keys.check, keys.publicExpansion, keys.privateExpansion}),
          .publicUse = useOfKey(set.info.publicKeyBytes, p.publicMapBytes(), keys.publicExpansion,
                                verifyWorkBytes(p)),
          .privateUse = useOfKey(set.info.privateKeyBytes, p.expandedKeyBytes(),
                                 keys.privateExpansion, Signer::workBytes(p)),
          .frames = Frames::kDeep};
}

/// The public map of a key that came as bytes.
Bytes publicMapOf(Arena& work, const Level& p, const Keys& keys, Bytes publicKey) {
  if (publicKey.size() == p.publicMapBytes()) return publicKey;
  const MutableBytes expanded = work.take<std::uint8_t>(p.publicMapBytes());
  keys.expandPublicKey(work, p, expanded, publicKey);
  return expanded;
}

class Rainbow final : public MessageFirstScheme {
 public:
  explicit constexpr Rainbow(const ParameterSet& set)
      : MessageFirstScheme(set.info, simd::kThisBackend),
        p_(set.level),
        keys_(keysOf(set.variant)),
        needs_(needsOf(set)) {}

  [[nodiscard]] MemoryNeeds memory() const override { return needs_; }

  Status generate(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                  Bytes seed) const override {
    keys_.generate(work, p_, publicKey, privateKey, seed);
    return kOk;
  }

  Status recoverPublicKey(Arena& work, MutableBytes publicKey, Bytes privateKey) const override {
    return keys_.recoverPublicKey(work, p_, publicKey, privateKey);
  }

  Status checkWithoutPublicKey(Arena& work, Bytes privateKey) const override {
    return keys_.checkWithoutPublicKey(work, p_, privateKey);
  }

  Status expandPublicKey(Arena& work, KeyHome& home, Bytes publicKey) const override {
    const FullKey& key = home.make<FullKey>(home.memory, p_.publicMapBytes());
    keys_.expandPublicKey(work, p_, key.bytes, publicKey);
    return kOk;
  }

  Status expandPrivateKey(Arena& work, KeyHome& home, Bytes privateKey,
                          const ExpandedKey* /*publicKey*/) const override {
    const FullKey& key = home.make<FullKey>(home.memory, p_.expandedKeyBytes());
    keys_.expandPrivateKey(work, p_, key.bytes, privateKey);
    return kOk;
  }

  Status sign(Arena& work, MutableBytes& signature, const Message& message, Bytes privateKey,
              Random* random) const override {
    const Arena::SecretScope scope(work);
    if (const std::size_t size = p_.expandedKeyBytes(); privateKey.size() != size) {
      const MutableBytes expanded = work.take<std::uint8_t>(size);
      keys_.expandPrivateKey(work, p_, expanded, privateKey);
      privateKey = expanded;
    }
    return RainbowSigning(p_, privateKey).with(message).finish(work, signature, random);
  }

  Status verify(Arena& work, Bytes signature, const Message& message,
                Bytes publicKey) const override {
    const Arena::PublicScope scope(work);
    const Bytes map = publicMapOf(work, p_, keys_, publicKey);
    return RainbowVerification(p_, map).with(message).finish(work, signature);
  }

  [[nodiscard]] Signing& startSigning(Arena& home, const ExpandedKey& privateKey) const override {
    return home.make<RainbowSigning>(p_, static_cast<const FullKey&>(privateKey).bytes);
  }

  [[nodiscard]] Verification& startVerification(Arena& home,
                                                const ExpandedKey& publicKey) const override {
    return home.make<RainbowVerification>(p_, static_cast<const FullKey&>(publicKey).bytes);
  }

 private:
  Level p_;
  const Keys& keys_;
  MemoryNeeds needs_;
};

class VerifyingRainbow final : public VerifyingScheme {
 public:
  explicit constexpr VerifyingRainbow(const ParameterSet& set)
      : VerifyingScheme(set.info),
        p_(set.level),
        keys_(keysOf(set.variant)),
        useBytes_(needsOf(set).publicUse.fromBytes) {}

  [[nodiscard]] std::size_t workBytes() const override {
    return Arena::bytesFor<RainbowVerification>() + useBytes_;
  }

  Status start(Arena& work, Verification*& made, Bytes publicKey) const override {
    const Bytes map = publicMapOf(work, p_, keys_, publicKey);
    made = &work.make<RainbowVerification>(p_, map);
    return kOk;
  }

 private:
  Level p_;
  const Keys& keys_;
  std::size_t useBytes_;
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(rainbow::kRainbowSets, rainbow::Rainbow)
PQCPP_IMPLEMENT_VERIFIERS(rainbow::kRainbowSets, rainbow::VerifyingRainbow)
