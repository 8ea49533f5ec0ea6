// The seam's operations for a scheme whose signatures each spend an index. algorithm.h has its
// rules.
//
// A key is immutable, and its parameters are a part of it. The state is an index, which the adapter
// has durably spent before it asks for a signature. Everything else is a function of the key.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/base/bytes.h"
#include "core/arena.h"
#include "core/random.h"
#include "core/signature_scheme.h"
#include "core/status.h"

namespace pqcpp {

/// Equal pieces of work that share nothing that they write.
class Jobs {
 public:
  std::size_t count = 0;
  std::size_t workBytes = 0;     ///< Of each.
  std::uint64_t leavesEach = 0;  ///< One-time keys, as a measure of progress.

  virtual void run(Arena& work, std::size_t number) const = 0;

 protected:
  ~Jobs() = default;
};

/// The host's threads. It erases the stack of each.
class Workers {
 public:
  /// False if the caller gave up, in which case any of the jobs may have run.
  [[nodiscard]] virtual bool runAll(const Jobs& jobs) = 0;

 protected:
  ~Workers() = default;
};

/// What the parameters of a key imply.
struct KeyShape {
  std::array<char, 256> name{};  ///< As makePrivateKey() reads it, and ended by a zero.
  std::uint64_t capacity = 0;    ///< Indices run from zero to one less than this: at most 2^64 - 1.
  std::uint64_t firstLeaves = 0;  ///< The leaves that the jobs of the first moveTo() add up to.
  std::size_t publicKeyBytes = 0;
  std::size_t signatureBytes = 0;
  std::size_t treesBytes = 0;  ///< The home of SigningTrees.
  std::size_t savedBytes = 0;  ///< SigningTrees::saved().
  std::size_t workBytes = 0;   ///< Of any call on SigningTrees.
};

/// A private key, with the nodes of its trees that signing near one index needs. One thread uses it
/// at a time. No destructor runs: its owner wipes the memory.
class SigningTrees {
 public:
  SigningTrees(const SigningTrees&) = delete;
  SigningTrees& operator=(const SigningTrees&) = delete;

  /// Computes what is missing for that index, which is below the capacity. If the workers give up,
  /// so does this, and a later call carries on from a sound state.
  [[nodiscard]] virtual bool moveTo(Arena& work, std::uint64_t index, Workers& workers) = 0;

  /// Public nodes that spare a restart from building any tree whole. They change only when
  /// moveTo() enters another tree. Their layout is a stored format.
  [[nodiscard]] virtual Bytes saved() const = 0;

  /// These two need saved nodes or a moveTo(), to any index.
  virtual void writePublicKey(MutableBytes publicKey) const = 0;
  /// Makes its result in `home`, which has memory().message bytes.
  [[nodiscard]] virtual MessageSink& startMessage(Arena& home, std::uint64_t index) const = 0;

  /// The latest moveTo() was to the message's index. Fails if the signature would not verify.
  virtual Status finish(Arena& work, MutableBytes signature, MessageSink& message) const = 0;

 protected:
  SigningTrees() = default;
  ~SigningTrees() = default;
};

/// The only way to make or use a private key of a scheme that isStateful.
class StatefulSigning {
 public:
  /// Shortens `privateKey`, which has room for info().privateKeyBytes, to what it wrote: the
  /// parameters and the seeds. Its layout is a stored format. Builds no tree.
  virtual Status makePrivateKey(MutableBytes& privateKey, std::string_view parameters,
                                Random& random) const = 0;

  /// Checks a key from outside, of any length.
  virtual Status readPrivateKey(KeyShape& shape, Bytes privateKey) const = 0;
  /// Sets the name, the key's length, the capacity and signatureBytes. An HSS key tells only its
  /// top level. If it has more, each is a "?" in the name, the capacity is zero, and signatureBytes
  /// is that of levels which are all alike.
  virtual Status readPublicKey(KeyShape& shape, Bytes publicKey) const = 0;

  /// The length of the signature that `signedMessage` begins with, or else zero. The key has been
  /// checked.
  [[nodiscard]] virtual std::size_t signatureBytesIn(Bytes signedMessage,
                                                     Bytes publicKey) const = 0;

  /// The key has been checked. `saved` is empty, or what saved() gave for this key. The adapter has
  /// authenticated it, since a false root would make its parent's one-time key sign twice.
  [[nodiscard]] virtual SigningTrees& openTrees(Arena& home, Bytes privateKey,
                                                Bytes saved) const = 0;

 protected:
  ~StatefulSigning() = default;
};

}  // namespace pqcpp
