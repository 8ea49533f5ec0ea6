// Rows under SHAKE128 or SHAKE256.
#pragma once

#include <cstddef>

#include "common/base/rows.h"
#include "common/keccak/sponge.h"
#include "common/merkle/hashing.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::merkle)

class ShakeHasher final : public Hasher {
 public:
  /// Pads the messages, which are zero after `length` bytes.
  ShakeHasher(keccak::Function function, MutableRows messages, std::size_t length);

  void run(MutableRows results, MutableRows messages) override;

 private:
  keccak::Function function_;
};

PQCPP_END_BACKEND
