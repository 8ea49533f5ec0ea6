// The parameter sets of BIKE, version 5.1.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/base/bytes.h"
#include "common/gf2/shape.h"
#include "core/scheme_info.h"

namespace pqcpp::bike {

inline constexpr std::size_t kSeedBytes = 32;  ///< Also of m, sigma, c1 and the shared secret.
inline constexpr std::size_t kMaxD = 137;
inline constexpr std::size_t kMaxT = 264;

using Seed = ByteArray<kSeedBytes>;

/// max(floor(a |s| + b), least), with a and b in units of 2^-48.
struct Threshold {
  std::uint64_t a, b;
  std::uint32_t least;

  /// Rounding both up adds under 10^-9, and the true value is a multiple of 10^-8.
  static consteval Threshold of(double a, double b, std::uint32_t least) {
    return {static_cast<std::uint64_t>(a * 0x1p48) + 2, static_cast<std::uint64_t>(b * 0x1p48) + 2,
            least};
  }
};

struct Parameters {
  std::size_t r;  ///< Polynomials are over GF(2), modulo X^r - 1. 2 is a primitive root modulo r.
  std::size_t d;  ///< The weight of h0, and of h1.
  std::size_t t;  ///< The weight of (e0, e1).
  Threshold threshold;

  gf2::Shape shape = gf2::Shape::of(r);

  /// h0, h1 and sigma: the specification's private key.
  [[nodiscard]] constexpr std::size_t shortKeyBytes() const {
    return 2 * shape.bytes() + kSeedBytes;
  }
  [[nodiscard]] constexpr std::size_t supportBytes() const { return 4 * d; }
};

struct ParameterSet {
  Parameters parameters;
  SchemeInfo info;

  constexpr ParameterSet(std::string_view name, std::uint32_t number, const Parameters& p)
      : parameters(p),
        info{.name = name,
             .family = "BIKE",
             .kind = Kind::kKem,
             .level = 2 * static_cast<int>(number) - 1,
             .standing = Standing::kLegacy,
             .oid = {kProjectArc, {11, number}},
             .publicKeyBytes = p.shape.bytes(),
             .privateKeyBytes = 2 * p.supportBytes() + p.shape.bytes() + p.shortKeyBytes(),
             .outputBytes = p.shape.bytes() + kSeedBytes,
             .sharedSecretBytes = kSeedBytes,
             .seedRequests = {2 * kSeedBytes},
             .shortKeyBytes = p.shortKeyBytes(),
             .alias = Identifier{{kBouncyCastleArc, {8, number}}, KeyField::kShort},
             .cost = Cost::kHigh,
             .isRepresentative = number == 1} {}
};

inline constexpr auto kBikeSets = std::array{
    ParameterSet("BIKE-L1", 1, {12323, 71, 134, Threshold::of(0.0069722, 13.530, 36)}),
    ParameterSet("BIKE-L3", 2, {24659, 103, 199, Threshold::of(0.005265, 15.2588, 52)}),
    ParameterSet("BIKE-L5", 3, {40973, kMaxD, kMaxT, Threshold::of(0.00402312, 17.8785, 69)}),
};

}  // namespace pqcpp::bike
