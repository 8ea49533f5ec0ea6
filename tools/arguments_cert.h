// The options of pqcpp cert.
#pragma once

#include <optional>

#include "tools/options.h"

namespace pqcpp::tools {

void addCertCommands(CLI::App& program, std::optional<ExitCode>& exitCode);

}  // namespace pqcpp::tools
