// The hybrids with X25519: X-Wing (draft-connolly-cfrg-xwing-kem), X25519MLKEM768
// (draft-ietf-tls-ecdhe-mlkem) and sntrup761x25519-sha512 (RFC 9941).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/curves/words.h"
#include "core/scheme_info.h"

namespace pqcpp::hybrid {

/// ML-KEM-768 (FIPS 203, section 8).
namespace mlkem {
inline constexpr std::string_view kName = "ML-KEM-768";
inline constexpr std::size_t kSeedBytes = 64;
inline constexpr std::size_t kMessageBytes = 32;
inline constexpr std::size_t kPublicKeyBytes = 1184;
inline constexpr std::size_t kPrivateKeyBytes = 2400;
inline constexpr std::size_t kCiphertextBytes = 1088;
inline constexpr std::size_t kSecretBytes = 32;
}  // namespace mlkem

namespace sntrup761 {
inline constexpr std::string_view kName = "sntrup761";
inline constexpr std::size_t kCoinBytes = 3044;
inline constexpr std::size_t kRhoBytes = 191;
inline constexpr std::size_t kPublicKeyBytes = 1158;
inline constexpr std::size_t kPrivateKeyBytes = 1763;
inline constexpr std::size_t kCiphertextBytes = 1039;
}  // namespace sntrup761

/// Every string is the KEM's followed by X25519's 32 bytes.
constexpr std::size_t withX25519(std::size_t kemBytes) { return kemBytes + x25519::kBytes; }

struct ParameterSet {
  SchemeInfo info;
};

inline constexpr std::array kXWingSets{
    ParameterSet{
        {.name = "X-Wing",
         .family = "Hybrid",
         .kind = Kind::kKem,
         .level = 3,
         .standing = Standing::kDraft,
         .oid = {1, 3, 6, 1, 4, 1, 62253, 25722},
         .publicKeyBytes = withX25519(mlkem::kPublicKeyBytes),
         .privateKeyBytes = 32,
         .outputBytes = withX25519(mlkem::kCiphertextBytes),
         .sharedSecretBytes = 32,
         .seedRequests = {32},
         .keyField = KeyField::kBare,
         .features = {.publicHalf = PublicHalf::kNeeded, .byProducts = ByProducts::kBothKeys}}},
};

inline constexpr std::array kConcatenationSets{
    ParameterSet{
        {.name = "X25519MLKEM768",
         .family = "Hybrid",
         .kind = Kind::kKem,
         .level = 3,
         .standing = Standing::kStandard,
         .oid = {kProjectArc, {9, 1}},
         .publicKeyBytes = withX25519(mlkem::kPublicKeyBytes),
         .privateKeyBytes = withX25519(mlkem::kPrivateKeyBytes),
         .outputBytes = withX25519(mlkem::kCiphertextBytes),
         .sharedSecretBytes = withX25519(mlkem::kSecretBytes),
         .seedRequests = {withX25519(mlkem::kSeedBytes)},
         .features = {.publicHalf = PublicHalf::kNeeded, .byProducts = ByProducts::kPublicKey}}},
};

inline constexpr std::array kSshHybridSets{
    ParameterSet{{.name = "sntrup761x25519-sha512",
                  .family = "Hybrid",
                  .kind = Kind::kKem,
                  .level = 2,
                  .standing = Standing::kLegacy,
                  .oid = {kProjectArc, {9, 2}},
                  .publicKeyBytes = withX25519(sntrup761::kPublicKeyBytes),
                  .privateKeyBytes = withX25519(sntrup761::kPrivateKeyBytes),
                  .outputBytes = withX25519(sntrup761::kCiphertextBytes),
                  .sharedSecretBytes = 64,
                  .seedRequests = {sntrup761::kCoinBytes, sntrup761::kCoinBytes,
                                   sntrup761::kRhoBytes, x25519::kBytes},
                  .keyField = KeyField::kExpanded,
                  .features = {.redrawsSeed = true}}},
};

}  // namespace pqcpp::hybrid
