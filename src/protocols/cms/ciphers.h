// AES as CMS uses it. Crypto++ has no key wrap, and its AES indexes tables by secrets.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "api/transform.h"
#include "common/aes/modes.h"
#include "common/base/wipe.h"
#include "encoding/buffer.h"
#include "protocols/chunker.h"
#include "protocols/cms/spool.h"

namespace pqcpp::cms {

inline constexpr std::size_t kGcmNonceBytes = 12;
inline constexpr std::size_t kGcmTagBytes = 16;
/// What wrapping adds to a key.
inline constexpr std::size_t kWrapBytes = 8;

/// RFC 3394, section 2.2. `key` has 16, 24 or 32 bytes, and `wrapped` kWrapBytes more.
SecByteBlock wrapKey(Bytes kek, Bytes key);
/// Nothing if the integrity check fails.
std::optional<SecByteBlock> unwrapKey(Bytes kek, Bytes wrapped);

/// One message in AES-GCM, without associated data.
class GcmEncryption {
 public:
  GcmEncryption(Bytes key, Bytes nonce, Emit emit);

  void put(Bytes plaintext);
  /// Returns the tag.
  ByteArray<kGcmTagBytes> finish();

 private:
  void encrypt(Bytes piece);

  const aes::Modes& modes_;
  Wiped<aes::Gcm> gcm_;
  Chunker pieces_{Spool::kPieceBytes};
  SecByteBlock ciphertext_{Spool::kPieceBytes};
  Emit emit_;
};

struct GcmFields {
  Bytes nonce;
  Bytes associatedData;
  Bytes tag;
};

/// Decrypts nothing, and returns false, unless the tag holds.
[[nodiscard]] bool openGcm(Bytes key, const GcmFields& fields, Spool& ciphertext, const Emit& emit);

/// `ciphertext` is one or more whole blocks. No padding is refused, since whoever saw which
/// messages are could decrypt any block. The last byte's low four bits alone say what is left off.
void decryptCbc(Bytes key, Bytes iv, Spool& ciphertext, const Emit& emit);

}  // namespace pqcpp::cms
