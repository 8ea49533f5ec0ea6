// MQ-Sign's hash and its generator. H is SHAKE256, with 64 bytes of output.
#pragma once

#include <algorithm>

#include "common/aes/drbg.h"
#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "kpqc/mqsign/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::mqsign)

/// What the public map must give: h = H(M || salt || ph), then H(h), as far as `target` goes.
/// `message` has absorbed M.
inline void hashToTarget(MutableBytes target, keccak::Sponge& message, Bytes salt, Bytes ph) {
  static_assert(kMaxOil <= 2 * kHashBytes);
  message.absorb(salt);
  message.absorb(ph);
  const MutableBytes h = take(target, std::min(target.size(), kHashBytes));
  message.squeeze(h);
  if (!target.empty()) keccak::hash(keccak::kShake256, target, {h});
}

class Drbg : public aes::CtrDrbg {
 public:
  /// For a key: the entropy input is the start of seed || H(seed).
  explicit Drbg(Bytes seed) {
    Wiped<Entropy> input;
    keccak::hash(keccak::kShake256, append(input, seed), {seed});
    instantiate(input);
  }

  /// For a signature: it is the start of H(seed || salt).
  Drbg(Bytes seed, Bytes salt) {
    Wiped<Entropy> input;
    keccak::hash(keccak::kShake256, input, {seed, salt});
    instantiate(input);
  }
};

PQCPP_END_BACKEND
