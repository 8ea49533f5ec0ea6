// Text from a user or a file, on its way to a terminal or a log.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace pqcpp::encoding {

/// Ranges of code points, with both ends.
inline constexpr std::array<std::pair<char32_t, char32_t>, 7> kUnprintable{{
    {0x0000, 0x001F},  // C0.
    {0x007F, 0x009F},  // DEL and C1.
    {0x061C, 0x061C},  // The Arabic letter mark.
    {0x200E, 0x200F},  // The marks of direction.
    {0x2028, 0x202E},  // Line and paragraph separators, embeddings and overrides.
    {0x2066, 0x2069},  // Isolates.
    {0xD800, 0xDFFF},  // Surrogates, which are no characters.
}};

/// The length of the first character if it is UTF-8 (RFC 3629) and printable, and otherwise zero.
inline std::size_t printableLength(std::string_view text) {
  constexpr std::array<char32_t, 5> kSmallestOfLength{0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text.front());
  const auto ones = static_cast<std::size_t>(std::countl_one(lead));
  const std::size_t length = std::max<std::size_t>(ones, 1);
  if (ones == 1 || ones > 4 || length > text.size()) return 0;
  char32_t point = lead & (0x7FU >> ones);
  for (const char next : text.substr(1, length - 1)) {
    const auto byte = static_cast<unsigned char>(next);
    if (std::countl_one(byte) != 1) return 0;
    point = point << 6 | (byte & 0x3FU);
  }
  if (point < kSmallestOfLength.at(length) || point > 0x10FFFF) return 0;
  const auto holds = [&](const auto& range) {
    return range.first <= point && point <= range.second;
  };
  return std::ranges::any_of(kUnprintable, holds) ? 0 : length;
}

/// The text as one line. A byte becomes \xNN if it is not UTF-8, or belongs to a character that
/// controls a terminal, ends a line or changes the direction of writing.
inline std::string printable(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = printableLength(text);
    shown.append(text.substr(0, length));
    if (length == 0) {
      const auto byte = static_cast<unsigned char>(text.front());
      shown.append({'\\', 'x', kDigits[byte / 16U], kDigits[byte % 16U]});
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

}  // namespace pqcpp::encoding
