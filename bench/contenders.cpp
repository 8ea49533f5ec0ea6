// pqcpp's own contenders, through its public API.
#include "bench/contenders.h"

#include <algorithm>
#include <cstring>
#include <string_view>
#include <utility>

#include "pqcpp/pqcpp.h"

namespace pqcpp::bench {
namespace {

namespace PQC = CryptoPP::PQC;

thread_local std::uint64_t randomPosition = 0;  // In bytes, along one stream.

class SharedRandom final : public CryptoPP::RandomNumberGenerator {
 public:
  void GenerateBlock(CryptoPP::byte* output, std::size_t size) override {
    drawRandom(output, size);
  }
};

PQC::ByteView signatureOf(const Case& c) { return {c.output.data(), c.outputLength}; }

Operations fromBytes(const PQC::Scheme& scheme) {
  if (scheme.Kind() == PQC::SchemeKind::Signature) {
    return {[=](Case& c) { scheme.Keypair(c.publicKey, c.privateKey, rngFor(c)); },
            [=](Case& c) {
              c.outputLength = scheme.Signature(c.output, c.message, c.privateKey, rngFor(c));
            },
            [=](Case& c) { c.accepted = scheme.Verify(signatureOf(c), c.message, c.publicKey); }};
  }
  return {[=](Case& c) { scheme.KemKeypair(c.publicKey, c.privateKey, rngFor(c)); },
          [=](Case& c) { scheme.KemEnc(c.output, c.secret, c.publicKey, rngFor(c)); },
          [=](Case& c) { scheme.KemDec(c.secret, c.output, c.privateKey); }};
}

Operations withObjects(const PQC::Scheme& scheme, const Case& keys) {
  if (scheme.Kind() == PQC::SchemeKind::Signature) {
    const PQC::Signer signer(PQC::SigningKey::FromBytes(scheme, keys.privateKey));
    const PQC::Verifier verifier(PQC::VerifyingKey::FromBytes(scheme, keys.publicKey));
    return {nullptr,
            [=](Case& c) {
              c.outputLength = signer.SignMessage(rngFor(c), c.message.data(), c.message.size(),
                                                  c.output.data());
            },
            [=](Case& c) { c.accepted = verifier.Verify(c.message, signatureOf(c)); }};
  }
  const PQC::Encapsulator sender(PQC::EncapsulationKey::FromBytes(scheme, keys.publicKey));
  const PQC::Decapsulator receiver(PQC::DecapsulationKey::FromBytes(scheme, keys.privateKey));
  return {nullptr, [=](Case& c) { sender.Encapsulate(rngFor(c), c.output, c.secret); },
          [=](Case& c) { receiver.Decapsulate(c.output, c.secret); }};
}

}  // namespace

std::vector<Contender>& contenders() {
  static std::vector<Contender> all;
  return all;
}

bool markAsOtherScheme(const std::string& scheme) {
  for (Contender& contender : contenders()) {
    if (contender.scheme == scheme) contender.agreement = Agreement::kOtherScheme;
  }
  return true;
}

CryptoPP::RandomNumberGenerator& rngFor(const Case& c) {
  static SharedRandom rng;
  seedRandom(c.seed);
  return rng;
}

void seedRandom(std::uint64_t seed) { randomPosition = seed << 32; }

void drawRandom(std::uint8_t* out, std::size_t size) {
  std::uint64_t position = std::exchange(randomPosition, randomPosition + size);
  while (size != 0) {
    // Word i of the stream is a multiply-and-shift hash of i.
    std::uint64_t word = position / 8 + 1;
    for (int i = 0; i < 3; ++i) word = (word ^ word >> 32) * 0x9E37'79B9'7F4A'7C15;
    word ^= word >> 32;
    const std::size_t offset = position % 8;
    const std::size_t part = std::min(size, 8 - offset);
    if (part == 8) {
      std::memcpy(out, &word, 8);
    } else {
      std::memcpy(out, reinterpret_cast<const std::uint8_t*>(&word) + offset, part);
    }
    out += part;
    size -= part;
    position += part;
  }
}

}  // namespace pqcpp::bench

void pqcppBenchContenders(std::vector<pqcpp::bench::Contender>& all) {
  using namespace pqcpp::bench;  // NOLINT(google-build-using-namespace)
  for (const auto& scheme : CryptoPP::PQC::Scheme::All()) {
    const auto portable = scheme.WithBackend("portable");
    all.push_back({scheme.Name(), "pqcpp" PQCPP_BENCH_SUFFIX,
                   [=](const Case&) { return fromBytes(scheme); }});
    all.push_back({scheme.Name(), "pqcpp-portable" PQCPP_BENCH_SUFFIX,
                   [=](const Case&) { return fromBytes(portable); }});
    if (std::string_view(PQCPP_BENCH_SUFFIX).empty()) {
      Contender reused{.scheme = scheme.Name(),
                       .name = "pqcpp-object",
                       .prepare = [=](const Case& keys) { return withObjects(scheme, keys); },
                       .generates = false};
      all.push_back(reused);
      reused.name += "-2-threads";
      reused.hasPartnerThread = true;
      all.push_back(reused);
    }
  }
  all.insert(all.end(), contenders().begin(), contenders().end());
}
