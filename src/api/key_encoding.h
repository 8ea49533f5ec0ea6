// SubjectPublicKeyInfo (RFC 5280) and PKCS #8 (RFC 5958), with private keys as in RFC 9935.
#pragma once

#include <cryptopp/secblock.h>

#include "api/key_state.h"
#include "common/algorithm.h"
#include "common/bytes.h"

namespace pqcpp {

CryptoPP::SecByteBlock encodePublicKeyInfo(const KeyState& key);
CryptoPP::SecByteBlock encodePrivateKeyInfo(const KeyState& key);

/// The contents of PKCS #8's privateKey field: the seed, or the expanded key.
CryptoPP::SecByteBlock encodePrivateKeyField(const KeyState& key);

/// These throw BERDecodeErr for a bad encoding, and InvalidMaterial for a bad key inside a good
/// one.
KeyStatePointer decodePublicKeyInfo(Bytes encoding);
KeyStatePointer decodePrivateKeyInfo(Bytes encoding);
KeyStatePointer decodePrivateKeyField(const Algorithm& algorithm, Bytes field);

}  // namespace pqcpp
