#include <unistd.h>

#include "tools/system.h"

namespace pqcpp::tools {

bool isTerminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

}  // namespace pqcpp::tools
