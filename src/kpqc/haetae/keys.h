// Generating, checking and expanding keys.
#pragma once

#include <array>
#include <cstddef>

#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/algorithm.h"
#include "core/arena.h"
#include "core/status.h"
#include "kpqc/haetae/parameters.h"
#include "kpqc/haetae/sampling.h"

PQCPP_BEGIN_BACKEND(pqcpp::haetae)

/// The `work` of either key's expand().
std::size_t expansionBytes();

struct PublicKey final : ExpandedKey {
  static std::size_t bytesFor(const Parameters& p) {
    return Arena::bytesFor<PublicKey>() + Matrix::bytesFor(p);
  }

  PublicKey(Arena& memory, const Parameters& p) : matrix(memory, p) {}
  /// Fails if a coefficient is out of range.
  Status expand(Arena& work, const Parameters& p, Bytes encoded);

  Matrix matrix;
  keccak::Sponge startOfMu{kH};  ///< It has absorbed the key's bytes.
};

struct PrivateKey final : ExpandedKey {
  explicit PrivateKey(const PublicKey& half) : publicKey(half) {}
  /// Fails unless s1 and s2 are in range, meet the key bound, and give the public key.
  Status expand(Arena& work, const Parameters& p, Bytes encoded);

  struct Secrets {
    std::array<Multiplier, kMaxL - 1 + kMaxK> s;  ///< s1, then s2.
    ByteArray<kSeedBytes> key;
  };

  const PublicKey& publicKey;
  Wiped<Secrets> secrets;
};

/// The public key that a private key begins with.
Bytes publicPartOf(const Parameters& p, Bytes privateKey);

/// The `work` of the next function.
std::size_t keyPairBytes(const Parameters& p);

Status generateKeyPair(Arena& work, const Parameters& p, MutableBytes publicKey,
                       MutableBytes privateKey, Bytes seed);

PQCPP_END_BACKEND
