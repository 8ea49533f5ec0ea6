// One seed, expanded into a stream for each of several short nonces: by SHAKE, or by a cipher as in
// Kyber-90s and Dilithium-AES.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "common/aes/key.h"
#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/base/footprint.h"
#include "common/base/wipe.h"
#include "common/keccak/batch.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::sampling)

/// It is reached through pointers, so that an edition without it links no AES.
struct StreamCipher {
  void (*setKey)(aes::Key& key, Bytes seed);
  void (*fill)(const aes::Key& key, MutableBytes output, Bytes nonce);
  void (*feed)(const aes::Key& key, keccak::Reader& reader, std::size_t blockBytes, Bytes nonce);
};

/// AES-256 in counter mode, under the seed's first 32 bytes. The first counter is the nonce, of one
/// or two bytes, and then zeros.
extern const StreamCipher kAesStreams;

/// Without a cipher, a stream is SHAKE(seed || nonce), and a job in the batch. With one, it is
/// finished when add() returns, with a job that needs no waiting for.
class Streams {
 public:
  /// The seed must outlive this, and is first read by add(). `cipher` may be null.
  Streams(keccak::Batch& batch, keccak::Function shake, const StreamCipher* cipher, Bytes seed)
      : batch_(batch), shake_(shake), cipher_(cipher), seed_(seed) {}
  Streams(const Streams&) = delete;
  Streams& operator=(const Streams&) = delete;

  PQCPP_INLINE keccak::Batch::Job add(MutableBytes output, Bytes nonce) {
    if (cipher_ == nullptr) return batch_.add(shake_, output, {seed_, nonce});
    key_.use(*cipher_, seed_, [&](const aes::Key& key) { cipher_->fill(key, output, nonce); });
    return {};
  }

  /// The reader gets blocks of the SHAKE's rate either way.
  PQCPP_INLINE keccak::Batch::Job add(keccak::Reader& reader, Bytes nonce) {
    if (cipher_ == nullptr) return batch_.add(shake_, reader, {seed_, nonce});
    key_.use(*cipher_, seed_,
             [&](const aes::Key& key) { cipher_->feed(key, reader, shake_.rate, nonce); });
    return {};
  }

 private:
  /// Expanded on first use.
  class KeptKey {
   public:
    ~KeptKey() {
      if (isSet_) wipe(&key_, sizeof key_);
    }

    template <class User>
    PQCPP_INLINE void use(const StreamCipher& cipher, Bytes seed, const User& user) {
      if (!std::exchange(isSet_, true)) cipher.setKey(key_, seed);
      user(key_);
    }

   private:
    bool isSet_ = false;
    aes::Key key_;
  };

  /// Expanded for each stream, so that SHAKE's users hold no room for it.
  struct PassingKey {
    template <class User>
    PQCPP_NOINLINE static void use(const StreamCipher& cipher, Bytes seed, const User& user) {
      Wiped<aes::Key> key;
      cipher.setKey(key, seed);
      user(key);
    }
  };

  keccak::Batch& batch_;
  keccak::Function shake_;
  const StreamCipher* cipher_;
  Bytes seed_;
  std::conditional_t<kIsMicrocontroller, PassingKey, KeptKey> key_;
};

PQCPP_END_BACKEND
