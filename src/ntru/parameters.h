// The parameter sets of NTRU (round 3), with the two that its submitters added in 2021.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/scheme_info.h"

namespace pqcpp::ntru {

inline constexpr std::size_t kSecretBytes = 32;  ///< Of a shared secret, and of the rejection key.

/// sample_spaces.h has what they do differently.
enum class Variant : std::uint8_t { kHps, kHrss };

/// n is a prime modulo which 2 and 3 are primitive roots. So Phi_n = (X^n - 1) / (X - 1) is
/// irreducible modulo both.
struct Parameters {
  Variant variant;
  std::size_t n;
  int logQ;
  std::size_t sampleBytes;  ///< The random bytes for (f, g), or for (r, m).
  std::size_t shuffled;     ///< How many coefficients Fixed_Type shuffles.

  [[nodiscard]] constexpr int q() const { return 1 << logQ; }

  /// The number of non-zero coefficients of g and of m in NTRU-HPS; half are 1, and half -1.
  [[nodiscard]] constexpr std::size_t weight() const {
    return static_cast<std::size_t>(q()) / 8 - 2;
  }

  [[nodiscard]] constexpr std::size_t packedQBits() const {
    return (n - 1) * static_cast<std::size_t>(logQ);
  }
  [[nodiscard]] constexpr std::size_t packedQBytes() const { return (packedQBits() + 7) / 8; }

  /// ceil((n - 1) / 5), stored so that no operation divides.
  std::size_t packedS3Bytes = (n + 3) / 5;

  [[nodiscard]] constexpr std::size_t dpkeKeyBytes() const {
    return 2 * packedS3Bytes + packedQBytes();
  }
};

/// Ternary takes 8 bits for each coefficient, and Fixed_Type 30.
constexpr Parameters hps(std::size_t n, int logQ) {
  return {Variant::kHps, n, logQ, (8 + 30) * (n - 1) / 8, n - 1};
}
constexpr Parameters hrss(std::size_t n, int logQ) {
  return {Variant::kHrss, n, logQ, 2 * (n - 1), 0};
}

struct ParameterSet {
  Parameters parameters;
  SchemeInfo info;

  constexpr ParameterSet(std::string_view name, std::uint32_t number, int level, Parameters p)
      : parameters(p),
        info{.name = name,
             .family = "NTRU",
             .kind = Kind::kKem,
             .level = level,
             .standing = Standing::kLegacy,
             .oid = {kProjectArc, {4, number}},
             .publicKeyBytes = p.packedQBytes(),
             .privateKeyBytes = p.dpkeKeyBytes() + kSecretBytes,
             .outputBytes = p.packedQBytes(),
             .sharedSecretBytes = kSecretBytes,
             .seedRequests = {p.sampleBytes, kSecretBytes},
             .keyField = KeyField::kExpanded,
             .features = {.publicHalf = PublicHalf::kPutOff}} {}
};

// The name, the last arc of the OID, the level, and then n and log q.
inline constexpr auto kNtruSets = std::array{
    ParameterSet("ntruhps2048509", 1, 1, hps(509, 11)),
    ParameterSet("ntruhps2048677", 2, 3, hps(677, 11)),
    ParameterSet("ntruhps4096821", 3, 5, hps(821, 12)),
    ParameterSet("ntruhps40961229", 4, 5, hps(1229, 12)),
    ParameterSet("ntruhrss701", 5, 3, hrss(701, 13)),
    ParameterSet("ntruhrss1373", 6, 5, hrss(1373, 14)),
};

constexpr auto largest(auto Parameters::* number) {
  auto most = kNtruSets.front().parameters.*number;
  for (const ParameterSet& set : kNtruSets) most = std::max(most, set.parameters.*number);
  return most;
}

/// The capacities of buffers: each number is the greatest in any set.
inline constexpr Parameters kLargest{.variant = {},
                                     .n = largest(&Parameters::n),
                                     .logQ = largest(&Parameters::logQ),
                                     .sampleBytes = largest(&Parameters::sampleBytes),
                                     .shuffled = largest(&Parameters::shuffled)};

}  // namespace pqcpp::ntru
