// The two instantiations of section 11. Both hash PK.seed, the address and the nodes, and PRF takes
// SK.seed as its one node.
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "common/base/rows.h"
#include "common/keccak/each.h"
#include "common/sha2/compression.h"
#include "common/sha2/hash.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "slhdsa/hash_calls.h"

PQCPP_BEGIN_BACKEND(pqcpp::slhdsa)

inline void copyToEach(MutableRows rows, std::size_t offset, Bytes seed) {
  for (std::size_t call = 0; call < rows.count; ++call) copyNode(rows[call].subspan(offset), seed);
}

class ShakeHasher final : public Hasher {
 public:
  static RowLayout layout(std::size_t seedBytes, std::size_t nodeBytes) {
    return RowLayout{seedBytes, Address::kBytes, nodeBytes, 0}.inBlocks(keccak::kShake256.rate, 1);
  }

  ShakeHasher(MutableRows messages, RowLayout layout, Bytes seed) {
    copyToEach(messages, 0, seed);
    for (std::size_t call = 0; call < messages.count; ++call)
      keccak::pad(keccak::kShake256, messages[call].subspan(layout.length()));
  }

  void run(MutableRows results, MutableRows messages) override {
    keccak::hashEach(keccak::kShake256, results, messages);
  }
};

class Sha2Hasher final : public Hasher {
 public:
  static RowLayout layout(sha2::Function function, std::size_t seedBytes, std::size_t nodeBytes) {
    return RowLayout{seedBytes, Address::kCompressedBytes, nodeBytes, 0}.inBlocks(
        function.blockBytes(), function.paddingBytes());
  }

  /// Unless `blockSeed` is empty, it fills a first block, which is compressed once for all calls.
  Sha2Hasher(MutableRows messages, RowLayout layout, sha2::Function function, Bytes blockSeed)
      : function_(function) {
    const std::size_t prefixBytes = blockSeed.empty() ? 0 : function.blockBytes();
    ByteArray<sha2::kSha512.blockBytes()> block{};
    append(block, blockSeed);
    sha2::Hash prefix(function);
    prefix.absorb(Bytes(block).first(prefixBytes));
    start_ = prefix.state();
    for (std::size_t call = 0; call < messages.count; ++call)
      sha2::pad(messages[call].subspan(layout.length()), prefixBytes + layout.length());
  }

  void run(MutableRows results, MutableRows messages) override {
    sha2::compressEach(function_, start_, results, messages);
  }

 private:
  sha2::Function function_;
  sha2::State start_{};
};

/// Section 11.1.
class ShakeSuite final : public HashSuite {
 public:
  [[nodiscard]] RowLayout layout(const Instance& p, Shape shape) const override {
    return ShakeHasher::layout(p.n, shape.nodes * p.n);
  }

  [[nodiscard]] std::size_t hasherBytes(const Instance& /*p*/, Shape /*shape*/) const override {
    return Arena::bytesFor<ShakeHasher>();
  }

  Hasher& start(Arena& memory, const Instance& p, Seeds seeds, Shape shape,
                MutableRows messages) const override {
    const RowLayout row = layout(p, shape);
    if (shape.role == Role::kPrf) copyToEach(messages, row.nodeStart(), seeds.secretSeed);
    return memory.make<ShakeHasher>(messages, row, seeds.publicSeed);
  }
};

/// Section 11.2.
class Sha2Suite final : public HashSuite {
 public:
  [[nodiscard]] RowLayout layout(const Instance& p, Shape shape) const override {
    return Sha2Hasher::layout(functionFor(p, shape), 0, shape.nodes * p.n);
  }

  [[nodiscard]] std::size_t hasherBytes(const Instance& /*p*/, Shape /*shape*/) const override {
    return Arena::bytesFor<Sha2Hasher>();
  }

  Hasher& start(Arena& memory, const Instance& p, Seeds seeds, Shape shape,
                MutableRows messages) const override {
    const RowLayout row = layout(p, shape);
    if (shape.role == Role::kPrf) copyToEach(messages, row.nodeStart(), seeds.secretSeed);
    return memory.make<Sha2Hasher>(messages, row, functionFor(p, shape), seeds.publicSeed);
  }

 private:
  static sha2::Function functionFor(const Instance& p, Shape shape) {
    return shape.nodes == 1 ? sha2::kSha256 : p.sha2ForLongInputs();
  }
};

inline constexpr ShakeSuite kShakeSuite;
inline constexpr Sha2Suite kSha2Suite;

PQCPP_END_BACKEND
