// The kernels are in other frames, which each operation erases as it returns.
#include "common/aes/modes.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/aes/bitsliced.h"
#include "common/aes/cipher.h"
#include "common/aes/ghash.h"
#include "common/base/constant_time.h"
#include "common/base/stack_eraser.h"
#include "common/base/wipe.h"

PQCPP_BEGIN_BACKEND(pqcpp::aes)
namespace {

// GCM. Steps are those of SP 800-38D, Algorithm 4.

/// Block 1 masks the tag, and the message has those from 2 on.
NonceCounter counterBlock(const Gcm& gcm, std::uint64_t number) {
  return {loadLittleEndian(gcm.nonce.data()),
          static_cast<std::uint32_t>(loadLittleEndian<4>(&gcm.nonce[8])),
          static_cast<std::uint32_t>(number)};
}

void begin(Gcm& gcm, Bytes nonce, Bytes associatedData) {
  append(gcm.nonce, nonce);
  gcm.associatedBytes = associatedData.size();
  gcm.messageBytes = 0;
  ghash::restart(gcm.hash);
  ghash::absorbPadded(gcm.hash, associatedData);
}

void authenticate(Gcm& gcm, Bytes ciphertext) {
  ghash::absorbPadded(gcm.hash, ciphertext);
  gcm.messageBytes += ciphertext.size();
}

/// Step 3.
void encrypt(Gcm& gcm, MutableBytes out, Bytes piece) {
  constexpr std::size_t kStep = 8192;  // The ciphertext is hashed while it is in the cache.
  while (!piece.empty()) {
    const MutableBytes ciphertext = take(out, std::min(piece.size(), kStep));
    xorKeystream(gcm.key, ciphertext, take(piece, ciphertext.size()),
                 counterBlock(gcm, 2 + gcm.messageBytes / kBlockBytes));
    ct::declassify(ciphertext);  // It is sent.
    authenticate(gcm, ciphertext);
  }
}

/// Steps 5 and 6.
void computeTag(Gcm& gcm, MutableBytes tag) {
  Wiped<Block> block;
  storeBigEndian(block.data(), 8 * gcm.associatedBytes);
  storeBigEndian(&block[8], 8 * gcm.messageBytes);
  ghash::absorbPadded(gcm.hash, block);
  ghash::read(gcm.hash, block);
  xorKeystream(gcm.key, tag.first(kBlockBytes), block, counterBlock(gcm, 1));
}

/// Algorithm 5, steps 5 to 8.
bool hasTag(Gcm& gcm, Bytes tag) {
  Wiped<Block> expectedTag;
  computeTag(gcm, expectedTag);
  return ct::Mask::ifEqual(tag, expectedTag).declassify();  // The verdict.
}

/// Step 1.
void setGcmKey(Gcm& gcm, Bytes key, BlockInstructions aes, BlockInstructions carryless) {
  const StackEraser eraser;
  expandKey(gcm.key, key, aes);
  Wiped<Block> subkey;
  keystream(gcm.key, subkey, NonceCounter{});
  ghash::setKey(gcm.hash, subkey, carryless);
}

void startGcm(Gcm& gcm, Bytes nonce, Bytes associatedData) {
  const StackEraser eraser;
  begin(gcm, nonce, associatedData);
}

void encryptGcm(Gcm& gcm, MutableBytes out, Bytes piece) {
  const StackEraser eraser;
  encrypt(gcm, out, piece);
}

void finishGcm(Gcm& gcm, MutableBytes tag) {
  const StackEraser eraser;
  computeTag(gcm, tag);
  ct::declassify(tag);  // It is sent.
}

/// Those three, with one erasure: it is much of a short message's time.
void sealGcm(Gcm& gcm, MutableBytes sealed, Bytes nonce, Bytes associatedData, Bytes message) {
  const StackEraser eraser;
  begin(gcm, nonce, associatedData);
  encrypt(gcm, take(sealed, message.size()), message);
  computeTag(gcm, sealed);
  ct::declassify(sealed);  // The tag is sent.
}

/// Algorithm 5, with the tag checked before anything is decrypted.
bool openGcm(Gcm& gcm, MutableBytes message, Bytes nonce, Bytes associatedData, Bytes sealed) {
  const StackEraser eraser;
  const Bytes ciphertext = take(sealed, message.size());
  begin(gcm, nonce, associatedData);
  authenticate(gcm, ciphertext);
  if (!hasTag(gcm, sealed.first(kBlockBytes))) return false;
  xorKeystream(gcm.key, message, ciphertext, counterBlock(gcm, 2));
  return true;
}

void authenticateGcm(Gcm& gcm, Bytes piece) {
  const StackEraser eraser;
  authenticate(gcm, piece);
}

bool checkGcm(Gcm& gcm, Bytes tag) {
  const StackEraser eraser;
  return hasTag(gcm, tag);
}

void decryptGcm(Gcm& gcm, MutableBytes out, Bytes piece) {
  const StackEraser eraser;
  xorKeystream(gcm.key, out, piece, counterBlock(gcm, 2 + gcm.messageBytes / kBlockBytes));
  gcm.messageBytes += piece.size();
}

// CBC.

void encryptCbc(MutableBytes out, Bytes in, Bytes keyBytes, Bytes iv) {
  Wiped<Key> key;
  const StackEraser eraser;
  expandKey(key, keyBytes);
  for (Bytes previous = iv; !in.empty();) {
    const Bytes plain = take(in, kBlockBytes);
    const MutableBytes block = take(out, kBlockBytes);
    for (std::size_t i = 0; i < kBlockBytes; ++i) block[i] = plain[i] ^ previous[i];
    encryptBlocks(key, block);
    previous = block;
  }
}

/// Only key files, wrapped keys and CMS's legacy EnvelopedData are decrypted so. The bitsliced
/// cipher therefore serves on every CPU.
void decryptCbc(MutableBytes out, Bytes in, Bytes keyBytes, Bytes iv) {
  Wiped<Key> key;
  const StackEraser eraser;
  expandKey(key, keyBytes, BlockInstructions::kSoftware);
  append(out, in);
  bitsliced::decrypt(key, out);
  for (std::size_t i = 0; i < out.size(); ++i)
    out[i] ^= i < kBlockBytes ? iv[i] : in[i - kBlockBytes];
}

constexpr Modes kModes{setGcmKey,       startGcm, encryptGcm, finishGcm,  sealGcm,   openGcm,
                       authenticateGcm, checkGcm, decryptGcm, encryptCbc, decryptCbc};

}  // namespace
PQCPP_END_BACKEND

template <>
const pqcpp::aes::Modes& pqcpp::operationsOf<pqcpp::aes::Modes, pqcpp::simd::kThisBackend>() {
  return aes::kModes;
}
