// The keyed hashes of section 5.1, and their addresses (section 2.5).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/rows.h"
#include "common/base/wipe.h"
#include "common/merkle/fields.h"
#include "common/merkle/hashing.h"
#include "common/merkle/masks.h"
#include "common/merkle/nodes.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "xmss/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::xmss)

using merkle::HashFunction;
using merkle::HashRows;
using merkle::HashStream;

inline const HashFunction& functionOf(const Parameters& p) {
  switch (p.hash.function) {
    case Function::kSha256:
      return merkle::sha256();
    case Function::kSha512:
      return merkle::sha512();
    case Function::kShake128:
      return merkle::shake128();
    default:
      return merkle::shake256();
  }
}

/// The number that each function's input begins with.
enum class Domain : std::uint8_t { kF, kH, kMessage, kPrf, kKeyGeneration };

/// That number, and the function's key if all its calls have the same.
class Prefix {
 public:
  Prefix(const Parameters& p, Domain domain, Bytes key = {}) : size_(p.domainBytes() + key.size()) {
    append(merkle::appendNumber(room_, p.domainBytes(), static_cast<std::uint8_t>(domain)), key);
  }

  [[nodiscard]] Bytes bytes() const { return Bytes(room_).first(size_); }

 private:
  Wiped<ByteArray<2 * kMaxN>> room_;
  std::size_t size_;
};

inline HashStream& startHash(Arena& memory, const Parameters& p, Domain domain, Bytes key) {
  HashStream& hash = functionOf(p).startStream(memory);
  hash.absorb(Prefix(p, domain, key).bytes());
  return hash;
}

/// H_msg of Algorithms 12 and 14, up to the message.
inline HashStream& startMessageHash(Arena& memory, const Parameters& p, Bytes r, Bytes root,
                                    std::uint64_t index) {
  HashStream& hash = startHash(memory, p, Domain::kMessage, r);
  hash.absorb(root);
  ByteArray<kMaxN> number{};
  merkle::appendNumber(number, p.n(), index);
  hash.absorb(Bytes(number).first(p.n()));
  return hash;
}

/// Layer zero is the bottom.
struct Tree {
  std::size_t layer;
  std::uint64_t index;
};

enum class AddressType : std::uint8_t { kChain, kLTree, kTree };

struct Address {
  static constexpr std::size_t kBytes = 32;
  static constexpr std::size_t kLastOfStep = 27;
  static constexpr std::size_t kLastOfKeyAndMask = 31;

  Tree tree;
  AddressType type;
  std::size_t keyPair;        ///< Zero for kTree.
  std::size_t chainOrHeight;  ///< The height is that of the two children.
  std::size_t stepOrIndex;

  /// All but keyAndMask, and the bytes that are zero in every address.
  PQCPP_INLINE void store(MutableBytes out) const {
    out[3] = static_cast<std::uint8_t>(tree.layer);
    storeBigEndian(&out[4], tree.index);
    out[15] = static_cast<std::uint8_t>(type);
    storeBigEndian(&out[16], static_cast<std::uint32_t>(keyPair));
    storeBigEndian(&out[20], static_cast<std::uint32_t>(chainOrHeight));
    storeBigEndian(&out[24], static_cast<std::uint32_t>(stepOrIndex));
  }
};

/// Calls of F on one node (Algorithm 2), or of H on two (Algorithm 7). PRF gives each a key, and a
/// mask for each node.
template <std::size_t kNodes>
class MaskedCalls {
  static constexpr std::size_t kPrfCalls = 1 + kNodes;

 public:
  static std::size_t bytesTaken(const Parameters& p, std::size_t count) {
    return prfShape(p, count).bytesTaken() + hashShape(p, count).bytesTaken() +
           merkle::bytesForRows(kPrfCalls * count, p.n());
  }

  MaskedCalls(Arena& memory, const Parameters& p, Bytes publicSeed, std::size_t count)
      : prf_(memory, prfShape(p, count), Prefix(p, Domain::kPrf, publicSeed).bytes()),
        hash_(memory, hashShape(p, count),
              Prefix(p, kNodes == 1 ? Domain::kF : Domain::kH).bytes()),
        keysAndMasks_(merkle::takeRows(memory, kPrfCalls * count, p.n())) {
    for (std::size_t call = 0; call < count; ++call) {
      for (std::uint8_t i = 0; i < kPrfCalls; ++i)
        prf_.bodies()[kPrfCalls * call + i][Address::kLastOfKeyAndMask] = i;
    }
  }

  /// The nodes of each call.
  [[nodiscard]] MutableRows inputs() const {
    return hash_.bodies().columns(keysAndMasks_.bytes, kNodes * keysAndMasks_.bytes);
  }

  PQCPP_INLINE void setAddress(std::size_t call, const Address& address) {
    for (std::size_t i = 0; i < kPrfCalls; ++i) address.store(prf_.bodies()[kPrfCalls * call + i]);
  }

  void setSteps(std::size_t count, std::uint32_t step) {
    const MutableRows steps = prf_.bodies().columns(Address::kLastOfStep, 1);
    for (std::size_t row = 0; row < kPrfCalls * count; ++row)
      steps[row].front() = static_cast<std::uint8_t>(step);
  }

  /// Runs the first calls, one for each row of `results`. A result may replace its own input.
  void run(MutableRows results) {
    const MutableRows made = keysAndMasks_.subrows(0, kPrfCalls * results.count);
    const MutableRows bodies = hash_.bodies();
    prf_.run(made);
    for (std::size_t call = 0; call < results.count; ++call) {
      merkle::copyNode(bodies[call], made[kPrfCalls * call]);
      merkle::addMask(bodies[call].subspan(made.bytes),
                      merkle::allOf(made.subrows(kPrfCalls * call + 1, kNodes)));
    }
    hash_.run(results);
  }

 private:
  static HashRows::Shape prfShape(const Parameters& p, std::size_t count) {
    return {functionOf(p), kPrfCalls * count, p.domainBytes() + p.n(), Address::kBytes};
  }

  static HashRows::Shape hashShape(const Parameters& p, std::size_t count) {
    return {functionOf(p), count, p.domainBytes(), (1 + kNodes) * p.n()};
  }

  HashRows prf_;
  HashRows hash_;
  MutableRows keysAndMasks_;
};

PQCPP_END_BACKEND
