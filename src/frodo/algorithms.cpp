// FrodoKEM behind the Kem interface. Compiled once for each back end.
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/expanding_kem.h"
#include "core/table.h"
#include "frodo/kem.h"
#include "frodo/keys.h"
#include "frodo/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::frodo)
namespace {

class Frodo final : public ExpandingKem {
 public:
  explicit constexpr Frodo(const ParameterSet& set)
      : ExpandingKem(set.info, simd::kThisBackend), p_(set.parameters) {}

  Status generate(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                  Bytes seed) const override {
    keyGen(work, p_, publicKey, privateKey, seed);
    return kOk;
  }

  Status recoverPublicKey(Arena& work, MutableBytes publicKey, Bytes privateKey) const override {
    const auto parts = partsOf(privateKey);
    append(publicKey, parts.pk);
    return checkKeyPair(work, p_, parts);
  }

  /// Every string of the right length is a public key.
  Status expandPublicKey(Arena& /*work*/, KeyHome& home, Bytes publicKey) const override {
    keccak::hash(shakeOf(p_), home.make<PublicKey>(home.memory, p_, publicKey).pkh, {publicKey});
    return kOk;
  }

  Status expandPrivateKey(Arena& /*work*/, KeyHome& home, Bytes privateKey,
                          const ExpandedKey* /*publicKey*/) const override {
    home.make<PrivateKey>(home.memory, p_, partsOf(privateKey));
    return kOk;
  }

 private:
  [[nodiscard]] MemoryNeeds memoryWithExpandedKeys() const override {
    return {.publicKey = Arena::bytesFor<PublicKey>() + PublicKey::bytesTaken(p_.n),
            .privateKey = Arena::bytesFor<PrivateKey>() + PrivateKey::bytesTaken(p_.n),
            .keyPair = keyPairBytes(p_.n),
            .publicUse = {.expanded = encapsBytes(p_)},
            .privateUse = {.expanded = decapsBytes(p_)},
            .frames = Frames::kDeep};
  }

  Status encaps(Arena& work, MutableBytes ciphertext, MutableBytes secret,
                const ExpandedKey& publicKey, Random& random) const override {
    const auto& key = static_cast<const PublicKey&>(publicKey);
    return frodo::encaps(work, p_, ciphertext, secret, key, random);
  }

  Status decaps(Arena& work, MutableBytes secret, Bytes ciphertext,
                const ExpandedKey& privateKey) const override {
    frodo::decaps(work, p_, secret, static_cast<const PrivateKey&>(privateKey), ciphertext);
    return kOk;
  }

  [[nodiscard]] PrivateKeyParts<const std::uint8_t> partsOf(Bytes privateKey) const {
    const PrivateKeyParts parts(p_, privateKey);
    ct::declassify(parts.pk);  // A copy of the public key.
    return parts;
  }

  const Parameters& p_;
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(frodo::kFrodoSets, frodo::Frodo)
