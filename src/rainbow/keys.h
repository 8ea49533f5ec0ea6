// The steps of key generation, which variants.h puts together.
//
// The public map is P = S F T. Let A be the shear of the vinegar variables by (T1 | T4), and B that
// of the first oil variables by T3. Then T = A B and T^-1 = B A.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/multivariate/field.h"
#include "common/multivariate/vectors.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "rainbow/parameters.h"
#include "rainbow/quadratic_map.h"
#include "rainbow/symmetric.h"

PQCPP_BEGIN_BACKEND(pqcpp::rainbow)

using SecretBytes = SecretArray<std::uint8_t>;

/// Writes the part of a private key before its central map. `drbg` is new from that seed.
inline void drawLinearMaps(Arena& work, const Level& p, const PrivateKeyParts<MutableBytes>& key,
                           Bytes seed, Drbg& drbg) {
  const MutableBytes t1 = key.t1AndT4.first(p.bytes(p.v1 * p.o1));
  MutableBytes t2 = key.t1AndT4.subspan(t1.size());
  append(key.seed, seed);
  for (const MutableBytes matrix : {key.s1, t1, t2, key.t3}) drbg.generate(matrix);

  SecretArray<Multiplier> column(work, p.o1);  // T4 = T2 + T1 T3, a column at a time.
  for (Bytes t3 = key.t3; !t3.empty();) {
    Field(p.fieldBits).prepare(column.all(), take(t3, p.bytes(p.o1)));
    multivariate::addProduct(take(t2, p.bytes(p.v1)), t1, column.all());
  }
}

constexpr std::size_t linearMapsWorkBytes(const Level& p) {
  return Arena::bytesFor<Multiplier>(p.o1);
}

inline void drawCentralBlocks(const Level& p, MutableBytes out, Drbg& drbg) {
  for (const Block block : kCentralBlocks) drbg.generate(take(out, p.bytes(block)));
}

/// Makes `bytes` the map that has these central blocks, and zeros in the others.
inline QuadraticMap fromCentralBlocks(const Level& p, MutableBytes bytes, Bytes blocks) {
  std::ranges::fill(bytes, 0);
  QuadraticMap map(p, bytes);
  for (const Block block : kCentralBlocks) map.readBlock(block, blocks);
  return map;
}

/// Makes `bytes` the map P = S F T.
inline QuadraticMap composePublicMap(Arena& work, const Level& p, MutableBytes bytes,
                                     Bytes expandedKey) {
  const PrivateKeyParts key(p, expandedKey);
  QuadraticMap map = fromCentralBlocks(p, bytes, key.centralMap);
  map.shear(work, Group::kVinegar, key.t1AndT4);
  map.shear(work, Group::kOil1, key.t3);
  map.mixEquations(work, key.s1);
  return map;
}

/// Turns the central blocks of P, which stand in the key's place for F, into F = S^-1 P T^-1. As S
/// and T are triangular, F's central blocks depend on no others.
inline void solveForCentralMap(Arena& work, const Level& p,
                               const PrivateKeyParts<MutableBytes>& key) {
  SecretBytes bytes(work, p.publicMapBytes());
  QuadraticMap map = fromCentralBlocks(p, bytes.all(), key.centralMap);
  map.mixEquations(work, key.s1);
  map.shear(work, Group::kOil1, key.t3);
  map.shear(work, Group::kVinegar, key.t1AndT4);
  MutableBytes out = key.centralMap;
  for (const Block block : kCentralBlocks) map.writeBlock(block, out);
}

/// A whole map, and what its composition takes. That is more than linearMapsWorkBytes().
constexpr std::size_t mapWorkBytes(const Level& p) {
  return Arena::bytesFor<std::uint8_t>(p.publicMapBytes()) + QuadraticMap::workBytes(p);
}

PQCPP_END_BACKEND
