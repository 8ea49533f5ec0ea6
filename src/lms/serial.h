// The hashes that verification needs, as streams: no others than those of hashes.h, but with no
// rows, no arena and no function that the program does not name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "common/base/bytes.h"
#include "common/base/rows.h"
#include "common/keccak/sponge.h"
#include "common/merkle/hashing.h"
#include "common/merkle/trees.h"
#include "common/sha2/compact.h"
#include "common/sha2/hash.h"
#include "common/simd/target.h"
#include "lms/formats.h"
#include "lms/hashes.h"
#include "lms/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::lms)

// The hashes that a verifier links. Each is made for a type of tree that it has().

class Sha256Only {
 public:
  static constexpr bool has(TreeType type) { return !type.isShake(); }
  static const HashFunction& forRows(TreeType /*type*/) { return merkle::sha256(); }

  explicit Sha256Only(TreeType /*type*/) {}

  PQCPP_INLINE void absorb(Bytes part) { hash_.absorb(part); }
  PQCPP_NOINLINE void finish(MutableBytes node) {
    merkle::copyNode(node, hash_.finish().first(node.size()));
  }

 private:
  struct Fastest : sha2::Hash {
    Fastest() : Hash(sha2::kSha256) {}
  };

  std::conditional_t<merkle::kVerifiesSerially, sha2::SmallestSha256, Fastest> hash_;
};

class EveryHash {
 public:
  static constexpr bool has(TreeType /*type*/) { return true; }
  static const HashFunction& forRows(TreeType type) { return hashOf(type); }

  explicit EveryHash(TreeType type) : isShake_(type.isShake()), sha256_(type) {}

  void absorb(Bytes part) { isShake_ ? shake_.absorb(part) : sha256_.absorb(part); }
  void finish(MutableBytes node) { isShake_ ? shake_.squeeze(node) : sha256_.finish(node); }

 private:
  bool isShake_;
  Sha256Only sha256_;
  keccak::Sponge shake_{keccak::kShake256};
};

/// A hash that has taken I and the two numbers.
template <class Hashes>
struct TreeHash : Hashes {
  PQCPP_NOINLINE TreeHash(const TreeKey& tree, std::size_t first, std::size_t second)
      : Hashes(tree.type) {
    ByteArray<kNumbersBytes> numbers;
    storeNumbers(numbers, first, second);
    this->absorb(tree.identifier());
    this->absorb(numbers);
  }

  /// `node` may be `rest`.
  PQCPP_NOINLINE void finishWith(MutableBytes node, Bytes rest) {
    this->absorb(rest);
    this->finish(node);
  }
};

/// Q of Algorithm 4b, up to what is signed.
template <class Hashes>
struct MessageHash : TreeHash<Hashes> {
  explicit MessageHash(const Descent& level)
      : TreeHash<Hashes>(level.key, level.signature.leaf, kMessageDomain) {
    this->absorb(level.signature.randomizer());
  }
};

/// The calls of merkle/chains.h and of merkle/trees.h, with room for one.
template <class Hashes>
class SerialCalls {
 public:
  static constexpr std::size_t kChainsAtOnce = 1;

  static constexpr std::size_t bytesTaken() { return 0; }

  SerialCalls(Arena& /*memory*/, const TreeKey& tree) : tree_(tree), n_(tree.n) {}

  SerialCalls& chains() { return *this; }
  SerialCalls& parents() { return *this; }

  MutableRows nodes() { return {&body_[1], 1, n_, n_}; }

  void assign(std::size_t /*call*/, std::size_t first, std::size_t second) {
    first_ = first;
    second_ = second;
  }

  void advance(std::size_t /*count*/, std::uint32_t step) {
    body_.front() = static_cast<std::uint8_t>(step);
    hash(&body_[1], 1 + n_);
  }

  MutableBytes childrenOf(std::size_t call, merkle::Place place) {
    assign(call, numberOf(tree_.type, place), kInteriorDomain);
    return body_;
  }

  PQCPP_INLINE void run(MutableRows results) { hash(results.first, 2 * n_); }

  /// Takes the chains' ends in order.
  static void addEnd(Hashes& oneTimeKey, std::size_t /*chain*/, Bytes end) {
    oneTimeKey.absorb(end);
  }

 private:
  PQCPP_NOINLINE void hash(std::uint8_t* node, std::size_t bodyBytes) const {
    TreeHash<Hashes>(tree_, first_, second_).finishWith({node, n_}, Bytes(body_).first(bodyBytes));
  }

  const TreeKey& tree_;
  std::size_t n_;
  std::size_t first_ = 0;
  std::size_t second_ = 0;
  ByteArray<2 * kMaxN> body_;
};

PQCPP_END_BACKEND
