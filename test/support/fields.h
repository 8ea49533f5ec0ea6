// Editing packed keys and ciphertexts, and hashing them with Crypto++'s own SHA-3.
#pragma once

#include <cryptopp/sha3.h>

#include <cstddef>
#include <cstdint>

#include "test/support/support.h"

namespace pqcpp::test {

inline Buffer sha3With256(PQC::ByteView input) {
  Buffer output(CryptoPP::SHA3_256::DIGESTSIZE);
  CryptoPP::SHA3_256().CalculateDigest(output.data(), input.data(), input.size());
  return output;
}

/// Sets field number `index`, least significant bit first, to `value` modulo 2^width.
inline void writeField(std::uint8_t* bytes, std::size_t width, std::size_t index, int value) {
  for (std::size_t bit = 0; bit < width; ++bit) {
    const std::size_t place = width * index + bit;
    const unsigned wanted = static_cast<unsigned>(value) >> bit & 1;
    bytes[place / 8] =
        static_cast<std::uint8_t>((bytes[place / 8] & ~(1U << place % 8)) | wanted << place % 8);
  }
}

/// Whether importing a private key fails with these words.
inline testing::AssertionResult importFails(const PQC::Scheme& scheme, PQC::ByteView privateKey,
                                            const std::string& words) {
  return throwsWith<InvalidMaterial>(
      [&] { static_cast<void>(PQC::DecapsulationKey::FromBytes(scheme, privateKey)); },
      {scheme.Name(), words});
}

}  // namespace pqcpp::test
