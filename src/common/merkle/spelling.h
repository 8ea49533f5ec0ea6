// Parameters as people type them, and as the library writes them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "core/stateful.h"

namespace pqcpp::merkle {

/// Reads a text from its start, and sees neither case, nor spaces, nor the marks within a name.
class Spelling {
 public:
  explicit Spelling(std::string_view text) : rest_(withoutMarks(text)) {}

  [[nodiscard]] bool atEnd() const { return rest_.empty(); }
  [[nodiscard]] bool atDigit() const { return !atEnd() && rest_[0] >= '0' && rest_[0] <= '9'; }

  /// Moves past `word`, which is in capitals, if that comes next.
  bool skip(std::string_view word) {
    std::string_view rest = rest_;
    for (word = withoutMarks(word); !word.empty(); word = afterFirst(word)) {
      if (rest.empty() || capital(rest[0]) != word[0]) return false;
      rest = afterFirst(rest);
    }
    rest_ = rest;
    return true;
  }

 private:
  static std::string_view withoutMarks(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n_-/:^"), text.size()));
    return text;
  }

  static std::string_view afterFirst(std::string_view text) {
    text.remove_prefix(1);
    return withoutMarks(text);
  }

  static char capital(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 32) : c; }

  std::string_view rest_;
};

/// No name comes near the room that there is.
inline void addToName(KeyShape& shape, std::string_view part) {
  std::ranges::copy(part, std::ranges::find(shape.name, '\0'));
}

}  // namespace pqcpp::merkle
