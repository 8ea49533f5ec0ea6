#include "tools/printable.h"

#include <iostream>

#include "encoding/printable.h"

namespace pqcpp::tools {
namespace {

bool& quiet() {
  static bool chosen = false;
  return chosen;
}

}  // namespace

std::string printable(std::string_view text) { return encoding::printable(text); }

std::size_t plainTextLength(std::string_view text) {
  std::string_view rest = text;
  while (!rest.empty()) {
    const bool isLayout = rest.front() == '\t' || rest.front() == '\n' || rest.starts_with("\r\n");
    const std::size_t length = isLayout ? 1 : encoding::printableLength(rest);
    if (length == 0) break;
    rest.remove_prefix(length);
  }
  return text.size() - rest.size();
}

void printLine(std::ostream& stream, std::string_view line) {
  stream << printable(line) + '\n' << std::flush;
}

void warn(const std::string& message) {
  if (!quiet()) printLine(std::cerr, "pqcpp: warning: " + message);
}

void becomeQuiet() { quiet() = true; }
bool isQuiet() { return quiet(); }

}  // namespace pqcpp::tools
