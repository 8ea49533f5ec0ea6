// Times every contender on the same inputs, after checking that it gives pqcpp's answers.
#include <benchmark/benchmark.h>
#include <dlfcn.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/contenders.h"
#include "bench/ratio_table.h"
#include "pqcpp/scheme.h"

namespace pqcpp::bench {
namespace {

using CryptoPP::PQC::Scheme;

struct Step {
  std::array<const char*, 2> names;  ///< For a KEM, and for a signature scheme.
  Operation Operations::* operation;
  void (*clearOutputs)(Case&);
};

void clear(Buffer& buffer) { std::ranges::fill(buffer, 0); }

const std::array<Step, 3> kSteps{{
    {{"keygen", "keygen"},
     &Operations::generate,
     [](Case& c) { clear(c.publicKey), clear(c.privateKey); }},
    {{"encaps", "sign"}, &Operations::send, [](Case& c) { clear(c.output), clear(c.secret); }},
    {{"decaps", "verify"},
     &Operations::receive,
     [](Case& c) { clear(c.secret), c.accepted = false; }},
}};

bool isKem(const Scheme& scheme) { return scheme.Kind() == CryptoPP::PQC::SchemeKind::KEM; }

/// Whether one operation takes up to seconds in some implementation.
bool isSlow(const Scheme& scheme) {
  return scheme.Family() == "McEliece" || scheme.Family() == "Rainbow" ||
         scheme.Family() == "SLH-DSA";
}

/// What runs without a filter.
bool isInDefaultSelection(const Scheme& scheme) {
  const std::string name = scheme.Name();
  return !isSlow(scheme) || name == "mceliece348864f" || name == "Rainbow-I-Classic" ||
         name.ends_with("-128f");
}

std::size_t countCases(const Scheme& scheme, const Step& step) {
  const bool isGeneration = step.operation == &Operations::generate;
  const bool isSigning = !isKem(scheme) && step.operation == &Operations::send;
  // SLH-DSA never retries, so only its verification varies with the input.
  if (isSlow(scheme) && (isGeneration || isSigning)) return scheme.Family() == "SLH-DSA" ? 1 : 2;
  if (isSlow(scheme)) return 4;
  return isSigning ? 32 : 8;
}

/// A step's fixed list of cases, with pqcpp's answers. Every repetition runs the whole list, so a
/// time is a mean over its retries. Key generation has a seed for each case; the rest share a key.
std::vector<Case> answeredCases(const Contender& pqcpp, const Step& step) {
  const Scheme scheme = Scheme::Find(pqcpp.scheme, CryptoPP::PQC::BrokenSchemes::Allow);
  Case blank;
  blank.publicKey.resize(scheme.PublicKeyLength());
  blank.privateKey.resize(scheme.PrivateKeyLength());
  blank.output.resize(isKem(scheme) ? scheme.CiphertextLength() : scheme.SignatureLength());
  blank.secret.resize(scheme.SharedSecretLength());
  const Operations operations = pqcpp.prepare(blank);
  operations.generate(blank);

  std::vector<Case> cases(countCases(scheme, step), blank);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    Case& c = cases[i];
    c.seed = i + 1;
    c.message.assign(32, static_cast<std::uint8_t>(i));
    if (step.operation == &Operations::receive) operations.send(c);
    (operations.*step.operation)(c);
  }
  return cases;
}

/// One row and contender. It sets itself up when it first runs, so a filter saves that time too.
class Timing {
 public:
  using Answers = std::shared_ptr<std::vector<Case>>;

  Timing(const Contender& contender, const Contender& pqcpp, const Step& step, Answers answers)
      : contender_(&contender), pqcpp_(&pqcpp), step_(&step), answers_(std::move(answers)) {}

  void run(benchmark::State& state) {
    if (!operation_) setUp();
    std::vector<Case>& cases = *answers_;  // An operation writes again what is already there.
    while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(cases.size()))) {
      for (Case& c : cases) operation_(c);
    }
  }

 private:
  void setUp() {
    if (answers_->empty()) *answers_ = answeredCases(*pqcpp_, *step_);
    const Operations operations = contender_->prepare(answers_->front());
    operation_ = operations.*step_->operation;
    if (!contender_->foreignScheme.empty() && step_->operation != &Operations::generate)
      return useOwnSignatures(operations);
    for (const Case& expected : *answers_) {
      Case c = expected;
      step_->clearOutputs(c);
      operation_(c);
      if (c != expected)
        throw std::runtime_error(contender_->name + " disagrees with pqcpp on " +
                                 contender_->scheme);
    }
  }

  void useOwnSignatures(const Operations& operations) {
    const std::string who = contender_->scheme + "/" + step_->names[1] + "/" + contender_->name;
    std::cerr << who << " is " << contender_->foreignScheme
              << ": its signatures are not compared with pqcpp's\n";
    answers_ = std::make_shared<std::vector<Case>>(*answers_);
    for (Case& c : *answers_) {
      operations.send(c);
      operations.receive(c);
      if (!c.accepted) throw std::runtime_error(who + " rejects its own signature");
    }
  }

  const Contender* contender_;
  const Contender* pqcpp_;
  const Step* step_;
  Answers answers_;
  Operation operation_;
};

std::vector<Contender> loadContenders() {
  std::vector<Contender> all;
  pqcppBenchContenders(all);
#if defined(PQCPP_BENCH_NATIVE)
  void* const module = dlopen(PQCPP_BENCH_NATIVE, RTLD_NOW | RTLD_LOCAL);
  void* const entry = module == nullptr ? nullptr : dlsym(module, "pqcppBenchContenders");
  if (entry == nullptr) throw std::runtime_error(dlerror());  // NOLINT(concurrency-mt-unsafe)
  reinterpret_cast<decltype(&pqcppBenchContenders)>(entry)(all);
#endif
  return all;
}

/// Registers SCHEME/OPERATION/IMPLEMENTATION for each, and returns the SCHEME/OPERATION rows.
std::vector<std::string> registerTimings(const std::vector<Contender>& all, bool everyScheme) {
  std::vector<std::string> rows;
  for (const Contender& pqcpp : all) {
    if (pqcpp.name != "pqcpp") continue;
    const Scheme scheme = Scheme::Find(pqcpp.scheme, CryptoPP::PQC::BrokenSchemes::Allow);
    if (!everyScheme && !isInDefaultSelection(scheme)) continue;
    for (const Step& step : kSteps) {
      rows.push_back(pqcpp.scheme + "/" + step.names[isKem(scheme) ? 0 : 1]);
      const auto answers = std::make_shared<std::vector<Case>>();
      for (const Contender& contender : all) {
        if (contender.scheme != pqcpp.scheme) continue;
        if (contender.name == "pqcpp-object" && step.operation == &Operations::generate) continue;
        const auto timing = std::make_shared<Timing>(contender, pqcpp, step, answers);
        benchmark::RegisterBenchmark((rows.back() + "/" + contender.name).c_str(),
                                     [timing](benchmark::State& state) { timing->run(state); })
            ->Unit(benchmark::kMicrosecond)
            ->ComputeStatistics("p10", lowQuantile);
      }
    }
  }
  return rows;
}

int run(int argc, char** argv) {
  CLI::App app("Times pqcpp beside the C reference", "./dev bench");
  std::string filter = ".";
  std::string json;
  int repetitions = 20;
  app.add_option("--filter", filter,
                 "A regular expression over SCHEME/OPERATION/IMPLEMENTATION. Without one, most "
                 "sets of McEliece, Rainbow and SLH-DSA are left out");
  app.add_option("--json", json, "Write Google Benchmark's JSON to this file");
  app.add_option("--repetitions", repetitions, "Of each timing")
      ->check(CLI::Range(1, 10'000))
      ->capture_default_str();
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  std::vector<std::string> flags{argv[0], "--benchmark_filter=" + filter,
                                 "--benchmark_repetitions=" + std::to_string(repetitions),
                                 "--benchmark_min_time=0.003",
                                 "--benchmark_enable_random_interleaving=true"};
  if (!json.empty()) flags.push_back("--benchmark_out=" + json);
  std::vector<char*> pointers(flags.size());
  std::ranges::transform(flags, pointers.begin(), [](std::string& flag) { return flag.data(); });
  auto count = static_cast<int>(pointers.size());
  benchmark::Initialize(&count, pointers.data());
  benchmark::AddCustomContext("compiler", PQCPP_BENCH_COMPILER);
  benchmark::AddCustomContext("backend", Scheme::All().front().Backend());

  const std::vector<Contender> all = loadContenders();
  RatioTable table(registerTimings(all, app.count("--filter") != 0));
  if (benchmark::RunSpecifiedBenchmarks(&table) == 0) return 2;
  if (std::ranges::count(all, "reference", &Contender::name) == 0) {
    std::cout << "\npqcpp was timed alone. The C reference comes from Cargo crates: install Rust "
                 "with rustup,\n"
                 "put cargo on the PATH, and run this again.\n";
  }
  return 0;
}

}  // namespace
}  // namespace pqcpp::bench

int main(int argc, char** argv) {
  try {
    return pqcpp::bench::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "benchmark: " << error.what() << '\n';
    return 1;
  }
}
