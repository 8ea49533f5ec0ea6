// Keys as the bare bytes of their specification, whose scheme --scheme names.
#pragma once

#include <cryptopp/secblock.h>

#include <optional>

#include "pqcpp/any_key.h"

namespace pqcpp::tools {

/// The length tells a public key, a private key and a seed apart, in that order. Throws
/// std::runtime_error for text, and for a length that is none of theirs.
CryptoPP::PQC::AnyKey decodeRawKey(const CryptoPP::PQC::Scheme& scheme,
                                   const CryptoPP::SecByteBlock& bytes);

/// Throws if this is the length of both a public key and a secret. It is for commands that take
/// either, and would show the secret if they took it for the public key.
void requireKnownHalf(const CryptoPP::PQC::Scheme& scheme, std::size_t length);

/// The seed, or else the private key. Throws unless decodeRawKey() would give the same key back.
CryptoPP::SecByteBlock encodeRawKey(const CryptoPP::PQC::PrivateKeyBase& key,
                                    std::optional<CryptoPP::PQC::PrivateKeyForm> form);

}  // namespace pqcpp::tools
