// Hashing for chains and trees: many short messages of one length at a time, or one in parts.
//
// Each short message is a row in memory that is padded once. Only some of its fields change from
// one use to the next, and a result can go straight into another row.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/base/footprint.h"
#include "common/base/rows.h"
#include "common/merkle/nodes.h"
#include "common/simd/sha_lanes.h"
#include "common/simd/target.h"
#include "core/arena.h"

PQCPP_BEGIN_BACKEND(pqcpp::merkle)

/// Whether a verifier hashes one message at a time, in streams, where rows and the code for them
/// would take too much room.
inline constexpr bool kVerifiesSerially = kIsMicrocontroller || kLowMemory;

/// The chains that a verifier walks at a time. With lanes that is all 67 of the usual sets, and
/// without them more than one would only take memory.
inline constexpr std::size_t kChainsToVerify = simd::ShaLanes<std::uint32_t>::kWidth == 1 ? 1 : 67;

/// The whole blocks that hold `length` bytes.
inline std::size_t wholeBlocks(std::size_t length, std::size_t blockBytes) {
  std::size_t bytes = blockBytes;
  while (bytes < length) bytes = opaque(bytes + blockBytes);  // Or a compiler may divide.
  return bytes;
}

/// Hashes rows, and may overwrite their nodes. It lives in an arena, where no destructor runs.
class Hasher {
 public:
  virtual void run(MutableRows results, MutableRows messages) = 0;

 protected:
  ~Hasher() = default;
};

/// One message in parts, likewise.
class HashStream {
 public:
  virtual void absorb(Bytes part) = 0;
  /// Writes the first bytes of the digest. Comes once.
  virtual void finish(MutableBytes digest) = 0;

 protected:
  ~HashStream() = default;
};

/// Each is an object file of its own, so a program links only those that it names.
class HashFunction {
 public:
  /// What the two objects take from an arena, at most.
  static constexpr std::size_t kHasherBytes = Arena::bytesFor<std::uint8_t>(128);
  static constexpr std::size_t kStreamBytes = Arena::bytesFor<std::uint8_t>(384);

  /// Pads the messages, which are zero after `length` bytes. `firstBlock` is empty, or what all
  /// of them begin with.
  virtual Hasher& startHasher(Arena& memory, Bytes firstBlock, MutableRows messages,
                              std::size_t length) const = 0;
  virtual HashStream& startStream(Arena& memory) const = 0;

  [[nodiscard]] std::size_t paddedBytes(std::size_t length) const {
    return wholeBlocks(length + paddingBytes_, blockBytes_);
  }
  /// No prefix is as long as a block of SHAKE, so only SHA-2 is given a first block.
  [[nodiscard]] bool isWholeBlock(std::size_t length) const { return length == blockBytes_; }

 protected:
  constexpr HashFunction(std::size_t blockBytes, std::size_t paddingBytes)
      : blockBytes_(blockBytes), paddingBytes_(paddingBytes) {}
  ~HashFunction() = default;

 private:
  std::size_t blockBytes_;
  std::size_t paddingBytes_;
};

const HashFunction& sha256();
const HashFunction& sha512();
const HashFunction& shake128();
const HashFunction& shake256();

/// Messages that are each a common prefix, and then a body that starts as zero.
class HashRows {
 public:
  struct Shape {
    const HashFunction& function;
    std::size_t count;
    std::size_t prefixBytes;
    std::size_t bodyBytes;

    /// A prefix that fills a block is hashed once, and is in no row.
    [[nodiscard]] std::size_t bodyStart() const {
      return function.isWholeBlock(prefixBytes) ? 0 : prefixBytes;
    }
    [[nodiscard]] std::size_t length() const { return bodyStart() + bodyBytes; }
    [[nodiscard]] std::size_t bytesTaken() const {
      return bytesForRows(count, function.paddedBytes(length())) + HashFunction::kHasherBytes;
    }
  };

  HashRows(Arena& memory, const Shape& shape, Bytes prefix)
      : rows_(takeRows(memory, shape.count, shape.function.paddedBytes(shape.length()))),
        bodies_(rows_.columns(shape.bodyStart(), shape.bodyBytes)) {
    std::ranges::fill(allOf(rows_), std::uint8_t{0});
    const Bytes inEachRow = take(prefix, shape.bodyStart());
    for (std::size_t row = 0; row < rows_.count; ++row) append(rows_[row], inEachRow);
    hasher_ = &shape.function.startHasher(memory, prefix, rows_, shape.length());
  }

  [[nodiscard]] MutableRows bodies() const { return bodies_; }

  /// Hashes the first messages, one for each row of `results`, which may lie in its own message.
  void run(MutableRows results) const { hasher_->run(results, rows_.subrows(0, results.count)); }

 private:
  MutableRows rows_;
  MutableRows bodies_;
  Hasher* hasher_ = nullptr;
};

PQCPP_END_BACKEND
