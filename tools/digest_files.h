// A digest or mu from a file: raw bytes, or hexadecimal as checksum programs print it.
#pragma once

#include <cryptopp/secblock.h>

#include <cstddef>

#include "pqcpp/byte_view.h"

namespace pqcpp::tools {

/// Unless the file gives `length` bytes, this throws std::runtime_error with what it is instead.
CryptoPP::SecByteBlock decodeDigest(CryptoPP::PQC::ByteView file, std::size_t length);

}  // namespace pqcpp::tools
