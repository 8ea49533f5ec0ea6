// Telling what a key file holds, and saying so where that is not the key expected.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "common/base/bytes.h"
#include "encoding/pem.h"

namespace pqcpp::keyfile {

inline constexpr std::string_view kPublicKeyLabel = "PUBLIC KEY";
inline constexpr std::string_view kPrivateKeyLabel = "PRIVATE KEY";
inline constexpr std::string_view kEncryptedKeyLabel = "ENCRYPTED PRIVATE KEY";
inline constexpr std::string_view kStatefulKeyLabel = "PQCPP STATEFUL PRIVATE KEY";

enum class Half : std::uint8_t { kPublic, kPrivate, kEither };
enum class Structure : std::uint8_t { kPublicKey, kPrivateKey, kEncryptedPrivateKey, kCertificate };

/// Whether a file that is not empty is DER rather than PEM.
bool isDer(Bytes file);

/// Throws unless this DER is a key of that half. A certificate counts as a public key.
Structure identify(Bytes encoding, Half expected);

/// The half that a PEM block holds, or kEither if it holds no key that could be read.
Half halfOf(std::string_view label);

/// Says what the blocks hold in place of a key of the half that is expected.
[[noreturn]] void failForLackOfKey(std::span<const pem::Block> blocks, Half expected);

}  // namespace pqcpp::keyfile
