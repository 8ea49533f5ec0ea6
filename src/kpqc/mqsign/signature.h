// Signing and verifying. A signature is a vector z and a salt, such that P(z) = H(M || salt || ph).
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/keccak/sponge.h"
#include "common/multivariate/linear_system.h"
#include "common/multivariate/vectors.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/random.h"
#include "core/status.h"
#include "kpqc/mqsign/central_map.h"
#include "kpqc/mqsign/parameters.h"
#include "kpqc/mqsign/symmetric.h"

PQCPP_BEGIN_BACKEND(pqcpp::mqsign)

using OilSystem = multivariate::LinearSystem<kMaxOil>;

/// The submitters' code gives up at the same count. One attempt in about 128 fails.
inline constexpr std::size_t kMaxAttempts = 127;

/// A vector of o elements for each variable, and an aligned end.
constexpr std::size_t scratchBytes(const Parameters& p) {
  return roundUp(p.n() * p.o, Arena::kAlignment);
}

constexpr std::size_t verifyWorkBytes(const Parameters& p) {
  return Arena::bytesFor<Multiplier>(p.n()) + Arena::bytesFor<std::uint8_t>(scratchBytes(p));
}

constexpr std::size_t signWorkBytes(const Parameters& p) {
  return verifyWorkBytes(p) + Arena::bytesFor<std::uint8_t>(p.n()) +
         Arena::bytesFor<std::uint8_t>(p.o) + Arena::bytesFor<OilSystem>();
}

/// Algorithm 2. `message` has absorbed M.
inline Status signMessage(Arena& work, const Parameters& p, MutableBytes signature,
                          keccak::Sponge& message, Bytes privateKey, Random& random) {
  const PrivateKeyParts key(p, privateKey);
  const CentralMap f(p, key);
  const Arena::SecretScope scope(work);
  const MutableBytes s = work.take<std::uint8_t>(p.n());
  const std::span factors = work.take<Multiplier>(p.n());  // s, prepared.
  const MutableBytes scratch = work.take<std::uint8_t>(scratchBytes(p));
  const MutableBytes xi = work.take<std::uint8_t>(p.o);
  auto& system = work.make<OilSystem>();

  // The known answers draw the salt first, and the vinegar values from it.
  const MutableBytes salt = signature.last(kSaltBytes);
  Wiped<ByteArray<kSaltBytes>> fresh;
  PQCPP_TRY(random.fill(fresh));
  keccak::hash(keccak::kShake256, salt, {fresh});
  Drbg drbg(key.seed, salt);

  // Steps 1 to 8. They solve by blocks, and so also need the top left quarter of R invertible.
  const std::span vinegar = factors.first(p.v);
  const MutableBytes r = scratch.first(p.o * p.o);
  std::size_t attempts = 0;
  do {
    PQCPP_TRY(require(++attempts <= kMaxAttempts,
                      "the private key gives no signature; its central map is probably damaged"));
    drbg.generate(s.first(p.v));
    kField.prepare(vinegar, s);
    f.writeOilMatrix(r, vinegar);
    // A singular system belongs to vinegar values that are dropped and never published.
  } while (!system.eliminate(kField, p.o, r, p.o / 2).declassify());

  // Steps 12 to 14.
  hashToTarget(xi, message, salt, p.ph(privateKey));
  f.addVinegarTerms(xi, vinegar, scratch);
  system.solve(kField, s.last(p.o), xi);

  // Steps 15 and 16.
  kField.prepare(factors.last(p.o), s.last(p.o));
  multivariate::addProduct(s.first(p.v), key.t, factors.last(p.o));
  append(signature, s);
  ct::declassify(signature);  // The signature.
  return kOk;
}

/// Algorithm 3, likewise.
inline bool verifyMessage(Arena& work, const Parameters& p, Bytes signature,
                          keccak::Sponge& message, Bytes publicKey) {
  if (signature.size() != p.signatureBytes()) return false;
  const Arena::PublicScope scope(work);
  const std::span z = work.take<Multiplier>(p.n());
  kField.prepare(z, signature);

  ByteArray<kMaxOil> sum{};
  const MutableBytes difference = MutableBytes(sum).first(p.o);
  hashToTarget(difference, message, signature.last(kSaltBytes), p.ph(publicKey));
  multivariate::addQuadraticForm(difference, publicKey, z,
                                 work.take<std::uint8_t>(scratchBytes(p)));
  return sum == decltype(sum){};
}

PQCPP_END_BACKEND
