// The masks that XMSS and the robust sets of SPHINCS+ add to nodes before they hash them.
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "common/simd/carryless.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::merkle)

/// The length of the nodes is a multiple of 8.
PQCPP_INLINE void addMask(MutableBytes nodes, Bytes mask) {
  using Block = simd::NarrowBlocks;  // Only to move and to add, which every CPU can.
  std::size_t at = 0;
  for (; at + sizeof(Block) <= nodes.size(); at += sizeof(Block))
    (Block::load(&nodes[at]) ^ Block::load(&mask[at])).store(&nodes[at]);
  if (at == nodes.size()) return;
  storeLittleEndian(&nodes[at], loadLittleEndian(&nodes[at]) ^ loadLittleEndian(&mask[at]));
}

PQCPP_END_BACKEND
