// The options of pqcpp cms.
#pragma once

#include <CLI/CLI.hpp>

#include <optional>

#include "tools/commands.h"

namespace pqcpp::tools {

/// The subcommand that runs leaves its result in `exitCode`.
void addCmsCommands(CLI::App& app, std::optional<ExitCode>& exitCode);

}  // namespace pqcpp::tools
