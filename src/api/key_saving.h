// From a key to its file.
#pragma once

#include <cryptopp/cryptlib.h>

#include <optional>

#include "api/key_state.h"
#include "pqcpp/key_options.h"

namespace pqcpp {

/// The contents of a SubjectPublicKeyInfo's BIT STRING.
SecByteBlock savePublicField(const KeyState& key);

/// The contents of PKCS #8's privateKey field. No form means the scheme's default.
SecByteBlock savePrivateField(const KeyState& key,
                              std::optional<CryptoPP::PQC::PrivateKeyForm> form);

/// PKCS #8 in DER, encrypted if the options have a password.
SecByteBlock underAnyPassword(const Algorithm& algorithm, const SecByteBlock& plain,
                              const CryptoPP::PQC::SaveOptions& options,
                              CryptoPP::RandomNumberGenerator& rng);
SecByteBlock savePrivateKey(const KeyState& key, const CryptoPP::PQC::SaveOptions& options,
                            CryptoPP::RandomNumberGenerator& rng);

}  // namespace pqcpp
