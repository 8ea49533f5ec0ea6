// The parameter sets of ML-KEM (FIPS 203, section 8) and of Kyber (round 3, version 3.02).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/base/bytes.h"
#include "common/ntt/ring.h"
#include "core/scheme_info.h"

namespace pqcpp::kyber {

inline constexpr std::int16_t kQ = 3329;
inline constexpr std::size_t kN = 256;
inline constexpr std::size_t kMaxRank = 4;
inline constexpr std::size_t kSeedBytes = 32;  ///< Also of hashes, messages and shared secrets.

using Ring = ntt::Ring<std::int16_t, kQ, kN, 2, 17>;
using Spectrum = ntt::Spectrum<Ring>;
using Multiplier = ntt::Multiplier<Ring>;
using Seed = ByteArray<kSeedBytes>;

constexpr std::size_t polyBytes(std::size_t bits) { return kN * bits / 8; }

/// Table 2, which round 3 shares.
struct Parameters {
  std::size_t k;

  static constexpr std::size_t kEta2 = 2;
  [[nodiscard]] constexpr std::size_t eta1() const { return k == 2 ? 3 : 2; }
  [[nodiscard]] constexpr std::size_t du() const { return k == 4 ? 11 : 10; }
  [[nodiscard]] constexpr std::size_t dv() const { return k == 4 ? 5 : 4; }

  [[nodiscard]] constexpr std::size_t vectorBytes() const { return k * polyBytes(12); }
  [[nodiscard]] constexpr std::size_t publicKeyBytes() const { return vectorBytes() + kSeedBytes; }
  [[nodiscard]] constexpr std::size_t privateKeyBytes() const {
    return vectorBytes() + publicKeyBytes() + 2 * kSeedBytes;
  }
  [[nodiscard]] constexpr std::size_t ciphertextBytes() const {
    return k * polyBytes(du()) + polyBytes(dv());
  }
};

struct ParameterSet {
  Parameters parameters;
  SchemeInfo info;
};

constexpr ParameterSet mlKem(std::string_view name, std::size_t k, std::uint32_t number) {
  const Parameters p{k};
  return {p,
          {.name = name,
           .family = "ML-KEM",
           .kind = Kind::kKem,
           .level = 2 * static_cast<int>(k) - 3,
           .standing = Standing::kStandard,
           .oid = {kNistArc, {4, number}},
           .publicKeyBytes = p.publicKeyBytes(),
           .privateKeyBytes = p.privateKeyBytes(),
           .outputBytes = p.ciphertextBytes(),
           .sharedSecretBytes = kSeedBytes,
           .seedRequests = {2 * kSeedBytes},
           .features = {.publicHalf = PublicHalf::kNeeded, .byProducts = ByProducts::kPublicKey}}};
}

constexpr ParameterSet round3(std::string_view family, std::string_view name, std::size_t k,
                              std::uint32_t number) {
  ParameterSet set = mlKem(name, k, number);
  set.info.family = family;
  set.info.standing = Standing::kLegacy;
  set.info.oid = {kProjectArc, {1, number}};
  set.info.seedRequests = {kSeedBytes, kSeedBytes};
  return set;
}

// The name, k, and the last arc of the OID.
inline constexpr auto kMlKemSets = std::array{
    mlKem("ML-KEM-512", 2, 1),
    mlKem("ML-KEM-768", 3, 2),
    mlKem("ML-KEM-1024", 4, 3),
};

inline constexpr auto kKyberSets = std::array{
    round3("Kyber", "Kyber512", 2, 1),
    round3("Kyber", "Kyber768", 3, 2),
    round3("Kyber", "Kyber1024", 4, 3),
};

inline constexpr auto kKyber90sSets = std::array{
    round3("Kyber-90s", "Kyber512-90s", 2, 4),
    round3("Kyber-90s", "Kyber768-90s", 3, 5),
    round3("Kyber-90s", "Kyber1024-90s", 4, 6),
};

}  // namespace pqcpp::kyber
