// A key with state, driven through the seam on one thread and with no store.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/stateful.h"
#include "pqcpp/scheme.h"

#include "api/access.h"

namespace pqcpp::test {

/// An arena of exactly that size.
class OwnArena {
 public:
  explicit OwnArena(std::size_t size) : block_(size + Arena::kAlignment), arena_(aligned(size)) {}

  Arena& operator*() { return arena_; }

 private:
  MutableBytes aligned(std::size_t size) {
    const std::size_t gap =
        (0 - reinterpret_cast<std::uintptr_t>(block_.data())) % Arena::kAlignment;
    return MutableBytes(block_).subspan(gap, size);
  }

  std::vector<std::uint8_t> block_;
  Arena arena_;
};

/// Runs the last job first, and gives up after `jobsLeft`.
struct SerialWorkers final : Workers {
  std::uint64_t leaves = 0;
  std::size_t jobsLeft = std::numeric_limits<std::size_t>::max();

  bool runAll(const Jobs& jobs) override {
    OwnArena work(jobs.workBytes);
    for (std::size_t number = jobs.count; number-- != 0; --jobsLeft) {
      if (jobsLeft == 0) return false;
      jobs.run(*work, number);
      leaves += jobs.leavesEach;
    }
    return true;
  }
};

inline void throwUnlessOk(Status status) {
  if (!status.ok()) throw std::invalid_argument(status.reason);
}

inline const SignatureScheme& seamOf(const CryptoPP::PQC::Scheme& scheme) {
  return static_cast<const SignatureScheme&>(Access::algorithm(scheme));
}

/// Its generator gives the first bytes of `seeds`.
inline std::vector<std::uint8_t> makeStatefulKey(const CryptoPP::PQC::Scheme& scheme,
                                                 std::string_view parameters, Bytes seeds) {
  struct Replay final : Random {
    Bytes rest;
    Status fill(MutableBytes out) override {
      PQCPP_TRY(require(out.size() <= rest.size(), "too few seeds"));
      append(out, take(rest, out.size()));
      return kOk;
    }
  } random;
  random.rest = seeds;
  std::vector<std::uint8_t> room(scheme.PrivateKeyLength());
  MutableBytes key = room;
  throwUnlessOk(seamOf(scheme).statefulSigning()->makePrivateKey(key, parameters, random));
  room.resize(key.size());
  return room;
}

inline KeyShape shapeOfStatefulKey(const CryptoPP::PQC::Scheme& scheme, Bytes privateKey) {
  KeyShape shape;
  throwUnlessOk(seamOf(scheme).statefulSigning()->readPrivateKey(shape, privateKey));
  return shape;
}

class StatefulKey {
 public:
  StatefulKey(const CryptoPP::PQC::Scheme& scheme, Bytes privateKey, Bytes saved = {})
      : shape(shapeOfStatefulKey(scheme, privateKey)),
        home(shape.treesBytes),
        work(shape.workBytes),
        messageBytes(seamOf(scheme).memory().message),
        trees(seamOf(scheme).statefulSigning()->openTrees(*home, privateKey, saved)) {}

  bool moveTo(std::uint64_t index) { return trees.moveTo(*work, index, workers); }

  [[nodiscard]] std::vector<std::uint8_t> publicKey() const {
    std::vector<std::uint8_t> key(shape.publicKeyBytes);
    trees.writePublicKey(key);
    return key;
  }

  std::vector<std::uint8_t> sign(std::uint64_t index, Bytes message) {
    if (!moveTo(index)) throw std::runtime_error("the workers gave up");
    OwnArena room(messageBytes);
    MessageSink& sink = trees.startMessage(*room, index);
    sink.absorb(message);
    std::vector<std::uint8_t> signature(shape.signatureBytes);
    throwUnlessOk(trees.finish(*work, signature, sink));
    return signature;
  }

  const KeyShape shape;
  OwnArena home, work;
  const std::size_t messageBytes;
  SigningTrees& trees;
  SerialWorkers workers;
};

}  // namespace pqcpp::test
