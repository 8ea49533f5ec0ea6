// Digests and numbers as `pqcpp info` shows them.
#pragma once

#include <cryptopp/filters.h>
#include <cryptopp/hex.h>
#include <cryptopp/sha.h>

#include <array>
#include <string>

#include "pqcpp/byte_view.h"

namespace pqcpp::tools {

inline std::string lowerHexOf(CryptoPP::PQC::ByteView bytes) {
  std::string hex;
  const CryptoPP::ArraySource source(
      bytes.data(), bytes.size(), true,
      new CryptoPP::HexEncoder(new CryptoPP::StringSink(hex), false));
  return hex;
}

inline std::string sha256Of(CryptoPP::PQC::ByteView bytes) {
  std::array<CryptoPP::byte, CryptoPP::SHA256::DIGESTSIZE> digest{};
  CryptoPP::SHA256().CalculateDigest(digest.data(), bytes.data(), bytes.size());
  return lowerHexOf(digest);
}

}  // namespace pqcpp::tools
