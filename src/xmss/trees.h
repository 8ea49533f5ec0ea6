// The chains, L-trees and trees of one layer, as calls for common/merkle.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/rows.h"
#include "common/merkle/nodes.h"
#include "common/merkle/trees.h"
#include "common/simd/target.h"
#include "xmss/hashes.h"

PQCPP_BEGIN_BACKEND(pqcpp::xmss)

/// The calls of merkle/chains.h, without the secret starts.
struct ChainCalls {
  MaskedCalls<1> f;
  Tree tree;

  [[nodiscard]] MutableRows nodes() const { return f.inputs(); }

  [[nodiscard]] Address addressOf(std::size_t keyPair, std::size_t chain) const {
    return {tree, AddressType::kChain, keyPair, chain, 0};
  }

  void assign(std::size_t call, std::size_t keyPair, std::size_t chain) {
    f.setAddress(call, addressOf(keyPair, chain));
  }

  void advance(std::size_t count, std::uint32_t step) {
    f.setSteps(count, step);
    f.run(nodes().subrows(0, count));
  }
};

/// The calls of merkle/trees.h.
struct ParentCalls {
  MaskedCalls<2>& h;
  Tree tree;

  [[nodiscard]] std::size_t capacity() const { return h.inputs().count; }

  [[nodiscard]] MutableBytes childrenOf(std::size_t call, merkle::Place place) const {
    h.setAddress(call, {tree, AddressType::kTree, 0, place.height - 1, place.index});
    return h.inputs()[call];
  }

  void run(MutableRows results) const { h.run(results); }
};

/// Algorithm 8 for kKeyPairs key pairs side by side. `ends` holds each one's first chain end, then
/// each one's second, and so on. The leaves replace the first of them.
template <std::size_t kKeyPairs>
void hashLTrees(MaskedCalls<2>& h, MutableRows ends, Tree tree, std::size_t firstLeaf) {
  const MutableRows inputs = h.inputs();
  std::size_t width = ends.count / kKeyPairs;
  for (std::size_t height = 0; width > 1; ++height, width = (width + 1) / 2) {
    const std::size_t parents = width / 2 * kKeyPairs;
    for (std::size_t done = 0; done < parents; done += inputs.count) {
      const std::size_t count = std::min(inputs.count, parents - done);
      for (std::size_t call = 0; call < count; ++call) {
        const std::size_t index = (done + call) / kKeyPairs;
        const std::size_t keyPair = (done + call) % kKeyPairs;
        const std::size_t left = 2 * index * kKeyPairs + keyPair;
        h.setAddress(call, {tree, AddressType::kLTree, firstLeaf + keyPair, height, index});
        merkle::setChildren(inputs[call], ends[left], ends[left + kKeyPairs]);
      }
      h.run(ends.subrows(done, count));
    }
    if (width % 2 == 0) continue;
    append(merkle::allOf(ends.subrows(parents, kKeyPairs)),  // The odd node moves up as it is.
           merkle::allOf(ends.subrows(2 * parents, kKeyPairs)));
  }
}

PQCPP_END_BACKEND
