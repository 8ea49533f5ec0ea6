// Rainbow's hash and its generator.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>

#include "common/aes/drbg.h"
#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/sha2/hash.h"
#include "common/simd/target.h"
#include "rainbow/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::rainbow)

/// H, for an input that comes in parts.
inline sha2::Hash startHash(const Level& p) {
  if (p.hashBytes == sha2::kSha256.digestBytes()) return sha2::Hash(sha2::kSha256);
  if (p.hashBytes == sha2::kSha512.digestBytes()) return sha2::Hash(sha2::kSha512);
  return sha2::Hash::sha384();
}

/// The start of H of the inputs' concatenation.
inline void hash(const Level& p, MutableBytes out, std::initializer_list<Bytes> inputs) {
  sha2::Hash state = startHash(p);
  for (const Bytes input : inputs) state.absorb(input);
  append(out, state.finish().first(out.size()));
}

/// What the public map must give: h = H(digest || salt), then H(h), as far as `target` goes.
inline void hashToTarget(const Level& p, MutableBytes target, Bytes digest, Bytes salt) {
  const MutableBytes first = take(target, p.hashBytes);
  hash(p, first, {digest, salt});
  if (!target.empty()) hash(p, target, {first});
}

static_assert(std::ranges::all_of(kRainbowSets, [](const ParameterSet& set) {
  const Level& p = set.level;
  return p.bytes(p.m()) / p.hashBytes == 1;
}));

class Drbg : public aes::CtrDrbg {
 public:
  /// The entropy input is the start of seed || H(seed).
  Drbg(const Level& p, Bytes seed) {
    Wiped<Entropy> input;
    const MutableBytes rest = append(input, seed.first(std::min(seed.size(), input.size())));
    if (!rest.empty()) hash(p, rest, {seed});
    instantiate(input);
  }
};

PQCPP_END_BACKEND
