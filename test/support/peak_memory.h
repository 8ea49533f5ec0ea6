// The most memory that this process has held, on Linux.
#pragma once

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <string>

namespace pqcpp::test {

/// getrusage() would count the memory of the process that started this one.
inline std::size_t peakKibibytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  std::size_t peak = 0;
  return status >> peak ? peak : SIZE_MAX;
}

}  // namespace pqcpp::test
