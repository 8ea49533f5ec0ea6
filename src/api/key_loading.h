// From a key file to a checked key.
#pragma once

#include <cryptopp/cryptlib.h>

#include <cstddef>

#include "api/key_state.h"
#include "common/base/bytes.h"
#include "keyfile/recognition.h"
#include "pqcpp/key_options.h"

namespace pqcpp {

struct Expected {
  keyfile::Half half;
  const CryptoPP::PQC::KeyBase* key;  ///< The object to be filled, or null if any scheme will do.
  const KeyLookup* lookup;            ///< Null if that object's type names its scheme.
  const CryptoPP::PQC::LoadOptions* options;
};

/// From an EncryptedPrivateKeyInfo to PKCS #8. Throws encoding::Error and PasswordError.
SecByteBlock decryptPrivateKey(Bytes encoding, const CryptoPP::PQC::LoadOptions& options);

// These throw BERDecodeErr for a bad encoding, InvalidMaterial for a bad key inside a good one, and
// PasswordError.

/// Takes one structure, and leaves what follows it.
KeyStatePointer loadDer(CryptoPP::BufferedTransformation& source, const Expected& expected);
KeyStatePointer loadPem(Bytes file, const Expected& expected);
KeyStatePointer loadDerOrPem(Bytes file, const Expected& expected);

/// What stands inside the envelope, in `size` bytes.
KeyStatePointer loadPublicField(const KeyType& type, CryptoPP::BufferedTransformation& source,
                                std::size_t size);
KeyStatePointer loadPrivateField(const KeyType& type, CryptoPP::BufferedTransformation& source,
                                 std::size_t size);

}  // namespace pqcpp
