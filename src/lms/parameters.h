// The parameters of HSS and LMS. Sections and algorithms are numbered as in RFC 8554, and RFC 9858
// adds all hashes but the first.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "common/merkle/winternitz.h"
#include "core/scheme_info.h"

namespace pqcpp::lms {

inline constexpr std::size_t kMaxLevels = 8;
inline constexpr std::size_t kMaxN = 32;
inline constexpr std::size_t kIdentifierBytes = 16;  ///< I

/// In the order of their type codes.
enum class Hash : std::uint8_t { kSha256, kSha256To192, kShake256, kShake256To192 };

/// An LMS type with an LM-OTS type of the same hash. Each hash has five codes of the first kind and
/// four of the second.
struct TreeType {
  static constexpr std::uint32_t kHashes = 4, kHeights = 5, kWidths = 4;

  Hash hash;
  std::uint8_t heightCode;  ///< For 5, 10, 15, 20 and 25.
  std::uint8_t widthCode;   ///< For 1, 2, 4 and 8.

  static constexpr std::optional<TreeType> fromCodes(std::uint32_t lms, std::uint32_t lmOts) {
    const std::uint32_t hash = (lmOts - 1) / kWidths;
    const std::uint32_t height = lms - 5 - kHeights * hash;
    if (hash >= kHashes || height >= kHeights) return std::nullopt;
    return TreeType{static_cast<Hash>(hash), static_cast<std::uint8_t>(height),
                    static_cast<std::uint8_t>((lmOts - 1) % kWidths)};
  }

  [[nodiscard]] constexpr std::uint32_t lmsCode() const {
    return 5 + kHeights * static_cast<std::uint32_t>(hash) + heightCode;
  }
  [[nodiscard]] constexpr std::uint32_t lmOtsCode() const {
    return 1 + kWidths * static_cast<std::uint32_t>(hash) + widthCode;
  }

  [[nodiscard]] constexpr bool isShake() const { return hash >= Hash::kShake256; }
  [[nodiscard]] constexpr std::size_t n() const {
    return hash == Hash::kSha256 || hash == Hash::kShake256 ? 32 : 24;
  }
  [[nodiscard]] constexpr std::size_t height() const { return 5 * (std::size_t{heightCode} + 1); }
  [[nodiscard]] constexpr merkle::Winternitz oneTimeKey() const {
    return {n(), std::size_t{1} << widthCode};
  }

  /// Sections 5.3 and 5.4.
  [[nodiscard]] constexpr std::size_t publicKeyBytes() const { return 8 + kIdentifierBytes + n(); }
  [[nodiscard]] constexpr std::size_t signatureBytes() const {
    return 12 + n() * (1 + oneTimeKey().chains() + height());
  }
};

/// The type with the longest keys and signatures.
inline constexpr TreeType kLargestType{Hash::kSha256, 4, 0};

struct ParameterSet {
  SchemeInfo info;
};

inline constexpr auto kHssSets =
    std::array{ParameterSet{{.name = "HSS",
                             .family = "LMS",
                             .kind = Kind::kSignature,
                             .level = 5,
                             .standing = Standing::kStandard,
                             .oid = {1, 2, 840, 113549, 1, 9, 16, 3, 17},
                             .publicKeyBytes = 4 + kLargestType.publicKeyBytes(),
                             .privateKeyBytes = 4 + 8 * kMaxLevels + kMaxN + kIdentifierBytes,
                             .outputBytes = 4 + kMaxLevels * kLargestType.signatureBytes() +
                                            (kMaxLevels - 1) * kLargestType.publicKeyBytes(),
                             .sharedSecretBytes = 0,
                             .seedRequests = {},
                             .keyField = KeyField::kBare,
                             .features = {.needsSignatureFirst = true, .isStateful = true},
                             .cost = Cost::kHigh}}};

/// No table: the row of a verifier that links SHA-256 alone.
inline constexpr auto kHssSha256Sets = std::array{[] {
  ParameterSet set = kHssSets.front();
  set.info.name = "HSS-SHA256";
  return set;
}()};

}  // namespace pqcpp::lms
