// The subcommands of pqcpp. An exception from one means bad usage or unreadable input.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace pqcpp::tools {

/// In order of severity.
enum class ExitCode : std::uint8_t { kSuccess = 0, kCheckFailed = 1, kBadInput = 2 };

ExitCode list(bool json);

/// Each target is a scheme's name, a response file, or "-" for standard input. None means all
/// schemes. `quick` stops after a named scheme's first record.
ExitCode katVerify(std::vector<std::string> targets, bool quick);

ExitCode katGenerate(const std::string& name, std::optional<std::size_t> count,
                     const std::optional<std::string>& requestFile);

}  // namespace pqcpp::tools
