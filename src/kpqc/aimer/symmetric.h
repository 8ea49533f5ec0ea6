// AIMer's hashes: one XOF, with a first byte for each use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/keccak/batch.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "kpqc/aimer/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::aimer)

constexpr keccak::Function xof(const Level& p) {
  return p.n == 128 ? keccak::kShake128 : keccak::kShake256;
}

// The message's hash begins with Parameters::messageDomain.
inline constexpr ByteArray<1> kH1Domain{1};
inline constexpr ByteArray<1> kH2Domain{2};
inline constexpr ByteArray<1> kRootsDomain{3};
inline constexpr ByteArray<1> kTreeDomain{4};
inline constexpr ByteArray<1> kTapeDomain{5};

/// Adds jobs of the form XOF(domain || salt || repetition || index || seed) to a batch.
class SeedExpander {
 public:
  SeedExpander(keccak::Batch& batch, const Level& p, Bytes domain, Bytes salt)
      : batch_(batch), function_(xof(p)), size_(domain.size() + salt.size() + 2) {
    append(append(prefix_, domain), salt);
  }

  keccak::Batch::Job add(MutableBytes out, std::size_t repetition, std::size_t index, Bytes seed) {
    prefix_[size_ - 2] = static_cast<std::uint8_t>(repetition);
    prefix_[size_ - 1] = static_cast<std::uint8_t>(index);
    return batch_.add(function_, out, {Bytes(prefix_).first(size_), seed});
  }

 private:
  keccak::Batch& batch_;
  keccak::Function function_;
  std::size_t size_;
  ByteArray<1 + kMaxElementBytes + 2> prefix_{};
};

/// h1 or h2: XOF(domain || digest || salt || a part for each repetition). These are long and cannot
/// be split, so each takes one lane of the batch, beside the parties of the next repetitions.
class Transcript {
 public:
  /// The `start` is shorter than a block, and no part is longer than `partBytes`.
  Transcript(Arena& work, keccak::Batch& batch, const Level& p, std::size_t partBytes,
             std::initializer_list<Bytes> start)
      : sponge_(xof(p)),
        batch_(batch),
        buffer_(work.take<std::uint8_t>(xof(p).rate + partBytes)),
        rate_(xof(p).rate) {
    for (const Bytes input : start) append(extend(input.size()), input);
  }

  static constexpr std::size_t bytesTaken(const Level& p, std::size_t partBytes) {
    return Arena::bytesFor<std::uint8_t>(xof(p).rate + partBytes);
  }

  /// Returns room for the next part, which is to be written before submit().
  MutableBytes extend(std::size_t size) {
    batch_.await(job_);
    const std::size_t rest = end_ - submitted_;
    std::memmove(buffer_.data(), buffer_.data() + submitted_, rest);
    submitted_ = 0;
    end_ = rest + size;
    return buffer_.subspan(rest, size);
  }

  void submit() {
    while (submitted_ + rate_ <= end_) submitted_ = opaque(submitted_ + rate_);  // No division.
    if (submitted_ != 0) job_ = batch_.addBlocks(sponge_, buffer_.first(submitted_));
  }

  void finish(MutableBytes digest) {
    batch_.await(job_);
    sponge_.absorb(buffer_.first(end_).subspan(submitted_));
    sponge_.squeeze(digest);
  }

 private:
  keccak::Sponge sponge_;
  keccak::Batch& batch_;
  keccak::Batch::Job job_{};
  MutableBytes buffer_;
  std::size_t rate_;
  std::size_t submitted_ = 0;
  std::size_t end_ = 0;
};

PQCPP_END_BACKEND
