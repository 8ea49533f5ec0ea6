// A status line for long work.
#pragma once

#include <chrono>
#include <string>

namespace pqcpp::tools {

/// Writes to standard error, and only if that is a terminal. Work that ends within half a second
/// shows nothing.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  /// Replaces the line, at most ten times a second.
  void show(const std::string& status);

  /// Comes before any other output.
  void clear();

 private:
  bool onTerminal_;
  std::chrono::steady_clock::time_point next_;
  std::size_t shown_ = 0;
};

}  // namespace pqcpp::tools
