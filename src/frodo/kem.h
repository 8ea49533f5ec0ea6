// Encapsulation and decapsulation.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/algorithm.h"
#include "core/arena.h"
#include "frodo/encoding.h"
#include "frodo/keys.h"
#include "frodo/matrix.h"
#include "frodo/parameters.h"
#include "frodo/sampling.h"

PQCPP_BEGIN_BACKEND(pqcpp::frodo)

constexpr std::size_t encapsBytes(const Level& p) {
  return Arena::bytesFor<PublicMatrix>() + PublicMatrix::bytesTaken(p.n) +
         2 * Strip::bytesTaken(p.n);
}

constexpr std::size_t decapsBytes(const Level& p) {
  return Arena::bytesFor<std::uint8_t>(p.encryptionBytes()) + encapsBytes(p);
}

/// The steps that both have: writes c1 || c2, and the key k that goes with the message u.
inline void encrypt(Arena& work, const Parameters& p, MutableBytes c, MutableBytes k,
                    const PublicKey& key, Bytes u, Bytes salt) {
  keccak::Sponge derived(shakeOf(p));
  for (const Bytes part : {Bytes(key.pkh).first(p.secretBytes()), u, salt}) derived.absorb(part);
  Wiped<ByteArray<2 * kMaxSecretBytes>> room;
  const MutableBytes seedSe = MutableBytes(room).first(p.seedSeBytes());
  derived.squeeze(seedSe);
  derived.squeeze(k);

  const Scratch<PublicMatrix> a(work, work, p, key.seedA);
  const Arena::SecretScope scope(work);
  ErrorSampler errors(p, ErrorSampler::kEncapsulation, seedSe);
  const Strip sPrime(work, p.n);
  const Strip bPrime(work, p.n);
  errors.fill(sPrime);
  errors.fill(bPrime);
  for (std::size_t first = 0; first < p.n; first += kNHat)  // B' = S' A + E'
    addProduct(bPrime, sPrime, first, a->rowsFrom(first));
  for (std::size_t i = 0; i < kNHat; ++i) c = pack(c, bPrime.row(i), p);

  Square v;  // C = S' B + E" + Encode(u)
  errors.fill(v);
  addProductWithTranspose(v, sPrime, key.bTransposed);
  addEncoded(v, u, p);
  pack(c, v, p);
}

/// u = Decode(C - B' S)
inline void decrypt(Arena& work, const Parameters& p, MutableBytes u, const PrivateKey& key,
                    Bytes c) {
  const Arena::PublicScope scope(work);
  const Strip bPrime(work, p.n);
  for (std::size_t i = 0; i < kNHat; ++i) c = unpack(bPrime.row(i), c, p);
  Square product{};
  addProductWithTranspose(product, bPrime, key.sTransposed);
  Square m;
  unpack(m, c, p);
  for (std::size_t i = 0; i < m.size(); ++i) m[i] = static_cast<std::int16_t>(m[i] - product[i]);
  decode(u, m, p);
}

inline Status encaps(Arena& work, const Parameters& p, MutableBytes c, MutableBytes ss,
                     const PublicKey& key, Random& random) {
  Wiped<ByteArray<3 * kMaxSecretBytes>> room;
  const MutableBytes drawn = MutableBytes(room).first(p.secretBytes() + p.saltBytes());
  PQCPP_TRY(random.fill(drawn));
  const Bytes salt = drawn.last(p.saltBytes());
  const MutableBytes k = ss;
  encrypt(work, p, c, k, key, drawn.first(p.secretBytes()), salt);
  append(c.last(salt.size()), salt);
  ct::declassify(c);  // It is sent.
  keccak::hash(shakeOf(p), ss, {c, k});
  return kOk;
}

/// Packing is one to one modulo q, so the matrices are compared as bytes.
inline void decaps(Arena& work, const Parameters& p, MutableBytes ss, const PrivateKey& key,
                   Bytes c) {
  Wiped<Secret> room;
  const MutableBytes u = MutableBytes(room).first(p.secretBytes());
  decrypt(work, p, u, key, c);
  SecretArray<std::uint8_t> again(work, p.encryptionBytes());
  const MutableBytes k = ss;
  encrypt(work, p, again.all(), k, key.publicKey, u, c.last(p.saltBytes()));
  (~ct::Mask::ifEqual(again.all(), c)).copyIfSet(k, key.s);
  keccak::hash(shakeOf(p), ss, {c, k});
}

PQCPP_END_BACKEND
