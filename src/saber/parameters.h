// The parameter sets of Saber (round 3).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/scheme_info.h"

namespace pqcpp::saber {

inline constexpr std::size_t kN = 256;
inline constexpr int kEq = 13;  ///< q = 2^kEq
inline constexpr int kEp = 10;  ///< p = 2^kEp
inline constexpr std::size_t kMaxRank = 4;
inline constexpr std::size_t kSeedBytes = 32;  ///< Also of hashes, messages and shared secrets.

using Seed = ByteArray<kSeedBytes>;

constexpr std::size_t polyBytes(std::size_t bits) { return kN * bits / 8; }

struct Parameters {
  std::size_t l;   ///< The rank.
  std::size_t mu;  ///< A secret coefficient is the difference of two sums of mu / 2 bits.
  std::size_t et;  ///< T = 2^et

  [[nodiscard]] constexpr std::int16_t secretBound() const {
    return static_cast<std::int16_t>(mu / 2);
  }
  [[nodiscard]] constexpr std::size_t noiseBytes() const { return l * polyBytes(mu); }
  [[nodiscard]] constexpr std::size_t matrixBytes() const { return l * l * polyBytes(kEq); }
  [[nodiscard]] constexpr std::size_t secretBytes() const { return l * polyBytes(kEq); }
  [[nodiscard]] constexpr std::size_t publicKeyBytes() const {
    return l * polyBytes(kEp) + kSeedBytes;
  }
  [[nodiscard]] constexpr std::size_t privateKeyBytes() const {
    return secretBytes() + publicKeyBytes() + 2 * kSeedBytes;
  }
  [[nodiscard]] constexpr std::size_t ciphertextBytes() const {
    return l * polyBytes(kEp) + polyBytes(et);
  }
};

struct ParameterSet {
  Parameters parameters;
  SchemeInfo info;

  constexpr ParameterSet(std::string_view name, Parameters p)
      : parameters(p),
        info{.name = name,
             .family = "Saber",
             .kind = Kind::kKem,
             .level = 2 * static_cast<int>(p.l) - 3,
             .standing = Standing::kLegacy,
             .oid = {kProjectArc, {3, static_cast<std::uint32_t>(p.l) - 1}},
             .publicKeyBytes = p.publicKeyBytes(),
             .privateKeyBytes = p.privateKeyBytes(),
             .outputBytes = p.ciphertextBytes(),
             .sharedSecretBytes = kSeedBytes,
             .seedRequests = {kSeedBytes, kSeedBytes, kSeedBytes},
             .features = {.publicHalf = PublicHalf::kNeeded}} {}
};

inline constexpr auto kSaberSets = std::array{
    ParameterSet("LightSaber", {.l = 2, .mu = 10, .et = 3}),
    ParameterSet("Saber", {.l = 3, .mu = 8, .et = 4}),
    ParameterSet("FireSaber", {.l = 4, .mu = 6, .et = 6}),
};

/// No set needs more of any buffer.
inline constexpr Parameters kLargest = kSaberSets.back().parameters;

}  // namespace pqcpp::saber
