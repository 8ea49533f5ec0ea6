#include "state/open_key.h"

#include <cryptopp/filters.h>

#include <algorithm>
#include <string>
#include <utility>

#include "api/access.h"
#include "api/checks.h"
#include "api/key_state.h"
#include "keyfile/envelope.h"
#include "state/threads.h"

namespace pqcpp::state {
namespace {

namespace PQC = CryptoPP::PQC;
using InvalidMaterial = CryptoPP::CryptoMaterial::InvalidMaterial;

void requireStore(const OpenKey::Store& store) {
  if (!store) throw CryptoPP::InvalidArgument("a stateful signer needs a store, but got null");
}

void load(PQC::VerifyingKey& key, const SecByteBlock& encoding) {
  CryptoPP::ArraySource source(encoding.data(), encoding.size(), true);
  key.Load(source);
}

}  // namespace

OpenKey::OpenKey(Store store, const Options& options, const Secret& secret, Bytes sealedTrees)
    : store_(std::move(store)),
      options_(options),
      secret_(secret),
      treeMemory_(shape().treesBytes, Secrecy::kSecret) {
  const Bytes nodes = secret_.openTrees(sealedTrees);
  storedNodes_.Assign(nodes.data(), nodes.size());
  run({secret_.scheme()}, [&](Arena& /*work*/) {
    Arena home(treeMemory_.bytes());
    trees_ = &secret_.scheme().statefulSigning()->openTrees(home, secret_.bytes(), nodes);
    return kOk;
  });
}

std::shared_ptr<OpenKey> OpenKey::open(PQC::VerifyingKey& publicKey, Store store,
                                       const Options& options) {
  requireStore(store);
  const State state = store->Read();
  load(publicKey, state.publicKey);
  const Secret secret = Secret::load(Access::algorithm(publicKey.GetScheme()),
                                     bytesOf(state.privateKey), options.m_load);
  auto key = std::make_shared<OpenKey>(std::move(store), options, secret, bytesOf(state.trees));
  if (key->storedNodes_.empty())
    key->moveTo(std::min(state.next, key->shape().capacity - 1), key->shape().firstLeaves);
  key->publicKey_ = key->derivePublicKey();
  key->requireOwn(state);
  return key;
}

std::shared_ptr<OpenKey> OpenKey::generate(PQC::VerifyingKey& publicKey, Store store,
                                           const Algorithm& algorithm, std::string_view parameters,
                                           const Options& options,
                                           CryptoPP::RandomNumberGenerator& rng) {
  requireStore(store);
  Access::requireAccepts(publicKey, algorithm);
  const Secret secret = Secret::generate(algorithm, parameters, rng);
  State state;
  state.privateKey = secret.save(options.m_save, rng);
  store->CheckCreate();

  auto key = std::make_shared<OpenKey>(std::move(store), options, secret, Bytes());
  key->moveTo(0, key->shape().firstLeaves);
  const Bytes nodes = key->trees_->saved();
  key->storedNodes_.Assign(nodes.data(), nodes.size());
  state.publicKey = key->publicKey_ = key->derivePublicKey();
  state.parameters = key->shape().name.data();
  state.trees = secret.sealTrees(nodes);
  state.end = key->shape().capacity;
  load(publicKey, state.publicKey);
  key->store_->Create(state);
  return key;
}

std::unique_lock<std::recursive_mutex> OpenKey::lock() {
  origin_.requireSameProcess(info().name);  // First: a child may have inherited the mutex locked.
  return std::unique_lock(mutex_);
}

void OpenKey::requireOwn(const State& state) const {
  if (state.publicKey != publicKey_)
    throw InvalidMaterial(describe(info(), "the store's public key is not that of this signer"));
  if (state.next > state.end || state.end > shape().capacity)
    throw InvalidMaterial(describe(info(), "the store's range of indices is not within the key's"));
  if (state.next < batch_.end) {
    throw InvalidMaterial(describe(
        info(), "the store has gone back to indices that this signer has already taken from it"));
  }
}

void OpenKey::update(const std::function<void(State&)>& change) {
  store_->Update([&](State& state) {
    requireOwn(state);
    change(state);
  });
}

std::uint64_t OpenKey::spendIndex() {
  if (batch_.next == batch_.end) {
    Range spent;
    update([&](State& state) {
      if (state.Remaining() == 0) {
        throw PQC::KeyExhausted(describe(
            info(), "the key has no signatures left: the last index of its range is spent"));
      }
      spent = {state.next,
               state.next + std::min<std::uint64_t>(options_.m_batch, state.Remaining())};
      state.next = spent.end;
    });
    if (spent.next == spent.end)
      throw InvalidMaterial(describe(info(), "the store's Update() did not call its argument"));
    batch_ = spent;
  }
  return batch_.next++;
}

void OpenKey::moveTo(std::uint64_t index, std::uint64_t expectedLeaves) {
  Threads threads(secret_.scheme(), options_.m_threads, options_.m_progress, expectedLeaves);
  run({secret_.scheme(), shape().workBytes}, [&](Arena& work) {
    if (!trees_->moveTo(work, index, threads)) threads.rethrowFailure();
    return kOk;
  });
}

SecByteBlock OpenKey::derivePublicKey() const {
  SecByteBlock key(shape().publicKeyBytes);
  trees_->writePublicKey(bytesOf(key));
  return keyfile::encodePublicKeyInfo(info().oid, bytesOf(key));
}

void OpenKey::storeTreesIfChanged() {
  const Bytes nodes = trees_->saved();
  if (std::ranges::equal(nodes, storedNodes_)) return;
  update([&](State& state) { state.trees = secret_.sealTrees(nodes); });
  storedNodes_.Assign(nodes.data(), nodes.size());
}

std::unique_ptr<SpentMessage> OpenKey::start() {
  const auto held = lock();
  std::unique_ptr<SpentMessage> message(
      new SpentMessage(secret_.scheme().memory().message, spendIndex()));
  run({secret_.scheme()}, [&](Arena& /*work*/) {
    Arena home(message->memory_.bytes());
    message->sink_ = &trees_->startMessage(home, message->index_);
    return kOk;
  });
  return message;
}

void OpenKey::finish(MutableBytes signature, std::unique_ptr<SpentMessage> message) {
  const auto held = lock();
  moveTo(message->index_, 0);
  storeTreesIfChanged();
  run({secret_.scheme(), shape().workBytes, {signature}},
      [&](Arena& work) { return trees_->finish(work, signature, *message->sink_); });
}

void OpenKey::sign(MutableBytes signature, Bytes message) {
  const auto held = lock();
  std::unique_ptr<SpentMessage> started = start();
  started->absorb(message);
  finish(signature, std::move(started));
}

std::uint64_t OpenKey::remaining() {
  const auto held = lock();
  const State state = store_->Read();
  requireOwn(state);
  return state.Remaining() + (batch_.end - batch_.next);
}

void OpenKey::split(PQC::StateStore& part, std::uint64_t count) {
  const auto held = lock();
  part.CheckCreate();
  State given;
  update([&](State& state) {
    if (count == 0 || count >= state.Remaining()) {
      throw CryptoPP::InvalidArgument(
          describe(info(), "cannot split off " + std::to_string(count) + " of the " +
                               std::to_string(state.Remaining()) +
                               " signatures that are left: each part needs at least one"));
    }
    given = state;
    state.next = given.end = state.next + count;
  });
  part.Create(given);  // Only now, so that a crash loses these indices and never doubles them.
}

void OpenKey::changePassword(const PQC::SaveOptions& options,
                             CryptoPP::RandomNumberGenerator& rng) {
  const auto held = lock();
  const SecByteBlock stored = secret_.save(options, rng);
  update([&](State& state) { state.privateKey = stored; });
}

}  // namespace pqcpp::state
