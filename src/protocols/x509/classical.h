// RSA (RFC 4055), ECDSA (RFC 5480, 5758) and Ed25519 (RFC 8410), for the upper links of a mixed
// chain. All of it is public, and Crypto++ does the arithmetic.
#pragma once

#include "protocols/x509/fields.h"

namespace pqcpp::x509::classical {

/// Of a key's or a signature's algorithm. Null for any other.
const char* nameOf(Bytes oid);

bool isKey(Bytes publicKeyInfo);

/// These throw encoding::Error for what is malformed, too weak or not offered.
void requireSoundKey(Bytes publicKeyInfo);
bool verify(const SignedFields& object, Bytes publicKeyInfo);

}  // namespace pqcpp::x509::classical
