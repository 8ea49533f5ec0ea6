// Rows under SHA-256 or SHA-512.
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "common/base/rows.h"
#include "common/merkle/hashing.h"
#include "common/sha2/compression.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::merkle)

class Sha2Hasher final : public Hasher {
 public:
  /// As HashFunction::startHasher(), except that zeros complete a `firstBlock` that is short.
  Sha2Hasher(sha2::Function function, Bytes firstBlock, MutableRows messages, std::size_t length);

  void run(MutableRows results, MutableRows messages) override;

 private:
  sha2::Function function_;
  sha2::State start_{};
};

PQCPP_END_BACKEND
