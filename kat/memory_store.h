// A store that forgets. Only for keys that protect nothing: known answers, timings and tests.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "pqcpp/stateful_signer.h"

namespace pqcpp::kat {

/// For one thread.
struct MemoryStore final : CryptoPP::PQC::StateStore {
  using State = CryptoPP::PQC::SigningState;

  void CheckCreate() override {}
  void Create(const State& first) override { state = first; }
  State Read() override { return state; }
  void Update(const std::function<void(State&)>& change) override {
    State changed = state;
    change(changed);
    state = changed;
  }

  State state;
};

inline CryptoPP::PQC::StatefulOptions onOneThread() {
  return CryptoPP::PQC::StatefulOptions().Threads(1);
}

/// A new key in such a store, whose trees are built on the caller's thread.
struct ThrowawayKey {
  ThrowawayKey(CryptoPP::RandomNumberGenerator& rng, const CryptoPP::PQC::Scheme& scheme,
               std::string_view parameters)
      : signer(store, rng, scheme, parameters, onOneThread()) {}

  [[nodiscard]] CryptoPP::SecByteBlock sign(CryptoPP::PQC::ByteView message) const {
    return signer.Sign(CryptoPP::NullRNG(), message);
  }

  std::shared_ptr<MemoryStore> store = std::make_shared<MemoryStore>();
  CryptoPP::PQC::StatefulSigner signer;
};

}  // namespace pqcpp::kat
