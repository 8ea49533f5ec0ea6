// Telling from its first bytes what a file holds, damaged or not, and of any algorithm.
#pragma once

#include <cstddef>
#include <cstdint>

#include "pqcpp/byte_view.h"

namespace pqcpp::tools {

enum class FileKind : std::uint8_t {
  kAgeFile,
  kAgePassphraseFile,  ///< It may be an identity file.
  kAgeIdentities,
  kAgeRecipients,
  kStatefulKey,
  kPemKey,
  kPemCertificate,
  kOtherPem,
  kDer,  ///< One SEQUENCE, as a key or certificate is, and a ciphertext or signature hardly ever.
  kUnknown,
};

/// `head` is the beginning of a file of `size` bytes. Text may be UTF-16.
FileKind kindOfFile(CryptoPP::PQC::ByteView head, std::uintmax_t size);
inline FileKind kindOfFile(CryptoPP::PQC::ByteView whole) {
  return kindOfFile(whole, whole.size());
}

/// Whether it has bytes, and all are printable ASCII or white space. No branch depends on one of
/// them, as they may be a key. For 32 random bytes, the chance is 2^-44.
bool isAscii(CryptoPP::PQC::ByteView file);

/// The same after any byte-order mark, and in UTF-16 too. It is not for secrets.
bool isText(CryptoPP::PQC::ByteView file);

std::size_t countPemBlocks(CryptoPP::PQC::ByteView file);

/// As in "it holds ...".
const char* describe(FileKind kind);

}  // namespace pqcpp::tools
