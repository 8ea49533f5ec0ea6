// The rows of the schemes with state. Each is one parameter set, whose name is also its text.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "bench/contenders.h"
#include "kat/memory_store.h"

namespace pqcpp::bench {

struct StatefulSet {
  const char* scheme;
  const char* name;
  std::size_t publicKeyBytes, seedBytes, signatureBytes;
};

inline constexpr std::array kStatefulSets{
    StatefulSet{"HSS", "HSS-H10-W4", 60, 48, 2512},
    StatefulSet{"HSS", "HSS-H10-W8", 60, 48, 1456},
    StatefulSet{"XMSS", "XMSS-SHA2_10_256", 68, 96, 2500},
    StatefulSet{"XMSSMT", "XMSSMT-SHA2_20-4_256", 68, 96, 9251},
};

/// A case's private key is its seeds.
inline void drawSeeds(Case& c) {
  seedRandom(c.seed);
  drawRandom(c.privateKey.data(), c.privateKey.size());
}

/// Key generation has one thread. Signing is the first after a restart, from a store in memory.
inline Operations statefulCalls(const CryptoPP::PQC::Scheme& scheme, const std::string& name) {
  const auto generate = [=](Case& c) {
    drawSeeds(c);
    const kat::ThrowawayKey key(rngFor(c), scheme, name);
    std::ranges::copy(key.signer.GetPublicKey().ToBytes(), c.publicKey.begin());
  };
  const auto shared = std::make_shared<std::optional<kat::ThrowawayKey>>();
  const auto sign = [=](Case& c) {
    static_assert(kKeySeed == 0, "that of an empty case");
    if (!*shared) shared->emplace(rngFor(Case()), scheme, name);
    const auto store = std::make_shared<kat::MemoryStore>();
    store->state = (*shared)->store->state;
    c.outputLength =
        CryptoPP::PQC::StatefulSigner(store, kat::onOneThread())
            .SignMessage(CryptoPP::NullRNG(), c.message.data(), c.message.size(), c.output.data());
  };
  return {generate, sign,
          [=](Case& c) { c.accepted = scheme.Verify(c.output, c.message, c.publicKey); }};
}

}  // namespace pqcpp::bench
