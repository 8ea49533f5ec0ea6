// Encapsulation and decapsulation.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/simd/target.h"
#include "core/algorithm.h"
#include "core/arena.h"
#include "ntruprime/encoding.h"
#include "ntruprime/keys.h"
#include "ntruprime/parameters.h"
#include "ntruprime/poly.h"
#include "ntruprime/sampling.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntruprime)

/// Hide, for the r that the workspace holds. Both later hashes take r as Hash3 of its encoding.
inline void hide(Workspace& w, MutableBytes c, MutableBytes hashOfR, const PublicKey& key) {
  Wiped<SmallBytes> encoded;
  encodeSmall(encoded, w.poly);
  hash(hashOfR, 3, {encoded});
  w.multiplier.multiply(w.poly, w.poly, key.h);
  // Round. q12 is a multiple of 3, so it may be added first.
  w.poly.transform([](Vector x) PQCPP_INLINE_LAMBDA { return third(aboveLowest(x)); });
  RoundedDigits::encode(take(c, kRoundedBytes), w.poly);
  hash(c, 2, {hashOfR, key.cache});
}

/// ZDecrypt, which leaves r in the workspace.
inline void decrypt(Workspace& w, const PrivateKey& key, Bytes c) {
  Poly& r = w.poly;
  RoundedDigits::decode(r, c);
  r.transform([](Vector x) PQCPP_INLINE_LAMBDA { return tripled(x) - Vector::splat(kHalfQ); });
  w.multiplier.multiply(r, r, key.f);  // e = 3 f c modulo q, and then modulo 3
  r.transform([](Vector x) PQCPP_INLINE_LAMBDA { return mod3(aboveLowest(tripled(x))); });
  w.multiplier.multiply(r, r, key.v);
  reduceModulo3(r);
  const auto keep = hasWeightW(r).as<std::int16_t>();
  for (std::int16_t& x : r) x &= keep;
  for (std::size_t i = 0; i < kW; ++i) r[i] = static_cast<std::int16_t>(r[i] | (~keep & 1));
}

inline Status encaps(Arena& work, MutableBytes c, MutableBytes secret, const PublicKey& key,
                     Random& random) {
  const Scratch<Wiped<Workspace>> w(work);
  SecretArray<std::uint8_t> coins(work, kCoinBytes);
  PQCPP_TRY(random.fill(coins.all()));
  sampleShort(work, w->poly, coins.all());
  hide(*w, c, secret, key);
  ct::declassify(c);  // It is sent.
  hash(secret, 1, {secret, c});
  return kOk;
}

inline void decaps(Arena& work, MutableBytes secret, const PrivateKey& key, Bytes c) {
  const Scratch<Wiped<Workspace>> w(work);
  decrypt(*w, key, c);
  Wiped<ByteArray<kRoundedBytes + kHashBytes>> again;
  hide(*w, again, secret, key.publicKey);
  const ct::Mask isGenuine = ct::Mask::ifEqual(again, c);
  Wiped<Digest> hashOfRho;
  hash(hashOfRho, 3, {key.rho});
  (~isGenuine).copyIfSet(secret, hashOfRho);
  hash(secret, isGenuine.as<std::uint8_t>() & 1, {secret, c});
}

PQCPP_END_BACKEND
