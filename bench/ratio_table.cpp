#include "bench/ratio_table.h"

#include <algorithm>
#include <cstring>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace pqcpp::bench {
namespace {

double quantile(std::vector<double> samples, std::size_t tenths) {
  std::ranges::sort(samples);
  return samples.at(samples.size() * tenths / 10);
}

std::string fixed(double value, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

}  // namespace

double lowQuantile(const std::vector<double>& samples) { return quantile(samples, 1); }

bool RatioTable::ReportContext(const Context& context) {
  PrintBasicContext(&std::cerr, context);
  std::cerr << "Timing, in interleaved repetitions...\n";
  return true;
}

void RatioTable::ReportRuns(const std::vector<Run>& runs) {
  for (const Run& run : runs) {
    if (run.run_type != Run::RT_Iteration) continue;
    const std::string name = run.benchmark_name();
    const std::size_t slash = name.rfind('/');
    microseconds_[name.substr(0, slash)][name.substr(slash + 1)].push_back(
        run.GetAdjustedRealTime());
  }
}

std::string RatioTable::cell(const std::string& row, const Column& column) const {
  const auto& times = microseconds_.at(row);
  if (!times.contains(column.numerator)) return "";
  const double time = lowQuantile(times.at(column.numerator));
  if (column.denominator == nullptr) return fixed(time, time < 1000 ? 1 : 0);
  return times.contains(column.denominator)
             ? fixed(time / lowQuantile(times.at(column.denominator)), 2)
             : "";
}

double RatioTable::spread(const std::string& row) const {
  double widest = 0;
  for (const auto& [name, samples] : microseconds_.at(row))
    widest = std::max(widest, quantile(samples, 5) / lowQuantile(samples) - 1);
  return widest;
}

void RatioTable::print(const char* title, std::vector<Column> columns) const {
  constexpr int kRowWidth = 33;
  std::erase_if(columns, [&](const Column& column) {
    return std::ranges::all_of(rows_,
                               [&](const std::string& row) { return cell(row, column).empty(); });
  });
  if (columns.empty()) return;
  const auto width = [](const Column& column) {
    return std::setw(std::max(7, static_cast<int>(std::strlen(column.heading))));
  };

  std::cout << '\n'
            << title << "\n\n| " << std::left << std::setw(kRowWidth) << "Operation" << std::right;
  for (const Column& column : columns) std::cout << " | " << width(column) << column.heading;
  std::cout << " | Spread |\n|" << std::setfill('-') << std::setw(kRowWidth + 2) << "";
  for (const Column& column : columns) std::cout << "|-" << width(column) << "" << ':';
  std::cout << "|-------:|\n" << std::setfill(' ');
  for (const std::string& row : rows_) {
    std::cout << "| " << std::left << std::setw(kRowWidth) << row << std::right;
    for (const Column& column : columns) std::cout << " | " << width(column) << cell(row, column);
    std::cout << " | " << std::setw(5) << fixed(100 * spread(row), 0) << "% |\n";
  }
}

void RatioTable::Finalize() {
  std::erase_if(rows_, [&](const std::string& row) { return !microseconds_.contains(row); });
  std::vector<Column> times;
  for (const char* name :
       {"pqcpp", "pqcpp-object", "pqcpp-native", "pqcpp-portable", "pqcpp-portable-native",
        "reference", "reference-native", "reference-avx2"}) {
    times.push_back({name, name, nullptr});
  }
  print(
      "Microseconds: the 10th percentile of the repetitions. Spread is the row's widest gap from "
      "there to the median.",
      times);
  print(
      "Ratios of those times; below 1 is faster. \"object\" reuses an expanded key, where the "
      "reference starts from bytes.",
      {{"pqcpp / ref-avx2", "pqcpp", "reference-avx2"},
       {"object / ref-avx2", "pqcpp-object", "reference-avx2"},
       {"pqcpp / ref", "pqcpp", "reference"},
       {"portable / ref", "pqcpp-portable", "reference"},
       {"both native", "pqcpp-portable-native", "reference-native"},
       {"pqcpp / native", "pqcpp", "pqcpp-native"}});
}

}  // namespace pqcpp::bench
