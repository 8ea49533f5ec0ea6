// A stateful key in use: the one place where an index is spent, and then signed at.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>

#include "api/adapter.h"
#include "api/fork_guard.h"
#include "common/base/bytes.h"
#include "core/stateful.h"
#include "pqcpp/stateful_signer.h"
#include "state/record.h"
#include "state/secret.h"

namespace pqcpp::state {

/// A message whose index is spent. Only OpenKey makes one, and signing consumes it.
class SpentMessage {
 public:
  void absorb(Bytes part) { sink_->absorb(part); }

 private:
  friend class OpenKey;
  SpentMessage(std::size_t size, std::uint64_t index)
      : memory_(size, Secrecy::kSecret), index_(index) {}

  CoreMemory memory_;
  std::uint64_t index_;
  MessageSink* sink_ = nullptr;
};

class OpenKey {
 public:
  using Store = std::shared_ptr<CryptoPP::PQC::StateStore>;
  using Options = CryptoPP::PQC::StatefulOptions;

  /// These fill `publicKey`.
  static std::shared_ptr<OpenKey> open(CryptoPP::PQC::VerifyingKey& publicKey, Store store,
                                       const Options& options);
  static std::shared_ptr<OpenKey> generate(CryptoPP::PQC::VerifyingKey& publicKey, Store store,
                                           const Algorithm& algorithm, std::string_view parameters,
                                           const Options& options,
                                           CryptoPP::RandomNumberGenerator& rng);

  OpenKey(Store store, const Options& options, const Secret& secret, Bytes sealedTrees);

  [[nodiscard]] const SchemeInfo& info() const { return secret_.scheme().info(); }
  [[nodiscard]] const KeyShape& shape() const { return secret_.shape(); }

  std::unique_ptr<SpentMessage> start();
  void finish(MutableBytes signature, std::unique_ptr<SpentMessage> message);

  /// Both at once. Threads then sign in the order of their indices, and build no subtree twice.
  void sign(MutableBytes signature, Bytes message);

  std::uint64_t remaining();
  void split(CryptoPP::PQC::StateStore& part, std::uint64_t count);
  void changePassword(const CryptoPP::PQC::SaveOptions& options,
                      CryptoPP::RandomNumberGenerator& rng);

 private:
  using State = CryptoPP::PQC::SigningState;

  [[nodiscard]] std::unique_lock<std::recursive_mutex> lock();
  void requireOwn(const State& state) const;
  void update(const std::function<void(State&)>& change);
  std::uint64_t spendIndex();
  void moveTo(std::uint64_t index, std::uint64_t expectedLeaves);
  [[nodiscard]] SecByteBlock derivePublicKey() const;
  void storeTreesIfChanged();

  ForkGuard origin_;
  std::recursive_mutex mutex_;
  Store store_;
  Options options_;
  Secret secret_;
  SecByteBlock publicKey_;  ///< As in the state.
  CoreMemory treeMemory_;
  SigningTrees* trees_ = nullptr;
  SecByteBlock storedNodes_;  ///< Empty if the store has none that are sound.
  Range batch_;               ///< Spent in the store, and not yet used.
};

}  // namespace pqcpp::state
