// pqcpp's byte calls as contenders, and the generator that all contenders share.
#include "bench/contenders.h"

#include <algorithm>
#include <cstring>
#include <string_view>
#include <utility>

#include "bench/byte_calls.h"
#include "bench/stateful.h"
#include "pqcpp/scheme.h"

namespace pqcpp::bench {
namespace {

thread_local std::uint64_t randomPosition = 0;  // In bytes, along one stream.

class SharedRandom final : public CryptoPP::RandomNumberGenerator {
 public:
  void GenerateBlock(CryptoPP::byte* output, std::size_t size) override {
    drawRandom(output, size);
  }
};

/// A signer that is opened from a store runs the default back end, so only that one signs.
void addStatefulSets(std::vector<Contender>& all, const CryptoPP::PQC::Scheme& scheme) {
  for (const StatefulSet& set : kStatefulSets) {
    if (set.scheme != scheme.Name()) continue;
    all.push_back({set.name, "pqcpp" PQCPP_BENCH_SUFFIX,
                   [=](const Case&) { return statefulCalls(scheme, set.name); }});
    for (const std::string& backend : CryptoPP::PQC::AvailableBackends()) {
      if (backend == scheme.Backend() || !std::string_view(PQCPP_BENCH_SUFFIX).empty()) continue;
      all.push_back({set.name, "pqcpp-" + backend, [=](const Case&) {
                       return statefulCalls(scheme.WithBackend(backend), set.name);
                     }});
      all.back().steps = {Step::kGenerate, Step::kReceive};
    }
  }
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
    if (scheme.Has(CryptoPP::PQC::SchemeFeature::Stateful)) {
      addStatefulSets(all, scheme);
      continue;
    }
    const auto portable = scheme.WithBackend("portable");
    all.push_back({scheme.Name(), "pqcpp" PQCPP_BENCH_SUFFIX,
                   [=](const Case&) { return byteCalls(scheme, rngFor); }});
    if (std::string_view(PQCPP_BENCH_SUFFIX).empty()) all.back().steps.push_back(Step::kExchange);
    all.push_back({scheme.Name(), "pqcpp-portable" PQCPP_BENCH_SUFFIX,
                   [=](const Case&) { return byteCalls(portable, rngFor); }});
    if (scheme.Backend() == "avx512" && std::string_view(PQCPP_BENCH_SUFFIX).empty()) {
      const auto avx2 = scheme.WithBackend("avx2");
      all.push_back(
          {scheme.Name(), "pqcpp-avx2", [=](const Case&) { return byteCalls(avx2, rngFor); }});
    }
  }
  all.insert(all.end(), contenders().begin(), contenders().end());
}
