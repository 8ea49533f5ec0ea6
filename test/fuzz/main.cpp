// PQCPP_FUZZ_TARGET=NAME fuzz CORPUS [libFuzzer's options]. Without a name, it lists the targets.
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "test/fuzz/target.h"
#include "test/support/quirks.h"

namespace pqcpp::fuzz {
namespace {

std::map<std::string, Target>& targets() {
  static std::map<std::string, Target> all;
  return all;
}

const Target& chosen() {
  const char* const name = std::getenv("PQCPP_FUZZ_TARGET");  // NOLINT(concurrency-mt-unsafe)
  if (name != nullptr && targets().contains(name)) return targets().at(name);
  for (const auto& entry : targets()) std::cout << entry.first << '\n' << std::flush;
  std::_Exit(name == nullptr ? 0 : 2);
}

}  // namespace

bool add(const std::string& name, Target target) {
  return targets().emplace(name, std::move(target)).second;
}

void require(bool holds, const char* property) {
  if (holds) return;
  std::cerr << "It is not true that " << property << '\n';
  std::abort();
}

const std::vector<PQC::Scheme>& schemes() {
  static const std::vector<PQC::Scheme> some = [] {
    std::vector<PQC::Scheme> all = PQC::Scheme::All();
    std::erase_if(all, [](const PQC::Scheme& scheme) {
      return !test::quirksOf(scheme).isFuzzed || scheme.Has(PQC::SchemeFeature::Stateful);
    });
    return all;
  }();
  return some;
}

}  // namespace pqcpp::fuzz

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  const pqcpp::fuzz::Target& target = pqcpp::fuzz::chosen();
  if (*argc < 2 || !std::filesystem::is_directory((*argv)[1])) return 0;
  std::size_t number = 0;
  for (const auto& seed : target.seeds()) {
    std::ofstream(std::filesystem::path((*argv)[1]) / ("seed-" + std::to_string(number++)),
                  std::ios::binary)
        << std::string(seed.begin(), seed.end());
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const pqcpp::fuzz::Target& target = pqcpp::fuzz::chosen();
  try {
    target.run({data, data + size});
  } catch (const CryptoPP::Exception& error) {
    pqcpp::fuzz::require(!error.GetWhat().empty(), "a refusal has a message");
  }
  return 0;
}
