// A digest or mu from a file: raw bytes, or hexadecimal as checksum programs print it.
#pragma once

#include <cryptopp/secblock.h>

#include <cstddef>
#include <string>

#include "tools/input.h"

namespace pqcpp::tools {

/// Throws std::runtime_error unless the file gives `length` bytes. `what` is "digest" or "mu".
CryptoPP::SecByteBlock readDigest(Input& file, std::size_t length, const std::string& what);

}  // namespace pqcpp::tools
