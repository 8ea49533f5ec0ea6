// PEM (RFC 7468). Crypto++'s Base64 indexes tables with the key's bytes, and skips what it does not
// understand, so this has its own.
#pragma once

#include <cryptopp/secblock.h>

#include <string>
#include <string_view>

#include "common/bytes.h"

namespace pqcpp::pem {

std::string encode(std::string_view label, Bytes contents);

/// The contents of the first block with this label. Text around it and white space inside it do not
/// matter. Throws BERDecodeErr.
CryptoPP::SecByteBlock decode(std::string_view label, std::string_view text);

}  // namespace pqcpp::pem
