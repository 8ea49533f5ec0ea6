// The parameter sets of ML-DSA (FIPS 204, section 4) and of Dilithium (round 3, version 3.1).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/base/bytes.h"
#include "common/ntt/ring.h"
#include "core/scheme_info.h"

namespace pqcpp::dilithium {

inline constexpr std::int32_t kQ = 8380417;
inline constexpr std::size_t kN = 256;
inline constexpr int kD = 13;  ///< The bits dropped from t.
inline constexpr std::size_t kT1Bits = 23 - kD;
inline constexpr std::size_t kMaxK = 8;
inline constexpr std::size_t kMaxL = 7;
inline constexpr std::size_t kSeedBytes = 32;
/// Of mu, rho' and rho'', and the most for tr and c~.
inline constexpr std::size_t kHashBytes = 64;

using Ring = ntt::Ring<std::int32_t, kQ, kN, 1, 1753>;
using Words = ntt::Words<Ring>;
using Poly = ntt::Poly<Ring>;
using Spectrum = ntt::Spectrum<Ring>;
using Multiplier = ntt::Multiplier<Ring>;
using Hash = ByteArray<kHashBytes>;

constexpr std::size_t polyBytes(std::size_t bits) { return kN * bits / 8; }

/// Rounding to multiples of 2 gamma2, of which there are `steps` below q - 1.
struct Rounding {
  std::int32_t steps;
  std::int32_t gamma2;
  std::int32_t reciprocal;  ///< 2^34 / (2 gamma2), rounded up.

  explicit consteval Rounding(std::int32_t count)
      : steps(count),
        gamma2((kQ - 1) / (2 * count)),
        reciprocal(static_cast<std::int32_t>((std::int64_t{1} << 33) / gamma2 + 1)) {}
};

/// A column of Table 1.
struct Level {
  int category;
  std::size_t k, l;
  std::int32_t eta, tau, gamma1;
  Rounding rounding;
  std::size_t omega, lambda;
};

inline constexpr Level kLevel2{2, 4, 4, 2, 39, 1 << 17, Rounding(44), 80, 128};
inline constexpr Level kLevel3{3, 6, 5, 4, 49, 1 << 19, Rounding(16), 55, 192};
inline constexpr Level kLevel5{5, 8, 7, 2, 60, 1 << 19, Rounding(16), 75, 256};

/// All that round 3 and FIPS 204 differ in, from mu on: four lengths (FIPS 204, appendix D).
struct Edition {
  std::size_t dimensionBytes;   ///< Of k || l, which key generation hashes after its seed.
  std::size_t rndBytes;         ///< Of the randomness that signing hashes into rho''.
  std::size_t trBytes;          ///< Of the hash of the public key.
  std::size_t commitmentBytes;  ///< Of c~.
};

constexpr Edition fips204(const Level& level) { return {2, kSeedBytes, 64, level.lambda / 4}; }
inline constexpr Edition kRound3{0, 0, 32, 32};

struct Parameters : Level, Edition {
  [[nodiscard]] constexpr std::int32_t beta() const { return tau * eta; }

  [[nodiscard]] constexpr std::size_t sBits() const { return eta == 2 ? 3 : 4; }
  [[nodiscard]] constexpr std::size_t zBits() const { return gamma1 == 1 << 17 ? 18 : 20; }
  [[nodiscard]] constexpr std::size_t w1Bits() const { return rounding.steps == 16 ? 4 : 6; }

  [[nodiscard]] constexpr std::size_t w1Bytes() const { return k * polyBytes(w1Bits()); }
  [[nodiscard]] constexpr std::size_t publicKeyBytes() const {
    return kSeedBytes + k * polyBytes(kT1Bits);
  }
  [[nodiscard]] constexpr std::size_t privateKeyBytes() const {
    return 2 * kSeedBytes + trBytes + (l + k) * polyBytes(sBits()) + k * polyBytes(kD);
  }
  [[nodiscard]] constexpr std::size_t signatureBytes() const {
    return commitmentBytes + l * polyBytes(zBits()) + omega + k;
  }
};

struct ParameterSet {
  Parameters parameters;
  SchemeInfo info;
};

constexpr ParameterSet makeSet(std::string_view family, std::string_view name, Standing standing,
                               const Oid& oid, const Parameters& p) {
  return {p,
          {.name = name,
           .family = family,
           .kind = Kind::kSignature,
           .level = p.category,
           .standing = standing,
           .oid = oid,
           .publicKeyBytes = p.publicKeyBytes(),
           .privateKeyBytes = p.privateKeyBytes(),
           .outputBytes = p.signatureBytes(),
           .sharedSecretBytes = 0,
           .seedRequests = {kSeedBytes},
           .features = {.publicHalf = PublicHalf::kNeeded, .byProducts = ByProducts::kPublicKey}}};
}

constexpr ParameterSet mlDsa(std::string_view name, const Level& level, std::uint32_t number) {
  ParameterSet set = makeSet("ML-DSA", name, Standing::kStandard, {kNistArc, {3, number}},
                             {level, fips204(level)});
  constexpr std::uint8_t kSha512 = 3;  // HashML-DSA's OIDs are 15 further on.
  set.info.alias = Identifier{{kNistArc, {3, number + 15}}, KeyField::kSeed, kSha512};
  set.info.features.randomness = Randomness::kOptional;
  set.info.features.frame = MessageFrame::kContextAndPreHash;
  return set;
}

constexpr ParameterSet round3(std::string_view family, std::string_view name, const Level& level,
                              std::uint32_t number) {
  return makeSet(family, name, Standing::kLegacy, {kProjectArc, {2, number}}, {level, kRound3});
}

// The name, the column of Table 1, and the last arc of the OID.
inline constexpr auto kMlDsaSets = std::array{
    mlDsa("ML-DSA-44", kLevel2, 17),
    mlDsa("ML-DSA-65", kLevel3, 18),
    mlDsa("ML-DSA-87", kLevel5, 19),
};

inline constexpr auto kDilithiumSets = std::array{
    round3("Dilithium", "Dilithium2", kLevel2, 1),
    round3("Dilithium", "Dilithium3", kLevel3, 2),
    round3("Dilithium", "Dilithium5", kLevel5, 3),
};

inline constexpr auto kDilithiumAesSets = std::array{
    round3("Dilithium-AES", "Dilithium2-AES", kLevel2, 4),
    round3("Dilithium-AES", "Dilithium3-AES", kLevel3, 5),
    round3("Dilithium-AES", "Dilithium5-AES", kLevel5, 6),
};

}  // namespace pqcpp::dilithium
