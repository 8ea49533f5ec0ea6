// Collects the repetitions, and ends the run with a table of times and one of ratios.
#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace pqcpp::bench {

/// The value that a tenth of the samples lie below. Other work on a machine only ever adds time.
double lowQuantile(const std::vector<double>& samples);

class RatioTable final : public benchmark::BenchmarkReporter {
 public:
  /// `rows` holds each "SCHEME/OPERATION", in the order to print.
  explicit RatioTable(std::vector<std::string> rows) : rows_(std::move(rows)) {}

  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override;

 private:
  struct Column {
    const char* heading;
    const char* numerator;
    const char* denominator;  ///< Null for a time.
  };

  [[nodiscard]] std::string cell(const std::string& row, const Column& column) const;
  [[nodiscard]] double spread(const std::string& row) const;
  void print(const char* title, std::vector<Column> columns) const;

  std::vector<std::string> rows_;
  std::map<std::string, std::map<std::string, std::vector<double>>> microseconds_;
};

}  // namespace pqcpp::bench
