#include "tools/key_files.h"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <string_view>
#include <variant>

#include "tools/input.h"
#include "tools/system.h"

namespace pqcpp::tools {
namespace {

namespace PQC = CryptoPP::PQC;
using CryptoPP::SecByteBlock;

constexpr std::size_t kMaxKeyFileBytes = std::size_t{16} << 20;
constexpr std::size_t kMaxPasswordFileBytes = std::size_t{64} << 10;
constexpr const char* kBroken = " is broken and protects nothing";
constexpr const char* kOptIn = "; for research, pass --allow-broken";

std::string nameOf(const KeySource& source) {
  return source.path == "-" ? "standard input" : source.path;
}

/// Its first line, without a UTF-8 byte-order mark or the line's end.
SecByteBlock readPasswordFile(const std::string& path) {
  Input file(path);
  const auto contents = file.readAtMost(kMaxPasswordFileBytes);
  if (!contents) throw std::runtime_error(file.name() + ": a password file is at most 64 KiB long");
  std::string_view text(reinterpret_cast<const char*>(contents->data()), contents->size());
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    throw std::runtime_error(file.name() + ": this password file is UTF-16; save it as UTF-8");
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  text = text.substr(0, text.find('\n'));
  if (text.ends_with('\r')) text.remove_suffix(1);
  const PQC::ByteView password(text);
  return {password.data(), password.size()};
}

std::optional<SecByteBlock> storedPassword(const PasswordSource& source) {
  if (source.file) return readPasswordFile(*source.file);
  if (!source.variable) return std::nullopt;
  const char* const value = std::getenv(source.variable->c_str());  // NOLINT(concurrency-mt-unsafe)
  if (value == nullptr)
    throw std::runtime_error("the variable that --password-env names is not set");
  const PQC::ByteView password{std::string_view(value)};
  return SecByteBlock(password.data(), password.size());
}

SecByteBlock askPassword(const std::string& prompt, const std::string& need) {
  if (auto typed = readHiddenLine(prompt)) return *typed;
  throw std::runtime_error(
      need +
      ", and there is no terminal to ask for a password on; use --password-file or --password-env");
}

LoadedKey decode(const KeySource& source, const SecByteBlock& contents) {
  const std::string name = nameOf(source);
  const auto options = PQC::LoadOptions().AllowBroken(source.allowBroken);
  try {
    return {name, PQC::LoadKey(contents, options), false};
  } catch (const PQC::PasswordError&) {
    auto password = storedPassword(source.password);
    if (!password)
      password = askPassword("Password for " + name + ": ", name + ": the key is encrypted");
    return {name, PQC::LoadKey(contents, options.Password(*password)), true};
  }
}

/// The library's message, about this file and in the command's terms.
std::string reworded(std::string message, const std::string& name) {
  constexpr std::string_view kPrefix = "pqcpp: ";
  constexpr std::string_view kOption = "LoadOptions().AllowBroken()";
  if (message.starts_with(kPrefix)) message.erase(0, kPrefix.size());
  if (message.ends_with(kOption))
    message.replace(message.size() - kOption.size(), kOption.size(), "--allow-broken");
  return name + ": " + message;
}

template <PQC::SchemeKind kKind>
void requireKind(const LoadedKey& loaded) {
  const PQC::Scheme scheme = loaded.base().GetScheme();
  if (scheme.Kind() == kKind) return;
  throw std::runtime_error(
      loaded.name + ": " + scheme.Name() +
      (kKind == PQC::SchemeKind::KEM
           ? " is a signature scheme, and this needs the key of a KEM such as ML-KEM-768"
           : " is a KEM, and this needs the key of a signature scheme such as ML-DSA-65"));
}

template <PQC::SchemeKind kKind>
PQC::RuntimePrivateKey<kKind> privateKeyOf(const LoadedKey& loaded) {
  requireKind<kKind>(loaded);
  if (const auto* key = std::get_if<PQC::RuntimePrivateKey<kKind>>(&loaded.key)) return *key;
  throw std::runtime_error(loaded.name + ": expected a private key, but this is a public key");
}

template <PQC::SchemeKind kKind>
PQC::RuntimePublicKey<kKind> publicKeyOf(const LoadedKey& loaded) {
  if (const auto* key = std::get_if<PQC::RuntimePublicKey<kKind>>(&loaded.key)) return *key;
  return PQC::RuntimePublicKey<kKind>(privateKeyOf<kKind>(loaded));
}

}  // namespace

const PQC::KeyBase& LoadedKey::base() const {
  return std::visit([](const PQC::KeyBase& any) -> const PQC::KeyBase& { return any; },
                    key);  // NOLINT(*-return-const-ref-from-parameter)
}

PQC::SigningKey LoadedKey::signingKey() const {
  return privateKeyOf<PQC::SchemeKind::Signature>(*this);
}
PQC::DecapsulationKey LoadedKey::decapsulationKey() const {
  return privateKeyOf<PQC::SchemeKind::KEM>(*this);
}
PQC::VerifyingKey LoadedKey::verifyingKey() const {
  return publicKeyOf<PQC::SchemeKind::Signature>(*this);
}
PQC::EncapsulationKey LoadedKey::encapsulationKey() const {
  return publicKeyOf<PQC::SchemeKind::KEM>(*this);
}

SecByteBlock readKeyFile(const KeySource& source) {
  if (auto contents = Input(source.path).readAtMost(kMaxKeyFileBytes)) return *contents;
  throw std::runtime_error(nameOf(source) +
                           ": cannot read the key: the input is over the limit of 16 MiB");
}

LoadedKey loadKey(const KeySource& source, const SecByteBlock& contents) {
  try {
    LoadedKey loaded = decode(source, contents);
    admit(loaded.base().GetScheme(), source.allowBroken);
    return loaded;
  } catch (const CryptoPP::Exception& error) {
    throw std::runtime_error(reworded(error.what(), nameOf(source)));
  }
}

std::optional<SecByteBlock> newPassword(const PasswordSource& source) {
  if (!source.prompt) return storedPassword(source);
  const std::string need = "--password-prompt was given";
  SecByteBlock password = askPassword("Password for the new key: ", need);
  if (askPassword("The same again: ", need) != password)
    throw std::runtime_error("the two passwords differ");
  return password;
}

void admit(const PQC::Scheme& scheme, bool allowBroken) {
  const auto warn = [&](const char* reason) {
    std::cerr << "pqcpp: warning: " + scheme.Name() + reason + "; prefer " +
                     (scheme.Kind() == PQC::SchemeKind::KEM ? "ML-KEM\n" : "ML-DSA\n");
  };
  if (scheme.Status() == PQC::SchemeStatus::Legacy) warn(" is a legacy scheme, not a standard");
  if (scheme.Status() == PQC::SchemeStatus::Weakened)
    warn(" is weakened: attacks are estimated to cost less than its level claims");
  if (scheme.Status() != PQC::SchemeStatus::Broken) return;
  if (!allowBroken) throw std::runtime_error(scheme.Name() + kBroken + kOptIn);
  warn(kBroken);
}

}  // namespace pqcpp::tools
