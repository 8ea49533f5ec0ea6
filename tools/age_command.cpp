// pqcpp encrypt and decrypt
#include <iostream>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "pqcpp/age.h"
#include "tools/age_files.h"
#include "tools/age_keys.h"
#include "tools/commands.h"
#include "tools/input.h"
#include "tools/key_files.h"
#include "tools/output.h"
#include "tools/passwords.h"
#include "tools/printable.h"
#include "tools/quoting.h"
#include "tools/system.h"

namespace pqcpp::tools {
namespace {

namespace PQC = CryptoPP::PQC;
namespace Age = PQC::Age;

KeySource withPath(KeySource source, const std::string& path) {
  source.path = path;
  return source;
}

std::vector<Age::Recipient> gatherRecipients(const AgeKeys& sources) {
  std::vector<Age::Recipient> recipients;
  for (const std::string& text : sources.texts) {
    try {
      recipients.push_back(Age::Recipient::FromString(text));
    } catch (const CryptoPP::CryptoMaterial::InvalidMaterial& error) {
      throw std::runtime_error("recipient " + std::to_string(recipients.size() + 1) + ": " +
                               error.what() +
                               (pathExists(text) ? "; for a file of recipients, use -R" : ""));
    }
  }
  bool usedPassword = false;
  for (const std::string& path : sources.files) {
    const KeySource source = withPath(sources.reading, path);
    KeyFile file = readKeyFile(source);
    for (const Age::Recipient& recipient : recipientsIn(source, file))
      recipients.push_back(recipient);
    usedPassword = usedPassword || file.password;
  }
  if (sources.reading.password.isNamed() && !usedPassword) {
    throw std::runtime_error(
        "a file is for a passphrase or for recipients, not both, and no key here is encrypted");
  }
  return recipients;
}

/// `unusable` gets a clause for each file that added nothing.
Age::Keyring gatherIdentities(const AgeKeys& sources, std::string& unusable) {
  Age::Keyring keys;
  keys.SetMaxWorkFactor(sources.reading.maxWorkFactor.value_or(Age::DEFAULT_MAX_WORK_FACTOR));
  for (const std::string& path : sources.files) {
    if (const auto reason = addIdentities(keys, withPath(sources.reading, path)))
      unusable += "; " + *reason;
  }
  if (!sources.files.empty() && keys.IdentityCount() == 0)
    throw std::runtime_error(unusable.substr(2));
  return keys;
}

void requireKeyFileForScheme(const AgeKeys& sources) {
  if (sources.reading.scheme && sources.files.empty())
    throw std::runtime_error("--scheme describes a key's file, and none is given");
}

ExitCode failed(const std::string& path, const std::string& problem) {
  printLine(std::cerr, "FAILED  " + nameOfInput(path) + ": " + problem);
  return ExitCode::kCheckFailed;
}

}  // namespace

ExitCode encrypt(const AgeKeys& recipients, bool armor, const std::string& plaintext,
                 const Destination& ciphertext) {
  requireKeyFileForScheme(recipients);
  const bool isForKeys = !recipients.texts.empty() || !recipients.files.empty();
  if (!isForKeys && !recipients.reading.password.isNamed()) {
    throw std::runtime_error(
        "encrypt needs -r RECIPIENT, -R FILE, or a passphrase from --password-prompt, "
        "--password-file or --password-env");
  }
  const auto keys = isForKeys ? gatherRecipients(recipients) : std::vector<Age::Recipient>();
  Input input(plaintext);
  Output output(ciphertext, Content::kData);
  if (!armor) output.refuseTerminal("-o FILE or --armor");
  const auto encryptFor = [&](const auto& audience) {
    Age::EncryptionFilter filter(PQC::SystemRNG(), audience, nullptr,
                                 armor ? Age::Format::Armored : Age::Format::Binary);
    pump(input, filter, output);
  };
  if (isForKeys) {
    encryptFor(keys);
  } else {
    encryptFor(Age::Passphrase(newPassword(recipients.reading.password, Lock::kAgeFile).value()));
  }
  return ExitCode::kSuccess;
}

ExitCode decrypt(const AgeKeys& identities, const std::string& ciphertext,
                 const Destination& plaintext) {
  requireKeyFileForScheme(identities);
  std::string unusable;
  Age::Keyring keys = gatherIdentities(identities, unusable);
  const PasswordSource& source = identities.reading.password;
  std::optional<Password> password;
  // With -i alone, a script expects a file for that key, and must not stop at a prompt.
  if (identities.files.empty() || source.isNamed()) {
    keys.SetPassphraseSource([&] {
      password = passwordFor(nameOfInput(ciphertext), source, Lock::kAgeFile);
      return Age::Passphrase(password->bytes);
    });
  }
  Age::DecryptionFilter filter(keys);
  try {
    Input input(ciphertext);
    Output output(plaintext, Content::kSecretData);
    pump(input, filter, output);
    return ExitCode::kSuccess;
  } catch (const Age::NoMatchingIdentity& error) {
    if (password) return failed(ciphertext, password->explaining(error.what()));
    if (!identities.files.empty()) return failed(ciphertext, error.what() + unusable);
    throw std::runtime_error(nameOfInput(ciphertext) + ": " + error.what() +
                             "; it has no passphrase, so name an identity file with -i");
  } catch (const Age::WorkFactorTooHigh& error) {
    return failed(ciphertext, error.GetWhat() + "; --max-work-factor raises it");
  } catch (const CryptoPP::InvalidCiphertext& error) {
    return failed(ciphertext, error.what());
  }
}

}  // namespace pqcpp::tools
