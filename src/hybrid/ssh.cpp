// sntrup761x25519-sha512 (RFC 9941). The secret covers neither X25519 point: SSH's exchange hash
// does that.
#include "common/curves/small_order.h"
#include "common/sha2/hash.h"
#include "common/simd/target.h"
#include "core/table.h"
#include "hybrid/halves.h"

namespace pqcpp::tables {
extern const Table kNtruPrime;  // cmake/Families.cmake builds that family with this one.
}

PQCPP_BEGIN_BACKEND(pqcpp::hybrid)
namespace {

const Kem& sntrup() { return kemNamed(tables::kNtruPrime, sntrup761::kName); }

/// K = SHA-512(the KEM's secret || X25519's). SSH must abort if that is zero (RFC 8731, section 3).
Status combine(MutableBytes ss, const BothSecrets& both, const char* ifZero) {
  PQCPP_TRY(requireNonZeroPoint(both, ifZero));
  sha2::Hash hash(sha2::kSha512);
  hash.absorb(both);
  append(ss, hash.finish());
  return kOk;
}

/// The KEM draws its own bytes, and then X25519 draws its scalar.
template <class KeyM>
Status encaps(Arena& work, MutableBytes ct, MutableBytes ss, const KeyM& pkM, Bytes pkX,
              Random& random) {
  BothSecrets both;
  PQCPP_TRY(sntrup().encapsulate(work, splitOutput(ct).m, splitOutput(both).m, pkM, random));
  Wiped<Point> scalar;
  PQCPP_TRY(random.fill(scalar));
  derivePointAndSecret(splitOutput(ct).x, splitOutput(both).x, scalar, pkX);
  return combine(ss, both, kSmallOrderKey);
}

template <class KeyM>
Status decaps(Arena& work, MutableBytes ss, Bytes ct, const KeyM& skM, Bytes skX) {
  BothSecrets both;
  PQCPP_TRY(decapsulateBoth(sntrup(), work, both, ct, skM, skX));
  return combine(ss, both, kSmallOrderCiphertext);
}

class SshHybrid final : public Kem {
 public:
  constexpr explicit SshHybrid(const ParameterSet& set) : Kem(set.info, simd::kThisBackend) {}

  [[nodiscard]] MemoryNeeds memory() const override { return memoryOfBoth(sntrup()); }

  Status generate(Arena& work, MutableBytes pk, MutableBytes sk, Bytes seed) const override {
    SeedParts parts(seed);
    return generateFromParts(work, pk, sk, parts);
  }

  Status generateFromParts(Arena& work, MutableBytes pk, MutableBytes sk,
                           SeedParts& seed) const override {
    PQCPP_TRY(sntrup().generateFromParts(work, splitOutput(pk).m, splitOutput(sk).m, seed));
    PQCPP_TRY(seed.next(x25519::kBytes));
    append(splitOutput(sk).x, seed.part());
    derivePoint(splitOutput(pk).x, seed.part());
    return kOk;
  }

  Status recoverPublicKey(Arena& work, MutableBytes pk, Bytes sk) const override {
    derivePoint(splitOutput(pk).x, split(sk).x);
    return sntrup().recoverPublicKey(work, splitOutput(pk).m, split(sk).m);
  }

  Status expandPublicKey(Arena& work, KeyHome& home, Bytes pk) const override {
    if (x25519::hasSmallOrder(split(pk).x)) return malformed(kSmallOrderKey);
    return expandBothPublic(sntrup(), work, home, pk);
  }

  Status expandPrivateKey(Arena& work, KeyHome& home, Bytes sk,
                          const ExpandedKey* publicKey) const override {
    return expandBothPrivate(sntrup(), work, home, sk, publicKey);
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

PQCPP_IMPLEMENT_SETS(hybrid::kSshHybridSets, hybrid::SshHybrid)
