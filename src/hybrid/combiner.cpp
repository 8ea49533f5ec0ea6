#include "hybrid/combiner.h"

#include <algorithm>
#include <cstddef>

#include "common/curves/curve.h"
#include "core/arena.h"

PQCPP_BEGIN_BACKEND(pqcpp::hybrid)
namespace {

struct ExpandedPublicKey : ExpandedKey {
  const ExpandedKey* m;
  ByteArray<ec::kMaxPointBytes> room;
  Bytes t;
};

struct ExpandedPrivateKey : ExpandedKey {
  const ExpandedKey* m;
  ByteArray<ec::kMaxBytes> room;
  Bytes t;
  Bytes pkT;
};

Bytes keep(MutableBytes room, Bytes bytes) {
  append(room, bytes);
  return room.first(bytes.size());
}

/// Makes the public key from its point, and from what expandM(home) leaves for the KEM.
template <class ExpandM>
Status makePublicKey(KeyHome& home, Bytes pkT, const ExpandM& expandM) {
  auto& key = home.make<ExpandedPublicKey>();
  key.t = keep(key.room, pkT);
  KeyHome inner{home.memory};
  PQCPP_TRY(expandM(inner));
  key.m = inner.key;
  return kOk;
}

/// Hands the KEM its share of the bytes that were drawn for both halves.
class DrawnBytes final : public Random {
 public:
  explicit DrawnBytes(Bytes bytes) : bytes_(bytes) {}
  Status fill(MutableBytes out) override {
    append(out, take(bytes_, out.size()));
    return kOk;
  }

 private:
  Bytes bytes_;
};

}  // namespace

const Kem& Combiner::kem() const {
  for (const Algorithm* const kem : kems_->on(simd::kThisBackend)) {
    if (kem->info().name == set_->m.name) return static_cast<const Kem&>(*kem);
  }
  trap();
}

MemoryNeeds Combiner::memory() const {
  MemoryNeeds needs = kem().memory();
  needs.publicKey += Arena::bytesFor<ExpandedPublicKey>();
  needs.privateKey += Arena::bytesFor<ExpandedPrivateKey>();
  needs.frames = std::max(needs.frames, Frames::kUsual);  // Ours lie above the KEM's.
  return needs;
}

void Combiner::combine(MutableBytes ss, Bytes secrets, Bytes /*ctT*/, Bytes /*pkT*/) const {
  append(ss, secrets);
}

Status Combiner::generateAroundScalar(Arena& work, KeyHome* home, MutableBytes pk, MutableBytes sk,
                                      Bytes seedM) const {
  const Halves pub = atPoint(pk);
  const Halves secret = atScalar(sk);
  group().derivePoint(pub.t, secret.t);
  if (home == nullptr) return kem().generate(work, pub.m, secret.m, seedM);
  return makePublicKey(*home, pub.t, [&](KeyHome& inner) {
    return kem().generateAndKeep(work, {&inner}, pub.m, secret.m, seedM);
  });
}

Status Combiner::generate(Arena& work, MutableBytes pk, MutableBytes sk, Bytes seed) const {
  return generateAndKeep(work, {}, pk, sk, seed);
}

Status Combiner::generateAndKeep(Arena& work, KeyHomes homes, MutableBytes pk, MutableBytes sk,
                                 Bytes seed) const {
  const Bytes seedM = take(seed, seed.size() - set_->t.seedBytes);
  PQCPP_TRY(group().makeScalar(atScalar(sk).t, seed));
  return generateAroundScalar(work, homes.publicKey, pk, sk, seedM);
}

Status Combiner::recoverPublicKey(Arena& work, MutableBytes pk, Bytes sk) const {
  return recoverAndKeep(work, {}, pk, sk);
}

Status Combiner::recoverAndKeep(Arena& work, KeyHomes homes, MutableBytes pk, Bytes sk) const {
  const Halves pub = atPoint(pk);
  const Halves secret = atScalar(sk);
  PQCPP_TRY(group().checkScalar(secret.t));
  group().derivePoint(pub.t, secret.t);
  if (homes.publicKey == nullptr) return kem().recoverPublicKey(work, pub.m, secret.m);
  return makePublicKey(*homes.publicKey, pub.t, [&](KeyHome& inner) {
    return kem().recoverAndKeep(work, {&inner}, pub.m, secret.m);
  });
}

Status Combiner::expandPublicKey(Arena& work, KeyHome& home, Bytes pk) const {
  const Halves pub = atPoint(pk);
  PQCPP_TRY(group().checkPublicKey(pub.t));
  return makePublicKey(home, pub.t,
                       [&](KeyHome& inner) { return kem().expandPublicKey(work, inner, pub.m); });
}

Status Combiner::expandPrivateKey(Arena& work, KeyHome& home, Bytes sk,
                                  const ExpandedKey* publicKey) const {
  const auto* const pub = static_cast<const ExpandedPublicKey*>(publicKey);
  auto& key = home.make<ExpandedPrivateKey>();
  key.t = keep(key.room, atScalar(sk).t);
  key.pkT = pub == nullptr ? Bytes() : pub->t;
  KeyHome inner{home.memory};
  PQCPP_TRY(kem().expandPrivateKey(work, inner, atScalar(sk).m, pub == nullptr ? nullptr : pub->m));
  key.m = inner.key;
  return kOk;
}

/// One request gives ML-KEM's message and then the scalar's seed. Another KEM makes its own first.
template <class KeyM>
Status Combiner::encaps(Arena& work, MutableBytes ct, MutableBytes ss, const KeyM& pkM, Bytes pkT,
                        Random& random) const {
  struct Ephemeral {
    ByteArray<kMlKemMessageBytes + kMaxGroupSeedBytes> coins;
    ByteArray<ec::kMaxBytes> scalar;
  };
  Wiped<Ephemeral> e;
  const std::size_t messageBytes = set_->m.messageBytes;
  const MutableBytes coins = MutableBytes(e.coins).first(messageBytes + set_->t.seedBytes);
  const MutableBytes scalar = MutableBytes(e.scalar).first(set_->t.scalarBytes);
  const auto [ctM, ctT] = atPoint(ct);
  const Secrets secrets(*this);

  if (messageBytes == 0) {
    PQCPP_TRY(kem().encapsulate(work, ctM, secrets.halves.m, pkM, random));
    PQCPP_TRY(random.fill(coins));
  } else {
    PQCPP_TRY(random.fill(coins));
    DrawnBytes message(coins.first(messageBytes));
    PQCPP_TRY(kem().encapsulate(work, ctM, secrets.halves.m, pkM, message));
  }
  PQCPP_TRY(group().makeScalar(scalar, coins.subspan(messageBytes)));
  PQCPP_TRY(group().derivePointAndAgree(ctT, secrets.halves.t, scalar, pkT, Source::kPublicKey));
  combine(ss, secrets.both, ctT, pkT);
  return kOk;
}

Status Combiner::encapsulate(Arena& work, MutableBytes ct, MutableBytes ss, Bytes pk,
                             Random& random) const {
  return encaps(work, ct, ss, atPoint(pk).m, atPoint(pk).t, random);
}

Status Combiner::encapsulate(Arena& work, MutableBytes ct, MutableBytes ss, const ExpandedKey& pk,
                             Random& random) const {
  const auto& key = static_cast<const ExpandedPublicKey&>(pk);
  return encaps(work, ct, ss, *key.m, key.t, random);
}

template <class KeyM>
Status Combiner::decaps(Arena& work, MutableBytes ss, Bytes ct, const KeyM& skM, Bytes skT,
                        Bytes pkT) const {
  const auto [ctM, ctT] = atPoint(ct);
  const Secrets secrets(*this);
  PQCPP_TRY(group().agree(secrets.halves.t, skT, ctT));
  PQCPP_TRY(kem().decapsulate(work, secrets.halves.m, ctM, skM));
  combine(ss, secrets.both, ctT, pkT);
  return kOk;
}

Status Combiner::decapsulate(Arena& work, MutableBytes ss, Bytes ct, Bytes sk) const {
  const auto [skM, skT] = atScalar(sk);
  PQCPP_TRY(group().checkScalar(skT));
  return decaps(work, ss, ct, skM, skT, {});
}

Status Combiner::decapsulate(Arena& work, MutableBytes ss, Bytes ct, const ExpandedKey& sk) const {
  const auto& key = static_cast<const ExpandedPrivateKey&>(sk);
  return decaps(work, ss, ct, *key.m, key.t, key.pkT);
}

PQCPP_END_BACKEND
