// WOTS+ (section 5).
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/rows.h"
#include "common/merkle/chains.h"
#include "common/simd/target.h"
#include "slhdsa/address.h"
#include "slhdsa/parameters.h"
#include "slhdsa/workspace.h"

PQCPP_BEGIN_BACKEND(pqcpp::slhdsa)

/// The calls of merkle/chains.h, for Algorithm 5.
template <class Calls>
struct ChainCalls {
  Calls& f;
  Tree tree;

  [[nodiscard]] MutableRows nodes() const { return f.inputs(); }

  PQCPP_INLINE void assign(std::size_t call, std::size_t keyPair, std::size_t chain) const {
    f.setAddress(call, {AddressType::kWotsHash, {tree, keyPair}, chain});
  }

  void advance(std::size_t count, std::uint32_t step) const { f.advanceChains(count, step); }
};

struct SecretChainCalls : ChainCalls<HashCalls> {
  HashCalls& prf;
  AddressType prfType;

  PQCPP_INLINE void assign(std::size_t call, std::size_t keyPair, std::size_t chain) const {
    ChainCalls::assign(call, keyPair, chain);
    prf.setAddress(call, {prfType, {tree, keyPair}, chain});
  }

  void start(std::size_t count) const { prf.run(nodes().subrows(0, count)); }
};

/// Algorithm 6 for kLeavesAtOnce key pairs from `first` on. If the key pair of `signature`, which
/// may be null, is among them, this is also Algorithm 7.
inline void wotsPublicKeys(SecretWorkspace& w, MutableRows publicKeys, const KeyPair& first,
                           const merkle::OneTimeSignature* signature) {
  const SecretChainCalls calls{{w.f, first.tree}, w.prf, w.p.edition.wotsPrf};
  const MutableRows ends = w.wotsT.inputs();
  merkle::walkChains<kLeavesAtOnce>(calls, w.p.oneTimeKey(), first.index, signature,
                                    [&](std::size_t leaf, std::size_t chain, Bytes end) {
                                      copyNode(ends[leaf].subspan(chain * end.size()), end);
                                    });
  for (std::size_t leaf = 0; leaf < kLeavesAtOnce; ++leaf)
    w.wotsT.setAddress(leaf, {AddressType::kWotsPk, {first.tree, first.index + leaf}});
  w.wotsT.run(publicKeys);
}

/// Algorithm 8. `node` holds the message, and receives the public key.
template <class Workspace>
void wotsPublicKeyFromSignature(Workspace& w, MutableBytes node, Rows signature,
                                const KeyPair& keyPair) {
  const ChainCalls<decltype(w.f)> calls{w.f, keyPair.tree};
  w.wotsT.setAddress(0, {AddressType::kWotsPk, keyPair});
  merkle::finishChains<Workspace::kChainsAtOnce>(
      calls, w.p.oneTimeKey(), keyPair.index, signature, node,
      [&](std::size_t chain, Bytes end) { w.wotsT.setNode(chain, end); });
  w.wotsT.run(oneRow(node));
}

PQCPP_END_BACKEND
