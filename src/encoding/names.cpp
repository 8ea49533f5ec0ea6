#include "encoding/names.h"

#include <algorithm>

namespace pqcpp {

int nextCharacter(std::string_view& name) {
  name.remove_prefix(std::min(name.find_first_not_of("-_"), name.size()));
  if (name.empty()) return -1;
  const auto c = static_cast<unsigned char>(name.front());
  name.remove_prefix(1);
  return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool sameName(std::string_view a, std::string_view b) {
  for (;;) {
    const int c = nextCharacter(a);
    if (c != nextCharacter(b)) return false;
    if (c < 0) return true;
  }
}

std::string quoted(std::string_view text) {
  std::string shown(text.substr(0, kLongestName));
  std::ranges::replace_if(shown, [](char c) { return c < ' ' || c > '~'; }, '?');
  return '"' + shown + (text.size() > kLongestName ? "...\"" : "\"");
}

std::string join(const std::vector<std::string>& items) {
  std::string list;
  for (const std::string& item : items) list += (list.empty() ? "" : ", ") + item;
  return list;
}

}  // namespace pqcpp
