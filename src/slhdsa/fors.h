// FORS (section 8). The leaves of a key pair's k trees are numbered through.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/rows.h"
#include "common/simd/target.h"
#include "slhdsa/address.h"
#include "slhdsa/edition.h"
#include "slhdsa/parameters.h"
#include "slhdsa/parents.h"
#include "slhdsa/workspace.h"

PQCPP_BEGIN_BACKEND(pqcpp::slhdsa)

/// The leaf that a digest picks in each tree.
using ForsLeaves = std::array<std::uint32_t, kMaxForsTrees>;

inline ForsLeaves forsLeaves(const Instance& p, Bytes digest) {
  ForsLeaves leaves{};
  p.edition.toForsDigits(std::span(leaves).first(p.forsTrees), digest, p.forsHeight);
  for (std::uint32_t tree = 0; tree < p.forsTrees; ++tree) leaves[tree] += tree << p.forsHeight;
  return leaves;
}

/// Algorithm 14, and step 5 of Algorithm 15, for the leaves from `first` on.
inline void makeForsLeaves(SecretWorkspace& w, MutableRows leaves, const KeyPair& keyPair,
                           std::size_t first) {
  for (std::size_t done = 0; done < leaves.count; done += kCallsAtOnce) {
    for (std::size_t call = 0; call < kCallsAtOnce; ++call) {
      w.prf.setAddress(call, {w.p.edition.forsPrf, keyPair, 0, first + done + call});
      w.f.setAddress(call, {AddressType::kForsTree, keyPair, 0, first + done + call});
    }
    w.prf.run(w.f.inputs());
    w.f.run(leaves.subrows(done, kCallsAtOnce));
  }
}

/// Algorithm 15 for the whole tree that `path` lies in.
inline Bytes forsRoot(SecretWorkspace& w, const KeyPair& keyPair, const Path<MutableRows>& path) {
  const std::size_t partHeight = forsPartHeight(w.p);
  const MutableRows leaves = w.leaves.subrows(0, std::size_t{1} << partHeight);
  const MutableRows parts = w.forsParts;
  const ParentCalls parents{w.h, AddressType::kForsTree, keyPair};
  const std::size_t firstPart = path.leaf >> partHeight & ~(parts.count - 1);
  for (std::size_t part = 0; part < parts.count; ++part) {
    const std::size_t first = (firstPart + part) << partHeight;
    makeForsLeaves(w, leaves, keyPair, first);
    copyNode(parts[part], merkle::reduceToRoot(parents, leaves, {0, first}, &path));
  }
  return merkle::reduceToRoot(parents, parts, {partHeight, firstPart}, &path);
}

/// Algorithm 16, which yields the public key on the way.
inline void forsSign(SecretWorkspace& w, MutableBytes signature, MutableBytes publicKey,
                     const ForsLeaves& leaves, const KeyPair& keyPair) {
  const Instance& p = w.p;
  const MutableRows trees = rowsOf(signature, p.forsTrees, (1 + p.forsHeight) * p.n);
  for (std::size_t tree = 0; tree < p.forsTrees; ++tree)
    w.prf.setAddress(tree, {w.p.edition.forsPrf, keyPair, 0, leaves[tree]});
  w.prf.run(trees.columns(0, p.n));

  w.forsT.setAddress(0, {AddressType::kForsRoots, keyPair});
  for (std::size_t tree = 0; tree < p.forsTrees; ++tree) {
    const Path<MutableRows> path{leaves[tree], rowsOf(trees[tree].subspan(p.n), p.forsHeight, p.n)};
    w.forsT.setNode(tree, forsRoot(w, keyPair, path));
  }
  w.forsT.run(oneRow(publicKey));
  ct::declassify(publicKey);  // A verifier computes it from the signature.
}

/// Algorithm 17, on as many trees at once as the workspace has calls for.
template <class Workspace>
void forsPublicKeyFromSignature(Workspace& w, MutableBytes publicKey, Bytes signature,
                                const ForsLeaves& leaves, const KeyPair& keyPair) {
  constexpr std::size_t kAtOnce = Workspace::kTreesAtOnce;
  const Instance& p = w.p;
  const Rows trees = rowsOf(signature, p.forsTrees, (1 + p.forsHeight) * p.n);
  ByteArray<kAtOnce * kMaxN> room;
  std::array<Path<Rows>, kAtOnce> paths{};
  w.forsT.setAddress(0, {AddressType::kForsRoots, keyPair});
  for (std::size_t first = 0; first < p.forsTrees; first += kAtOnce) {
    const MutableRows nodes =
        rowsOf(MutableBytes(room), std::min(kAtOnce, p.forsTrees - first), p.n);
    for (std::size_t i = 0; i < nodes.count; ++i) {
      const Bytes tree = trees[first + i];
      w.f.setAddress(i, {AddressType::kForsTree, keyPair, 0, leaves[first + i]});
      copyNode(w.f.inputs()[i], tree.first(p.n));
      paths[i] = {leaves[first + i], rowsOf(tree.subspan(p.n), p.forsHeight, p.n)};
    }
    w.f.run(nodes);
    merkle::climbPaths(ParentCalls{w.h, AddressType::kForsTree, keyPair}, nodes,
                       std::span(paths).first(nodes.count));
    for (std::size_t i = 0; i < nodes.count; ++i) w.forsT.setNode(first + i, nodes[i]);
  }
  w.forsT.run(oneRow(publicKey));
}

PQCPP_END_BACKEND
