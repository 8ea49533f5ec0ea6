// X-Wing (draft-connolly-cfrg-xwing-kem, section 5).
#include <cstddef>
#include <cstdint>

#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/table.h"
#include "hybrid/halves.h"

PQCPP_BEGIN_BACKEND(pqcpp::hybrid)
namespace {

struct BothKeys {
  ByteArray<withX25519(mlkem::kPublicKeyBytes)> pk;
  Wiped<ByteArray<withX25519(mlkem::kPrivateKeyBytes)>> sk;
};

/// ML-KEM's seed, and X25519's scalar.
struct Seeds : Wiped<ByteArray<withX25519(mlkem::kSeedBytes)>> {
  explicit Seeds(Bytes sk) { keccak::hash(keccak::kShake256, *this, {sk}); }
};

/// Section 5.2.
Status expandDecapsulationKey(Arena& work, KeyHome* home, BothKeys& keys, Bytes sk) {
  return generateBoth(work, home, keys.pk, keys.sk, Seeds(sk));
}

/// Room for ML-KEM's expanded keys, for one operation.
struct TemporaryHomes {
  static std::size_t bytesFor(const MemoryNeeds& m) {
    return Arena::bytesFor<TemporaryHomes>() + Arena::bytesFor<std::uint8_t>(m.publicKey) +
           Arena::bytesFor<std::uint8_t>(m.privateKey);
  }

  TemporaryHomes(Arena& work, const MemoryNeeds& m)
      : publicMemory(work.take<std::uint8_t>(m.publicKey)), secret(work, m.privateKey) {}

  Arena publicMemory;
  SecretArray<std::uint8_t> secret;
  Arena privateMemory{secret.all()};
  KeyHome publicKey{publicMemory};
  KeyHome privateKey{privateMemory};
};

/// Section 5.3. It hashes both points, and so needs no check for one of small order.
Status combiner(MutableBytes ss, const BothSecrets& both, Bytes ctX, Bytes pkX) {
  static constexpr ByteArray<6> kLabel{'\\', '.', '/', '/', '^', '\\'};
  keccak::hash(keccak::kSha3With256, ss, {both, ctX, pkX, kLabel});
  return kOk;
}

/// Section 5.4.
template <class KeyM>
Status encaps(Arena& work, MutableBytes ct, MutableBytes ss, const KeyM& pkM, Bytes pkX,
              Random& random) {
  BothSecrets both;
  PQCPP_TRY(encapsulateBoth(work, ct, both, pkM, pkX, random));
  return combiner(ss, both, split(ct).x, pkX);
}

class XWing final : public Kem {
 public:
  constexpr explicit XWing(const ParameterSet& set) : Kem(set.info, simd::kThisBackend) {}

  [[nodiscard]] MemoryNeeds memory() const override {
    MemoryNeeds needs = memoryOfBoth(kemM());
    // What follows ML-KEM's key generation needs no more than that does.
    needs.keyPair += Arena::bytesFor<BothKeys>();
    needs.import = needs.keyPair;
    needs.privateUse.fromBytes = needs.keyPair + TemporaryHomes::bytesFor(kemM().memory());
    return needs;
  }

  Status generate(Arena& work, MutableBytes pk, MutableBytes sk, Bytes seed) const override {
    append(sk, seed);
    return recoverPublicKey(work, pk, sk);
  }

  Status generateAndKeep(Arena& work, KeyHomes homes, MutableBytes pk, MutableBytes sk,
                         Bytes seed) const override {
    append(sk, seed);
    return recoverAndKeep(work, homes, pk, sk);
  }

  Status recoverPublicKey(Arena& work, MutableBytes pk, Bytes sk) const override {
    const Scratch<BothKeys> keys(work);
    PQCPP_TRY(expandDecapsulationKey(work, nullptr, *keys, sk));
    append(pk, keys->pk);
    return kOk;
  }

  Status recoverAndKeep(Arena& work, KeyHomes homes, MutableBytes pk, Bytes sk) const override {
    const Scratch<BothKeys> keys(work);
    PQCPP_TRY(expandDecapsulationKey(work, homes.publicKey, *keys, sk));
    append(pk, keys->pk);
    return expandBothPrivate(kemM(), work, *homes.privateKey, keys->sk, homes.publicKey->key);
  }

  Status expandPublicKey(Arena& work, KeyHome& home, Bytes pk) const override {
    return expandBothPublic(kemM(), work, home, pk);
  }

  Status expandPrivateKey(Arena& work, KeyHome& home, Bytes sk,
                          const ExpandedKey* publicKey) const override {
    const Scratch<BothKeys> keys(work);
    PQCPP_TRY(expandDecapsulationKey(work, nullptr, *keys, sk));
    return expandBothPrivate(kemM(), work, home, keys->sk, publicKey);
  }

  Status encapsulate(Arena& work, MutableBytes ct, MutableBytes ss, Bytes pk,
                     Random& random) const override {
    return encaps(work, ct, ss, split(pk).m, split(pk).x, random);
  }

  Status encapsulate(Arena& work, MutableBytes ct, MutableBytes ss, const ExpandedKey& pk,
                     Random& random) const override {
    const auto& key = static_cast<const ExpandedPublicKey&>(pk);
    return encaps(work, ct, ss, *key.m, key.x, random);
  }

  /// Section 5.5. ML-KEM's matrix is made once, and X25519's two results share their inversion.
  Status decapsulate(Arena& work, MutableBytes ss, Bytes ct, Bytes sk) const override {
    const Seeds seeds(sk);
    const Scratch<BothKeys> keys(work);
    const auto [pkM, pkX] = splitOutput(keys->pk);
    const MutableBytes skM = splitOutput(keys->sk).m;
    const Scratch<TemporaryHomes> m(work, work, kemM().memory());
    PQCPP_TRY(kemM().generateAndKeep(work, {&m->publicKey}, pkM, skM, split(seeds).m));
    PQCPP_TRY(kemM().expandPrivateKey(work, m->privateKey, skM, m->publicKey.key));
    BothSecrets both;
    PQCPP_TRY(kemM().decapsulate(work, splitOutput(both).m, split(ct).m, *m->privateKey.key));
    derivePointAndSecret(pkX, splitOutput(both).x, split(seeds).x, split(ct).x);
    return combiner(ss, both, split(ct).x, pkX);
  }

  Status decapsulate(Arena& work, MutableBytes ss, Bytes ct, const ExpandedKey& sk) const override {
    const auto& key = static_cast<const ExpandedPrivateKey&>(sk);
    BothSecrets both;
    PQCPP_TRY(decapsulateBoth(kemM(), work, both, ct, *key.m, key.x));
    return combiner(ss, both, split(ct).x, key.publicKey->x);
  }
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(hybrid::kXWingSets, hybrid::XWing)
