// pqcpp convert
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>

#include "tools/age_files.h"
#include "tools/age_keys.h"
#include "tools/commands.h"
#include "tools/file_kinds.h"
#include "tools/input_ledger.h"
#include "tools/key_files.h"
#include "tools/key_output.h"
#include "tools/passwords.h"
#include "tools/printable.h"
#include "tools/stateful_keys.h"

namespace pqcpp::tools {
namespace {

using CryptoPP::SecByteBlock;

/// A key loses its password only on request, and one that is named is never ignored.
std::optional<SecByteBlock> passwordOfOutput(const KeySource& key, const Conversion& request,
                                             const std::optional<SecByteBlock>& old, Lock lock) {
  if (request.removePassword) return std::nullopt;
  if (request.newPassword.isNamed()) return newPassword(request.newPassword, lock);
  return old ? old : newPassword(key.password, lock);
}

void convertIdentities(const KeySource& key, const KeyFile& file, const Conversion& request,
                       Output& output) {
  if (request.format.form || request.format.encoding != KeyEncoding::kText)
    throw std::runtime_error("an age identity is text, and takes no --form, --der or --raw");
  identitiesIn(file);  // Damage is reported before a passphrase hides it.
  if (const auto passphrase = passwordOfOutput(key, request, file.password, Lock::kAgeFile))
    return writeProtected(output, file.contents, *passphrase);
  output.write(file.contents);
}

/// Only one key of a bundle is written.
void requireNothingLost(const KeyFile& file, const Destination& output) {
  if (file.kind != FileKind::kPemKey || countPemBlocks(file.contents) < 2) return;
  const std::string fact = file.name + " has several PEM blocks, and convert writes one key";
  if (output.path != "-" && isInput(identify(output.path)))
    throw std::runtime_error(fact + "; write it to another file, or the rest would be lost");
  warn(fact);
}

ExitCode changePasswordInPlace(const KeySource& key, const KeyFile& file, const Conversion& request,
                               const Destination& output) {
  std::error_code absent;
  if (!output.force || !std::filesystem::equivalent(key.path, output.path, absent) ||
      request.format.form || request.format.encoding != KeyEncoding::kText) {
    throw std::runtime_error(file.name +
                             ": a copy of a key with state would sign at the same indices, so "
                             "convert only changes its password, with the same file for -o and "
                             "--force; `pqcpp split` makes a backup");
  }
  StatefulKey stateful(key, file);
  const auto password = passwordOfOutput(key, request, stateful.password(), Lock::kKeyFile);
  const CryptoPP::PQC::SaveOptions plain;
  stateful.signer().ChangePassword(password ? plain.Password(*password) : plain);
  stateful.warnIfMovedForward();
  return ExitCode::kSuccess;
}

}  // namespace

ExitCode convert(const KeySource& key, const Conversion& request, const Destination& output) {
  const KeyFile file = readKeyFile(key);
  if (file.kind == FileKind::kStatefulKey) return changePasswordInPlace(key, file, request, output);
  Output result(output, Content::kPrivateKey);
  refuseBinaryOnTerminal(request.format.encoding, result);
  if (holdsAgeKeys(file)) {
    convertIdentities(key, file, request, result);
  } else {
    requireNothingLost(file, output);
    const LoadedKey loaded = loadKey(key, file);
    if (loaded.privateKey() == nullptr) {
      throw std::runtime_error(
          file.name + ": expected a private key, but this is a public key, which pubkey rewrites");
    }
    writePrivateKey(result, *loaded.privateKey(), request.format,
                    passwordOfOutput(key, request, loaded.password, Lock::kKeyFile));
  }
  result.commit();
  return ExitCode::kSuccess;
}

}  // namespace pqcpp::tools
