#include "protocols/cms/ciphers.h"

#include <utility>

#include "api/backends.h"
#include "common/base/constant_time.h"

namespace pqcpp::cms {
namespace {

constexpr ByteArray<kWrapBytes> kWrapCheck{0xA6, 0xA6, 0xA6, 0xA6, 0xA6, 0xA6, 0xA6, 0xA6};
constexpr std::size_t kWrapPasses = 6;
/// CBC on one block with this IV is the bare cipher.
constexpr aes::Block kZeroIv{};

const aes::Modes& aesModes() { return operationsFor<aes::Modes>(defaultBackend()); }

/// R[i] of step t, which counts from 1. A comes first in `registers`.
MutableBytes registerOfStep(MutableBytes registers, std::size_t t) {
  const std::size_t n = registers.size() / kWrapBytes - 1;
  return registers.subspan(kWrapBytes * (1 + (t - 1) % n), kWrapBytes);
}

/// A | R = cipher(A | R)
void transformPair(decltype(aes::Modes::encryptCbc) cipher, Bytes kek, MutableBytes a,
                   MutableBytes r) {
  Wiped<aes::Block> in;
  Wiped<aes::Block> out;
  append(append(in, a), r);
  cipher(out, in, kek, kZeroIv);
  append(a, Bytes(out).first(kWrapBytes));
  append(r, Bytes(out).last(kWrapBytes));
}

/// What a counter of 32 bits leaves: SP 800-38D, section 5.2.1.1.
void requireWithinGcm(std::uint64_t bytes) {
  if (bytes <= ((std::uint64_t{1} << 32) - 2) * aes::kBlockBytes) return;
  throw CryptoPP::InvalidArgument("CMS: AES-GCM takes less than 64 GiB in one message");
}

}  // namespace

SecByteBlock wrapKey(Bytes kek, Bytes key) {
  SecByteBlock wrapped(kWrapCheck.data(), kWrapBytes);
  wrapped += SecByteBlock(key.data(), key.size());
  const MutableBytes a = bytesOf(wrapped).first(kWrapBytes);
  for (std::size_t t = 1; t <= kWrapPasses * key.size() / kWrapBytes; ++t) {
    transformPair(aesModes().encryptCbc, kek, a, registerOfStep(bytesOf(wrapped), t));
    a.back() ^= static_cast<std::uint8_t>(t);  // It is at most 24.
  }
  ct::declassify(bytesOf(wrapped));  // It is sent.
  return wrapped;
}

std::optional<SecByteBlock> unwrapKey(Bytes kek, Bytes wrapped) {
  SecByteBlock registers(wrapped.data(), wrapped.size());
  const MutableBytes a = bytesOf(registers).first(kWrapBytes);
  const std::size_t keyBytes = wrapped.size() - kWrapBytes;
  for (std::size_t t = kWrapPasses * keyBytes / kWrapBytes; t > 0; --t) {
    a.back() ^= static_cast<std::uint8_t>(t);
    transformPair(aesModes().decryptCbc, kek, a, registerOfStep(bytesOf(registers), t));
  }
  if (!ct::Mask::ifEqual(a, kWrapCheck).declassify()) return std::nullopt;  // The verdict.
  return SecByteBlock(registers.data() + kWrapBytes, keyBytes);
}

GcmEncryption::GcmEncryption(Bytes key, Bytes nonce, Emit emit)
    : modes_(aesModes()), emit_(std::move(emit)) {
  modes_.setGcmKey(gcm_, key, cpuAes(), cpuCarryless());
  modes_.startGcm(gcm_, nonce, {});
}

void GcmEncryption::put(Bytes plaintext) {
  pieces_.put(plaintext, [this](Bytes piece) { encrypt(piece); });
}

ByteArray<kGcmTagBytes> GcmEncryption::finish() {
  encrypt(pieces_.last());
  ByteArray<kGcmTagBytes> tag;
  modes_.finishGcm(gcm_, tag);
  return tag;
}

void GcmEncryption::encrypt(Bytes piece) {
  requireWithinGcm(gcm_.messageBytes + piece.size());
  const MutableBytes out = bytesOf(ciphertext_).first(piece.size());
  modes_.encryptGcm(gcm_, out, piece);
  emit_(out);
}

bool openGcm(Bytes key, const GcmFields& fields, Spool& ciphertext, const Emit& emit) {
  requireWithinGcm(ciphertext.size());
  const aes::Modes& modes = aesModes();
  Wiped<aes::Gcm> gcm;
  modes.setGcmKey(gcm, key, cpuAes(), cpuCarryless());
  modes.startGcm(gcm, fields.nonce, fields.associatedData);
  ciphertext.replay([&](Bytes piece) { modes.authenticateGcm(gcm, piece); });
  if (!modes.checkGcm(gcm, fields.tag)) return false;

  SecByteBlock plaintext(Spool::kPieceBytes);
  modes.startGcm(gcm, fields.nonce, {});
  ciphertext.replay([&](Bytes piece) {
    const MutableBytes out = bytesOf(plaintext).first(piece.size());
    modes.decryptGcm(gcm, out, piece);
    emit(out);
  });
  return true;
}

void decryptCbc(Bytes key, Bytes iv, Spool& ciphertext, const Emit& emit) {
  aes::Block previous;
  append(previous, iv);
  SecByteBlock plaintext(Spool::kPieceBytes);
  std::uint64_t left = ciphertext.size();
  ciphertext.replay([&](Bytes piece) {
    const MutableBytes out = bytesOf(plaintext).first(piece.size());
    aesModes().decryptCbc(out, piece, key, previous);
    append(previous, piece.last(aes::kBlockBytes));
    left -= piece.size();
    // RFC 5652, section 6.3: 1 to 16. The content's length is public.
    const std::size_t padding = left != 0 ? 0 : ct::declassified(((out.back() - 1U) & 15U) + 1);
    emit(out.first(out.size() - padding));
  });
}

}  // namespace pqcpp::cms
