// BIKE behind the Kem interface. Compiled once for each back end.
#include "bike/kem.h"
#include "bike/keys.h"
#include "bike/parameters.h"
#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/simd/target.h"
#include "core/expanding_kem.h"
#include "core/table.h"

PQCPP_BEGIN_BACKEND(pqcpp::bike)
namespace {

class Bike final : public ExpandingKem {
 public:
  explicit constexpr Bike(const ParameterSet& set)
      : ExpandingKem(set.info, simd::kThisBackend), p_(set.parameters) {}

  Status generate(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                  Bytes seed) const override {
    keyGen(work, p_, publicKey, privateKey, seed);
    return kOk;
  }

  void lengthenPrivateKey(Arena& work, MutableBytes privateKey, Bytes shortKey) const override {
    lengthen(work, p_, privateKey, shortKey);
  }

  void shortenPrivateKey(MutableBytes shortKey, Bytes privateKey) const override {
    const PrivateKeyParts parts(p_, privateKey);
    append(append(shortKey, parts.h), parts.sigma);
  }

  Status recoverPublicKey(Arena& work, MutableBytes publicKey, Bytes privateKey) const override {
    const PrivateKeyParts parts(p_, privateKey);
    ct::declassify(parts.pk);  // A copy of the public key.
    append(publicKey, parts.pk);
    return checkKeyPair(work, p_, parts);
  }

  Status expandPublicKey(Arena& /*work*/, KeyHome& home, Bytes publicKey) const override {
    return home.make<PublicKey>(home.memory, p_.shape).decode(p_.r, publicKey);
  }

  Status expandPrivateKey(Arena& /*work*/, KeyHome& home, Bytes privateKey,
                          const ExpandedKey* /*publicKey*/) const override {
    home.make<PrivateKey>(home.memory, p_, PrivateKeyParts(p_, privateKey));
    return kOk;
  }

 private:
  [[nodiscard]] MemoryNeeds memoryWithExpandedKeys() const override {
    return {.publicKey = Arena::bytesFor<PublicKey>() + bytesForPolys(p_.shape),
            .privateKey = Arena::bytesFor<PrivateKey>() + bytesForPolys(p_.shape, 2),
            .keyPair = keyPairBytes(p_.shape),
            .publicUse = {.expanded = encapsBytes(p_)},
            .privateUse = {.expanded = decapsBytes(p_)},
            .frames = Frames::kDeep};
  }

  Status encaps(Arena& work, MutableBytes ciphertext, MutableBytes secret,
                const ExpandedKey& publicKey, Random& random) const override {
    const auto& key = static_cast<const PublicKey&>(publicKey);
    return bike::encaps(work, p_, ciphertext, secret, key, random);
  }

  Status decaps(Arena& work, MutableBytes secret, Bytes ciphertext,
                const ExpandedKey& privateKey) const override {
    bike::decaps(work, p_, secret, static_cast<const PrivateKey&>(privateKey), ciphertext);
    return kOk;
  }

  const Parameters& p_;
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(bike::kBikeSets, bike::Bike)
