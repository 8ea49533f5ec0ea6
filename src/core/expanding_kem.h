// A KEM whose byte calls gain nothing from a path of their own: they expand the key in their work,
// and go on as a key object does.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "core/arena.h"
#include "core/kem.h"

namespace pqcpp {

/// Its expandPrivateKey() is also given keys that nothing has checked, and never a public key.
class ExpandingKem : public Kem {
 public:
  [[nodiscard]] MemoryNeeds memory() const final {
    MemoryNeeds needs = memoryWithExpandedKeys();
    needs.publicUse.fromBytes = Arena::bytesFor<std::uint8_t>(needs.publicKey) +
                                std::max(needs.import, needs.publicUse.expanded);
    needs.privateUse.fromBytes = Arena::bytesFor<std::uint8_t>(needs.privateKey) +
                                 std::max(needs.import, needs.privateUse.expanded);
    return needs;
  }

  Status encapsulate(Arena& work, MutableBytes ciphertext, MutableBytes secret, Bytes publicKey,
                     Random& random) const final {
    const Arena::PublicScope scope(work);
    Arena room(work.take<std::uint8_t>(memoryWithExpandedKeys().publicKey));
    KeyHome home{room};
    PQCPP_TRY(expandPublicKey(work, home, publicKey));
    return encaps(work, ciphertext, secret, *home.key, random);
  }

  Status encapsulate(Arena& work, MutableBytes ciphertext, MutableBytes secret,
                     const ExpandedKey& publicKey, Random& random) const final {
    return encaps(work, ciphertext, secret, publicKey, random);
  }

  Status decapsulate(Arena& work, MutableBytes secret, Bytes ciphertext,
                     Bytes privateKey) const final {
    SecretArray<std::uint8_t> bytes(work, memoryWithExpandedKeys().privateKey);
    Arena room(bytes.all());
    KeyHome home{room};
    PQCPP_TRY(expandPrivateKey(work, home, privateKey, nullptr));
    return decaps(work, secret, ciphertext, *home.key);
  }

  Status decapsulate(Arena& work, MutableBytes secret, Bytes ciphertext,
                     const ExpandedKey& privateKey) const final {
    return decaps(work, secret, ciphertext, privateKey);
  }

 protected:
  using Kem::Kem;
  ~ExpandingKem() = default;

 private:
  [[nodiscard]] virtual MemoryNeeds memoryWithExpandedKeys() const = 0;
  virtual Status encaps(Arena& work, MutableBytes ciphertext, MutableBytes secret,
                        const ExpandedKey& publicKey, Random& random) const = 0;
  virtual Status decaps(Arena& work, MutableBytes secret, Bytes ciphertext,
                        const ExpandedKey& privateKey) const = 0;
};

}  // namespace pqcpp
