#include "kpqc/aimer/signature.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/base/constant_time.h"
#include "common/keccak/batch.h"
#include "common/keccak/sponge.h"
#include "kpqc/aimer/aim3.h"
#include "kpqc/aimer/elements.h"
#include "kpqc/aimer/field.h"
#include "kpqc/aimer/seed_trees.h"
#include "kpqc/aimer/simulation.h"
#include "kpqc/aimer/symmetric.h"
#include "kpqc/aimer/tapes.h"

PQCPP_BEGIN_BACKEND(pqcpp::aimer)
namespace {

/// h1 takes, of each repetition, its parties' commitments and then its corrections.
class CommitmentHash : public Transcript {
 public:
  CommitmentHash(Arena& work, keccak::Batch& batch, const Parameters& p, Bytes mu, Bytes salt)
      : Transcript(work, batch, p, Group::maxSize(p) * repetitionBytes(p), {kH1Domain, mu, salt}),
        p_(p) {}

  static constexpr std::size_t workBytes(const Parameters& p) {
    return Arena::bytesFor<CommitmentHash>() +
           bytesTaken(p, Group::maxSize(p) * repetitionBytes(p));
  }

  void absorb(const Tapes& tapes, Bytes signature) {
    const SignatureParts parts(p_, signature);
    MutableBytes out = extend(tapes.group().size() * repetitionBytes(p_));
    for (std::size_t k = tapes.group().first; k < tapes.group().end; ++k)
      out = append(appendRows(out, tapes.of(k).commitments()), parts.opening(p_, k).corrections);
    submit();
  }

 private:
  static constexpr std::size_t repetitionBytes(const Parameters& p) {
    return p.parties() * p.digestBytes() + p.correctionBytes();
  }

  const Parameters& p_;
};

/// h2 takes, of each repetition, every party's shares of alpha and then every party's share of v.
class BroadcastHash : public Transcript {
 public:
  BroadcastHash(Arena& work, keccak::Batch& batch, const Parameters& p, Bytes h1, Bytes salt)
      : Transcript(work, batch, p, Group::maxSize(p) * repetitionBytes(p), {kH2Domain, h1, salt}),
        p_(p) {}

  static constexpr std::size_t workBytes(const Parameters& p) {
    return Arena::bytesFor<BroadcastHash>() + bytesTaken(p, Group::maxSize(p) * repetitionBytes(p));
  }

  void absorb(const Tapes& tapes) {
    MutableBytes out = extend(tapes.group().size() * repetitionBytes(p_));
    for (std::size_t k = tapes.group().first; k < tapes.group().end; ++k)
      out = appendRows(appendRows(out, tapes.of(k).alphas()), tapes.of(k).v());
    submit();
  }

 private:
  static constexpr std::size_t repetitionBytes(const Parameters& p) {
    return p.parties() * p.bytes(p.sboxes() + 1);
  }

  const Parameters& p_;
};

void drawSaltAndRoots(const Parameters& p, MutableBytes salt, const SeedTrees& trees, Bytes pt,
                      Bytes mu, Bytes rnd) {
  keccak::Sponge sponge(xof(p));
  for (const Bytes input : {Bytes(kRootsDomain), pt, mu, rnd}) sponge.absorb(input);
  sponge.squeeze(salt);
  for (std::size_t k = 0; k < p.repetitions; ++k) sponge.squeeze(trees.root(k));
}

/// What the shares of one repetition lack, to sum to the witness and to c = the sum of a_j y_j.
void writeCorrections(const Parameters& p, MutableBytes out, const Tapes& tapes,
                      const Witness& witness) {
  const Field field(p.n);
  Element c;
  for (std::size_t j = 0; j <= p.l; ++j) c = c + field.product(sumOf(tapes.a(j)), witness.y[j]);

  (witness.pt + sumOf(tapes.pt())).store(take(out, p.bytes()));
  for (std::size_t j = 0; j < p.l; ++j)
    (witness.y[j] + sumOf(tapes.y(j))).store(take(out, p.bytes()));
  (c + sumOf(tapes.c())).store(out);
}

/// What both operations take, with the tapes of so many repetitions.
std::size_t workBytes(const Parameters& p, std::size_t repetitions) {
  return Arena::bytesFor<keccak::Batch>() + SeedTrees::bytesTaken(p) +
         Arena::bytesFor<std::uint8_t>(Tapes::bytesFor(p, repetitions)) +
         CommitmentHash::workBytes(p) + BroadcastHash::workBytes(p) +
         Arena::bytesFor<Simulation>() + Simulation::bytesTaken(p) + HiddenParties::bytesTaken(p);
}

}  // namespace

std::size_t signWorkBytes(const Parameters& p) { return workBytes(p, p.repetitions); }

Status signDigest(Arena& work, MutableBytes signature, Bytes mu, const PublicKey& key, Bytes pt,
                  Bytes rnd) {
  const Parameters& p = key.p;
  const SignatureParts parts(p, signature);
  Witness witness;
  PQCPP_TRY(key.findWitness(witness, pt));

  const Arena::SecretScope scope(work);
  auto& batch = work.make<keccak::Batch>();
  SeedTrees trees(work, p);
  const Tapes allTapes(p, {0, p.repetitions},
                       work.take<std::uint8_t>(Tapes::bytesFor(p, p.repetitions)));
  const HiddenParties none;

  // Share the witness, and commit to the parties.
  drawSaltAndRoots(p, parts.salt, trees, pt, mu, rnd);
  trees.expand(batch, parts.salt, none);
  auto& h1 = work.make<CommitmentHash>(work, batch, p, mu, parts.salt);
  forEachGroup(p, [&](Group group) {
    const Tapes tapes = allTapes.of(group);
    tapes.draw(batch, trees, parts.salt, none);
    for (std::size_t k = group.first; k < group.end; ++k) {
      const MutableBytes corrections = parts.opening(p, k).corrections;
      writeCorrections(p, corrections, tapes.of(k), witness);
      tapes.of(k).correct(corrections);
    }
    h1.absorb(tapes, signature);
  });
  h1.finish(parts.h1);

  // Run their check, and commit to what they broadcast.
  auto& simulation = work.make<Simulation>(work, key, parts.h1);
  auto& h2 = work.make<BroadcastHash>(work, batch, p, parts.h1, parts.salt);
  forEachGroup(p, [&](Group group) {
    simulation.run(allTapes.of(group), none);
    h2.absorb(allTapes.of(group));
  });
  h2.finish(parts.h2);
  ct::declassify(parts.h2);  // A part of the signature.

  // Open all but one.
  const HiddenParties hidden(work, p, parts.h2);
  for (std::size_t k = 0; k < p.repetitions; ++k) {
    const Opening opening = parts.opening(p, k);
    trees.writeSiblings(opening.siblings, k, hidden[k]);
    append(opening.commitment, allTapes.of(k).commitments()[hidden[k]]);
    append(opening.alphas, allTapes.of(k).alphas()[hidden[k]]);
  }
  ct::declassify(signature);  // The signature.
  return kOk;
}

std::size_t verifyWorkBytes(const Parameters& p) { return workBytes(p, Group::maxSize(p)); }

bool verifyDigest(Arena& work, Bytes signature, Bytes mu, const PublicKey& key) {
  const Parameters& p = key.p;
  if (signature.size() != p.signatureBytes()) return false;
  const SignatureParts parts(p, signature);

  const Arena::PublicScope scope(work);
  auto& batch = work.make<keccak::Batch>();
  SeedTrees trees(work, p);
  const MutableBytes room = work.take<std::uint8_t>(Tapes::bytesFor(p, Group::maxSize(p)));
  const HiddenParties hidden(work, p, parts.h2);
  auto& simulation = work.make<Simulation>(work, key, parts.h1);
  auto& h1 = work.make<CommitmentHash>(work, batch, p, mu, parts.salt);
  auto& h2 = work.make<BroadcastHash>(work, batch, p, parts.h1, parts.salt);

  for (std::size_t k = 0; k < p.repetitions; ++k)
    trees.readSiblings(parts.opening(p, k).siblings, k, hidden[k]);
  trees.expand(batch, parts.salt, hidden);

  forEachGroup(p, [&](Group group) {
    const Tapes tapes(p, group, room);
    tapes.draw(batch, trees, parts.salt, hidden);
    for (std::size_t k = group.first; k < group.end; ++k) {
      const Opening opening = parts.opening(p, k);
      append(tapes.of(k).commitments()[hidden[k]], opening.commitment);
      append(tapes.of(k).alphas()[hidden[k]], opening.alphas);
      if (hidden[k] != p.parties() - 1) tapes.of(k).correct(opening.corrections);
    }
    simulation.run(tapes, hidden);
    // The hidden party's share of v is the one that makes v zero.
    for (std::size_t k = group.first; k < group.end; ++k)
      sumOf(tapes.of(k).v()).store(tapes.of(k).v()[hidden[k]]);
    h1.absorb(tapes, signature);
    h2.absorb(tapes);
  });

  const auto gives = [](Transcript& transcript, Bytes claimed) {
    ByteArray<2 * kMaxElementBytes> storage;
    const MutableBytes digest = MutableBytes(storage).first(claimed.size());
    transcript.finish(digest);
    return std::ranges::equal(digest, claimed);
  };
  return gives(h1, parts.h1) && gives(h2, parts.h2);
}

PQCPP_END_BACKEND
