#include "kat/generator.h"

#include <cryptopp/shake.h>

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "kat/digests.h"
#include "kat/drbg.h"

namespace pqcpp::kat {
namespace {

/// The output of SHAKE256(seed || 0), read without gaps.
class ShakeStream final : public CryptoPP::RandomNumberGenerator {
 public:
  explicit ShakeStream(CryptoPP::PQC::ByteView seed) : input_(seed.begin(), seed.end()) {
    input_.push_back(0);
  }

  void GenerateBlock(CryptoPP::byte* output, std::size_t size) override {
    if (used_ + size > stream_.size()) {  // Crypto++ cannot squeeze in steps, so it starts again.
      stream_.resize(2 * (used_ + size));
      CryptoPP::SHAKE256(static_cast<unsigned>(stream_.size()))
          .CalculateDigest(stream_.data(), input_.data(), input_.size());
    }
    std::copy_n(stream_.data() + used_, size, output);
    used_ += size;
  }

 private:
  std::vector<CryptoPP::byte> input_;
  std::vector<CryptoPP::byte> stream_;
  std::size_t used_ = 0;
};

std::string_view generatorNameOf(const CryptoPP::PQC::Scheme& scheme) {
  const std::span<const Digest> digests = allDigests();
  const auto digest = std::ranges::find(digests, scheme.Name(), &Digest::scheme);
  return digest == digests.end() ? "drbg" : digest->generator;
}

}  // namespace

Generator generatorFor(const CryptoPP::PQC::Scheme& scheme, CryptoPP::PQC::ByteView seed) {
  const std::string_view name = generatorNameOf(scheme);
  if (name == "drbg" || hasDetachedRecords(scheme)) return std::make_unique<Drbg>(seed);
  if (name == "shake256") return std::make_unique<ShakeStream>(seed);
  throw std::logic_error("there is no generator named " + std::string(name));
}

bool hasDetachedRecords(const CryptoPP::PQC::Scheme& scheme) {
  return generatorNameOf(scheme) == "drbg-detached";
}

}  // namespace pqcpp::kat
