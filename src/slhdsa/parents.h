// The Merkle trees of XMSS and FORS.
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "common/base/rows.h"
#include "common/merkle/trees.h"
#include "common/simd/target.h"
#include "slhdsa/address.h"
#include "slhdsa/hash_calls.h"

PQCPP_BEGIN_BACKEND(pqcpp::slhdsa)

using merkle::Path;

/// The calls of merkle/trees.h, for the inner nodes of Algorithms 9, 11, 15 and 17.
template <class Calls>
struct ParentCalls {
  Calls& h;
  AddressType type;
  KeyPair keyPair;

  [[nodiscard]] std::size_t capacity() const { return h.capacity(); }

  [[nodiscard]] PQCPP_INLINE MutableBytes childrenOf(std::size_t call, merkle::Place place) const {
    h.setAddress(call, {type, keyPair, place.height, place.index});
    return h.inputs()[call];
  }

  void run(MutableRows results) const { h.run(results); }
};

template <class Calls>
ParentCalls(Calls&, AddressType, KeyPair) -> ParentCalls<Calls>;

PQCPP_END_BACKEND
