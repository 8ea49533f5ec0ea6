// Streamlined NTRU Prime of round 3, with the names of draft-josefsson-ntruprime-streamlined.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/scheme_info.h"

namespace pqcpp::ntruprime {

inline constexpr std::size_t kP = 761;  ///< Polynomials are modulo x^p - x - 1.
inline constexpr std::int16_t kQ = 4591;
inline constexpr std::int16_t kHalfQ = (kQ - 1) / 2;  ///< q12
inline constexpr std::size_t kW = 286;                ///< The weight of a short polynomial.

inline constexpr std::size_t kHashBytes = 32;
inline constexpr std::size_t kSmallBytes = (kP + 3) / 4;
inline constexpr std::size_t kRqBytes = 1158;
inline constexpr std::size_t kRoundedBytes = 1007;
inline constexpr std::size_t kCoinBytes = 4 * kP;  ///< For a small or a short polynomial.

struct ParameterSet {
  SchemeInfo info;
};

inline constexpr auto kNtruPrimeSets = std::array{
    ParameterSet{
        {.name = "sntrup761",
         .family = "sntrup",
         .kind = Kind::kKem,
         .level = 2,
         .standing = Standing::kLegacy,
         .oid = {kProjectArc, {12, 1}},
         .publicKeyBytes = kRqBytes,
         .privateKeyBytes = 3 * kSmallBytes + kRqBytes + kHashBytes,
         .outputBytes = kRoundedBytes + kHashBytes,
         .sharedSecretBytes = kHashBytes,
         .seedRequests = {kCoinBytes, kCoinBytes, kSmallBytes},
         .keyField = KeyField::kExpanded,
         .alias = Identifier{{kBouncyCastleArc, {7, 2, 2}}, KeyField::kNtruPrimeParts, 0, true},
         .features = {.redrawsSeed = true}}},
};

}  // namespace pqcpp::ntruprime
