// Shows how far a run has come, in the place of Google Benchmark's lines for each repetition.
#pragma once

#include <benchmark/benchmark.h>
#include <unistd.h>

#include <chrono>
#include <cstddef>
#include <iostream>
#include <vector>

namespace pqcpp::bench {

class Progress final : public benchmark::BenchmarkReporter {
 public:
  Progress(std::size_t timings, std::size_t repetitions)
      : runs_(timings), repetitions_(repetitions) {}

  /// A timing's first repetition may run several times, to find its length.
  void note(std::size_t timing) {
    if (++runs_[timing] > repetitions_) return;
    const std::size_t percent = 100 * ++done_ / (runs_.size() * repetitions_);
    if (percent < shown_ + (isTerminal_ ? 1 : 10)) return;
    shown_ = percent;
    const auto seconds = std::chrono::round<std::chrono::seconds>(Clock::now() - start_).count();
    std::cerr << percent << "% after " << seconds << " s" << (isTerminal_ ? '\r' : '\n');
  }

  bool ReportContext(const Context& /*context*/) override {
    std::cerr << "Running " << runs_.size() << " timings, " << repetitions_
              << " times each, in random order\n";
    return true;
  }
  void ReportRuns(const std::vector<Run>& /*runs*/) override {}
  void Finalize() override { std::cerr << '\n'; }

 private:
  using Clock = std::chrono::steady_clock;

  std::vector<std::size_t> runs_;
  std::size_t repetitions_;
  std::size_t done_ = 0;
  std::size_t shown_ = 0;
  bool isTerminal_ = isatty(STDERR_FILENO) != 0;
  Clock::time_point start_ = Clock::now();
};

}  // namespace pqcpp::bench
