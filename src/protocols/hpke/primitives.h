// HPKE's symmetric primitives by their identifiers. age uses them too.
#pragma once

#include <cryptopp/secblock.h>

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string_view>

#include "api/checks.h"
#include "common/base/bytes.h"
#include "common/keccak/xof.h"
#include "pqcpp/hpke.h"
#include "protocols/hpke/aead.h"

namespace pqcpp::hpke {

using CryptoPP::SecByteBlock;
using CryptoPP::PQC::Scheme;
using CryptoPP::PQC::HPKE::AEAD;
using CryptoPP::PQC::HPKE::KDF;

/// These throw InvalidArgument for a value that is not in the enumeration.
std::string_view nameOf(KDF kdf);
std::string_view nameOf(AEAD aead);
std::uint64_t maxMessageBytes(AEAD aead);
/// Nh
std::size_t hashBytes(KDF kdf);
/// Empty for HKDF.
std::optional<keccak::Xof> xofOf(KDF kdf);

/// Throws InvalidArgument if more bytes are asked of a KDF than it gives.
void requireWithin(KDF kdf, std::size_t length, std::size_t most);

/// HKDF (RFC 5869) as two steps, which Crypto++'s does not offer. A list stands for the
/// concatenation of its strings.
class Hkdf {
 public:
  explicit Hkdf(KDF kdf) : kdf_(kdf) {}

  [[nodiscard]] SecByteBlock hmac(Bytes key, std::initializer_list<Bytes> message) const;
  [[nodiscard]] SecByteBlock extract(Bytes salt, std::initializer_list<Bytes> ikm) const;
  /// Throws InvalidArgument if `length` is over 255 hashes.
  [[nodiscard]] SecByteBlock expand(Bytes prk, std::initializer_list<Bytes> info,
                                    std::size_t length) const;

 private:
  KDF kdf_;
};

/// Nk
std::size_t keyBytes(AEAD aead);

/// Not for AEAD::ExportOnly. The cipher runs on the back end of `scheme`.
std::unique_ptr<Aead> newAead(AEAD aead, Bytes key, const Scheme& scheme);

}  // namespace pqcpp::hpke
