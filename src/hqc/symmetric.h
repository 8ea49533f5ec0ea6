// HQC's hash functions. Each ends its input with a byte that names it.
#pragma once

#include "common/bytes.h"
#include "common/keccak/batch.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::hqc)

struct Hash {
  keccak::Function function;
  ByteArray<1> domain;

  /// Adds a job to `batch`. The output is a string or a keccak::Reader.
  template <class Output>
  keccak::Batch::Job start(keccak::Batch& batch, Output&& output, Bytes input) const {
    return batch.add(function, output, {input, domain});
  }
};

inline constexpr Hash kXof{keccak::kShake256, {1}};
inline constexpr Hash kG{keccak::kSha3With512, {0}};
inline constexpr Hash kH{keccak::kSha3With256, {1}};
inline constexpr Hash kI{keccak::kSha3With512, {2}};
inline constexpr Hash kJ{keccak::kSha3With256, {3}};

PQCPP_END_BACKEND
