// GCM and CBC for code that is compiled once, and chooses its back end at run time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/aes/key.h"
#include "common/base/backend.h"
#include "common/base/bytes.h"

namespace pqcpp::aes {

/// GHASH's key and its value so far, in the form that ghash.cpp describes.
struct Ghash {
  static constexpr std::size_t kPowers = 16;
  /// Vectors of up to this many blocks may be loaded from any block's address.
  static constexpr std::size_t kMaxWidth = 4;
  using Powers = ByteArray<(kPowers + kMaxWidth) * kBlockBytes>;

  Powers powers;    ///< H^16, ..., H, and then zeros.
  Powers halfSums;  ///< For Karatsuba: each power's low word plus its high one.
  ByteArray<kMaxWidth * kBlockBytes> value;  ///< One block, and then zeros.
  BlockInstructions instructions;
};

/// A key, and one message under it. Its owner wipes it.
struct Gcm {
  Key key;
  Ghash hash;
  ByteArray<12> nonce;
  std::uint64_t associatedBytes;
  std::uint64_t messageBytes;
};

/// Each operation erases the stack that it used. A key has 16, 24 or 32 bytes.
struct Modes {
  // SP 800-38D, with nonces of 12 bytes and tags of 16. The contract is that of aead.h.
  void (*setGcmKey)(Gcm& gcm, Bytes key, BlockInstructions aes, BlockInstructions carryless);
  void (*startGcm)(Gcm& gcm, Bytes nonce, Bytes associatedData);
  void (*encryptGcm)(Gcm& gcm, MutableBytes out, Bytes piece);
  void (*finishGcm)(Gcm& gcm, MutableBytes tag);
  void (*sealGcm)(Gcm& gcm, MutableBytes sealed, Bytes nonce, Bytes associatedData, Bytes message);
  bool (*openGcm)(Gcm& gcm, MutableBytes message, Bytes nonce, Bytes associatedData, Bytes sealed);

  // Opening in two passes, each after startGcm(): authenticateGcm() for each piece and then
  // checkGcm() with 16 bytes of the tag or fewer, and if that holds, decryptGcm() for each piece.
  void (*authenticateGcm)(Gcm& gcm, Bytes piece);
  bool (*checkGcm)(Gcm& gcm, Bytes tag);
  void (*decryptGcm)(Gcm& gcm, MutableBytes out, Bytes piece);

  // SP 800-38A, section 6.2, on whole blocks. `out` is as long as `in`, and does not overlap it.
  void (*encryptCbc)(MutableBytes out, Bytes in, Bytes key, Bytes iv);
  void (*decryptCbc)(MutableBytes out, Bytes in, Bytes key, Bytes iv);
};

}  // namespace pqcpp::aes
