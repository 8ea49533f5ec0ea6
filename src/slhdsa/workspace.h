// The hash calls and the memory of one operation.
#pragma once

#include <algorithm>
#include <cstddef>

#include "common/base/bytes.h"
#include "common/merkle/chains.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "slhdsa/hash_calls.h"
#include "slhdsa/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::slhdsa)

using merkle::kCallsAtOnce;

/// WOTS+ public keys that are made at a time. This fills the widest vectors.
inline constexpr std::size_t kLeavesAtOnce = 8;

/// A FORS tree that is higher than this is built in parts.
inline constexpr std::size_t kMaxHeightInMemory = 9;

static_assert(inEverySet([](const Parameters& p) {
  return (std::size_t{1} << p.xmssHeight) % kLeavesAtOnce == 0 &&
         (std::size_t{1} << p.forsHeight) % kCallsAtOnce == 0 && p.xmssHeight <= kMaxHeightInMemory;
}));

constexpr std::size_t forsPartHeight(const Instance& p) {
  return std::min(p.forsHeight, kMaxHeightInMemory);
}

/// What it takes to recompute a root from a signature. Its rows stay in the arena until the
/// caller's scope ends.
class PublicWorkspace {
 public:
  static constexpr std::size_t kChainsAtOnce = merkle::kChainsToVerify;
  static constexpr std::size_t kTreesAtOnce = kMaxForsTrees;

  static std::size_t bytesTaken(const Instance& p) { return shapesToVerify(p).bytes(p); }

  PublicWorkspace(Arena& memory, const Instance& parameters, Bytes publicSeed)
      : PublicWorkspace(memory, parameters, publicSeed, shapesToVerify(parameters)) {}

  const Instance& p;
  HashCalls f;
  HashCalls h;
  HashCalls wotsT;  ///< T_len
  HashCalls forsT;  ///< T_k

 protected:
  struct Shapes {
    Shape f, h, wotsT, forsT;

    [[nodiscard]] std::size_t bytes(const Instance& p) const {
      return HashCalls::bytesTaken(p, f) + HashCalls::bytesTaken(p, h) +
             HashCalls::bytesTaken(p, wotsT) + HashCalls::bytesTaken(p, forsT);
    }
  };

  PublicWorkspace(Arena& memory, const Instance& parameters, Bytes publicSeed, const Shapes& shapes)
      : p(parameters),
        f(memory, p, {publicSeed}, shapes.f),
        h(memory, p, {publicSeed}, shapes.h),
        wotsT(memory, p, {publicSeed}, shapes.wotsT),
        forsT(memory, p, {publicSeed}, shapes.forsT) {}

 private:
  static constexpr Shapes shapesToVerify(const Instance& p) {
    return {.f = {std::max(std::min(p.chains(), kChainsAtOnce), p.forsTrees), 1},
            .h = {p.forsTrees, 2},
            .wotsT = {1, p.chains()},
            .forsT = {1, p.forsTrees}};
  }
};

/// What it takes to build trees from SK.seed. It wipes all its rows at its end.
class SecretWorkspace : Arena::SecretScope, public PublicWorkspace {
 public:
  static std::size_t bytesTaken(const Instance& p) {
    return shapesToSign(p).bytes(p) + HashCalls::bytesTaken(p, kPrfShape) +
           bytesForRows(leafCount(p), p.n) + bytesForRows(forsPartCount(p), p.n);
  }

  SecretWorkspace(Arena& memory, const Instance& parameters, Bytes secretSeed, Bytes publicSeed)
      : Arena::SecretScope(memory),
        PublicWorkspace(memory, parameters, publicSeed, shapesToSign(parameters)),
        prf(memory, p, {publicSeed, secretSeed}, kPrfShape),
        leaves(takeRows(memory, leafCount(p), p.n)),
        forsParts(takeRows(memory, forsPartCount(p), p.n)) {}

  HashCalls prf;
  MutableRows leaves;
  MutableRows forsParts;  ///< The roots of the parts of one FORS tree.

 private:
  static constexpr Shape kPrfShape{kCallsAtOnce, 1, Role::kPrf};

  static constexpr Shapes shapesToSign(const Instance& p) {
    return {.f = {kCallsAtOnce, 1},
            .h = {kCallsAtOnce, 2},
            .wotsT = {kLeavesAtOnce, p.chains()},
            .forsT = {1, p.forsTrees}};
  }

  static constexpr std::size_t leafCount(const Instance& p) {
    return std::size_t{1} << std::max(p.xmssHeight, forsPartHeight(p));
  }

  static constexpr std::size_t forsPartCount(const Instance& p) {
    return std::size_t{1} << (p.forsHeight - forsPartHeight(p));
  }
};

PQCPP_END_BACKEND
