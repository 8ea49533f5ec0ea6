#include "tools/progress.h"

#include <algorithm>
#include <cstdio>
#include <iostream>

#include "tools/printable.h"
#include "tools/system.h"

namespace pqcpp::tools {

using namespace std::chrono_literals;

Progress::Progress()
    : onTerminal_(isTerminal(stderr) && !isQuiet()),
      next_(std::chrono::steady_clock::now() + 500ms) {}

void Progress::show(const std::string& status) {
  const auto now = std::chrono::steady_clock::now();
  if (!onTerminal_ || now < next_) return;
  next_ = now + 100ms;
  // A line that wraps could not be overwritten. Its end says the most.
  constexpr std::size_t kWidth = 79;
  std::string line = printable(status);
  std::size_t start = line.size() - std::min(line.size(), kWidth);
  while ((line[start] & 0xC0) == 0x80) ++start;  // The rest of a character could be a C1 control.
  line.erase(0, start);
  line.resize(std::max(line.size(), shown_), ' ');
  shown_ = line.size();
  std::cerr << '\r' + line << std::flush;
}

void Progress::clear() {
  if (shown_ != 0) std::cerr << '\r' + std::string(shown_, ' ') + '\r' << std::flush;
  shown_ = 0;
}

}  // namespace pqcpp::tools
