// Winternitz chains, which advance side by side, a step at a time.
//
// What a one-time key signs is public: a verifier recomputes it. So its digits may steer branches
// and addresses.
//
// A scheme's `Calls` are rows that each hash one node:
//
//   nodes()                         the node of each call
//   assign(call, keyPair, chain)    a key pair's number is that of its leaf
//   start(count)                    gives the first calls their chains' secret starts
//   advance(count, step)            replaces the nodes of the first calls by the next ones
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/rows.h"
#include "common/merkle/nodes.h"
#include "common/merkle/winternitz.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::merkle)

/// Calls that are made at a time where there are more: whole vectors on every back end, and few
/// enough to stay in the first-level cache.
inline constexpr std::size_t kCallsAtOnce = 64;

/// How far along each chain a signature's node lies: the digits of the message, and then those of
/// its checksum (RFC 8554, section 4.4; FIPS 205, Algorithm 7, steps 1 to 7).
class Digits {
 public:
  Digits(Winternitz shape, Bytes message) : bits_(shape.digitBits), mask_(shape.steps()) {
    copyNode(bytes_, message);
    const std::size_t count = shape.messageDigits();
    std::uint32_t checksum = 0;
    for (std::size_t chain = 0; chain < count; ++chain) checksum += mask_ - (*this)[chain];
    checksum <<= 16 - shape.checksumDigits() * bits_;
    bytes_[shape.n] = static_cast<std::uint8_t>(checksum >> 8);
    bytes_[shape.n + 1] = static_cast<std::uint8_t>(checksum);
  }

  PQCPP_INLINE std::uint32_t operator[](std::size_t chain) const {
    const std::size_t bit = chain * bits_;
    return std::uint32_t{bytes_[bit / 8]} >> (8 - bits_ - bit % 8) & mask_;
  }

 private:
  ByteArray<kMaxNodeBytes + 2> bytes_;
  std::size_t bits_;
  std::uint32_t mask_;
};

/// A signature to take from the chains of one key pair, as they are walked.
struct OneTimeSignature {
  std::size_t keyPair;  ///< It may be none of those that are walked.
  const Digits& digits;
  MutableRows nodes;
};

/// Walks all chains of kKeyPairs key pairs from their starts, on kCallsAtOnce calls, and gives each
/// end to keep(i, chain, end), where i counts from the first key pair. `signature` may be null.
template <std::size_t kKeyPairs, class Calls, class Keep>
void walkChains(Calls& calls, Winternitz shape, std::size_t firstKeyPair,
                const OneTimeSignature* signature, const Keep& keep) {
  constexpr std::size_t kChainsAtOnce = kCallsAtOnce / kKeyPairs;
  const std::size_t chains = shape.chains();
  const std::size_t signer = signature == nullptr ? kKeyPairs : signature->keyPair - firstKeyPair;
  const MutableRows nodes = calls.nodes();

  for (std::size_t first = 0; first < chains; first += kChainsAtOnce) {
    const std::size_t end = std::min(first + kChainsAtOnce, chains);
    const std::size_t count = (end - first) * kKeyPairs;
    const auto callOf = [&](std::size_t keyPair, std::size_t chain) {
      return (chain - first) * kKeyPairs + keyPair;
    };

    for (std::size_t chain = first; chain < end; ++chain) {
      for (std::size_t keyPair = 0; keyPair < kKeyPairs; ++keyPair)
        calls.assign(callOf(keyPair, chain), firstKeyPair + keyPair, chain);
    }
    calls.start(count);

    for (std::uint32_t step = 0; step <= shape.steps(); ++step) {
      for (std::size_t chain = first; signer < kKeyPairs && chain < end; ++chain) {
        if (signature->digits[chain] == step)
          copyNode(signature->nodes[chain], nodes[callOf(signer, chain)]);
      }
      if (step != shape.steps()) calls.advance(count, step);
    }

    for (std::size_t chain = first; chain < end; ++chain) {
      for (std::size_t keyPair = 0; keyPair < kKeyPairs; ++keyPair)
        keep(keyPair, chain, nodes[callOf(keyPair, chain)]);
    }
  }
}

/// The same for one key pair, only to sign.
template <class Calls>
void signWithChains(Calls& calls, Winternitz shape, std::size_t keyPair, MutableRows signature,
                    Bytes message) {
  const Digits digits(shape, message);
  const OneTimeSignature taken{keyPair, digits, signature};
  walkChains<1>(calls, shape, keyPair, &taken, [](std::size_t, std::size_t, Bytes) {});
}

/// Walks from each node of a signature to its chain's end, and gives those to keep(chain, end) in
/// order. It holds no more than kAtOnce of them.
template <std::size_t kAtOnce, class Calls, class Keep>
void finishChains(Calls& calls, Winternitz shape, std::size_t keyPair, Rows signature,
                  Bytes message, const Keep& keep) {
  static_assert(kAtOnce < 256);
  const Digits digits(shape, message);
  const MutableRows nodes = calls.nodes();

  if constexpr (kAtOnce == 1) {
    for (std::size_t chain = 0; chain < signature.count; ++chain) {
      calls.assign(0, keyPair, chain);
      copyNode(nodes[0], signature[chain]);
      for (std::uint32_t step = digits[chain]; step < shape.steps(); ++step) calls.advance(1, step);
      keep(chain, nodes[0]);
    }
    return;
  }

  for (std::size_t first = 0; first < signature.count; first += kAtOnce) {
    const std::size_t count = std::min(kAtOnce, signature.count - first);
    // A counting sort orders the calls by the step at which their chains join in. Those that run
    // at a step are then the first ones, and `next` ends as their number.
    ByteArray<257> next;
    std::fill_n(next.begin(), shape.steps() + 2, std::uint8_t{0});
    for (std::size_t i = 0; i < count; ++i) ++next[digits[first + i] + 1];
    for (std::size_t step = 1; step <= shape.steps(); ++step)
      next[step] = static_cast<std::uint8_t>(next[step] + next[step - 1]);

    ByteArray<kAtOnce> callOf;
    for (std::size_t i = 0; i < count; ++i) {
      callOf[i] = next[digits[first + i]]++;
      calls.assign(callOf[i], keyPair, first + i);
      copyNode(nodes[callOf[i]], signature[first + i]);
    }
    for (std::uint32_t step = 0; step < shape.steps(); ++step) {
      if (next[step] != 0) calls.advance(next[step], step);
    }
    for (std::size_t i = 0; i < count; ++i) keep(first + i, nodes[callOf[i]]);
  }
}

PQCPP_END_BACKEND
