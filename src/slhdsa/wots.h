// WOTS+ (section 5). Chains advance side by side, a step at a time.
//
// The message of a WOTS+ signature is public: a verifier recomputes it. So its digits may steer
// branches and addresses.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/rows.h"
#include "common/simd/target.h"
#include "slhdsa/address.h"
#include "slhdsa/digits.h"
#include "slhdsa/parameters.h"
#include "slhdsa/workspace.h"

PQCPP_BEGIN_BACKEND(pqcpp::slhdsa)

/// How far along each chain a signature's node lies.
using WotsDigits = std::array<std::uint32_t, kMaxChains>;

/// Algorithm 7, steps 1 to 7: the message's digits, and then those of its checksum.
inline WotsDigits wotsDigits(Bytes message) {
  WotsDigits digits{};
  const std::span<std::uint32_t> front = std::span(digits).first(2 * message.size());
  toDigits(front, message, kLogW);
  std::uint32_t checksum = 0;
  for (const std::uint32_t digit : front) checksum += kW - 1 - digit;
  for (std::size_t i = kChecksumDigits; i-- != 0; checksum >>= kLogW)
    digits[front.size() + i] = checksum % kW;
  return digits;
}

/// A signature to take from the chains of one key pair, as its public key is made.
struct WotsSignature {
  std::size_t keyPair;
  WotsDigits digits;
  MutableRows nodes;
};

/// Algorithm 6 for kLeavesAtOnce key pairs from `first` on. If the key pair of `signature`, which
/// may be null, is among them, this is also Algorithm 7.
inline void wotsPublicKeys(SecretWorkspace& w, MutableRows publicKeys, const KeyPair& first,
                           const WotsSignature* signature) {
  constexpr std::size_t kChainsAtOnce = kCallsAtOnce / kLeavesAtOnce;
  const Instance& p = w.p;
  const std::size_t signer =
      signature == nullptr ? kLeavesAtOnce : signature->keyPair - first.index;
  const MutableRows nodes = w.f.inputs();

  for (std::size_t firstChain = 0; firstChain < p.chains(); firstChain += kChainsAtOnce) {
    const std::size_t endChain = std::min(firstChain + kChainsAtOnce, p.chains());
    const std::size_t calls = (endChain - firstChain) * kLeavesAtOnce;
    const auto callOf = [&](std::size_t leaf, std::size_t chain) {
      return (chain - firstChain) * kLeavesAtOnce + leaf;
    };

    for (std::size_t chain = firstChain; chain < endChain; ++chain) {
      for (std::size_t leaf = 0; leaf < kLeavesAtOnce; ++leaf) {
        const KeyPair keyPair{first.tree, first.index + leaf};
        w.prf.setAddress(callOf(leaf, chain), {p.edition.wotsPrf, keyPair, chain});
        w.f.setAddress(callOf(leaf, chain), {AddressType::kWotsHash, keyPair, chain});
      }
    }
    w.prf.run(nodes.subrows(0, calls));

    for (std::uint32_t step = 0; step < kW; ++step) {
      for (std::size_t chain = firstChain; signer < kLeavesAtOnce && chain < endChain; ++chain) {
        if (signature->digits[chain] == step)
          copyNode(signature->nodes[chain], nodes[callOf(signer, chain)]);
      }
      if (step != kW - 1) w.f.advanceChains(calls, step);
    }

    for (std::size_t chain = firstChain; chain < endChain; ++chain) {
      const MutableRows ends = w.wotsT.inputs().columns(chain * p.n, p.n);
      for (std::size_t leaf = 0; leaf < kLeavesAtOnce; ++leaf)
        copyNode(ends[leaf], nodes[callOf(leaf, chain)]);
    }
  }

  for (std::size_t leaf = 0; leaf < kLeavesAtOnce; ++leaf)
    w.wotsT.setAddress(leaf, {AddressType::kWotsPk, {first.tree, first.index + leaf}});
  w.wotsT.run(publicKeys);
}

/// Algorithm 8. `node` holds the message, and receives the public key.
inline void wotsPublicKeyFromSignature(PublicWorkspace& w, MutableBytes node, Rows signature,
                                       const KeyPair& keyPair) {
  const Instance& p = w.p;
  const WotsDigits digits = wotsDigits(node);

  // A counting sort orders the calls by the step at which their chains join in. Those that run
  // at a step are then the first ones.
  std::array<std::size_t, kW + 1> firstCall{};
  for (std::size_t chain = 0; chain < p.chains(); ++chain) ++firstCall[digits[chain] + 1];
  for (std::size_t step = 1; step <= kW; ++step) firstCall[step] += firstCall[step - 1];
  std::array<std::size_t, kW + 1> nextCall = firstCall;
  std::array<std::size_t, kMaxChains> callOf;

  const MutableRows nodes = w.f.inputs();
  for (std::size_t chain = 0; chain < p.chains(); ++chain) {
    callOf[chain] = nextCall[digits[chain]]++;
    w.f.setAddress(callOf[chain], {AddressType::kWotsHash, keyPair, chain});
    copyNode(nodes[callOf[chain]], signature[chain]);
  }
  for (std::uint32_t step = 0; step < kW - 1; ++step) w.f.advanceChains(firstCall[step + 1], step);

  const MutableRows ends = rowsOf(w.wotsT.inputs()[0], p.chains(), p.n);
  for (std::size_t chain = 0; chain < p.chains(); ++chain)
    copyNode(ends[chain], nodes[callOf[chain]]);
  w.wotsT.setAddress(0, {AddressType::kWotsPk, keyPair});
  w.wotsT.run(oneRow(node));
}

PQCPP_END_BACKEND
