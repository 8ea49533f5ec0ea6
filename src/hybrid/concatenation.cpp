// X25519MLKEM768 (draft-ietf-tls-ecdhe-mlkem). Nothing is hashed: TLS's key schedule does that.
#include "common/curves/small_order.h"
#include "common/simd/target.h"
#include "core/table.h"
#include "hybrid/halves.h"

PQCPP_BEGIN_BACKEND(pqcpp::hybrid)
namespace {

/// TLS must abort on an X25519 secret of zero (RFC 8446, section 7.4.2).
Status concatenate(MutableBytes ss, const BothSecrets& both, const char* ifZero) {
  PQCPP_TRY(requireNonZeroPoint(both, ifZero));
  append(ss, both);
  return kOk;
}

template <class KeyM>
Status encaps(Arena& work, MutableBytes ct, MutableBytes ss, const KeyM& pkM, Bytes pkX,
              Random& random) {
  BothSecrets both;
  PQCPP_TRY(encapsulateBoth(work, ct, both, pkM, pkX, random));
  return concatenate(ss, both, kSmallOrderKey);
}

template <class KeyM>
Status decaps(Arena& work, MutableBytes ss, Bytes ct, const KeyM& skM, Bytes skX) {
  BothSecrets both;
  PQCPP_TRY(decapsulateBoth(kemM(), work, both, ct, skM, skX));
  return concatenate(ss, both, kSmallOrderCiphertext);
}

class Concatenation final : public Kem {
 public:
  constexpr explicit Concatenation(const ParameterSet& set) : Kem(set.info, simd::kThisBackend) {}

  [[nodiscard]] MemoryNeeds memory() const override { return memoryOfBoth(kemM()); }

  Status generate(Arena& work, MutableBytes pk, MutableBytes sk, Bytes seed) const override {
    return generateBoth(work, nullptr, pk, sk, seed);
  }

  Status generateAndKeep(Arena& work, KeyHomes homes, MutableBytes pk, MutableBytes sk,
                         Bytes seed) const override {
    return generateBoth(work, homes.publicKey, pk, sk, seed);
  }

  Status recoverPublicKey(Arena& work, MutableBytes pk, Bytes sk) const override {
    derivePoint(splitOutput(pk).x, split(sk).x);
    return kemM().recoverPublicKey(work, splitOutput(pk).m, split(sk).m);
  }

  Status recoverAndKeep(Arena& work, KeyHomes homes, MutableBytes pk, Bytes sk) const override {
    derivePoint(splitOutput(pk).x, split(sk).x);
    return makePublicKey(*homes.publicKey, split(pk).x, [&](KeyHome& inner) {
      return kemM().recoverAndKeep(work, {&inner}, splitOutput(pk).m, split(sk).m);
    });
  }

  Status expandPublicKey(Arena& work, KeyHome& home, Bytes pk) const override {
    if (x25519::hasSmallOrder(split(pk).x)) return malformed(kSmallOrderKey);
    return expandBothPublic(kemM(), work, home, pk);
  }

  Status expandPrivateKey(Arena& work, KeyHome& home, Bytes sk,
                          const ExpandedKey* publicKey) const override {
    return expandBothPrivate(kemM(), work, home, sk, publicKey);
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

  Status decapsulate(Arena& work, MutableBytes ss, Bytes ct, Bytes sk) const override {
    return decaps(work, ss, ct, split(sk).m, split(sk).x);
  }

  Status decapsulate(Arena& work, MutableBytes ss, Bytes ct, const ExpandedKey& sk) const override {
    const auto& key = static_cast<const ExpandedPrivateKey&>(sk);
    return decaps(work, ss, ct, *key.m, key.x);
  }
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(hybrid::kConcatenationSets, hybrid::Concatenation)
