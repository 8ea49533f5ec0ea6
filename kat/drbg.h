// The generator behind NIST's known-answer files. For tests only: its seeds are published.
#pragma once

#include <cryptopp/cryptlib.h>

#include <array>
#include <cstddef>

#include "pqcpp/byte_view.h"

namespace pqcpp::kat {

/// CTR_DRBG of SP 800-90A with AES-256, no derivation function and no personalisation. Its state
/// moves on after each request, so two requests of 32 bytes differ from one of 64.
class Drbg final : public CryptoPP::RandomNumberGenerator {
 public:
  static constexpr std::size_t kSeedBytes = 48;

  /// Throws InvalidArgument unless the seed has kSeedBytes bytes.
  explicit Drbg(CryptoPP::PQC::ByteView seed);

  void GenerateBlock(CryptoPP::byte* output, std::size_t size) override;

 private:
  std::array<CryptoPP::byte, kSeedBytes> state_{};  ///< Key || V
};

}  // namespace pqcpp::kat
