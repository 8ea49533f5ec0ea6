// The keys, encoded and expanded: how they are made, and how they are checked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/sha2/hash.h"
#include "common/simd/target.h"
#include "core/algorithm.h"
#include "core/arena.h"
#include "ntruprime/encoding.h"
#include "ntruprime/inversion.h"
#include "ntruprime/multiplier.h"
#include "ntruprime/parameters.h"
#include "ntruprime/poly.h"
#include "ntruprime/sampling.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntruprime)

using Digest = ByteArray<kHashBytes>;
using SmallBytes = ByteArray<kSmallBytes>;

/// Hash0 to Hash4. The output may be an input.
inline void hash(MutableBytes out, std::uint8_t number, std::initializer_list<Bytes> inputs) {
  sha2::Hash sha512(sha2::kSha512);
  sha512.absorb({&number, 1});
  for (const Bytes input : inputs) sha512.absorb(input);
  append(out, sha512.finish().first(kHashBytes));
}

/// The parts of an encoded private key. Byte is std::uint8_t, or that with const.
template <class Byte>
struct PrivateKeyParts {
  std::span<Byte> f, v, pk, rho, cache;  ///< v is 1/g modulo 3, and the cache is Hash4(pk).

  explicit PrivateKeyParts(std::span<Byte> key)
      : f(take(key, kSmallBytes)),
        v(take(key, kSmallBytes)),
        pk(take(key, kRqBytes)),
        rho(take(key, kSmallBytes)),
        cache(key) {}
};

/// What every operation needs.
struct Workspace {
  Multiplier multiplier;
  Poly poly;
};

struct PublicKey : ExpandedKey {
  /// Rq_decode. It leaves the cache to the caller.
  void decode(Workspace& w, Bytes pk) {
    RqDigits::decode(w.poly, pk);
    w.poly.transform([](Vector x) PQCPP_INLINE_LAMBDA { return x - Vector::splat(kHalfQ); });
    w.multiplier.prepare(h, w.poly);
  }

  Factor h;
  Digest cache;
};

struct PrivateKey : ExpandedKey {
  void decode(Workspace& w, const PrivateKeyParts<const std::uint8_t>& parts) {
    publicKey.decode(w, parts.pk);
    append(publicKey.cache, parts.cache);
    decodeSmall(w.poly, parts.f);
    w.multiplier.prepare(f, w.poly);
    decodeSmall(w.poly, parts.v);
    w.multiplier.prepare(v, w.poly);
    append(rho, parts.rho);
  }

  PublicKey publicKey;
  Factor f;
  Factor v;
  SmallBytes rho;
};

struct KeyPairSpace : Workspace {
  InverterMod3 modulo3;
  InverterModQ moduloQ;
  Poly f, g;
  Factor factor;
};

/// KEM_KeyGen.
inline Status keyGen(Arena& work, MutableBytes pk, MutableBytes sk, SeedParts& seed) {
  const Scratch<Wiped<KeyPairSpace>> w(work);
  const PrivateKeyParts parts(sk);
  PQCPP_TRY(seed.next(kCoinBytes));
  // Public: it is true of every g that is kept. About one in 3^19 is not.
  while (sampleSmall(w->g, seed.part()), !w->modulo3.invert(w->poly, w->g).declassify())
    PQCPP_TRY(seed.redraw());
  encodeSmall(parts.v, w->poly);
  PQCPP_TRY(seed.next(kCoinBytes));
  sampleShort(work, w->f, seed.part());
  encodeSmall(parts.f, w->f);

  Poly& h = w->poly;  // h = g / 3f
  w->moduloQ.invertTriple(h, w->f);
  w->multiplier.prepare(w->factor, w->g);
  w->multiplier.multiply(h, h, w->factor);
  h.transform([](Vector x) PQCPP_INLINE_LAMBDA { return aboveLowest(x); });
  RqDigits::encode(pk, h);
  ct::declassify(pk);

  append(parts.pk, pk);
  PQCPP_TRY(seed.next(kSmallBytes));
  append(parts.rho, seed.part());
  hash(parts.cache, 4, {pk});
  return kOk;
}

/// Whether a polynomial is the constant `first`.
inline ct::Mask isConstant(const Poly& f, std::int16_t first) {
  auto bits = static_cast<std::uint32_t>(f[0] ^ first);
  for (std::size_t i = 1; i < kP; ++i) bits |= static_cast<std::uint32_t>(f[i]);
  return ct::Mask::ifZero(bits);
}

/// Whether Small_encode can give these bytes.
inline ct::Mask isSmall(Bytes encoded) {
  std::uint32_t faults = std::uint32_t{encoded.back()} >> 2 * (kP % 4);
  for (const std::uint32_t byte : encoded) faults |= byte & byte >> 1 & 0x55;
  return ct::Mask::ifZero(faults);
}

/// Fails unless f is short, g = 3 f h is small, and v is its inverse. Each verdict is true for
/// every real key, and the caller is told.
inline Status checkKeyPair(Workspace& w, PrivateKey& key,
                           const PrivateKeyParts<const std::uint8_t>& parts) {
  Digest cache;
  hash(cache, 4, {parts.pk});
  PQCPP_TRY(require(ct::Mask::ifEqual(cache, parts.cache).declassify(),
                    "the private key fails the hash check: it holds another public key's hash"));
  key.decode(w, parts);
  decodeSmall(w.poly, parts.f);
  PQCPP_TRY(require((isSmall(parts.f) & isSmall(parts.v) & hasWeightW(w.poly)).declassify(),
                    "the private key's f is not short, or an encoding is invalid"));
  w.multiplier.multiply(w.poly, w.poly, key.publicKey.h);
  Vector outside = Vector::splat(0);
  w.poly.transform([&](Vector x) PQCPP_INLINE_LAMBDA {
    const Vector g = aboveLowest(tripled(x)) - Vector::splat(kHalfQ);
    outside = outside | (g ^ mod3(g));
    return mod3(g);
  });
  w.multiplier.multiply(w.poly, w.poly, key.v);
  reduceModulo3(w.poly);
  return require((ct::Mask::ifZero(orOfLanes(outside)) & isConstant(w.poly, 1)).declassify(),
                 "the private key's f and 1/g do not belong to its public key");
}

PQCPP_END_BACKEND
