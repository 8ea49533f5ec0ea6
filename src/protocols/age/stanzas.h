// The types of recipient: how each wraps a file's key in a stanza, and finds it there again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "common/base/bytes.h"
#include "encoding/buffer.h"
#include "pqcpp/age.h"
#include "protocols/age/header.h"
#include "protocols/hpke/aead.h"

namespace pqcpp::age {

namespace Age = CryptoPP::PQC::Age;

inline constexpr std::size_t kFileKeyBytes = 16;
inline constexpr std::size_t kWrappedBytes = kFileKeyBytes + Aead::kTagBytes;

inline constexpr std::string_view kHybridType = "mlkem768x25519";
inline constexpr std::string_view kX25519Type = "X25519";
inline constexpr std::string_view kScryptType = "scrypt";

Stanza wrap(Bytes fileKey, const Age::Recipient& recipient, CryptoPP::RandomNumberGenerator& rng);
Stanza wrap(Bytes fileKey, const Age::Passphrase& passphrase, CryptoPP::RandomNumberGenerator& rng);

/// The file key, unless the stanzas are all for others. A malformed one of the type is a failure.
std::optional<SecByteBlock> unwrap(const std::vector<Stanza>& stanzas,
                                   const std::vector<Age::Identity>& identities);
std::optional<SecByteBlock> unwrap(const std::vector<Stanza>& stanzas,
                                   const std::vector<Age::X25519Identity>& identities);

/// The same for an scrypt stanza. The passphrase is asked for once that has passed every check.
std::optional<SecByteBlock> unwrap(const Stanza& stanza, const Age::Keyring::PassphraseSource& ask,
                                   unsigned maxWorkFactor);

// What the types share.

/// An argument's bytes. Fails unless it is `size` of them in canonical Base64, and the body has the
/// length of a wrapped key. `syntax` says what the type demands.
std::vector<std::uint8_t> checkedArgument(const Stanza& stanza, std::string_view argument,
                                          std::size_t size, const char* syntax);

/// HKDF-SHA-256, for 32 bytes.
SecByteBlock deriveKey(Bytes secret, Bytes salt, std::string_view info);

/// ChaCha20-Poly1305.
std::unique_ptr<Aead> newCipher(Bytes key);

/// A body under a key that serves only once, so that its nonce is zero.
std::vector<std::uint8_t> sealBody(Bytes wrapKey, Bytes fileKey);
std::optional<SecByteBlock> openBody(Bytes wrapKey, Bytes body);

}  // namespace pqcpp::age
