// XMSS (section 6), and the hypertree of XMSS trees (section 7).
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/rows.h"
#include "common/simd/target.h"
#include "slhdsa/address.h"
#include "slhdsa/parameters.h"
#include "slhdsa/parents.h"
#include "slhdsa/workspace.h"
#include "slhdsa/wots.h"

PQCPP_BEGIN_BACKEND(pqcpp::slhdsa)

/// Algorithm 9 for a whole tree. It takes `signature` and `path` from the tree, unless they are
/// null.
inline void xmssRoot(SecretWorkspace& w, MutableBytes root, const Tree& tree,
                     const merkle::OneTimeSignature* signature, const Path<MutableRows>* path) {
  const MutableRows leaves = w.leaves.subrows(0, std::size_t{1} << w.p.xmssHeight);
  for (std::size_t leaf = 0; leaf < leaves.count; leaf += kLeavesAtOnce)
    wotsPublicKeys(w, leaves.subrows(leaf, kLeavesAtOnce), {tree, leaf}, signature);
  const ParentCalls parents{w.h, AddressType::kTree, KeyPair{tree, 0}};
  copyNode(root, merkle::reduceToRoot(parents, leaves, {0, 0}, path));
  ct::declassify(root);  // It is PK.root, or a verifier computes it from the signature.
}

/// Algorithm 18, steps 1 to 3.
inline void hypertreeRoot(SecretWorkspace& w, MutableBytes root) {
  xmssRoot(w, root, {static_cast<std::uint8_t>(w.p.layers - 1), 0}, nullptr, nullptr);
}

/// The key pair that signs the root of this one's tree.
inline KeyPair parentOf(const Parameters& p, const KeyPair& child) {
  const std::uint64_t index = child.tree.index;
  return {{static_cast<std::uint8_t>(child.tree.layer + 1), index >> p.xmssHeight},
          static_cast<std::size_t>(index & ((std::uint64_t{1} << p.xmssHeight) - 1))};
}

/// Algorithms 12 and 10. `node` holds the message, and receives the root of the top tree.
inline void hypertreeSign(SecretWorkspace& w, MutableBytes signature, MutableBytes node,
                          KeyPair keyPair) {
  const Parameters& p = w.p;
  for (; keyPair.tree.layer < p.layers; keyPair = parentOf(p, keyPair)) {
    const MutableRows xmss = rowsOf(take(signature, p.xmssBytes()), p.chains() + p.xmssHeight, p.n);
    const merkle::Digits digits(p.oneTimeKey(), node);
    const merkle::OneTimeSignature wots{keyPair.index, digits, xmss.subrows(0, p.chains())};
    const Path<MutableRows> path{keyPair.index, xmss.subrows(p.chains(), p.xmssHeight)};
    xmssRoot(w, node, keyPair.tree, &wots, &path);
  }
}

/// Algorithms 13 and 11. `node` holds the message, and receives the root to compare with PK.root.
template <class Workspace>
void hypertreeRootFromSignature(Workspace& w, MutableBytes node, Bytes signature, KeyPair keyPair) {
  const Parameters& p = w.p;
  for (; keyPair.tree.layer < p.layers; keyPair = parentOf(p, keyPair)) {
    const Rows xmss = rowsOf(take(signature, p.xmssBytes()), p.chains() + p.xmssHeight, p.n);
    wotsPublicKeyFromSignature(w, node, xmss.subrows(0, p.chains()), keyPair);
    const Path<Rows> path{keyPair.index, xmss.subrows(p.chains(), p.xmssHeight)};
    merkle::climbPaths(ParentCalls{w.h, AddressType::kTree, KeyPair{keyPair.tree, 0}}, oneRow(node),
                       {&path, 1});
  }
}

PQCPP_END_BACKEND
