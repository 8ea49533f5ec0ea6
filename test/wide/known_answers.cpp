// The known answers of this build's parameter sets, on the wide back end.
//
//     wide_known_answers [--quick | --full]
//
// It takes every set: all the records of a cheap one, and the first of a costly one. --full takes
// all of each. --quick leaves out the costly sets that are not representative.
#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <iostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "common/base/compiler.h"
#include "kat/acvp.h"
#include "kat/digests.h"
#include "kat/stateful.h"
#include "kat/verify.h"
#include "pqcpp/scheme.h"

namespace pqcpp::test {
namespace {

using CryptoPP::PQC::Scheme;
using CryptoPP::PQC::SchemeCost;

#if defined(PQCPP_ADDRESS_SANITIZER)
constexpr bool kIsSanitized = true;
#else
constexpr bool kIsSanitized = false;
#endif

struct Job {
  Scheme scheme;
  bool isWhole;
};

std::vector<Job> jobsFor(std::string_view option) {
  std::vector<Job> jobs;
  for (const Scheme& scheme : Scheme::All()) {
    if (option == "--quick" && !scheme.IsRepresentative()) continue;
    jobs.push_back({scheme, scheme.Cost() == SchemeCost::Low || option == "--full"});
  }
  return jobs;
}

/// Says what it has checked, or throws.
std::string verify(const Job& job) {
  if (job.scheme.Backend() != "wide") throw std::runtime_error("ran on " + job.scheme.Backend());
  if (std::vector<kat::AcvpCase> cases = kat::acvpCasesOf(job.scheme); !cases.empty()) {
    if (!job.isWhole) cases.resize(2);  // A key pair and a signature.
    for (const kat::AcvpCase& each : cases) kat::verifyAcvpCase(job.scheme, each);
    return "ACVP cases: " + std::to_string(cases.size());
  }
  if (std::vector<kat::StatefulCase> cases = kat::statefulCasesOf(job.scheme); !cases.empty()) {
    if (!job.isWhole) cases.resize(1);
    for (const kat::StatefulCase& each : cases) kat::verifyStatefulCase(job.scheme, each);
    return "keys: " + std::to_string(cases.size());
  }
  std::vector<kat::Digest> digests = kat::digestsOf(job.scheme);
  if (!job.isWhole) digests.resize(1);
  return "records: " + std::to_string(kat::verifyDigests(job.scheme, digests, [](std::size_t) {}));
}

/// Returns how many passed.
std::size_t runOnEveryCore(const std::vector<Job>& jobs) {
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> passed = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < jobs.size(); i = next++) {
      const std::string name = jobs[i].scheme.Name();
      try {
        std::cout << "ok      " + name + " (wide), " + verify(jobs[i]) + "\n" << std::flush;
        ++passed;
      } catch (const std::exception& error) {
        std::cerr << "FAILED  " + name + ": " + error.what() + "\n";
      }
    }
  };
  std::vector<std::thread> threads(std::max(1U, std::thread::hardware_concurrency()));
  for (std::thread& thread : threads) thread = std::thread(work);
  for (std::thread& thread : threads) thread.join();
  return passed;
}

}  // namespace
}  // namespace pqcpp::test

int main(int argc, char** argv) {
  const std::string_view option = argc > 1 ? argv[1] : "";
  if (argc > 2 || (argc == 2 && option != "--quick" && option != "--full")) {
    std::cerr << "Usage: wide_known_answers [--quick | --full]\n";
    return 2;
  }
  if (!pqcpp::test::kIsSanitized) {
    std::cerr << "This check needs AddressSanitizer: use the CMake preset \"wide\"\n";
    return 2;
  }
  const auto jobs = pqcpp::test::jobsFor(option);
  const std::size_t passed = pqcpp::test::runOnEveryCore(jobs);
  std::cout << passed << " of " << jobs.size() << " sets passed\n";
  return passed != 0 && passed == jobs.size() ? 0 : 1;
}
