// HSS verification. It links no signing code, and no hash but those that it is given.
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/signature_scheme.h"
#include "lms/formats.h"
#include "lms/hashes.h"

PQCPP_BEGIN_BACKEND(pqcpp::lms)

/// The work of verifyDigest() and of Verifier::finish().
std::size_t bytesToVerify(HashChoice hashes);

/// Section 6.3, given the hash Q of the message.
bool verifyDigest(Arena& work, HashChoice hashes, const PublicKey& key, Bytes signature,
                  Bytes digest);

class Verifier final : public Verification {
 public:
  /// The key's bytes outlive it.
  Verifier(HashChoice hashes, const PublicKey& key) : hashes_(hashes), key_(key) {}

  void begin(Bytes signature) override;
  void absorb(Bytes part) override;
  Status finish(Arena& work, Bytes signature) override;

 private:
  /// All that the message's hash takes from a signature: the bottom tree's types and I, q and C.
  using Preamble = ByteArray<8 + kIdentifierBytes + 4 + kMaxN>;
  static Preamble preambleOf(const Descent& bottom);

  alignas(
      Arena::kAlignment) ByteArray<HashFunction::kStreamBytes> room_;  ///< Of the message's hash.
  HashChoice hashes_;
  PublicKey key_;
  Preamble preamble_{};
  HashStream* message_ = nullptr;  ///< Null unless the signature is well formed.
};

PQCPP_END_BACKEND
