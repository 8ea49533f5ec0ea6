// HSS verification. It links no signing code, and no hash but those of `Hashes`, which is one of
// serial.h. A signature that needs another is not valid.
#pragma once

#include <cstddef>
#include <optional>

#include "common/base/bytes.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/signature_scheme.h"
#include "lms/formats.h"
#include "lms/serial.h"

PQCPP_BEGIN_BACKEND(pqcpp::lms)

template <class Hashes>
class Verifier final : public Verification {
 public:
  /// The work of verifyDigest() and of finish().
  static std::size_t workBytes();

  /// Section 6.3, given the hash Q of the message.
  static bool verifyDigest(Arena& work, const PublicKey& key, Bytes signature, Bytes digest);

  /// The key's bytes outlive it.
  explicit Verifier(const PublicKey& key) : key_(key) {}

  void begin(Bytes signature) override;
  void absorb(Bytes part) override;
  Status finish(Arena& work, Bytes signature) override;

 private:
  PublicKey key_;
  std::optional<MessageHash<Hashes>> message_;  ///< Empty unless the signature is well formed.
  // All that it has taken from the signature.
  ByteArray<TreeKey::kHeadBytes> keyHead_;
  ByteArray<8 + kMaxN> signatureHead_;
};

extern template class Verifier<Sha256Only>;
extern template class Verifier<EveryHash>;

PQCPP_END_BACKEND
