#include "kyber/scheme.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "common/base/constant_time.h"
#include "core/arena.h"

PQCPP_BEGIN_BACKEND(pqcpp::kyber)
namespace {

using Expansion = EncapsulationKey::Expansion;

struct ExpandedPrivateKey : ExpandedKey {
  Column<Multiplier> s;
  Seed z;
  const ExpandedPublicKey* publicKey;
};

struct WholeKey {
  WholeKey(Parameters p, Symmetric& symmetric) : source(p, symmetric, key) {}

  ExpandedPublicKey key;
  Expansion source;
};

struct StreamedKey {
  StreamedKey(Parameters p, Symmetric& symmetric) : source(p, symmetric) {}

  EncapsulationKey::Stream source;
};

/// A public key that came as bytes, for one operation.
using TemporaryKey = std::conditional_t<kStreamsMatrix, StreamedKey, WholeKey>;

PrivateKeyParts<const std::uint8_t> open(Parameters p, Bytes dk) {
  const PrivateKeyParts parts(p, dk);
  // These are a copy of the public key, and its hash.
  ct::declassify(parts.ek);
  ct::declassify(parts.h);
  return parts;
}

/// Section 7.3.
Status checkHash(const EncapsulationKey& ek, Bytes h) {
  return require(ct::Mask::ifEqual(ek.hash(), h).declassify(),  // Both are public.
                 "the private key fails the hash check: its H(ek) is not the hash of its ek");
}

}  // namespace

MemoryNeeds Scheme::memory() const {
  const std::size_t workspace = Arena::bytesFor<Workspace>() + Pke::bytesTaken(p_);
  const MemoryNeeds::Use use{workspace + Arena::bytesFor<TemporaryKey>(), workspace};
  constexpr std::size_t kPublicKey = Arena::bytesFor<ExpandedPublicKey>();
  const std::size_t expanding = workspace + Arena::bytesFor<Expansion>();
  static_assert(sizeof(Pke::MatrixRoom) <= sizeof(Expansion));
  static_assert(Arena::bytesFor<Matrix>() + Arena::bytesFor<Expansion>() <= sizeof(WholeKey));
  return {.publicKey = kPublicKey,
          .privateKey = Arena::bytesFor<ExpandedPrivateKey>(),
          .keyPair = std::max(use.fromBytes, kHasKeyObjects ? expanding : 0),
          .import = expanding,
          .publicUse = use,
          .privateUse = use,
          .frames = other_ == nullptr ? Frames::kShallow : Frames::kUsual};
}

/// Algorithm 19. The seed is d || z.
void Scheme::generateWith(Arena& work, Pke::MatrixRoom* room, MutableBytes publicKey,
                          MutableBytes privateKey, Bytes seed) const {
  const Scratch<Workspace> w(work, work, p_, other_);
  keyGen(*w, room, publicKey, privateKey, seed.first(kSeedBytes), seed.last(kSeedBytes));
}

Status Scheme::generate(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                        Bytes seed) const {
  const Arena::PublicScope scope(work);
  Pke::MatrixRoom* const room =
      kStreamsMatrix ? nullptr : &work.make<Pke::MatrixRoom>(work.make<Matrix>());
  generateWith(work, room, publicKey, privateKey, seed);
  return kOk;
}

Status Scheme::generateAndKeep(Arena& work, KeyHomes homes, MutableBytes publicKey,
                               MutableBytes privateKey, Bytes seed) const {
  if constexpr (!kHasKeyObjects) trap();
  auto& key = homes.publicKey->make<ExpandedPublicKey>();
  const Scratch<Pke::MatrixRoom> room(work, key.aTransposed);
  generateWith(work, &*room, publicKey, privateKey, seed);
  key.completeFromA(p_, open(p_, privateKey));
  return kOk;
}

Status Scheme::recoverWith(Workspace& w, const EncapsulationKey& ek, MutableBytes publicKey,
                           const PrivateKeyParts<const std::uint8_t>& dk) const {
  PQCPP_TRY(checkHash(ek, dk.h));
  w.symmetric.batch().finish();
  append(publicKey, dk.ek);
  return require(w.pke.isKeyPair(ek, dk),
                 "the private key's secret vector does not belong to its public key");
}

Status Scheme::recoverPublicKey(Arena& work, MutableBytes publicKey, Bytes privateKey) const {
  const auto dk = open(p_, privateKey);
  const Scratch<Workspace> w(work, work, p_, other_);
  const Scratch<TemporaryKey> ek(work, p_, w->symmetric);
  PQCPP_TRY(ek->source.decode(dk.ek));
  return recoverWith(*w, EncapsulationKey(ek->source), publicKey, dk);
}

Status Scheme::recoverAndKeep(Arena& work, KeyHomes homes, MutableBytes publicKey,
                              Bytes privateKey) const {
  if constexpr (!kHasKeyObjects) trap();
  const auto dk = open(p_, privateKey);
  const Scratch<Workspace> w(work, work, p_, other_);
  const Scratch<Expansion> expansion(work, p_, w->symmetric,
                                     homes.publicKey->make<ExpandedPublicKey>());
  PQCPP_TRY(expansion->decode(dk.ek));
  return recoverWith(*w, EncapsulationKey(*expansion), publicKey, dk);
}

Status Scheme::expandPublicKey(Arena& work, KeyHome& home, Bytes publicKey) const {
  if constexpr (!kHasKeyObjects) trap();
  const Scratch<Symmetric> symmetric(work, other_);
  const Scratch<Expansion> expansion(work, p_, *symmetric, home.make<ExpandedPublicKey>());
  PQCPP_TRY(expansion->decode(publicKey));
  EncapsulationKey(*expansion).startExpanding();
  symmetric->batch().finish();
  return kOk;
}

Status Scheme::expandPrivateKey(Arena& work, KeyHome& home, Bytes privateKey,
                                const ExpandedKey* publicKey) const {
  if constexpr (!kHasKeyObjects) trap();
  const auto dk = open(p_, privateKey);
  auto& key = home.make<ExpandedPrivateKey>();
  Scratch<Workspace>(work, work, p_, other_)->pke.decodeSecret(key.s, dk.dkPke);
  append(key.z, dk.z);
  key.publicKey = static_cast<const ExpandedPublicKey*>(publicKey);
  return kOk;
}

/// Algorithm 20.
Status Scheme::encapsulateTo(Workspace& w, MutableBytes c, MutableBytes secret,
                             const EncapsulationKey& ek, Random& random) const {
  PQCPP_TRY(random.fill(w.s.m));
  append(secret, encaps(w, c, ek, w.s.m));
  return kOk;
}

Status Scheme::encapsulate(Arena& work, MutableBytes ciphertext, MutableBytes secret,
                           Bytes publicKey, Random& random) const {
  const Scratch<Workspace> w(work, work, p_, other_);
  const Scratch<TemporaryKey> temporary(work, p_, w->symmetric);
  PQCPP_TRY(temporary->source.decode(publicKey));
  return encapsulateTo(*w, ciphertext, secret, EncapsulationKey(temporary->source), random);
}

Status Scheme::encapsulate(Arena& work, MutableBytes ciphertext, MutableBytes secret,
                           const ExpandedKey& publicKey, Random& random) const {
  if constexpr (!kHasKeyObjects) trap();
  const Scratch<Workspace> w(work, work, p_, other_);
  const EncapsulationKey ek(static_cast<const ExpandedPublicKey&>(publicKey));
  return encapsulateTo(*w, ciphertext, secret, ek, random);
}

/// Algorithm 21. The hash check comes last, but before any output, since the hash runs beside the
/// matrix.
Status Scheme::decapsulate(Arena& work, MutableBytes secret, Bytes ciphertext,
                           Bytes privateKey) const {
  const auto parts = open(p_, privateKey);
  const Scratch<Workspace> w(work, work, p_, other_);
  const Scratch<TemporaryKey> temporary(work, p_, w->symmetric);
  PQCPP_TRY(temporary->source.decode(parts.ek));
  const DecapsulationKey dk{w->pke.decodeSecret(parts.dkPke), EncapsulationKey(temporary->source),
                            parts.h, parts.z};
  const Bytes k = decaps(*w, dk, ciphertext);
  PQCPP_TRY(checkHash(dk.ekPke, dk.h));
  append(secret, k);
  return kOk;
}

Status Scheme::decapsulate(Arena& work, MutableBytes secret, Bytes ciphertext,
                           const ExpandedKey& privateKey) const {
  if constexpr (!kHasKeyObjects) trap();
  const auto& key = static_cast<const ExpandedPrivateKey&>(privateKey);
  const Scratch<Workspace> w(work, work, p_, other_);
  const DecapsulationKey dk{key.s, EncapsulationKey(*key.publicKey), key.publicKey->hash, key.z};
  append(secret, decaps(*w, dk, ciphertext));
  return kOk;
}

PQCPP_END_BACKEND
