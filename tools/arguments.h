// The command line.
#pragma once

#include "tools/commands.h"

namespace pqcpp::tools {

/// Runs the subcommand that the arguments name, or prints help or what is wrong with them.
ExitCode run(int argc, char** argv);

}  // namespace pqcpp::tools
