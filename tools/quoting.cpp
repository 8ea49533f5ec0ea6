#include "tools/quoting.h"

#include <string_view>

#include "tools/system.h"

namespace pqcpp::tools {
namespace {

/// The shortest key has 32 bytes, which are 43 digits of Base64. This leaves a margin.
constexpr std::size_t kShortestEncodedKey = 40;

/// What follows the folders that exist. Base64 has slashes too.
std::string_view afterKnownFolders(std::string_view path) {
  std::size_t known = 0;
  for (std::size_t slash = 0; (slash = path.find_first_of("/\\", known)) != path.npos;) {
    if (!pathExists(std::string(path.substr(0, slash + 1)))) break;
    known = slash + 1;
  }
  return path.substr(known);
}

}  // namespace

bool mayBeKey(const std::string& argument) {
  if (pathExists(argument)) return false;
  for (const char* const mark : {"AGE-SECRET-KEY-", "AGE-PLUGIN-", "-----BEGIN", "KEY-----"}) {
    if (argument.find(mark) != std::string::npos) return true;
  }
  // In DER, a SEQUENCE that has an OBJECT IDENTIFIER.
  if (argument.starts_with('\x30') && argument.find('\x06') != std::string::npos) return true;
  const std::string_view name = afterKnownFolders(argument);
  return name.size() >= kShortestEncodedKey && name.find('.') == std::string_view::npos;
}

std::string quotable(const std::string& argument) {
  return mayBeKey(argument) ? "an argument that may be a key (not shown)" : argument;
}

std::string nameOfInput(const std::string& path) {
  return path == "-" ? "standard input" : quotable(path);
}

CryptoPP::PQC::Scheme findScheme(const std::string& name) {
  if (mayBeKey(name))
    throw CryptoPP::InvalidArgument("expected a scheme's name, but got " + quotable(name));
  return CryptoPP::PQC::Scheme::Find(name, CryptoPP::PQC::BrokenSchemes::Allow);
}

std::vector<CryptoPP::PQC::Scheme> findFamily(const std::string& name) {
  if (mayBeKey(name))
    throw CryptoPP::InvalidArgument("expected a family's name, but got " + quotable(name));
  return CryptoPP::PQC::Scheme::All(name);
}

}  // namespace pqcpp::tools
