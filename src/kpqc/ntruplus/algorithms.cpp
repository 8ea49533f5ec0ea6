// NTRU+ behind the Kem interface. Compiled once for each back end.
#include <algorithm>
#include <cstddef>

#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/simd/target.h"
#include "core/expanding_kem.h"
#include "core/table.h"
#include "kpqc/ntruplus/kem.h"
#include "kpqc/ntruplus/keys.h"
#include "kpqc/ntruplus/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntruplus)
namespace {

class NtruPlus final : public ExpandingKem {
 public:
  explicit constexpr NtruPlus(const ParameterSet& set)
      : ExpandingKem(set.info, simd::kThisBackend), p_(set.parameters) {}

  Status generate(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                  Bytes seed) const override {
    SeedParts parts(seed);
    return generateFromParts(work, publicKey, privateKey, parts);
  }

  Status generateFromParts(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                           SeedParts& seed) const override {
    return Scratch<Wiped<KeyGenerator>>(work)->run(p_, publicKey, privateKey, seed);
  }

  Status recoverPublicKey(Arena& work, MutableBytes publicKey, Bytes privateKey) const override {
    const Arena::SecretScope scope(work);
    return work.make<KeyChecker>().recoverPublicKey(p_, publicKey, privateKey);
  }

  Status expandPublicKey(Arena& work, KeyHome& home, Bytes publicKey) const override {
    return home.make<PublicKey>().decode(p_, publicKey, *Scratch<Poly>(work));
  }

  Status expandPrivateKey(Arena& work, KeyHome& home, Bytes privateKey,
                          const ExpandedKey* /*publicKey*/) const override {
    return home.make<PrivateKey>().decode(p_, privateKey, *Scratch<Wiped<Poly>>(work));
  }

 private:
  [[nodiscard]] MemoryNeeds memoryWithExpandedKeys() const override {
    return {.publicKey = Arena::bytesFor<PublicKey>(),
            .privateKey = Arena::bytesFor<PrivateKey>(),
            .keyPair = std::max(Arena::bytesFor<KeyGenerator>(), Arena::bytesFor<KeyChecker>()),
            .import = Arena::bytesFor<Poly>(),
            .publicUse = {.expanded = Arena::bytesFor<Exchange>()},
            .privateUse = {.expanded = Arena::bytesFor<Exchange>()}};
  }

  Status encaps(Arena& work, MutableBytes ciphertext, MutableBytes secret,
                const ExpandedKey& publicKey, Random& random) const override {
    const auto& key = static_cast<const PublicKey&>(publicKey);
    return Scratch<Wiped<Exchange>>(work)->encap(p_, ciphertext, secret, key, random);
  }

  Status decaps(Arena& work, MutableBytes secret, Bytes ciphertext,
                const ExpandedKey& privateKey) const override {
    const auto& key = static_cast<const PrivateKey&>(privateKey);
    return Scratch<Wiped<Exchange>>(work)->decap(p_, secret, ciphertext, key);
  }

  Parameters p_;
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(ntruplus::kNtruPlusSets, ntruplus::NtruPlus)
