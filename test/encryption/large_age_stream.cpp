// Encrypts and decrypts 5 GiB through the age filters, and fails if the process ever holds 16 MiB.
#include <cryptopp/filters.h>

#include <cstdint>
#include <cstring>
#include <iostream>
#include <vector>

#include "pqcpp/age.h"
#include "test/support/peak_memory.h"

namespace {

namespace PQC = CryptoPP::PQC;
namespace Age = PQC::Age;

constexpr std::size_t kPiece = std::size_t{1} << 16;

/// Each 64 KiB of the stream begins with its own offset.
class OffsetChecker final : public CryptoPP::Bufferless<CryptoPP::Sink> {
 public:
  std::size_t Put2(const CryptoPP::byte* bytes, std::size_t length, int messageEnd,
                   bool /*blocking*/) override {
    if (length != 0)
      inOrder_ = inOrder_ && length == kPiece && std::memcmp(bytes, &seen_, sizeof seen_) == 0;
    seen_ += length;
    ended_ = messageEnd != 0;
    return 0;
  }

  [[nodiscard]] bool saw(std::uint64_t length) const {
    return inOrder_ && ended_ && seen_ == length;
  }

 private:
  std::uint64_t seen_ = 0;
  bool inOrder_ = true;
  bool ended_ = false;
};

bool roundTrips(std::uint64_t length, Age::Format format) {
  const Age::Identity identity(PQC::SystemRNG());
  OffsetChecker checker;
  Age::EncryptionFilter filter(
      PQC::SystemRNG(), {Age::Recipient(identity)},
      new Age::DecryptionFilter({identity}, new CryptoPP::Redirector(checker)), format);
  std::vector<std::uint8_t> piece(kPiece);
  for (std::uint64_t offset = 0; offset < length; offset += kPiece) {
    std::memcpy(piece.data(), &offset, sizeof offset);
    filter.Put(piece.data(), piece.size());
  }
  filter.MessageEnd();
  return checker.saw(length);
}

}  // namespace

int main() {
  const bool whole = roundTrips(std::uint64_t{5} << 30, Age::Format::Binary) &&
                     roundTrips(std::uint64_t{64} << 20, Age::Format::Armored);
  const std::size_t peak = pqcpp::test::peakKibibytes();
  std::cout << "whole: " << whole << ", peak memory: " << peak << " KiB\n";
  return whole && peak < std::size_t{16} * 1024 ? 0 : 1;
}
