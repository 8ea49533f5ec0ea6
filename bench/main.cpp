// Times every contender, and writes Google Benchmark's JSON. report/ turns that into tables.
#include <benchmark/benchmark.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <deque>
#include <fstream>
#include <iostream>
#include <regex>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "bench/contenders.h"
#include "bench/peers/peers.h"
#include "bench/progress.h"
#include "bench/subjects.h"
#include "bench/timing.h"
#include "pqcpp/scheme.h"

namespace pqcpp::bench {
namespace {

struct Options {
  std::string filter;
  std::string json;
  std::vector<std::string> peers;
  std::string submissions;
  std::vector<std::pair<std::string, std::string>> peerFlags;
  std::size_t repetitions = 20;
};

std::vector<Contender> loadContenders(const Options& options) {
  std::vector<Contender> all;
  pqcppBenchContenders(all);
  addUsages(all);
#if !defined(PQCPP_SHARED)
  addCurves(all);
#endif
#if defined(PQCPP_BENCH_NATIVE)
  SharedLibrary(PQCPP_BENCH_NATIVE)
      .get<decltype(pqcppBenchContenders)>("pqcppBenchContenders")(all);
#endif
#if defined(PQCPP_BENCH_PACKAGED)
  addPackagedPeers(all, PQCPP_BENCH_PACKAGED);
  // The crates choose these, but for -march=native.
  recordFact("flags", "reference", "-O3");
  recordFact("flags", "reference-native", "-O3 -march=native");
  recordFact("flags", "reference-avx2", "-O3 -mavx2 -mbmi -mbmi2 -maes -mpclmul -mpopcnt");
#endif
  addCryptopp(all);
  if (!options.submissions.empty()) addSubmissions(all, options.submissions);
  addPeers(all, options.peers);
  for (const auto& [peer, flags] : options.peerFlags) recordFact("flags", peer, flags);
  if (std::thread::hardware_concurrency() < 2)
    std::erase_if(all, [](const Contender& contender) { return contender.hasPartnerThread; });
  return all;
}

std::vector<Timing> selectTimings(std::deque<Row>& rows, const std::vector<Contender>& all,
                                  const std::string& filter) {
  const std::regex wanted(filter.empty() ? "." : filter, std::regex::extended);
  std::vector<Timing> timings;
  for (const Subject& subject : subjects()) {
    if (filter.empty() && !subject.isInDefaultSelection()) continue;
    const auto pqcpp = std::ranges::find_if(all, [&](const Contender& contender) {
      return contender.scheme == subject.name && contender.name == "pqcpp";
    });
    for (const Step step : {Step::kGenerate, Step::kSend, Step::kReceive, Step::kExchange}) {
      rows.push_back({subject, step, pqcpp == all.end() ? nullptr : &*pqcpp});
      for (const Contender& contender : all) {
        if (contender.scheme != subject.name) continue;
        if (std::ranges::count(contender.steps, step) == 0) continue;
        const Timing timing(rows.back(), contender);
        if (std::regex_search(timing.name(), wanted)) timings.push_back(timing);
      }
    }
  }
  return timings;
}

/// The value on the first line of Linux's description of the CPU that has one of these keys.
std::string describeCpu(const std::string& keys) {
  const std::regex wanted("(?:" + keys + ")\\s*: *(.*)");
  std::ifstream description("/proc/cpuinfo");
  std::smatch match;
  for (std::string line; std::getline(description, line);) {
    if (std::regex_match(line, match, wanted)) return match[1];
  }
  return "";
}

void recordContext() {
  benchmark::AddCustomContext("cpu", describeCpu("model name|Model"));
  benchmark::AddCustomContext("cpu_features", describeCpu("flags|Features"));
  benchmark::AddCustomContext("compiler", PQCPP_BENCH_COMPILER);
  benchmark::AddCustomContext("flags", PQCPP_BENCH_FLAGS);
  benchmark::AddCustomContext("backend", CryptoPP::PQC::Scheme::All().front().Backend());
  for (std::size_t position = 0; const Subject& subject : subjects()) {
    benchmark::AddCustomContext("scheme/" + subject.name,
                                std::to_string(position++) + " " + std::to_string(subject.level) +
                                    " " + std::to_string(subject.publicKeyBytes) + " " +
                                    std::to_string(subject.outputBytes) + " " + subject.family);
  }
}

void startGoogleBenchmark(const char* program, const Options& options) {
  std::vector<std::string> flags{program, "--benchmark_out=" + options.json,
                                 "--benchmark_repetitions=" + std::to_string(options.repetitions),
                                 "--benchmark_min_time=0.003",
                                 "--benchmark_enable_random_interleaving=true"};
  std::vector<char*> pointers(flags.size());
  std::ranges::transform(flags, pointers.begin(), [](std::string& flag) { return flag.data(); });
  auto count = static_cast<int>(pointers.size());
  static const std::vector<std::string> kept = std::move(flags);  // It keeps the program's name.
  benchmark::Initialize(&count, pointers.data());
}

int run(int argc, char** argv) {
  CLI::App app("Times pqcpp beside its peers", "./dev bench");
  Options options;
  app.add_option("--filter", options.filter,
                 "A regular expression over SCHEME/OPERATION/IMPLEMENTATION. Without one, most "
                 "costly sets are left out");
  app.add_option("--json", options.json, "Write Google Benchmark's JSON to this file");
  app.add_option("--peer", options.peers,
                 "Also time this shared library: liboqs, mlkem-native, c-fn-dsa, libmceliece, "
                 "hash-sigs, xmss-reference or OpenSSL's libcrypto. May be repeated");
  app.add_option(
         "--submissions", options.submissions,
         "Also time each SCHEME.LABEL.so in this folder: submitters' code with NIST's interface")
      ->check(CLI::ExistingDirectory);
  app.add_option("--peer-flags", options.peerFlags,
                 "A peer's name and the flags that you built it with, for the report")
      ->type_name("NAME FLAGS")
      ->allow_extra_args(false);
  app.add_option("--repetitions", options.repetitions, "Of each timing")
      ->check(CLI::Range(1, 10'000))
      ->capture_default_str();
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  const std::vector<Contender> all = loadContenders(options);
  std::deque<Row> rows;
  std::vector<Timing> timings = selectTimings(rows, all, options.filter);
  if (timings.empty()) throw UsageError("no timing matches the filter " + options.filter);

  startGoogleBenchmark(argv[0], options);
  recordContext();
  Progress progress(timings.size(), options.repetitions);
  for (std::size_t i = 0; i < timings.size(); ++i) {
    benchmark::RegisterBenchmark(timings[i].name().c_str(), [&, i](benchmark::State& state) {
      timings[i].run(state);
      progress.note(i);
    })->Unit(benchmark::kMicrosecond);
  }
  benchmark::RunSpecifiedBenchmarks(&progress);
  return 0;
}

}  // namespace
}  // namespace pqcpp::bench

int main(int argc, char** argv) {
  try {
    return pqcpp::bench::run(argc, argv);
  } catch (const std::regex_error& error) {
    std::cerr << "benchmark: the filter is not a regular expression: " << error.what() << '\n';
    return 2;
  } catch (const std::exception& error) {
    std::cerr << "benchmark: " << error.what() << '\n';
    return dynamic_cast<const pqcpp::bench::UsageError*>(&error) != nullptr ? 2 : 1;
  }
}
