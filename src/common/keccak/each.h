// Many hashes of one shape, on messages that are padded already. Unlike a Batch, this keeps no
// books for each of them.
#pragma once

#include "common/base/bytes.h"
#include "common/base/rows.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::keccak)

/// `padding` is zero, and reaches from the end of a message to the end of a block.
inline void pad(Function function, MutableBytes padding) {
  padding.front() ^= function.suffix;
  padding.back() ^= 0x80;
}

/// Absorbs each row of `blocks`, and writes its output to the same row of `outputs`, which may
/// overlap it. The states stay on the stack, for the caller's StackEraser.
void hashEach(Function function, MutableRows outputs, Rows blocks);

PQCPP_END_BACKEND
