// What the command needs from the operating system.
#pragma once

#include <cstdio>

namespace pqcpp::tools {

bool isTerminal(std::FILE* stream);

}  // namespace pqcpp::tools
