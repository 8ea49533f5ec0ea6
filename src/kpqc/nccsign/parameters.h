// The parameter sets of NCC-Sign Trinomial (specification 2.1), with their names of July 2025.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/scheme_info.h"

namespace pqcpp::nccsign {

inline constexpr std::size_t kSeedBytes = 32;  ///< Also of ph and of the commitment hash.
inline constexpr std::size_t kHashBytes = 64;  ///< Of mu and rho.
inline constexpr std::size_t kSecretBits = 3;  ///< For a coefficient of s1 or s2: -1, 0 or 1.
inline constexpr std::int32_t kOmega = 80;     ///< The most hints in a signature.

struct Parameters {
  std::size_t n;  ///< Polynomials are modulo X^n - X^(n/2) + 1.
  std::int32_t q;
  std::size_t d;         ///< The bits of t that the public key drops.
  std::size_t tau;       ///< The weight of a challenge.
  std::size_t maskBits;  ///< 2 gamma1 = 2^maskBits
  std::size_t highBits;  ///< 2 gamma2 = (q - 1) / 2^highBits

  std::int32_t gamma1 = 1 << (maskBits - 1);
  std::int32_t gamma2 = (q - 1) >> (highBits + 1);
  /// The trinomial folds up to two coefficients onto one, for each term of the challenge.
  std::int32_t beta = 2 * static_cast<std::int32_t>(tau);
  std::int32_t reciprocal = static_cast<std::int32_t>((std::int64_t{1} << 32) / gamma2);
  std::size_t qBits = static_cast<std::size_t>(std::bit_width(static_cast<std::uint32_t>(q)));

  [[nodiscard]] constexpr std::size_t t1Bits() const { return qBits - d; }
  [[nodiscard]] constexpr std::size_t polyBytes(std::size_t bits) const { return n * bits / 8; }
  [[nodiscard]] constexpr std::size_t signatureBytes() const {
    return kSeedBytes + polyBytes(maskBits + 1);
  }
};

struct ParameterSet {
  Parameters parameters;
  SchemeInfo info;

  constexpr ParameterSet(std::string_view name, std::uint32_t number, int level, Parameters p)
      : parameters(p),
        info{.name = name,
             .family = "NCC-Sign",
             .kind = Kind::kSignature,
             .level = level,
             .standing = Standing::kLegacy,
             .oid = {kProjectArc, {18, number}},
             .publicKeyBytes = kSeedBytes + p.polyBytes(p.t1Bits()),
             .privateKeyBytes = 3 * kSeedBytes + p.polyBytes(2 * kSecretBits + p.d),
             .outputBytes = p.signatureBytes(),
             .sharedSecretBytes = 0,
             .seedRequests = {kSeedBytes, kSeedBytes},
             .features = {.redrawsSeed = true}} {}
};

inline constexpr auto kNccSignSets = std::array{
    ParameterSet("NCC-Sign1", 1, 1,
                 {.n = 1152, .q = 8401537, .d = 12, .tau = 25, .maskBits = 19, .highBits = 5}),
    ParameterSet("NCC-Sign3", 2, 3,
                 {.n = 1536, .q = 8397313, .d = 12, .tau = 29, .maskBits = 19, .highBits = 5}),
    ParameterSet("NCC-Sign5", 3, 5,
                 {.n = 2048, .q = 8380417, .d = 11, .tau = 32, .maskBits = 19, .highBits = 5}),
    ParameterSet("NCC-Sign5plus", 4, 5,
                 {.n = 2304, .q = 8404993, .d = 13, .tau = 32, .maskBits = 20, .highBits = 4}),
};

/// No set has longer polynomials or masks.
inline constexpr Parameters kLargest = kNccSignSets.back().parameters;

}  // namespace pqcpp::nccsign
