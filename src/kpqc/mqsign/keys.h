// Key generation (Algorithm 1), and the checks of keys from outside.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/keccak/sponge.h"
#include "common/multivariate/quadratic_forms.h"
#include "common/simd/octets.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/status.h"
#include "kpqc/mqsign/central_map.h"
#include "kpqc/mqsign/parameters.h"
#include "kpqc/mqsign/symmetric.h"

PQCPP_BEGIN_BACKEND(pqcpp::mqsign)

/// Steps 1 to 4: all of a private key but its trailer.
inline void drawMaps(const Parameters& p, MutableBytes privateKey, Bytes seed) {
  const PrivateKeyParts key(p, privateKey);
  append(key.seed, seed);
  Drbg drbg(seed);
  for (const MutableBytes part : {key.t, key.vinegarTerms, key.mixedTerms}) drbg.generate(part);
}

inline void hashPublicMap(const Parameters& p, MutableBytes ph, Bytes publicKey) {
  if (!ph.empty()) keccak::hash(keccak::kShake256, ph, {publicKey.first(p.publicMapBytes())});
}

/// Steps 5 and 6: P = F T, where T adds a multiple of the oil variables to the vinegar ones.
inline void derivePublicKey(Arena& work, const Parameters& p, MutableBytes publicKey,
                            Bytes privateKey) {
  const PrivateKeyParts key(p, privateKey);
  SecretArray<std::uint8_t> map(work, p.publicMapBytes());
  SecretArray<Multiplier> t(work, p.v * p.o);
  SecretArray<simd::SplitOctets> scratch(work, p.v);
  const multivariate::QuadraticForms forms(p.n(), p.o, map.all());
  std::ranges::fill(map.all(), 0);
  CentralMap(p, key).addTo(forms);
  kField.prepare(t.all(), key.t);
  forms.shear(0, t.all(), scratch.all());

  const MutableBytes trailer = append(publicKey, map.all());
  hashPublicMap(p, trailer.first(p.phBytes()), publicKey);
  trailer.back() = 0;
  ct::declassify(publicKey);  // The public key.
}

/// That is also enough for a second private key, which is smaller than P.
constexpr std::size_t keyPairWorkBytes(const Parameters& p) {
  return Arena::bytesFor<std::uint8_t>(p.publicMapBytes()) +
         Arena::bytesFor<Multiplier>(p.v * p.o) + Arena::bytesFor<simd::SplitOctets>(p.v);
}

inline void generateKeys(Arena& work, const Parameters& p, MutableBytes publicKey,
                         MutableBytes privateKey, Bytes seed) {
  drawMaps(p, privateKey, seed);
  derivePublicKey(work, p, publicKey, privateKey);
  append(privateKey.last(p.trailerBytes()), publicKey.last(p.trailerBytes()));
}

inline Status checkMapsAgainstSeed(Arena& work, const Parameters& p, Bytes privateKey) {
  SecretArray<std::uint8_t> again(work, p.drawnBytes());
  drawMaps(p, again.all(), privateKey.first(kSeedBytes));
  // True for every real key, and the caller is told.
  return require(ct::Mask::ifEqual(again.all(), privateKey.first(p.drawnBytes())).declassify(),
                 "the private key's maps do not follow from the seed that it holds");
}

inline Status checkAndRecover(Arena& work, const Parameters& p, MutableBytes publicKey,
                              Bytes privateKey) {
  PQCPP_TRY(checkMapsAgainstSeed(work, p, privateKey));
  derivePublicKey(work, p, publicKey, privateKey);
  const std::size_t size = p.trailerBytes();
  // The trailer is a part of the public key.
  return require(ct::Mask::ifEqual(privateKey.last(size), publicKey.last(size)).declassify(),
                 "the private key does not end as its public key does");
}

inline Status checkLastByte(Bytes publicKey) {
  return require(publicKey.back() == 0, "the public key's last byte is not zero");
}

/// Algorithm 3 trusts ph, which takes far longer to compute than a verdict. So only an import runs
/// this.
inline Status checkPublicKey(const Parameters& p, Bytes publicKey) {
  PQCPP_TRY(checkLastByte(publicKey));
  ByteArray<kHashBytes> storage;
  const MutableBytes ph = MutableBytes(storage).first(p.phBytes());
  hashPublicMap(p, ph, publicKey);
  return require(std::ranges::equal(ph, p.ph(publicKey)),
                 "the hash in the public key is not that of its map");
}

PQCPP_END_BACKEND
