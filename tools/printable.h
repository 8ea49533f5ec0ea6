// Text from a user or a file, on its way to a terminal or a log.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>

namespace pqcpp::tools {

/// As encoding::printable().
std::string printable(std::string_view text);

/// The length of the longest prefix that has only printable characters, tabs, LF and CRLF.
std::size_t plainTextLength(std::string_view text);

/// Every line that may quote an argument or a file goes through one of these.
void printLine(std::ostream& stream, std::string_view line);
void warn(const std::string& message);

/// Leaves out warnings and progress for the rest of the process.
void becomeQuiet();
bool isQuiet();

}  // namespace pqcpp::tools
