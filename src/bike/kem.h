// Encapsulation and decapsulation, and their functions H, L and K.
#pragma once

#include <cstddef>
#include <cstdint>

#include "bike/decoder.h"
#include "bike/keys.h"
#include "bike/parameters.h"
#include "bike/ring.h"
#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/gf2/support.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/algorithm.h"
#include "core/arena.h"

PQCPP_BEGIN_BACKEND(pqcpp::bike)

/// (e0, e1) = H(m). Positions from r on belong to e1, which begins after the padding of e0.
inline void hashToError(MutableBytes e, const Parameters& p, Bytes m) {
  keccak::Sponge stream;
  stream.absorb(m);
  Wiped<gf2::Support<kMaxT>> support;
  sample(support, p.t, 2 * p.r, stream);
  const auto r = static_cast<std::uint32_t>(p.r);
  const auto padding = static_cast<std::uint32_t>(8 * p.shape.paddedBytes()) - r;
  for (std::size_t i = 0; i < p.t; ++i) {
    const ct::Mask isInE1 = ~ct::Mask::ifNegative(static_cast<std::int32_t>(support[i] - r));
    support.set(i, support[i] + (isInE1.as<std::uint32_t>() & padding));
  }
  support.writeTo(e);
}

/// out = in + L(e0, e1)
inline void maskWithError(MutableBytes out, Bytes in, const Parameters& p, Bytes e) {
  const std::size_t size = p.shape.bytes();
  keccak::hash(keccak::kSha3With384, out, {half(e, 0).first(size), half(e, 1).first(size)});
  xorInto(out, in);
}

/// K(m, c)
inline void deriveSecret(MutableBytes secret, Bytes m, Bytes c) {
  keccak::hash(keccak::kSha3With384, secret, {m, c});
}

constexpr std::size_t encapsBytes(const Parameters& p) {
  return Ring::bytesTaken(p.shape) + bytesForPolys(p.shape, 2);
}

/// c = (e0 + e1 h, m + L(e0, e1))
inline Status encaps(Arena& work, const Parameters& p, MutableBytes c, MutableBytes secret,
                     const PublicKey& key, Random& random) {
  Wiped<ByteArray<2 * kSeedBytes>> drawn;  // The known answers draw twice what they use.
  PQCPP_TRY(random.fill(drawn));
  const Bytes m = Bytes(drawn).first(kSeedBytes);
  const Arena::SecretScope scope(work);
  const MutableBytes e = takePolys(work, p.shape, 2);
  hashToError(e, p, m);
  maskWithError(c.last(kSeedBytes), m, p, e);
  Ring(work, p.shape).addProduct(half(e, 0), half(e, 1), key.h);
  append(c, e.first(p.shape.bytes()));
  ct::declassify(c);  // It is sent.
  deriveSecret(secret, m, c);
  return kOk;
}

constexpr std::size_t decapsBytes(const Parameters& p) {
  return Ring::bytesTaken(p.shape) + 2 * bytesForPolys(p.shape, 2) + Decoder::bytesTaken(p);
}

inline void decaps(Arena& work, const Parameters& p, MutableBytes secret, const PrivateKey& key,
                   Bytes c) {
  const Arena::SecretScope scope(work);
  const Ring ring(work, p.shape);
  const MutableBytes e = takePolys(work, p.shape, 2);
  const MutableBytes other = takePolys(work, p.shape, 2);
  const MutableBytes c0 = half(other, 0);
  gf2::assign(c0, p.r, c.first(p.shape.bytes()));
  const ct::Mask isDecoded = Decoder(work, p, ring, key, e).decode(c0);

  Wiped<Seed> m;
  maskWithError(m, c.last(kSeedBytes), p, e);
  hashToError(other, p, m);
  const ct::Mask isGenuine = hasNoPadding(c, p.r) & isDecoded & ct::Mask::ifEqual(e, other);
  (~isGenuine).copyIfSet(m, key.sigma);
  deriveSecret(secret, m, c);
}

PQCPP_END_BACKEND
