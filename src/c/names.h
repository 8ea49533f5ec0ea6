// Comparing names, at compile time too.
#pragma once

#include <string_view>

namespace pqcpp::c {

/// Reads a name in lower case, without its hyphens, underscores and dots, and with "plus" for "+".
class NameReader {
 public:
  constexpr explicit NameReader(std::string_view name)
      : next_(name.data()), end_(next_ + name.size()) {}

  /// Zero at the end.
  constexpr int read() {
    if (*spelling_ != '\0') return *spelling_++;
    while (next_ != end_ && (*next_ == '-' || *next_ == '_' || *next_ == '.')) ++next_;
    if (next_ == end_) return 0;
    const int c = static_cast<unsigned char>(*next_++);
    if (c != '+') return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
    spelling_ = "lus";
    return 'p';
  }

 private:
  const char* next_;
  const char* end_;
  const char* spelling_ = "";
};

constexpr bool spellTheSame(std::string_view a, std::string_view b) {
  for (NameReader first(a), second(b);;) {
    const int c = first.read();
    if (c != second.read()) return false;
    if (c == 0) return true;
  }
}

}  // namespace pqcpp::c
