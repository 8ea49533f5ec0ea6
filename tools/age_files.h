// The age filters between the command's inputs and outputs, and files that a passphrase protects.
#pragma once

#include <cryptopp/filters.h>
#include <cryptopp/secblock.h>

#include "pqcpp/age.h"
#include "pqcpp/byte_view.h"
#include "tools/input.h"
#include "tools/output.h"

namespace pqcpp::tools {

/// Sends all of the input through the filter, and commits the output.
void pump(Input& input, CryptoPP::Filter& filter, Output& output);

/// Writes a file of identities, armored and under the passphrase, as `age -p -a` would.
void writeProtected(Output& output, CryptoPP::PQC::ByteView identities,
                    const CryptoPP::SecByteBlock& passphrase);

/// The plaintext of such a file, armored or not. Throws as Age::DecryptionFilter does.
CryptoPP::SecByteBlock openProtected(const CryptoPP::SecByteBlock& file,
                                     const CryptoPP::PQC::Age::Keyring& keys);

}  // namespace pqcpp::tools
