#include "hybrid/seeded_combiner.h"

#include <cstddef>
#include <cstdint>

#include "common/base/footprint.h"
#include "common/base/text.h"
#include "common/keccak/sponge.h"
#include "core/arena.h"

PQCPP_BEGIN_BACKEND(pqcpp::hybrid)
namespace {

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

}  // namespace

/// Room for the keys as Combiner has them, and for ML-KEM's seed.
struct SeededCombiner::BothKeys {
  static std::size_t bytesFor(const ParameterSet& set) {
    return kMlKemSeedBytes + set.m.privateKeyBytes + set.t.scalarBytes + set.info.publicKeyBytes;
  }

  BothKeys(Arena& work, const ParameterSet& set)
      : room(work, bytesFor(set)),
        pk(room.all()),
        seedM(take(pk, kMlKemSeedBytes)),
        sk(take(pk, set.m.privateKeyBytes + set.t.scalarBytes)) {}

  SecretArray<std::uint8_t> room;
  MutableBytes pk, seedM, sk;
};

MemoryNeeds SeededCombiner::memory() const {
  MemoryNeeds needs = Combiner::memory();
  // What follows ML-KEM's key generation needs no more than that does.
  needs.keyPair += Arena::bytesFor<std::uint8_t>(BothKeys::bytesFor(set()));
  needs.import = needs.keyPair;
  needs.privateUse.fromBytes =
      needs.keyPair + (kHasKeyObjects ? TemporaryHomes::bytesFor(needs) : 0);
  return needs;
}

void SeededCombiner::combine(MutableBytes ss, Bytes secrets, Bytes ctT, Bytes pkT) const {
  keccak::hash(keccak::kSha3With256, ss, {secrets, ctT, pkT, asBytes(set().label)});
}

Status SeededCombiner::packPrivateKey(MutableBytes sk, Bytes seed) const {
  append(sk, seed);
  return kOk;
}

Status SeededCombiner::unpackPrivateKey(MutableBytes seedM, MutableBytes scalar, Bytes sk) const {
  Wiped<ByteArray<kMlKemSeedBytes + kMaxGroupSeedBytes>> room;
  MutableBytes seeds = MutableBytes(room).first(kMlKemSeedBytes + set().t.seedBytes);
  keccak::hash(keccak::kShake256, seeds, {sk});
  append(seedM, take(seeds, kMlKemSeedBytes));
  return group().makeScalar(scalar, seeds);
}

Status SeededCombiner::generateAndKeep(Arena& work, KeyHomes homes, MutableBytes pk,
                                       MutableBytes sk, Bytes seed) const {
  PQCPP_TRY(packPrivateKey(sk, seed));
  return recoverAndKeep(work, homes, pk, sk);
}

Status SeededCombiner::recoverAndKeep(Arena& work, KeyHomes homes, MutableBytes pk,
                                      Bytes sk) const {
  const BothKeys keys(work, set());
  PQCPP_TRY(unpackPrivateKey(keys.seedM, atScalar(keys.sk).t, sk));
  PQCPP_TRY(generateAroundScalar(work, homes.publicKey, pk, keys.sk, keys.seedM));
  if (homes.privateKey == nullptr) return kOk;
  return Combiner::expandPrivateKey(work, *homes.privateKey, keys.sk, homes.publicKey->key);
}

Status SeededCombiner::expandPrivateKey(Arena& work, KeyHome& home, Bytes sk,
                                        const ExpandedKey* publicKey) const {
  const BothKeys keys(work, set());
  const auto [skM, skT] = atScalar(keys.sk);
  PQCPP_TRY(unpackPrivateKey(keys.seedM, skT, sk));
  PQCPP_TRY(kem().generate(work, atPoint(keys.pk).m, skM, keys.seedM));
  return Combiner::expandPrivateKey(work, home, keys.sk, publicKey);
}

/// ML-KEM's matrix is made once, and the group computes its two results together.
Status SeededCombiner::decapsulate(Arena& work, MutableBytes ss, Bytes ct, Bytes sk) const {
  const BothKeys keys(work, set());
  const auto [pkM, pkT] = atPoint(keys.pk);
  const auto [skM, skT] = atScalar(keys.sk);
  const auto [ctM, ctT] = atPoint(ct);
  const Secrets secrets(*this);
  PQCPP_TRY(unpackPrivateKey(keys.seedM, skT, sk));
  PQCPP_TRY(group().derivePointAndAgree(pkT, secrets.halves.t, skT, ctT, Source::kCiphertext));

  const Kem& m = kem();
  if constexpr (kHasKeyObjects) {
    const Scratch<TemporaryHomes> homes(work, work, m.memory());
    PQCPP_TRY(m.generateAndKeep(work, {&homes->publicKey}, pkM, skM, keys.seedM));
    PQCPP_TRY(m.expandPrivateKey(work, homes->privateKey, skM, homes->publicKey.key));
    PQCPP_TRY(m.decapsulate(work, secrets.halves.m, ctM, *homes->privateKey.key));
  } else {  // Making the matrix twice is better than finding room for it.
    PQCPP_TRY(m.generate(work, pkM, skM, keys.seedM));
    PQCPP_TRY(m.decapsulate(work, secrets.halves.m, ctM, Bytes(skM)));
  }
  combine(ss, secrets.both, ctT, pkT);
  return kOk;
}

PQCPP_END_BACKEND
