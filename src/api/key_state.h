// What a key object points to. Every way to make one checks its input.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <optional>

#include "api/access.h"
#include "api/adapter.h"
#include "api/lookup.h"
#include "common/base/bytes.h"
#include "core/algorithm.h"
#include "core/stateful.h"
#include "encoding/buffer.h"

namespace pqcpp {

/// An expanded key, with the memory that it is in.
struct Expansion {
  Expansion(std::size_t size, Secrecy secrecy) : memory(size, secrecy) {}

  CoreMemory memory;
  Arena arena{memory.bytes()};
  KeyHome home{arena};
};

struct KeyState : KeyType {
  KeyState(const KeyType& type, bool isPrivateKey) : KeyType(type), isPrivate(isPrivateKey) {}
  KeyState(const KeyState&) = delete;
  KeyState& operator=(const KeyState&) = delete;
  ~KeyState() { delete expansion_.load(); }

  /// Made on first use. Threads that race for it each make one, and all but the first drop theirs:
  /// a lock could stay taken for ever in a child of fork().
  [[nodiscard]] const ExpandedKey& expanded() const;

  /// Offers an expansion, and returns the one that stays.
  const ExpandedKey& keep(std::unique_ptr<Expansion> expansion) const;

  const bool isPrivate;
  SecByteBlock bytes;

  // Private keys only.
  SecByteBlock seed;          ///< Empty where it is not known.
  KeyStatePointer publicKey;  ///< Null where it is put off or lost: see publicHalf().

 private:
  mutable std::atomic<const Expansion*> expansion_{nullptr};
};

/// These throw InvalidArgument for a wrong length, and InvalidMaterial for a malformed key.
KeyStatePointer publicKeyFromBytes(const KeyType& type, Bytes bytes);
KeyStatePointer privateKeyFromBytes(const KeyType& type, Bytes bytes);
KeyStatePointer privateKeyFromSeed(const KeyType& type, Bytes seed);
KeyStatePointer generatePrivateKey(const KeyType& type, CryptoPP::RandomNumberGenerator& rng);

/// The usual form of a private key that has SchemeInfo::shortKeyBytes. It is not yet checked.
inline bool isShortKey(const Algorithm& algorithm, Bytes key) {
  return !key.empty() && key.size() == algorithm.info().shortKeyBytes;
}
SecByteBlock lengthened(const Algorithm& algorithm, Bytes shortKey);

/// These throw InvalidMaterial if the key came in a form that does not determine its public half.
SecByteBlock publicBytesOf(const KeyState& privateKey);
KeyStatePointer publicHalf(const KeyState& privateKey);

/// Of a public key. Nothing unless its scheme isStateful.
std::optional<KeyShape> statefulShapeOf(const KeyState& publicKey);

/// The byte call that makes a key pair, for a scheme of either kind.
void generateKeyPair(const Algorithm& algorithm, MutableBytes publicKey, MutableBytes privateKey,
                     CryptoPP::RandomNumberGenerator& rng);

/// Whether the key undoes an encapsulation to its public half, or makes a signature that it
/// accepts.
bool worksWithItsPublicHalf(const KeyState& privateKey);

}  // namespace pqcpp
