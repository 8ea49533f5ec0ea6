// Falcon's parameter sets. Sections and algorithms are numbered as in its specification, v1.2.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/scheme_info.h"

namespace pqcpp::falcon {

inline constexpr std::int16_t kQ = 12289;
inline constexpr std::size_t kMinLogN = 8;  ///< Below every level, and no official set.
inline constexpr std::size_t kMaxLogN = 10;
inline constexpr std::size_t kMaxN = std::size_t{1} << kMaxLogN;
inline constexpr std::size_t kSeedBytes = 48;
inline constexpr std::size_t kNonceBytes = 40;

/// The widths of the encoded coefficients of h, and of F.
inline constexpr std::size_t kPublicBits = 14;
inline constexpr std::size_t kSolutionBits = 8;

/// The n coefficients of an element of Z[x] / (x^n + 1), lowest first.
using Coefficients = std::span<const std::int16_t>;
using MutableCoefficients = std::span<std::int16_t>;
using CoefficientArray = std::array<std::int16_t, kMaxN>;

/// Table 3.3.
struct Parameters {
  std::size_t logN;
  std::size_t secretBits;   ///< The width of the encoded coefficients of f and g.
  std::uint32_t normBound;  ///< The floor of beta^2.
  bool isPadded;
  /// Without padding: the submission's CRYPTO_BYTES, which also covers the attached form.
  std::size_t signatureBytes;

  [[nodiscard]] constexpr std::size_t n() const { return std::size_t{1} << logN; }
  [[nodiscard]] constexpr std::size_t bytesFor(std::size_t bits) const { return n() / 8 * bits; }

  /// The room for a compressed s2, after the header, the nonce and an attached form's length.
  [[nodiscard]] constexpr std::size_t compressedBytes() const {
    return signatureBytes - 1 - kNonceBytes - (isPadded ? 0 : 2);
  }
};

/// 1.3.9999, the Open Quantum Safe project's arc, which Bouncy Castle also uses.
inline constexpr Oid kOqsArc{1, 3, 9999};

struct ParameterSet {
  Parameters parameters;
  SchemeInfo info;

  constexpr ParameterSet(std::string_view name, std::uint32_t number, const Parameters& p,
                         std::string_view paddedSet = {})
      : parameters(p),
        info{.name = name,
             .family = p.isPadded ? "Falcon-padded" : "Falcon",
             .kind = Kind::kSignature,
             .level = p.logN == kMaxLogN   ? 5
                      : p.logN == kMinLogN ? 0
                                           : 1,
             .standing = p.logN == kMinLogN ? Standing::kBroken : Standing::kDraft,
             .oid = {kProjectArc, {5, number}},
             .publicKeyBytes = 1 + p.bytesFor(kPublicBits),
             .privateKeyBytes = 1 + p.bytesFor(2 * p.secretBits + kSolutionBits),
             .outputBytes = p.signatureBytes,
             .sharedSecretBytes = 0,
             .seedRequests = {kSeedBytes},
             .keyField = KeyField::kExpanded,
             .features = {.randomness = Randomness::kAlways,
                          .needsSignatureFirst = true,
                          .signaturesVaryInLength = !p.isPadded,
                          .paddedSet = paddedSet}} {
    if (!p.isPadded && p.logN != kMinLogN)
      info.alias =
          Identifier{{kOqsArc, {3, p.logN == kMaxLogN ? 14U : 11U}}, KeyField::kFalconParts};
  }
};

inline constexpr auto kFalconSets = std::array{
    ParameterSet("Falcon-512", 1, {9, 6, 34'034'726, false, 690}, "Falcon-padded-512"),
    ParameterSet("Falcon-1024", 2, {10, 5, 70'265'242, false, 1330}, "Falcon-padded-1024"),
    ParameterSet("Falcon-padded-512", 3, {9, 6, 34'034'726, true, 666}),
    ParameterSet("Falcon-padded-1024", 4, {10, 5, 70'265'242, true, 1280}),
    ParameterSet("Falcon-256", 5, {8, 6, 16'468'416, false, 399}),
};

/// The secret basis, with f G - g F = q. Only the first n coefficients of each count.
struct Basis {
  CoefficientArray f;
  CoefficientArray g;
  CoefficientArray bigF;
  CoefficientArray bigG;
};

}  // namespace pqcpp::falcon
