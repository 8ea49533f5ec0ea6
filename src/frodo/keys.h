// The keys, encoded and expanded: how they are made, and how they are checked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/algorithm.h"
#include "core/arena.h"
#include "frodo/encoding.h"
#include "frodo/matrix.h"
#include "frodo/parameters.h"
#include "frodo/sampling.h"

PQCPP_BEGIN_BACKEND(pqcpp::frodo)

using Secret = ByteArray<kMaxSecretBytes>;  ///< A set uses its first secretBytes().

/// The parts of an encoded private key. Byte is std::uint8_t, or that with const.
template <class Byte>
struct PrivateKeyParts {
  std::span<Byte> s, pk, sTransposed, pkh;

  PrivateKeyParts(const Level& p, std::span<Byte> key)
      : s(take(key, p.secretBytes())),
        pk(take(key, p.publicKeyBytes())),
        sTransposed(take(key, p.secretMatrixBytes())),
        pkh(key) {}
};

struct PublicKey : ExpandedKey {
  static constexpr std::size_t bytesTaken(std::size_t n) { return Strip::bytesTaken(n); }

  /// It leaves the hash to the caller.
  PublicKey(Arena& memory, const Level& p, Bytes pk) : bTransposed(memory, p.n) {
    append(seedA, take(pk, kSeedABytes));
    for (std::size_t first = 0; first < p.n; first += kNHat) {
      Square b;
      pk = unpack(b, pk, p);
      for (std::size_t i = 0; i < b.size(); ++i)
        bTransposed.row(i % kNHat)[first + i / kNHat] = b[i];
    }
  }

  ByteArray<kSeedABytes> seedA;
  Secret pkh;
  Strip bTransposed;
};

struct PrivateKey : ExpandedKey {
  static constexpr std::size_t bytesTaken(std::size_t n) {
    return PublicKey::bytesTaken(n) + Strip::bytesTaken(n);
  }

  PrivateKey(Arena& memory, const Level& p, const PrivateKeyParts<const std::uint8_t>& parts)
      : publicKey(memory, p, parts.pk), sTransposed(memory, p.n) {
    append(s, parts.s);
    append(publicKey.pkh, parts.pkh);
    for (std::size_t i = 0; i < kNHat; ++i)
      append(bytesOfWords(sTransposed.row(i)), parts.sTransposed.subspan(2 * p.n * i, 2 * p.n));
    swapUnlessLittleEndian(sTransposed.padded());
  }

  PublicKey publicKey;
  Strip sTransposed;
  Secret s;  ///< The rejection key.
};

/// The work of either function below.
constexpr std::size_t keyPairBytes(std::size_t n) {
  return Arena::bytesFor<PublicMatrix>() + PublicMatrix::bytesTaken(n) + PrivateKey::bytesTaken(n);
}

/// Key generation, for a seed that is s, seedSE and z.
inline void keyGen(Arena& work, const Parameters& p, MutableBytes pk, MutableBytes sk, Bytes seed) {
  const PrivateKeyParts parts(p, sk);
  append(parts.s, take(seed, p.secretBytes()));
  ErrorSampler errors(p, ErrorSampler::kKeyGeneration, take(seed, p.seedSeBytes()));
  MutableBytes b = pk;
  const MutableBytes seedA = take(b, kSeedABytes);
  keccak::hash(shakeOf(p), seedA, {seed});
  ct::declassify(seedA);  // The public key begins with it.

  const Scratch<PublicMatrix> a(work, work, p, seedA);
  const Arena::SecretScope scope(work);
  const Strip sTransposed(work, p.n);
  errors.fill(sTransposed);
  for (std::size_t first = 0; first < p.n; first += kNHat) {  // B = A S + E
    Square rows;
    errors.fill(rows);
    addProductWithTranspose(rows, a->rowsFrom(first), sTransposed);
    b = pack(b, rows, p);
  }
  ct::declassify(pk);

  append(parts.pk, pk);
  swapUnlessLittleEndian(sTransposed.padded());
  for (std::size_t i = 0; i < kNHat; ++i)
    append(parts.sTransposed.subspan(2 * p.n * i), bytesOfWords(sTransposed.row(i)));
  keccak::hash(shakeOf(p), parts.pkh, {pk});
}

/// Whether every entry is within the errors' bound of a multiple of `mask` + 1.
inline ct::Mask isSmall(Words entries, const Level& p, std::uint32_t mask) {
  const auto bound = static_cast<std::uint32_t>(p.errorBound);
  std::uint32_t room = 0;
  for (const std::int16_t entry : entries)
    room |= 2 * bound - ((static_cast<std::uint32_t>(entry) + bound) & mask);
  return ct::Mask::ifZero(room >> 31);
}

/// Fails unless S and E = B - A S are matrices that could have been sampled.
inline Status checkKeyPair(Arena& work, const Parameters& p,
                           const PrivateKeyParts<const std::uint8_t>& parts) {
  Secret pkh;
  keccak::hash(shakeOf(p), pkh, {parts.pk});
  // Each verdict is true for every real key, and the caller is told.
  PQCPP_TRY(require(ct::Mask::ifEqual(parts.pkh, pkh).declassify(),
                    "the private key fails the hash check: it holds another public key's hash"));
  Bytes b = parts.pk;
  const Scratch<PublicMatrix> a(work, work, p, take(b, kSeedABytes));
  const Arena::SecretScope scope(work);
  const PrivateKey key(work, p, parts);
  PQCPP_TRY(require(isSmall(key.sTransposed.padded(), p, 0xFFFF).declassify(),
                    "the private key's secret matrix has an entry out of range"));
  ct::Mask belongs = ct::Mask::ifZero(0);
  for (std::size_t first = 0; first < p.n; first += kNHat) {
    Square rows;
    b = unpack(rows, b, p);
    for (std::int16_t& entry : rows) entry = static_cast<std::int16_t>(-entry);
    addProductWithTranspose(rows, a->rowsFrom(first), key.sTransposed);
    belongs = belongs & isSmall(rows, p, (1U << p.logQ) - 1);
  }
  return require(belongs.declassify(),
                 "the private key's secret matrix does not belong to its public key");
}

PQCPP_END_BACKEND
