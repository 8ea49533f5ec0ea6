// One seed, expanded into a stream for each of several short nonces: by SHAKE, or by AES-256 in
// counter mode as in Kyber-90s and Dilithium-AES.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "common/aes_stream.h"
#include "common/bytes.h"
#include "common/compiler.h"
#include "common/keccak/batch.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "common/wipe.h"

PQCPP_BEGIN_BACKEND(pqcpp::sampling)

/// A SHAKE stream is SHAKE(seed || nonce), and a job in the batch.
///
/// An AES stream has the seed's first 32 bytes as its key. Its first counter is the nonce, of one
/// or two bytes, and then zeros. It is finished when add() returns, with a job that needs no
/// waiting for.
class Streams {
 public:
  /// The seed must outlive this, and is first read by add().
  Streams(keccak::Batch& batch, keccak::Function shake, bool usesAes, Bytes seed)
      : batch_(batch), shake_(shake), usesAes_(usesAes), seed_(seed) {}

  /// `output` is MutableBytes or a keccak::Reader, which gets blocks of the SHAKE's rate either
  /// way.
  template <class Output>
  PQCPP_INLINE keccak::Batch::Job add(Output&& output, Bytes nonce) {
    if (!usesAes_) return batch_.add(shake_, output, {seed_, nonce});
    runAes(output, nonce);
    return {};
  }

 private:
  /// Writes a stream from byte number `offset` on. That and the length are multiples of kUnit.
  void keystream(MutableBytes out, Bytes nonce, std::size_t offset) {
    if (!cipher_) cipher_.emplace(seed_.first(aes::kKeyBytes));
    cipher_->keystream(
        out, static_cast<std::uint16_t>(nonce[0] | (nonce.size() == 2 ? nonce[1] << 8 : 0)),
        static_cast<std::uint32_t>(offset / aes::kBlockBytes));
  }

  PQCPP_NOINLINE void runAes(MutableBytes output, Bytes nonce) {
    const std::size_t whole = output.size() & ~(kUnit - 1);
    keystream(take(output, whole), nonce, 0);
    if (output.empty()) return;
    Wiped<ByteArray<kUnit>> tail;
    keystream(tail, nonce, whole);
    append(output, Bytes(tail).first(output.size()));
  }

  PQCPP_NOINLINE void runAes(keccak::Reader& reader, Bytes nonce) {
    constexpr std::size_t kStep = 4 * kUnit;
    Wiped<ByteArray<keccak::kShake128.rate + kStep>> buffer;
    Bytes unread;
    for (std::size_t offset = 0;; offset += kStep) {
      const std::size_t left = unread.size();
      keystream(append(buffer, unread).first(kStep), nonce, offset);
      unread = Bytes(buffer).first(left + kStep);
      while (unread.size() >= shake_.rate) {
        if (!reader.read(take(unread, shake_.rate))) return;
      }
    }
  }

  static constexpr std::size_t kUnit = aes::StreamCipher::kUnitBytes;

  keccak::Batch& batch_;
  keccak::Function shake_;
  bool usesAes_;
  Bytes seed_;
  std::optional<aes::StreamCipher> cipher_;
};

PQCPP_END_BACKEND
