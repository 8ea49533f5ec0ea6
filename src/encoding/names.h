// Matching the names that people type, and quoting them in messages.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace pqcpp {

inline constexpr std::size_t kLongestName = 64;

/// Removes and returns the next significant character, in lower case; -1 at the end.
int nextCharacter(std::string_view& name);

/// Compares without regard to case, '-' and '_'.
bool sameName(std::string_view a, std::string_view b);

/// Up to three of `known`, nearest to `name` first.
std::vector<std::string> nearestNames(std::string_view name, const std::vector<std::string>& known);

/// Why pqcpp lacks a scheme that people ask for by this name, after "; ". Empty for other names.
std::string reasonForAbsence(std::string_view name);

/// In quotes, shortened, and with '?' for what is not printable ASCII.
std::string quoted(std::string_view text);

/// Separated by commas.
std::string join(const std::vector<std::string>& items);

}  // namespace pqcpp
