// Key files as the subcommands read them: the opt-in to broken schemes, and warnings.
#pragma once

#include <cryptopp/secblock.h>

#include <optional>
#include <string>
#include <string_view>

#include "pqcpp/any_key.h"
#include "tools/commands.h"
#include "tools/file_kinds.h"

namespace pqcpp::tools {

struct KeyFile {
  std::string name;
  CryptoPP::SecByteBlock contents;  ///< Decrypted, if an age passphrase protected them.
  FileKind kind = FileKind::kUnknown;
  std::optional<CryptoPP::SecByteBlock> password{};  ///< The one that opened it.

  [[nodiscard]] std::string_view text() const {
    return {reinterpret_cast<const char*>(contents.data()), contents.size()};
  }
};

struct LoadedKey {
  std::string name;  ///< The file's.
  CryptoPP::PQC::AnyKey key;
  std::optional<CryptoPP::SecByteBlock> password;  ///< The one that opened it.

  [[nodiscard]] const CryptoPP::PQC::KeyBase& base() const;

  /// Null for a public key.
  [[nodiscard]] const CryptoPP::PQC::PrivateKeyBase* privateKey() const;

  /// These throw unless the file holds a private key of the kind.
  [[nodiscard]] CryptoPP::PQC::SigningKey signingKey() const;
  [[nodiscard]] CryptoPP::PQC::DecapsulationKey decapsulationKey() const;

  /// These take the public half of a private key too.
  [[nodiscard]] CryptoPP::PQC::VerifyingKey verifyingKey() const;
  [[nodiscard]] CryptoPP::PQC::EncapsulationKey encapsulationKey() const;
};

/// Throws if the file is over 16 MiB, or is an age file for anything but a passphrase.
KeyFile readKeyFile(const KeySource& source);

/// Picks among the keys of a bundle. Nothing means the first.
using WantedKind = std::optional<CryptoPP::PQC::SchemeKind>;

/// Asks on the terminal for a password that is needed and has no other source. Of a key with
/// state, it gives the public half.
LoadedKey loadKey(const KeySource& source, const KeyFile& file, WantedKind wanted = {});
inline LoadedKey loadKey(const KeySource& source, CryptoPP::PQC::SchemeKind wanted) {
  return loadKey(source, readKeyFile(source), wanted);
}

/// Throws for a broken scheme that is not allowed, and warns of it and of legacy and weakened ones.
void admit(const CryptoPP::PQC::Scheme& scheme, bool allowBroken);

}  // namespace pqcpp::tools
