// The content's key for each recipient: KEMRecipientInfo (RFC 9629).
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "encoding/buffer.h"
#include "protocols/cms/fields.h"

namespace pqcpp::cms {

/// The last arc of AES-128 in each mode. AES-192 has 20 more, and AES-256 has 40.
enum class AesMode : std::uint8_t { kCbc = 2, kWrap = 5, kGcm = 6 };

Oid oidOfAes(AesMode mode, std::size_t keyBytes);
/// Throws encoding::Error unless `oid` is that of AES in this mode.
std::size_t aesKeyBytesOf(Bytes oid, AesMode mode);

/// A RecipientInfo with HKDF-SHA256 and AES-256 key wrap, which opens authenticated content alone.
Blob encodeRecipient(CryptoPP::RandomNumberGenerator& rng, const PKIX::Certificate& certificate,
                     Bytes contentKey);

/// `recipients` is the contents of their SET. Throws InvalidCiphertext or encoding::Error.
SecByteBlock findContentKey(Bytes recipients, const PQC::DecapsulationKey& key,
                            const std::optional<PKIX::Certificate>& certificate,
                            bool isAuthenticated);

}  // namespace pqcpp::cms
