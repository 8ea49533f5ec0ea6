// The two instantiations of section 11. Both hash PK.seed, the address and the nodes, and PRF takes
// SK.seed as its one node.
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "common/base/rows.h"
#include "common/merkle/sha2_hasher.h"
#include "common/merkle/shake_hasher.h"
#include "common/sha2/compression.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "slhdsa/hash_calls.h"

PQCPP_BEGIN_BACKEND(pqcpp::slhdsa)

inline void copyToEach(MutableRows rows, std::size_t offset, Bytes seed) {
  for (std::size_t call = 0; call < rows.count; ++call) copyNode(rows[call].subspan(offset), seed);
}

using merkle::Sha2Hasher;
using merkle::ShakeHasher;

inline RowLayout shakeLayout(std::size_t seedBytes, std::size_t nodeBytes) {
  return RowLayout{seedBytes, Address::kBytes, nodeBytes, 0}.inBlocks(keccak::kShake256.rate, 1);
}

inline RowLayout sha2Layout(sha2::Function function, std::size_t seedBytes, std::size_t nodeBytes) {
  return RowLayout{seedBytes, Address::kCompressedBytes, nodeBytes, 0}.inBlocks(
      function.blockBytes(), function.paddingBytes());
}

inline Hasher& startShake(Arena& memory, MutableRows messages, RowLayout layout, Bytes seed) {
  copyToEach(messages, 0, seed);
  return memory.make<ShakeHasher>(keccak::kShake256, messages, layout.length());
}

/// Section 11.1.
class ShakeSuite final : public HashSuite {
 public:
  [[nodiscard]] RowLayout layout(const Instance& p, Shape shape) const override {
    return shakeLayout(p.n, shape.nodes * p.n);
  }

  [[nodiscard]] std::size_t hasherBytes(const Instance& /*p*/, Shape /*shape*/) const override {
    return Arena::bytesFor<ShakeHasher>();
  }

  Hasher& start(Arena& memory, const Instance& p, Seeds seeds, Shape shape,
                MutableRows messages) const override {
    const RowLayout row = layout(p, shape);
    if (shape.role == Role::kPrf) copyToEach(messages, row.nodeStart(), seeds.secretSeed);
    return startShake(memory, messages, row, seeds.publicSeed);
  }
};

/// Section 11.2.
class Sha2Suite final : public HashSuite {
 public:
  [[nodiscard]] RowLayout layout(const Instance& p, Shape shape) const override {
    return sha2Layout(functionFor(p, shape), 0, shape.nodes * p.n);
  }

  [[nodiscard]] std::size_t hasherBytes(const Instance& /*p*/, Shape /*shape*/) const override {
    return Arena::bytesFor<Sha2Hasher>();
  }

  Hasher& start(Arena& memory, const Instance& p, Seeds seeds, Shape shape,
                MutableRows messages) const override {
    const RowLayout row = layout(p, shape);
    if (shape.role == Role::kPrf) copyToEach(messages, row.nodeStart(), seeds.secretSeed);
    return memory.make<Sha2Hasher>(functionFor(p, shape), seeds.publicSeed, messages, row.length());
  }

 private:
  static sha2::Function functionFor(const Instance& p, Shape shape) {
    return shape.nodes == 1 ? sha2::kSha256 : p.sha2ForLongInputs();
  }
};

inline constexpr ShakeSuite kShakeSuite;
inline constexpr Sha2Suite kSha2Suite;

PQCPP_END_BACKEND
