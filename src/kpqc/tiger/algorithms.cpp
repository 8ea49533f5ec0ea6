// TiGER behind the Kem interface. Compiled once, for every back end to run.
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/kem.h"
#include "core/table.h"
#include "kpqc/tiger/kem.h"
#include "kpqc/tiger/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::tiger)
namespace {

/// A key object holds no more than the key's bytes.
struct HeldKey : ExpandedKey {
  Bytes bytes;

  static constexpr std::size_t memoryFor(std::size_t size) {
    return Arena::bytesFor<HeldKey>() + Arena::bytesFor<std::uint8_t>(size);
  }

  static Status make(KeyHome& home, Bytes key) {
    const MutableBytes copy = home.memory.take<std::uint8_t>(key.size());
    append(copy, key);
    home.make<HeldKey>().bytes = copy;
    return kOk;
  }

  static Bytes bytesOf(const ExpandedKey& key) { return static_cast<const HeldKey&>(key).bytes; }
};

class Tiger final : public Kem {
 public:
  explicit constexpr Tiger(const ParameterSet& set)
      : Kem(set.info, simd::kThisBackend), p_(set.parameters) {}

  [[nodiscard]] MemoryNeeds memory() const override {
    constexpr std::size_t kWork = Arena::bytesFor<Operation>();
    return {.publicKey = HeldKey::memoryFor(info().publicKeyBytes),
            .privateKey = HeldKey::memoryFor(info().privateKeyBytes),
            .keyPair = kWork,
            .publicUse = {kWork, kWork},
            .privateUse = {kWork, kWork}};
  }

  Status generate(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                  Bytes seed) const override {
    Scratch<Operation>(work, p_)->keyGen(publicKey, privateKey, seed);
    return kOk;
  }

  Status recoverPublicKey(Arena& work, MutableBytes publicKey, Bytes privateKey) const override {
    const PrivateKeyParts sk(p_, privateKey);
    append(publicKey, sk.pk);
    return Scratch<Operation>(work, p_)->checkKeyPair(sk);
  }

  /// Every string of the right length is a public key.
  Status expandPublicKey(Arena& /*work*/, KeyHome& home, Bytes publicKey) const override {
    return HeldKey::make(home, publicKey);
  }

  Status expandPrivateKey(Arena& /*work*/, KeyHome& home, Bytes privateKey,
                          const ExpandedKey* /*publicKey*/) const override {
    return HeldKey::make(home, privateKey);
  }

  Status encapsulate(Arena& work, MutableBytes ciphertext, MutableBytes secret, Bytes publicKey,
                     Random& random) const override {
    return Scratch<Operation>(work, p_)->encaps(ciphertext, secret, publicKey, random);
  }

  Status encapsulate(Arena& work, MutableBytes ciphertext, MutableBytes secret,
                     const ExpandedKey& publicKey, Random& random) const override {
    return encapsulate(work, ciphertext, secret, HeldKey::bytesOf(publicKey), random);
  }

  Status decapsulate(Arena& work, MutableBytes secret, Bytes ciphertext,
                     Bytes privateKey) const override {
    Scratch<Operation>(work, p_)->decaps(secret, PrivateKeyParts(p_, privateKey), ciphertext);
    return kOk;
  }

  Status decapsulate(Arena& work, MutableBytes secret, Bytes ciphertext,
                     const ExpandedKey& privateKey) const override {
    return decapsulate(work, secret, ciphertext, HeldKey::bytesOf(privateKey));
  }

 private:
  Parameters p_;
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS_FOR_ALL(tiger::kTigerSets, tiger::Tiger)
