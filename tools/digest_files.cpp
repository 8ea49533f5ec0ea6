#include "tools/digest_files.h"

#include <cryptopp/filters.h>
#include <cryptopp/hex.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>

#include "encoding/text.h"
#include "tools/file_kinds.h"

namespace pqcpp::tools {
namespace {

constexpr std::size_t kFewestDigits = 32;  ///< Raw bytes spell so many with a chance of 2^-113.
constexpr std::string_view kDigits = "0123456789abcdefABCDEF";
constexpr std::string_view kSpace = " \t\r\n";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kSpace)));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

bool isHex(std::string_view word) {
  return word.size() >= kFewestDigits && word.find_first_not_of(kDigits) == std::string_view::npos;
}

/// From "DIGITS  NAME", "HASH(NAME)= DIGITS", or digits alone in any layout. Empty for the rest.
std::string digitsIn(std::string_view text) {
  if (text.starts_with('\\')) text.remove_prefix(1);  // sha256sum's mark of an escaped name.
  const std::string_view first = text.substr(0, text.find_first_of(kSpace));
  const std::string_view after = text.substr(first.size());
  if (isHex(first) && (after.starts_with("  ") || after.starts_with(" *")))
    return std::string(first);
  if (const std::size_t equals = text.rfind("= "); equals != std::string_view::npos)
    text.remove_prefix(equals + 2);
  std::string digits(text);
  std::erase_if(digits, [](char c) { return kSpace.find(c) != std::string_view::npos; });
  return isHex(digits) ? digits : "";
}

}  // namespace

SecByteBlock decodeDigest(CryptoPP::PQC::ByteView file, std::size_t length) {
  const SecByteBlock utf8 = encoding::readText({file.data(), file.size()});
  const std::string_view text = trimmed({reinterpret_cast<const char*>(utf8.data()), utf8.size()});

  // Text comes first: SHA-256 in hexadecimal is as long as SHA-512 in bytes.
  const std::string digits = digitsIn(text);
  if (digits.empty()) {
    if (isAscii(file) || (file.size() != length && isText(file)))
      throw std::runtime_error("is other text");
    if (file.size() != length) throw std::runtime_error("has " + std::to_string(file.size()));
    return {file.data(), length};
  }
  const bool namesFile = text.find_first_not_of(std::string(kDigits).append(kSpace)) != text.npos;
  if (text.find_first_of("\r\n") != text.npos && (namesFile || text.find("  ") != text.npos))
    throw std::runtime_error("is a list of several lines");
  if (digits.size() != 2 * length) {
    throw std::runtime_error("has " + std::to_string(digits.size()) + " digits, not " +
                             std::to_string(2 * length));
  }
  SecByteBlock digest(length);
  const CryptoPP::StringSource pipeline(
      digits, true, new CryptoPP::HexDecoder(new CryptoPP::ArraySink(digest.data(), length)));
  return digest;
}

}  // namespace pqcpp::tools
