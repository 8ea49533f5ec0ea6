#include "tools/passwords.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <stdexcept>
#include <string_view>

#include "encoding/text.h"
#include "tools/input.h"
#include "tools/printable.h"
#include "tools/system.h"

namespace pqcpp::tools {
namespace {

constexpr std::size_t kMaxPasswordFileBytes = std::size_t{64} << 10;
constexpr const char* kIsWide =
    ": this password file is UTF-32, or UTF-16 without a byte-order mark; save it as UTF-8";

struct PasswordFile {
  std::string name;
  SecByteBlock line;    ///< The first, without a byte-order mark or its end.
  std::string leftOut;  ///< Says what OpenSSL would have kept, if anything.
  bool isMostlyZeros;   ///< As wide text is. They are part of the password.
};

PasswordFile readPasswordFile(const std::string& path) {
  Input file(path);
  const auto contents = file.readAtMost(kMaxPasswordFileBytes);
  if (!contents) throw std::runtime_error(file.name() + ": a password file is at most 64 KiB long");
  // A password may be any bytes, zeros included, so only a mark that has none in front makes it
  // text.
  const encoding::TextForm form = encoding::formOf(bytesOf(*contents));
  const bool isText = form.markBytes != 0 && (*contents)[0] != 0;
  const SecByteBlock lines = isText ? encoding::readText(bytesOf(*contents)) : *contents;
  std::string_view text(reinterpret_cast<const char*>(lines.data()), lines.size());
  const std::size_t end = text.find('\n');
  text = text.substr(0, end);
  std::string leftOut = isText ? "a byte-order mark (BOM)" : "";
  if (isText && form.isWide()) {
    const std::string name = "UTF-" + std::to_string(8 * form.unitBytes);
    const bool isCut = end == std::string_view::npos && contents->size() % form.unitBytes != 0;
    if (isCut || text.find(encoding::kReplacementCharacter) != std::string_view::npos)
      throw std::runtime_error(file.name() + ": this password file is damaged " + name);
    leftOut = "the mark and padding of " + name;
  }
  if (text.ends_with('\r')) {
    text.remove_suffix(1);
    leftOut += (leftOut.empty() ? "" : " and ") + std::string("a carriage return (CRLF)");
  }
  if (!leftOut.empty()) {
    leftOut = file.name() + " has " + leftOut +
              ", which pqcpp leaves out of the password and OpenSSL takes as part of it";
  }
  const auto zeros = static_cast<std::size_t>(std::ranges::count(text, '\0'));
  return {file.name(), copyOf(text), leftOut, zeros != 0 && 2 * zeros >= text.size()};
}

/// Several keys may need it, and a pipe can be read only once.
const PasswordFile& passwordFileOf(const PasswordSource& source) {
  static std::map<std::string, PasswordFile> files;
  const std::string& path = source.file.value();
  if (const auto known = files.find(path); known != files.end()) return known->second;
  if (path != "-" && !pathExists(path)) {
    throw std::runtime_error(source.option +
                             "-file: cannot find the file; its name is not shown, because it may "
                             "be the password");
  }
  return files.emplace(path, readPasswordFile(path)).first->second;
}

std::string doubtAbout(const PasswordFile& file, Lock lock) {
  if (file.isMostlyZeros) return file.name + kIsWide;
  if (file.line.empty()) return "the first line of " + file.name + " is empty";
  const auto isBlank = [](CryptoPP::byte c) { return c == ' ' || c == '\t'; };
  if (isBlank(file.line[0]) || isBlank(file.line[file.line.size() - 1]))
    return "the white space around the first line of " + file.name + " is part of the password";
  if (file.leftOut.empty() || lock != Lock::kKeyFile) return "";
  return file.leftOut +
         "; for a key from OpenSSL, set PW=\"$(head -n 1 FILE)\" in the environment and pass "
         "--password-env PW";
}

SecByteBlock readVariable(const PasswordSource& source) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe)
  const char* const value = std::getenv(source.variable.value().c_str());
  if (value == nullptr)
    throw std::runtime_error("the variable that " + source.option + "-env names is not set");
  return copyOf(std::string_view(value));
}

SecByteBlock ask(const PasswordSource& source, const std::string& prompt, const std::string& need) {
  if (auto typed = readHiddenLine(printable(prompt))) return *typed;
  throw std::runtime_error(need + ", and there is no terminal to ask for a password on; use " +
                           source.option + "-file or " + source.option + "-env");
}

}  // namespace

Password passwordFor(const std::string& fileName, const PasswordSource& source, Lock lock) {
  if (source.variable) return {readVariable(source), ""};
  if (source.file) {
    const PasswordFile& file = passwordFileOf(source);
    if (file.line.empty() && lock == Lock::kAgeFile)
      throw std::runtime_error(doubtAbout(file, lock) + ", and a passphrase cannot be");
    return {file.line, doubtAbout(file, lock)};
  }
  if (lock == Lock::kKeyFile)
    return {ask(source, "Password for " + fileName + ": ", fileName + ": the key is encrypted"),
            ""};
  return {ask(source, "Passphrase for " + fileName + ": ",
              fileName + ": this is an encrypted file with a passphrase"),
          ""};
}

std::optional<SecByteBlock> newPassword(const PasswordSource& source, Lock lock) {
  if (source.variable) return readVariable(source);
  if (source.file) {
    const PasswordFile& file = passwordFileOf(source);
    if (file.isMostlyZeros) throw std::runtime_error(file.name + kIsWide);
    if (!file.leftOut.empty() && lock == Lock::kKeyFile) warn(file.leftOut);
    return file.line;
  }
  if (!source.prompt) return std::nullopt;
  const std::string need = source.option + "-prompt was given";
  SecByteBlock password =
      ask(source, lock == Lock::kKeyFile ? "Password for the new key: " : "New passphrase: ", need);
  if (ask(source, "The same again: ", need) != password)
    throw std::runtime_error("the two passwords differ");
  return password;
}

}  // namespace pqcpp::tools
