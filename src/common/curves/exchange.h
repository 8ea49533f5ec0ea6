// X25519 for code that is compiled once, and chooses its back end at run time.
#pragma once

#include "common/base/backend.h"
#include "common/base/bytes.h"

namespace pqcpp::x25519 {

struct Exchange {
  /// X25519(scalar, 9) and X25519(scalar, point). It erases the stack that it used.
  void (*agree)(MutableBytes ownPoint, MutableBytes secret, Bytes scalar, Bytes point);
};

}  // namespace pqcpp::x25519
