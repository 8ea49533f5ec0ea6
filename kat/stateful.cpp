#include "kat/stateful.h"

#include <cryptopp/filters.h>
#include <cryptopp/hex.h>
#include <cryptopp/sha.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <string>

#include "kat/memory_store.h"
#include "kat/verify.h"

namespace pqcpp::kat {
namespace {

std::string decodedField(std::string_view hex) {
  std::string bytes;
  const CryptoPP::StringSource pipeline(std::string(hex), true,
                                        new CryptoPP::HexDecoder(new CryptoPP::StringSink(bytes)));
  return bytes;
}

/// Gives the case's seeds.
class SeedReplay final : public CryptoPP::RandomNumberGenerator {
 public:
  explicit SeedReplay(std::string_view hex) : seeds_(decodedField(hex), true) {}

  void GenerateBlock(CryptoPP::byte* output, std::size_t size) override {
    if (seeds_.Get(output, size) != size) throw Mismatch("it draws more than its seeds");
  }

 private:
  CryptoPP::StringSource seeds_;
};

}  // namespace

std::vector<StatefulCase> statefulCasesOf(const CryptoPP::PQC::Scheme& scheme) {
  static constexpr auto kStatefulCases = std::to_array<StatefulCase>({
#include "stateful.inc"
  });
  std::vector<StatefulCase> cases;
  std::ranges::copy_if(kStatefulCases, std::back_inserter(cases),
                       [&](const StatefulCase& known) { return known.scheme == scheme.Name(); });
  return cases;
}

void verifyStatefulCase(const CryptoPP::PQC::Scheme& scheme, const StatefulCase& known) {
  const std::string name = std::string(known.parameters) + " at " + std::to_string(known.index);
  SeedReplay seeds(known.seeds);
  const ThrowawayKey key(seeds, scheme, known.parameters);
  key.store->state.next = known.index;
  const std::string message = decodedField(known.message);
  const CryptoPP::SecByteBlock signature = key.sign(message);
  const CryptoPP::SecByteBlock publicKey = key.signer.GetPublicKey().ToBytes();

  CryptoPP::SHA256 hash;
  hash.Update(publicKey.data(), publicKey.size());
  hash.Update(signature.data(), signature.size());
  const std::string listed = decodedField(known.sha256);
  if (!hash.Verify(CryptoPP::PQC::ByteView(listed).data()))
    throw Mismatch(name + ": the key or the signature differs from the listed one");
  if (!scheme.Verify(signature, message, publicKey) ||
      scheme.Verify(signature, message + '.', publicKey)) {
    throw Mismatch(name + ": the signature does not verify for its message alone");
  }
}

}  // namespace pqcpp::kat
