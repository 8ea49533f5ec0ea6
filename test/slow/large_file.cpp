// Signs and verifies a stream of just over 4 GiB, and fails if the process ever holds 16 MiB.
//
//     large_file SCHEME
#include <array>
#include <cstdint>
#include <iostream>
#include <streambuf>

#include "pqcpp/signature.h"
#include "test/support/peak_memory.h"

namespace {

/// Zeros, and then one other byte. It can go back to its start, as a file can.
class LongFile final : public std::streambuf {
 public:
  explicit LongFile(char lastByte) : lastByte_(lastByte) {}

 private:
  static constexpr std::uint64_t kChunks = (1 << 16) + 1;

  int_type underflow() override {
    if (chunksRead_ == kChunks) return traits_type::eof();
    chunk_.back() = ++chunksRead_ == kChunks ? lastByte_ : '\0';
    setg(chunk_.data(), chunk_.data(), chunk_.data() + chunk_.size());
    return 0;
  }

  pos_type seekoff(off_type /*offset*/, std::ios::seekdir /*origin*/,
                   std::ios::openmode /*mode*/) override {
    return chunksRead_ == 0 ? 0 : -1;
  }

  pos_type seekpos(pos_type /*position*/, std::ios::openmode /*mode*/) override {
    chunksRead_ = 0;
    setg(nullptr, nullptr, nullptr);
    return 0;
  }

  std::array<char, 1 << 16> chunk_{};
  std::uint64_t chunksRead_ = 0;
  char lastByte_;
};

}  // namespace

int main(int argc, char** argv) {
  namespace PQC = CryptoPP::PQC;
  if (argc != 2) return 2;
  const PQC::Signer signer(
      PQC::SigningKey(PQC::SystemRNG(), PQC::Scheme::Find(argv[1], PQC::BrokenSchemes::Allow)));
  LongFile original(1);
  std::istream input(&original);
  const CryptoPP::SecByteBlock signature = signer.SignStream(PQC::SystemRNG(), input);
  const auto verifies = [&](char lastByte) {
    LongFile file(lastByte);
    std::istream stream(&file);
    return PQC::Verifier(signer).VerifyStream(stream, signature);
  };

  const bool genuine = verifies(1);
  const bool altered = verifies(2);
  const std::size_t peak = pqcpp::test::peakKibibytes();
  std::cout << "genuine: " << genuine << ", last byte altered: " << altered
            << ", peak memory: " << peak << " KiB\n";
  return genuine && !altered && peak < std::size_t{16} * 1024 ? 0 : 1;
}
