// One seed, expanded into a stream for each of several short nonces: by SHAKE, or by AES-256 in
// counter mode as in Kyber-90s and Dilithium-AES.
#pragma once

#include <cstddef>
#include <optional>

#include "common/bytes.h"
#include "common/compiler.h"
#include "common/cryptopp_aes.h"
#include "common/keccak/batch.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "common/wipe.h"

PQCPP_BEGIN_BACKEND(pqcpp::sampling)

/// A SHAKE stream is SHAKE(seed || nonce), and a job in the batch.
///
/// An AES stream has the seed's first 32 bytes as its key. Its first counter is the nonce, and then
/// zeros. It is finished when add() returns, with a job that needs no waiting for.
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
  aes::Counter start(Bytes nonce) {
    if (!cipher_) cipher_.emplace(seed_.first(aes::kKeyBytes));
    ByteArray<aes::kBlockBytes> block{};
    append(block, nonce);
    return aes::Counter::from(block);
  }

  PQCPP_NOINLINE void runAes(MutableBytes output, Bytes nonce) {
    aes::Counter counter = start(nonce);
    cipher_->keystream(output, counter);
  }

  PQCPP_NOINLINE void runAes(keccak::Reader& reader, Bytes nonce) {
    // A rate is a multiple of 8 bytes, so two of them are whole blocks of AES.
    Wiped<ByteArray<2 * keccak::kShake128.rate>> buffer;
    const MutableBytes pair = MutableBytes(buffer).first(2 * std::size_t{shake_.rate});
    aes::Counter counter = start(nonce);
    do {
      cipher_->keystream(pair, counter);
    } while (reader.read(pair.first(shake_.rate)) && reader.read(pair.last(shake_.rate)));
  }

  keccak::Batch& batch_;
  keccak::Function shake_;
  bool usesAes_;
  Bytes seed_;
  std::optional<aes::Aes256> cipher_;
};

PQCPP_END_BACKEND
