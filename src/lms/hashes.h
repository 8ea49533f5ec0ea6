// The hashes of one tree. Each input begins with the tree's identifier I, a number of four bytes
// and a number of two (section 7.1).
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/rows.h"
#include "common/merkle/hashing.h"
#include "common/merkle/nodes.h"
#include "common/merkle/trees.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "lms/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::lms)

using merkle::HashFunction;
using merkle::HashRows;
using merkle::HashStream;

inline const HashFunction& hashOf(TreeType type) {
  return type.isShake() ? merkle::shake256() : merkle::sha256();
}

/// The second number, where it is not that of a chain.
inline constexpr std::size_t kOneTimeKeyDomain = 0x8080;  ///< D_PBLC
inline constexpr std::size_t kMessageDomain = 0x8181;     ///< D_MESG
inline constexpr std::size_t kLeafDomain = 0x8282;        ///< D_LEAF
inline constexpr std::size_t kInteriorDomain = 0x8383;    ///< D_INTR

inline constexpr std::size_t kNumbersBytes = 6;

PQCPP_INLINE void storeNumbers(MutableBytes out, std::size_t first, std::size_t second) {
  storeBigEndian(out.data(), static_cast<std::uint32_t>(first));
  out[4] = static_cast<std::uint8_t>(second >> 8);
  out[5] = static_cast<std::uint8_t>(second);
}

/// r of section 5.3, which counts from the root down.
inline std::size_t numberOf(TreeType type, merkle::Place place) {
  return (std::size_t{1} << (type.height() - place.height)) + place.index;
}

struct Tree {
  TreeType type;
  const HashFunction& hash;
  Bytes identifier;

  /// A hash that has taken I and the two numbers.
  [[nodiscard]] HashStream& startHash(Arena& memory, std::size_t first, std::size_t second) const {
    ByteArray<kIdentifierBytes + kNumbersBytes> start;
    storeNumbers(append(start, identifier), first, second);
    HashStream& stream = hash.startStream(memory);
    stream.absorb(start);
    return stream;
  }

  /// Rows in which `bytes` more follow the two numbers.
  [[nodiscard]] HashRows::Shape rows(std::size_t count, std::size_t bytes) const {
    return {hash, count, kIdentifierBytes, kNumbersBytes + bytes};
  }
};

/// The calls of merkle/chains.h: H(I, q, i, j, node).
class ChainCalls {
 public:
  /// In place of a step, in what is derived from a seed (Appendix A).
  static constexpr std::uint8_t kDerivation = 0xFF;

  static HashRows::Shape shape(const Tree& tree, std::size_t count) {
    return tree.rows(count, 1 + tree.type.n());
  }

  /// A verifier has no seed.
  ChainCalls(Arena& memory, const Tree& tree, std::size_t count, Bytes seed = {})
      : rows_(memory, shape(tree, count), tree.identifier),
        nodes_(rows_.bodies().columns(kNumbersBytes + 1, tree.type.n())),
        seed_(seed) {}

  [[nodiscard]] MutableRows nodes() const { return nodes_; }

  PQCPP_INLINE void assign(std::size_t call, std::size_t keyPair, std::size_t chain) {
    storeNumbers(rows_.bodies()[call], keyPair, chain);
  }

  void start(std::size_t count) {
    for (std::size_t call = 0; call < count; ++call) merkle::copyNode(nodes_[call], seed_);
    advance(count, kDerivation);
  }

  void advance(std::size_t count, std::uint32_t step) {
    const MutableRows steps = rows_.bodies().columns(kNumbersBytes, 1);
    for (std::size_t call = 0; call < count; ++call)
      steps[call].front() = static_cast<std::uint8_t>(step);
    rows_.run(nodes_.subrows(0, count));
  }

 private:
  HashRows rows_;
  MutableRows nodes_;
  Bytes seed_;
};

/// The calls of merkle/trees.h: H(I, r, D_INTR, left, right).
class ParentCalls {
 public:
  static HashRows::Shape shape(const Tree& tree, std::size_t count) {
    return tree.rows(count, 2 * tree.type.n());
  }

  ParentCalls(Arena& memory, const Tree& tree, std::size_t count)
      : tree_(tree), rows_(memory, shape(tree, count), tree.identifier) {}

  [[nodiscard]] std::size_t capacity() const { return rows_.bodies().count; }

  MutableBytes childrenOf(std::size_t call, merkle::Place place) {
    storeNumbers(rows_.bodies()[call], numberOf(tree_.type, place), kInteriorDomain);
    return rows_.bodies()[call].subspan(kNumbersBytes);
  }

  void run(MutableRows results) { rows_.run(results); }

 private:
  const Tree& tree_;
  HashRows rows_;
};

PQCPP_END_BACKEND
