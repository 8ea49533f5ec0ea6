// SMAUG-T behind the Kem interface. Compiled once for each back end.
#include <cstddef>

#include "common/base/bytes.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/kem.h"
#include "core/table.h"
#include "kpqc/smaugt/kem.h"
#include "kpqc/smaugt/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::smaugt)
namespace {

struct ExpandedPrivateKey : ExpandedKey {
  SecretVector s;
  Seed d;
  const ExpandedPublicKey* publicKey;
};

class SmaugT final : public Kem {
 public:
  explicit constexpr SmaugT(const ParameterSet& set)
      : Kem(set.info, simd::kThisBackend), p_(set.parameters) {}

  [[nodiscard]] MemoryNeeds memory() const override {
    constexpr std::size_t kWork = Arena::bytesFor<Operation>();
    return {.publicKey = Arena::bytesFor<ExpandedPublicKey>(),
            .privateKey = Arena::bytesFor<ExpandedPrivateKey>(),
            .keyPair = kWork,
            .import = Arena::bytesFor<Pke>(),
            .publicUse = {kWork, kWork},
            .privateUse = {kWork, kWork},
            .frames = Frames::kDeep};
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
  Status expandPublicKey(Arena& work, KeyHome& home, Bytes publicKey) const override {
    auto& key = home.make<ExpandedPublicKey>();
    const Scratch<Pke> pke(work, p_);
    const EncodedPublicKey pk(*pke, publicKey);
    append(key.hashOfKey, pk.hash());
    for (std::size_t j = 0; j <= p_.k; ++j) pk.pke.expand(key.pke[j], j);
    return kOk;
  }

  Status expandPrivateKey(Arena& work, KeyHome& home, Bytes privateKey,
                          const ExpandedKey* publicKey) const override {
    const PrivateKeyParts sk(p_, privateKey);
    auto& key = home.make<ExpandedPrivateKey>();
    append(key.d, sk.d);
    key.publicKey = static_cast<const ExpandedPublicKey*>(publicKey);
    return Scratch<Pke>(work, p_)->decodeSecret(key.s, sk.s);
  }

  Status encapsulate(Arena& work, MutableBytes ciphertext, MutableBytes secret, Bytes publicKey,
                     Random& random) const override {
    const Scratch<Operation> w(work, p_);
    return w->encaps(ciphertext, secret, EncodedPublicKey(w->pke(), publicKey), random);
  }

  Status encapsulate(Arena& work, MutableBytes ciphertext, MutableBytes secret,
                     const ExpandedKey& publicKey, Random& random) const override {
    const Scratch<Operation> w(work, p_);
    return w->encaps(ciphertext, secret, static_cast<const ExpandedPublicKey&>(publicKey), random);
  }

  Status decapsulate(Arena& work, MutableBytes secret, Bytes ciphertext,
                     Bytes privateKey) const override {
    const PrivateKeyParts sk(p_, privateKey);
    const Scratch<Operation> w(work, p_);
    SecretVector& s = w->pke().heldSecret();
    PQCPP_TRY(w->pke().decodeSecret(s, sk.s));
    const Ciphertext c(w->pke(), ciphertext);
    w->decaps(secret, s, sk.d, EncodedPublicKey(w->pke(), sk.pk), c);
    return kOk;
  }

  Status decapsulate(Arena& work, MutableBytes secret, Bytes ciphertext,
                     const ExpandedKey& privateKey) const override {
    const auto& sk = static_cast<const ExpandedPrivateKey&>(privateKey);
    const Scratch<Operation> w(work, p_);
    w->decaps(secret, sk.s, sk.d, *sk.publicKey, Ciphertext(w->pke(), ciphertext));
    return kOk;
  }

 private:
  Parameters p_;
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(smaugt::kSmaugTSets, smaugt::SmaugT)
