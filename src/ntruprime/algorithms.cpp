// Streamlined NTRU Prime behind the Kem interface. Compiled once for each back end.
#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/simd/target.h"
#include "core/expanding_kem.h"
#include "core/table.h"
#include "ntruprime/kem.h"
#include "ntruprime/keys.h"
#include "ntruprime/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntruprime)
namespace {

PrivateKeyParts<const std::uint8_t> partsOf(Bytes privateKey) {
  const PrivateKeyParts parts(privateKey);
  ct::declassify(parts.pk);  // A copy of the public key.
  return parts;
}

class NtruPrime final : public ExpandingKem {
 public:
  explicit constexpr NtruPrime(const ParameterSet& set)
      : ExpandingKem(set.info, simd::kThisBackend) {}

  Status generate(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                  Bytes seed) const override {
    SeedParts parts(seed);
    return keyGen(work, publicKey, privateKey, parts);
  }

  Status generateFromParts(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                           SeedParts& seed) const override {
    return keyGen(work, publicKey, privateKey, seed);
  }

  Status recoverPublicKey(Arena& work, MutableBytes publicKey, Bytes privateKey) const override {
    const auto parts = partsOf(privateKey);
    append(publicKey, parts.pk);
    const Arena::SecretScope scope(work);
    auto& w = work.make<Workspace>();
    return checkKeyPair(w, work.make<PrivateKey>(), parts);
  }

  /// Every string of the right length is a public key.
  Status expandPublicKey(Arena& work, KeyHome& home, Bytes publicKey) const override {
    auto& key = home.make<PublicKey>();
    key.decode(*Scratch<Workspace>(work), publicKey);
    hash(key.cache, 4, {publicKey});
    return kOk;
  }

  Status expandPrivateKey(Arena& work, KeyHome& home, Bytes privateKey,
                          const ExpandedKey* /*publicKey*/) const override {
    home.make<PrivateKey>().decode(*Scratch<Wiped<Workspace>>(work), partsOf(privateKey));
    return kOk;
  }

 private:
  [[nodiscard]] MemoryNeeds memoryWithExpandedKeys() const override {
    constexpr std::size_t kWorkspace = Arena::bytesFor<Workspace>();
    constexpr std::size_t kShuffle = Arena::bytesFor<Shuffle>();
    return {.publicKey = Arena::bytesFor<PublicKey>(),
            .privateKey = Arena::bytesFor<PrivateKey>(),
            .keyPair = std::max(Arena::bytesFor<KeyPairSpace>() + kShuffle,
                                kWorkspace + Arena::bytesFor<PrivateKey>()),
            .import = kWorkspace,
            .publicUse = {.expanded =
                              kWorkspace + Arena::bytesFor<std::uint8_t>(kCoinBytes) + kShuffle},
            .privateUse = {.expanded = kWorkspace},
            .frames = Frames::kDeep};
  }

  Status encaps(Arena& work, MutableBytes ciphertext, MutableBytes secret,
                const ExpandedKey& publicKey, Random& random) const override {
    const auto& key = static_cast<const PublicKey&>(publicKey);
    return ntruprime::encaps(work, ciphertext, secret, key, random);
  }

  Status decaps(Arena& work, MutableBytes secret, Bytes ciphertext,
                const ExpandedKey& privateKey) const override {
    ntruprime::decaps(work, secret, static_cast<const PrivateKey&>(privateKey), ciphertext);
    return kOk;
  }
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(ntruprime::kNtruPrimeSets, ntruprime::NtruPrime)
