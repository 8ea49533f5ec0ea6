// The seam between an adapter and the schemes: whole operations on byte strings, one constant
// object for each parameter set and back end.
//
// Before a call, the adapter checks every length, and that no output overlaps another buffer. It
// provides the memory that memory() states. Afterwards it erases the stack below it, and after a
// failure the outputs. A core wipes the secrets that it put into `work`.
#pragma once

#include <cstddef>
#include <utility>

#include "common/base/backend.h"
#include "common/base/bytes.h"
#include "common/base/stack_eraser.h"
#include "core/arena.h"
#include "core/random.h"
#include "core/scheme_info.h"
#include "core/status.h"

namespace pqcpp {

/// A key with everything precomputed that does not depend on a message. Immutable.
class ExpandedKey {
 public:
  ExpandedKey() = default;
  ExpandedKey(const ExpandedKey&) = delete;
  ExpandedKey& operator=(const ExpandedKey&) = delete;
};

/// Where an expanded key is made and stays. No destructor runs: its owner wipes the memory.
struct KeyHome {
  Arena& memory;
  const ExpandedKey* key = nullptr;

  template <class Key, class... Arguments>
  Key& make(Arguments&&... arguments) {
    Key& made = memory.make<Key>(std::forward<Arguments>(arguments)...);
    key = &made;
    return made;
  }
};

/// Null for a key that is no by-product.
struct KeyHomes {
  KeyHome* publicKey = nullptr;
  KeyHome* privateKey = nullptr;
};

/// In bytes.
struct MemoryNeeds {
  struct Use {
    std::size_t fromBytes = 0;
    std::size_t expanded = 0;
  };

  // What lasts beyond a call.
  std::size_t publicKey = 0;
  std::size_t privateKey = 0;
  std::size_t message = 0;  ///< A Signing or a Verification.

  // The `work` of one call.
  std::size_t keyPair = 0;  ///< generate() and recoverPublicKey(), and their forms that keep.
  std::size_t import = 0;   ///< checkWithoutPublicKey(), and expanding either key.
  Use publicUse{};          ///< Encapsulation or verification.
  Use privateUse{};         ///< Decapsulation or signing.

  Frames frames = Frames::kUsual;
};

class Algorithm {
 public:
  [[nodiscard]] constexpr const SchemeInfo& info() const { return *info_; }
  [[nodiscard]] constexpr Backend backend() const { return backend_; }
  constexpr void lendTo(Backend backend) { backend_ = backend; }
  [[nodiscard]] virtual MemoryNeeds memory() const = 0;

  /// The length that a key from outside must have, whatever length it has. It is not the row's only
  /// where the key itself says so. Generated keys have the row's.
  [[nodiscard]] virtual std::size_t publicKeyLength(Bytes /*publicKey*/) const {
    return info_->publicKeyBytes;
  }
  [[nodiscard]] virtual std::size_t privateKeyLength(Bytes /*privateKey*/) const {
    return info_->privateKeyBytes;
  }
  /// That of what recoverPublicKey() writes.
  [[nodiscard]] virtual std::size_t publicHalfLength(Bytes /*privateKey*/) const {
    return info_->publicKeyBytes;
  }

  virtual Status generate(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                          Bytes seed) const = 0;

  /// For a scheme that redrawsSeed. It has no by-products.
  virtual Status generateFromParts(Arena& /*work*/, MutableBytes /*publicKey*/,
                                   MutableBytes /*privateKey*/, SeedParts& /*seed*/) const {
    trap();
  }

  /// For a scheme with shortKeyBytes: from that form of a private key to the usual one, which is
  /// checked afterwards, and back. The work is that of a key pair.
  virtual void lengthenPrivateKey(Arena& /*work*/, MutableBytes /*privateKey*/,
                                  Bytes /*shortKey*/) const {
    trap();
  }
  virtual void shortenPrivateKey(MutableBytes /*shortKey*/, Bytes /*privateKey*/) const { trap(); }

  /// Writes the public half of a private key from outside, after every check of it that the scheme
  /// allows. Not called with PublicHalf::kLost.
  virtual Status recoverPublicKey(Arena& work, MutableBytes publicKey, Bytes privateKey) const = 0;

  /// Those two for a key object. They also make the expanded keys that Features::byProducts names.
  virtual Status generateAndKeep(Arena& work, KeyHomes /*homes*/, MutableBytes publicKey,
                                 MutableBytes privateKey, Bytes seed) const {
    return generate(work, publicKey, privateKey, seed);
  }
  virtual Status recoverAndKeep(Arena& work, KeyHomes /*homes*/, MutableBytes publicKey,
                                Bytes privateKey) const {
    return recoverPublicKey(work, publicKey, privateKey);
  }

  /// With PublicHalf::kPutOff or kLost, the checks that need no public key.
  virtual Status checkWithoutPublicKey(Arena& /*work*/, Bytes /*privateKey*/) const { return kOk; }

  /// A key from outside is expanded as it comes in, so these two may refuse it. One that was
  /// generated is expanded on first use.
  virtual Status expandPublicKey(Arena& work, KeyHome& home, Bytes publicKey) const = 0;

  /// The key has been generated or checked. With PublicHalf::kNeeded, `publicKey` is the expansion
  /// of its public half, and outlives the result. Otherwise it is null.
  virtual Status expandPrivateKey(Arena& work, KeyHome& home, Bytes privateKey,
                                  const ExpandedKey* publicKey) const = 0;

 protected:
  constexpr Algorithm(const SchemeInfo& info, Backend backend) : info_(&info), backend_(backend) {}
  ~Algorithm() = default;

 private:
  const SchemeInfo* info_;
  Backend backend_;
};

}  // namespace pqcpp
