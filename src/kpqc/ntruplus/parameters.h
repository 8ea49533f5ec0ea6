// The parameter sets of NTRU+, by its specification of 30 January 2026.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/scheme_info.h"

namespace pqcpp::ntruplus {

inline constexpr std::int16_t kQ = 3457;
inline constexpr std::size_t kSeedBytes = 32;  ///< Also of F's hashes and of shared secrets.

struct Parameters {
  std::size_t n;  ///< Polynomials are modulo x^n - x^(n/2) + 1.

  [[nodiscard]] constexpr std::size_t messageBytes() const { return n / 8; }
  [[nodiscard]] constexpr std::size_t noiseBytes() const { return n / 4; }
  /// Also of a public key and of a ciphertext.
  [[nodiscard]] constexpr std::size_t polyBytes() const { return 3 * n / 2; }
};

struct ParameterSet {
  Parameters parameters;
  SchemeInfo info;

  constexpr ParameterSet(std::string_view name, std::uint32_t number, int level, Parameters p)
      : parameters(p),
        info{.name = name,
             .family = "NTRU+",
             .kind = Kind::kKem,
             .level = level,
             .standing = Standing::kDraft,
             .oid = {kProjectArc, {15, number}},
             .publicKeyBytes = p.polyBytes(),
             .privateKeyBytes = 2 * p.polyBytes() + kSeedBytes,
             .outputBytes = p.polyBytes(),
             .sharedSecretBytes = kSeedBytes,
             .seedRequests = {kSeedBytes, kSeedBytes},
             .alias = Identifier{.oid = {kBouncyCastleArc, {10, number}},
                                 .keyField = KeyField::kExpanded,
                                 .wrapsPublicKey = true},
             .features = {.redrawsSeed = true, .rejectsExplicitly = true}} {}
};

inline constexpr auto kNtruPlusSets = std::array{
    ParameterSet("NTRU+768", 1, 1, {.n = 768}),
    ParameterSet("NTRU+864", 2, 3, {.n = 864}),
    ParameterSet("NTRU+1152", 3, 5, {.n = 1152}),
};

/// No set needs more of any buffer.
inline constexpr Parameters kLargest = kNtruPlusSets.back().parameters;

}  // namespace pqcpp::ntruplus
