#include "kat/drbg.h"

#include <cryptopp/aes.h>
#include <cryptopp/misc.h>
#include <cryptopp/modes.h>

namespace pqcpp::kat {

using CryptoPP::AES;

Drbg::Drbg(CryptoPP::PQC::ByteView seed) {
  if (seed.size() != kSeedBytes)
    throw CryptoPP::InvalidArgument("the KAT generator's seed must be 48 bytes long");
  GenerateBlock(nullptr, 0);  // Instantiation is an update of the zero state, plus the seed.
  CryptoPP::xorbuf(state_.data(), seed.data(), kSeedBytes);
}

// The output and the next state are one key stream, which starts at V + 1. The state begins at a
// block boundary.
void Drbg::GenerateBlock(CryptoPP::byte* output, std::size_t size) {
  constexpr std::size_t kKeyBytes = 32;
  constexpr std::size_t kBlock = AES::BLOCKSIZE;
  CryptoPP::CTR_Mode<AES>::Encryption stream(state_.data(), kKeyBytes, &state_[kKeyBytes]);
  const auto read = [&](std::size_t position, CryptoPP::byte* target, std::size_t count) {
    stream.Seek(position);
    // Not ProcessString over zeros: on ARMv7, Crypto++ 8.7 encrypts in place to nothing but zeros.
    stream.GenerateBlock(target, count);
  };
  if (size != 0) read(kBlock, output, size);
  read(kBlock + CryptoPP::RoundUpToMultipleOf(size, kBlock), state_.data(), kSeedBytes);
}

}  // namespace pqcpp::kat
