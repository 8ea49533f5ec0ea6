// A KEM and X25519 side by side. Names follow the X-Wing draft: M is the KEM's half of a value, and
// X is X25519's. The KEM is ML-KEM-768 where a function is not given one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/curves/x25519.h"
#include "common/simd/target.h"
#include "core/kem.h"
#include "core/table.h"
#include "hybrid/parameters.h"

namespace pqcpp::tables {
extern const Table kMlKem;  // cmake/Families.cmake builds that family with this one.
}

PQCPP_BEGIN_BACKEND(pqcpp::hybrid)

using Point = ByteArray<x25519::kBytes>;

inline const Kem& kemNamed(const Table& table, std::string_view name) {
  for (const Algorithm* const set : table.on(simd::kThisBackend)) {
    if (set->info().name == name) return static_cast<const Kem&>(*set);
  }
  trap();
}

inline const Kem& kemM() { return kemNamed(tables::kMlKem, mlkem::kName); }

template <class Byte>
struct Halves {
  std::span<Byte> m, x;
};

inline Halves<const std::uint8_t> split(Bytes whole) {
  return {whole.first(whole.size() - x25519::kBytes), whole.last(x25519::kBytes)};
}

inline Halves<std::uint8_t> splitOutput(MutableBytes whole) {
  return {whole.first(whole.size() - x25519::kBytes), whole.last(x25519::kBytes)};
}

/// ss_M || ss_X
using BothSecrets = Wiped<ByteArray<withX25519(mlkem::kSecretBytes)>>;

inline constexpr const char* kSmallOrderKey = "the public key's X25519 point has small order";
inline constexpr const char* kSmallOrderCiphertext =
    "the ciphertext's X25519 point has small order";

/// Whether X25519's secret is zero depends on the public point alone: see x25519::hasSmallOrder().
inline Status requireNonZeroPoint(const BothSecrets& both, const char* ifZero) {
  return require(!ct::Mask::ifEqual(split(both).x, Point{}).declassify(), ifZero);
}

struct ExpandedPublicKey : ExpandedKey {
  const ExpandedKey* m;
  Point x;
};

struct ExpandedPrivateKey : ExpandedKey {
  const ExpandedKey* m;
  Point x;
  const ExpandedPublicKey* publicKey;
};

inline void derivePoint(MutableBytes point, Bytes scalar) {
  x25519::multiplyBase(point, scalar);
  ct::declassify(point);  // It is part of a public key.
}

/// That, and X25519 of the same scalar and another's point.
inline void derivePointAndSecret(MutableBytes point, MutableBytes secret, Bytes scalar,
                                 Bytes othersPoint) {
  x25519::multiplyBaseAnd(point, secret, scalar, othersPoint);
  ct::declassify(point);  // It is part of a public key or of a ciphertext.
}

/// Makes the public key from its point, and from what expandM(home) leaves for ML-KEM.
template <class ExpandM>
Status makePublicKey(KeyHome& home, Bytes pkX, const ExpandM& expandM) {
  auto& key = home.make<ExpandedPublicKey>();
  append(key.x, pkX);
  KeyHome inner{home.memory};
  PQCPP_TRY(expandM(inner));
  key.m = inner.key;
  return kOk;
}

/// From ML-KEM's seed and X25519's scalar. With a home, it keeps the public key there.
inline Status generateBoth(Arena& work, KeyHome* home, MutableBytes pk, MutableBytes sk,
                           Bytes seeds) {
  const MutableBytes pkM = splitOutput(pk).m;
  const MutableBytes skM = splitOutput(sk).m;
  append(splitOutput(sk).x, split(seeds).x);
  derivePoint(splitOutput(pk).x, split(seeds).x);
  if (home == nullptr) return kemM().generate(work, pkM, skM, split(seeds).m);
  return makePublicKey(*home, split(pk).x, [&](KeyHome& inner) {
    return kemM().generateAndKeep(work, {&inner}, pkM, skM, split(seeds).m);
  });
}

/// Hands ML-KEM its share of the bytes that were drawn for both halves.
class DrawnBytes final : public Random {
 public:
  explicit DrawnBytes(Bytes bytes) : bytes_(bytes) {}
  Status fill(MutableBytes out) override {
    append(out, take(bytes_, out.size()));
    return kOk;
  }

 private:
  Bytes bytes_;
};

/// KeyM is ML-KEM's key, as bytes or expanded.
template <class KeyM>
Status encapsulateBoth(Arena& work, MutableBytes ct, BothSecrets& ss, const KeyM& pkM, Bytes pkX,
                       Random& random) {
  Wiped<ByteArray<withX25519(mlkem::kMessageBytes)>> eseed;
  PQCPP_TRY(random.fill(eseed));
  const auto [message, ekX] = split(eseed);
  DrawnBytes drawn(message);
  PQCPP_TRY(kemM().encapsulate(work, splitOutput(ct).m, splitOutput(ss).m, pkM, drawn));
  derivePointAndSecret(splitOutput(ct).x, splitOutput(ss).x, ekX, pkX);
  return kOk;
}

template <class KeyM>
Status decapsulateBoth(const Kem& kem, Arena& work, BothSecrets& ss, Bytes ct, const KeyM& skM,
                       Bytes skX) {
  x25519::multiply(splitOutput(ss).x, skX, split(ct).x);
  return kem.decapsulate(work, splitOutput(ss).m, split(ct).m, skM);
}

inline Status expandBothPublic(const Kem& kem, Arena& work, KeyHome& home, Bytes pk) {
  return makePublicKey(home, split(pk).x, [&](KeyHome& inner) {
    return kem.expandPublicKey(work, inner, split(pk).m);
  });
}

inline Status expandBothPrivate(const Kem& kem, Arena& work, KeyHome& home, Bytes sk,
                                const ExpandedKey* publicKey) {
  auto& key = home.make<ExpandedPrivateKey>();
  key.publicKey = static_cast<const ExpandedPublicKey*>(publicKey);
  append(key.x, split(sk).x);
  KeyHome inner{home.memory};
  PQCPP_TRY(kem.expandPrivateKey(work, inner, split(sk).m,
                                 publicKey == nullptr ? nullptr : key.publicKey->m));
  key.m = inner.key;
  return kOk;
}

/// Of the functions above.
inline MemoryNeeds memoryOfBoth(const Kem& kem) {
  MemoryNeeds needs = kem.memory();
  needs.publicKey += Arena::bytesFor<ExpandedPublicKey>();
  needs.privateKey += Arena::bytesFor<ExpandedPrivateKey>();
  return needs;
}

PQCPP_END_BACKEND
