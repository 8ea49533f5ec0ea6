// Writing a key as PEM, DER or raw bytes.
#pragma once

#include <cryptopp/secblock.h>

#include <optional>

#include "pqcpp/key_base.h"
#include "tools/commands.h"
#include "tools/output.h"

namespace pqcpp::tools {

/// Throws if the encoding is binary and the output a terminal.
void refuseBinaryOnTerminal(KeyEncoding encoding, const Output& output);

void writePublicKey(Output& output, const CryptoPP::PQC::PublicKeyBase& key, KeyEncoding encoding);

void writePrivateKey(Output& output, const CryptoPP::PQC::PrivateKeyBase& key,
                     const KeyFormat& format,
                     const std::optional<CryptoPP::SecByteBlock>& password);

}  // namespace pqcpp::tools
