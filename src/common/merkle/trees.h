// Merkle trees, a level at a time. Which leaf signs is public.
//
// A scheme's `Calls` are rows that each hash two nodes:
//
//   capacity()
//   childrenOf(call, place)    assigns the call to that parent, and returns the room for both
//   run(results)               runs the first calls, one for each row
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "common/base/bytes.h"
#include "common/base/rows.h"
#include "common/merkle/nodes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::merkle)

/// Of a node in its tree. Leaves have height zero, and indices count from the left.
struct Place {
  std::size_t height;
  std::size_t index;

  [[nodiscard]] Place parent() const { return {height + 1, index / 2}; }
};

/// A leaf's index, and its authentication path: a node for each height.
template <class Nodes>
struct Path {
  std::size_t leaf;
  Nodes siblings;
};

PQCPP_INLINE void setChildren(MutableBytes room, Bytes left, Bytes right) {
  copyNode(room, left);
  copyNode(room.subspan(left.size()), right);
}

/// The parents from `first` on. They may start where their children do.
template <class Calls>
void hashPairs(Calls& calls, MutableRows parents, Rows children, Place first) {
  for (std::size_t done = 0; done < parents.count; done += calls.capacity()) {
    const std::size_t count = std::min(calls.capacity(), parents.count - done);
    for (std::size_t call = 0, i = done; call < count; ++call, ++i) {
      setChildren(calls.childrenOf(call, {first.height, first.index + i}), children[2 * i],
                  children[2 * i + 1]);
    }
    calls.run(parents.subrows(done, count));
  }
}

/// `nodes` is one level of a subtree, from `first` on. This overwrites them, and returns the root
/// from among them. It also fills in those siblings of `path`, which may be null, that lie below
/// that root.
template <class Calls>
Bytes reduceToRoot(Calls calls, MutableRows nodes, Place first, const Path<MutableRows>* path) {
  for (std::size_t count = nodes.count; count > 1; count /= 2) {
    if (path != nullptr) {
      // This wraps to a large number if the sibling lies to the left of the subtree.
      const std::size_t sibling = (path->leaf >> first.height ^ 1) - first.index;
      if (sibling < count) copyNode(path->siblings[first.height], nodes[sibling]);
    }
    first = first.parent();
    hashPairs(calls, nodes.subrows(0, count / 2), nodes, first);
  }
  return nodes[0];
}

/// For several trees of one height: replaces the leaf in each row of `nodes` by the root that its
/// path leads to.
template <class Calls>
void climbPaths(Calls&& calls, MutableRows nodes, std::span<const Path<Rows>> paths) {
  for (std::size_t height = 0; height < paths.front().siblings.count; ++height) {
    for (std::size_t i = 0; i < paths.size(); ++i) {
      const Place place{height, paths[i].leaf >> height};
      const Bytes own = nodes[i];
      const Bytes sibling = paths[i].siblings[height];
      const MutableBytes room = calls.childrenOf(i, place.parent());
      const std::size_t ownStart = place.index % 2 * own.size();
      copyNode(room.subspan(ownStart), own);
      copyNode(room.subspan(own.size() - ownStart), sibling);
    }
    calls.run(nodes);
  }
}

PQCPP_END_BACKEND
