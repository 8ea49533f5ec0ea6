// CTR_DRBG of SP 800-90A with AES-256, without a derivation function, as some schemes use it to
// expand a seed.
#pragma once

#include "common/aes/cipher.h"
#include "common/aes/key.h"
#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::aes)

/// A scheme derives from this, and makes the entropy input from its seed.
class CtrDrbg {
 public:
  /// The output depends on how the requests are split.
  void generate(MutableBytes out) {
    expandKey(s_.key, Bytes(s_.state).first(kAes256KeyBytes));
    s_.counter = Counter::from(Bytes(s_.state).last(kBlockBytes));
    s_.counter.increment();
    keystream(s_.key, out, s_.counter);
    keystream(s_.key, s_.state, s_.counter);
  }

 protected:
  using Entropy = ByteArray<kAes256KeyBytes + kBlockBytes>;

  void instantiate(const Entropy& input) {
    s_.counter = {0, 1};
    expandKey(s_.key, ByteArray<kAes256KeyBytes>{});
    keystream(s_.key, s_.state, s_.counter);
    xorInto(s_.state, input);
  }

 private:
  struct Secrets {
    Entropy state;  ///< Key || V
    Counter counter;
    Key key;
  };

  Wiped<Secrets> s_;
};

PQCPP_END_BACKEND
