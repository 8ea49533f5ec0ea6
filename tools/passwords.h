// Passwords from a file, a variable or the terminal.
#pragma once

#include <cryptopp/secblock.h>

#include <cstdint>
#include <optional>
#include <string>

#include "tools/commands.h"

namespace pqcpp::tools {

/// What a password opens. age calls it a passphrase.
enum class Lock : std::uint8_t { kKeyFile, kAgeFile };

struct Password {
  CryptoPP::SecByteBlock bytes;
  std::string doubt;  ///< What about its file may explain why it is wrong, or nothing.

  [[nodiscard]] std::string explaining(const std::string& failure) const {
    return doubt.empty() ? failure : failure + "; " + doubt;
  }
};

/// Asks on the terminal if no other source is named.
Password passwordFor(const std::string& fileName, const PasswordSource& source, Lock lock);

/// The password for a new file, if any source is named. A prompt asks twice.
std::optional<CryptoPP::SecByteBlock> newPassword(const PasswordSource& source, Lock lock);

}  // namespace pqcpp::tools
