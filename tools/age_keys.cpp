#include "tools/age_keys.h"

#include <cryptopp/misc.h>

#include <algorithm>
#include <stdexcept>
#include <string_view>

#include "tools/age_files.h"
#include "tools/input.h"
#include "tools/output.h"
#include "tools/passwords.h"

namespace pqcpp::tools {
namespace {

namespace PQC = CryptoPP::PQC;
namespace Age = PQC::Age;
using CryptoPP::SecByteBlock;

/// Runs `step`, and puts the file's name before the library's reason for refusing a key.
template <class Step>
auto naming(const KeyFile& file, const Step& step) {
  try {
    return step();
  } catch (const CryptoPP::CryptoMaterial::InvalidMaterial& error) {
    throw std::runtime_error(file.name + ": " + error.what());
  }
}

template <class Key>
std::vector<Key> listIn(const KeyFile& file) {
  return naming(file, [&] { return Key::ListFromText(file.text()); });
}

bool isKeyFile(const KeySource& source, const KeyFile& file) {
  return source.scheme || file.kind == FileKind::kPemKey || file.kind == FileKind::kStatefulKey ||
         file.kind == FileKind::kDer;
}

bool isSshKey(const KeyFile& file) {
  return file.text().find("BEGIN OPENSSH PRIVATE KEY") != std::string_view::npos ||
         file.text().find("BEGIN RSA PRIVATE KEY") != std::string_view::npos;
}

SecByteBlock identityFileOf(const Age::Identity& identity) {
  std::string secret = identity.ToString();
  SecByteBlock file = copyOf("# public key: " + Age::Recipient(identity).ToString() + '\n') +
                      copyOf(secret) + copyOf(std::string_view("\n"));
  CryptoPP::SecureWipeArray(secret.data(), secret.size());
  return file;
}

}  // namespace

bool namesAge(const NewKey& request) {
  const auto sameLetter = [](char given, char lower) { return (given | 0x20) == lower; };
  return std::ranges::equal(request.scheme, std::string_view("age"), sameLetter);
}

ExitCode keygenAge(const NewKey& request, const Destination& output) {
  if (request.format.form || request.format.encoding != KeyEncoding::kText)
    throw std::runtime_error("an age identity is text, and takes no --form or --der");
  Output file(output, Content::kPrivateKey);
  const auto passphrase = newPassword(request.password, Lock::kAgeFile);
  const SecByteBlock contents = identityFileOf(Age::Identity(PQC::SystemRNG()));
  if (passphrase) {
    writeProtected(file, contents, *passphrase);
  } else {
    file.write(contents);
  }
  file.commit();
  return ExitCode::kSuccess;
}

bool holdsAgeKeys(const KeyFile& file) {
  return file.kind == FileKind::kAgeIdentities || file.kind == FileKind::kAgeRecipients;
}

Age::Keyring identitiesIn(const KeyFile& file) {
  return naming(file, [&] { return Age::Keyring().AddText(file.text()); });
}

std::string recipientLinesOf(const KeyFile& file) {
  std::string lines;
  if (file.kind == FileKind::kAgeIdentities) {
    for (const Age::Identity& identity : listIn<Age::Identity>(file))
      lines += Age::Recipient(identity).ToString() + '\n';
  } else {
    for (const Age::Recipient& recipient : listIn<Age::Recipient>(file))
      lines += recipient.ToString() + '\n';
  }
  return lines;
}

std::vector<Age::Recipient> recipientsIn(const KeySource& source, KeyFile& file) {
  if (!isKeyFile(source, file)) return listIn<Age::Recipient>(file);
  const LoadedKey loaded = loadKey(source, file, PQC::SchemeKind::KEM);
  file.password = loaded.password;
  return {naming(file, [&] { return Age::Recipient(loaded.encapsulationKey()); })};
}

std::optional<std::string> addIdentities(Age::Keyring& keys, const KeySource& source) {
  const KeyFile file = readKeyFile(source);
  if (!isKeyFile(source, file)) {
    const std::size_t before = keys.IdentityCount();
    if (naming(file, [&] { return keys.AddText(file.text()).IdentityCount(); }) > before)
      return std::nullopt;
    return file.name + (file.kind == FileKind::kAgeIdentities
                            ? ": it holds no identity, or only a plugin's, which pqcpp cannot use"
                            : ": it holds no identity");
  }
  if (!source.scheme && isSshKey(file))
    return file.name + ": it holds an SSH key, which pqcpp cannot use";
  const LoadedKey loaded = loadKey(source, file, PQC::SchemeKind::KEM);
  if (const PQC::Scheme wanted = PQC::XWing::GetScheme(); loaded.base().GetScheme() != wanted) {
    return file.name + ": it holds a key of " + loaded.base().AlgorithmName() +
           ", and age needs one of " + wanted.Name();
  }
  keys.Add(Age::Identity(loaded.decapsulationKey()));
  return std::nullopt;
}

}  // namespace pqcpp::tools
