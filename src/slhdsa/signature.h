// Key generation, and signing and verification from the message's digest on (section 9).
#pragma once

#include <algorithm>
#include <cstddef>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/status.h"
#include "slhdsa/address.h"
#include "slhdsa/digits.h"
#include "slhdsa/fors.h"
#include "slhdsa/hypertree.h"
#include "slhdsa/keys.h"
#include "slhdsa/parameters.h"
#include "slhdsa/workspace.h"

PQCPP_BEGIN_BACKEND(pqcpp::slhdsa)

/// Algorithm 18, from the first three parts of a private key.
inline void derivePublicKey(Arena& work, const Instance& p, MutableBytes publicKey, Bytes seeds) {
  const MutableBytes root = append(publicKey, seeds.subspan(2 * p.n, p.n));
  ct::declassify(publicKey.first(p.n));  // PK.seed
  SecretWorkspace w(work, p, seeds.first(p.n), publicKey.first(p.n));
  hypertreeRoot(w, root);
}

inline Status requireRoot(const PublicKey& key, Bytes computed) {
  return require(std::ranges::equal(key.root(), computed),
                 "the private key's seeds do not give the root stored with them");
}

/// What a digest picks (Algorithm 19, steps 6 to 13). It is public, since R is.
struct Selection {
  Selection(const Instance& p, Bytes digest)
      : leaves(forsLeaves(p, take(digest, Parameters::bytesFor(p.forsBits())))) {
    keyPair.tree.index = toInteger(take(digest, Parameters::bytesFor(p.treeBits())), p.treeBits());
    keyPair.index = static_cast<std::size_t>(
        toInteger(take(digest, Parameters::bytesFor(p.xmssHeight)), p.xmssHeight));
  }

  ForsLeaves leaves;
  KeyPair keyPair{};
};

/// Algorithm 19, from step 4 on. It ends at the top root, so checking the key costs nothing.
inline Status signDigest(Arena& work, MutableBytes signature, Bytes r, Bytes digest,
                         const PrivateKey& key) {
  const Instance& p = key.p;
  const Selection selected(p, digest);
  SecretWorkspace w(work, p, key.seed(), key.publicKey.seed());
  Node room{};
  const MutableBytes node = MutableBytes(room).first(p.n);
  MutableBytes rest = append(signature, r.first(p.n));
  forsSign(w, take(rest, p.forsBytes()), node, selected.leaves, selected.keyPair);
  hypertreeSign(w, rest, node, selected.keyPair);
  PQCPP_TRY(requireRoot(key.publicKey, node));
  ct::declassify(signature);  // It is complete.
  return kOk;
}

/// Algorithm 20, from step 9 on. The signature has the right length.
template <class Workspace = PublicWorkspace>
bool verifyDigest(Arena& work, Bytes signature, Bytes digest, const PublicKey& key) {
  const Instance& p = key.p;
  const Selection selected(p, digest);
  const Arena::PublicScope scope(work);
  Workspace w(work, p, key.seed());
  Node room{};
  const MutableBytes node = MutableBytes(room).first(p.n);
  Bytes rest = signature.subspan(p.n);
  forsPublicKeyFromSignature(w, node, take(rest, p.forsBytes()), selected.leaves, selected.keyPair);
  hypertreeRootFromSignature(w, node, rest, selected.keyPair);
  return std::ranges::equal(node, key.root());
}

PQCPP_END_BACKEND
