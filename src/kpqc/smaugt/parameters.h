// The parameter sets of SMAUG-T, version 1.2.0.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/base/bytes.h"
#include "core/scheme_info.h"

namespace pqcpp::smaugt {

inline constexpr std::size_t kN = 256;
inline constexpr std::size_t kMaxRank = 4;
inline constexpr std::size_t kSeedBytes = 32;  ///< Also of d, hashes and shared secrets.

using Seed = ByteArray<kSeedBytes>;

constexpr std::size_t polyBytes(std::size_t bits) { return kN * bits / 8; }

struct Parameters {
  std::size_t k;         ///< The rank.
  std::size_t logQ;      ///< The public key's modulus is q.
  std::size_t logP;      ///< That of c1 is p.
  std::size_t logP2;     ///< That of c2 is p'.
  std::int16_t weight;   ///< Of each polynomial of s.
  std::size_t coinBits;  ///< The random bits behind a coefficient of r.
  bool usesD2 = false;   ///< The message has 128 bits, and each goes into two coefficients.

  [[nodiscard]] constexpr std::size_t messageBytes() const { return usesD2 ? 16 : 32; }
  [[nodiscard]] constexpr std::size_t secretBytes() const { return k * polyBytes(2); }
  [[nodiscard]] constexpr std::size_t publicKeyBytes() const {
    return kSeedBytes + k * polyBytes(logQ);
  }
  [[nodiscard]] constexpr std::size_t ciphertextBytes() const {
    return k * polyBytes(logP) + polyBytes(logP2);
  }
};

struct ParameterSet {
  Parameters parameters;
  SchemeInfo info;

  constexpr ParameterSet(std::string_view name, std::uint32_t number, Parameters p)
      : parameters(p),
        info{.name = name,
             .family = "SMAUG-T",
             .kind = Kind::kKem,
             .level = 2 * static_cast<int>(p.k) - 3,
             .standing = Standing::kDraft,
             .oid = {kProjectArc, {14, number}},
             .publicKeyBytes = p.publicKeyBytes(),
             .privateKeyBytes = p.secretBytes() + kSeedBytes + p.publicKeyBytes(),
             .outputBytes = p.ciphertextBytes(),
             .sharedSecretBytes = kSeedBytes,
             .seedRequests = {kSeedBytes, kSeedBytes},
             .alias = Identifier{.oid = {kBouncyCastleArc, {11, number}},
                                 .keyField = KeyField::kExpanded,
                                 .wrapsPublicKey = true},
             .features = {.publicHalf = PublicHalf::kNeeded}} {}
};

inline constexpr auto kSmaugTSets = std::array{
    ParameterSet("SMAUG-T1", 1,
                 {.k = 2, .logQ = 10, .logP = 8, .logP2 = 5, .weight = 70, .coinBits = 3}),
    ParameterSet("SMAUG-T3", 2,
                 {.k = 3, .logQ = 11, .logP = 9, .logP2 = 4, .weight = 88, .coinBits = 2}),
    ParameterSet("SMAUG-T5", 3,
                 {.k = 4, .logQ = 11, .logP = 9, .logP2 = 7, .weight = 87, .coinBits = 4}),
    ParameterSet(
        "TiMER", 4,
        {.k = 2, .logQ = 10, .logP = 8, .logP2 = 3, .weight = 70, .coinBits = 3, .usesD2 = true}),
};

/// No set needs more of any buffer.
inline constexpr Parameters kLargest = kSmaugTSets[2].parameters;

}  // namespace pqcpp::smaugt
