#include "tools/key_files.h"

#include <stdexcept>
#include <variant>

#include "pqcpp/state_store.h"
#include "tools/age_files.h"
#include "tools/input.h"
#include "tools/passwords.h"
#include "tools/printable.h"
#include "tools/quoting.h"
#include "tools/raw_keys.h"

namespace pqcpp::tools {
namespace {

namespace PQC = CryptoPP::PQC;
using CryptoPP::SecByteBlock;

constexpr std::size_t kMaxKeyFileBytes = std::size_t{16} << 20;
constexpr const char* kBroken = " is broken and protects nothing";

std::string refusalOf(const PQC::Scheme& broken) {
  return broken.Name() + kBroken + "; for research, pass --allow-broken";
}

template <class Key>
std::optional<PQC::AnyKey> firstInBundle(const SecByteBlock& contents,
                                         const PQC::LoadOptions& options) {
  try {
    return Key::FromPEM({reinterpret_cast<const char*>(contents.data()), contents.size()}, options);
  } catch (const PQC::PasswordError&) {
    throw;
  } catch (const CryptoPP::Exception&) {
    return std::nullopt;  // The file's first key is then reported as the wrong one.
  }
}

template <PQC::SchemeKind kKind>
std::optional<PQC::AnyKey> firstOfKind(const SecByteBlock& contents,
                                       const PQC::LoadOptions& options) {
  if (auto key = firstInBundle<PQC::RuntimePrivateKey<kKind>>(contents, options)) return key;
  return firstInBundle<PQC::RuntimePublicKey<kKind>>(contents, options);
}

/// The file's first key, unless that is not of the kind wanted and a later one is.
PQC::AnyKey choose(const SecByteBlock& contents, const PQC::LoadOptions& options,
                   WantedKind wanted) {
  using enum PQC::SchemeKind;
  PQC::AnyKey first = PQC::LoadKey(contents, options);
  const auto kind =
      std::visit([](const PQC::KeyBase& key) { return key.GetScheme().Kind(); }, first);
  if (wanted.value_or(kind) == kind) return first;
  return (wanted == KEM ? firstOfKind<KEM> : firstOfKind<Signature>)(contents, options)
      .value_or(first);
}

LoadedKey decrypt(const KeyFile& file, const PQC::LoadOptions& options, const Password& password,
                  WantedKind wanted) {
  try {
    return {file.name, choose(file.contents, options.Password(password.bytes), wanted),
            password.bytes};
  } catch (const PQC::PasswordError& error) {
    throw PQC::PasswordError(password.explaining(error.what()));
  }
}

LoadedKey decode(const KeySource& source, const KeyFile& file, WantedKind wanted) {
  if (file.kind == FileKind::kStatefulKey)
    return {file.name, PQC::LoadKey(PQC::SigningState::Decode(file.contents).publicKey), {}};
  const auto options = PQC::LoadOptions().AllowBroken(source.allowBroken);
  try {
    return {file.name, choose(file.contents, options, wanted), file.password};
  } catch (const PQC::PasswordError&) {
    return decrypt(file, options, passwordFor(file.name, source.password, Lock::kKeyFile), wanted);
  } catch (const CryptoPP::BERDecodeErr& error) {
    if (file.kind == FileKind::kAgeIdentities || file.kind == FileKind::kAgeRecipients) {
      throw std::runtime_error(file.name + ": it holds " + describe(file.kind) +
                               ", which is only for encrypt and decrypt");
    }
    if (file.kind != FileKind::kUnknown || file.contents.empty() || isText(file.contents)) throw;
    throw CryptoPP::BERDecodeErr(error.GetWhat() + "; a raw key needs --scheme NAME");
  }
}

LoadedKey decodeRaw(const KeySource& source, const KeyFile& file, WantedKind wanted) {
  const PQC::Scheme scheme = findScheme(source.scheme.value());
  admit(scheme, source.allowBroken);
  try {
    if (!wanted) requireKnownHalf(scheme, file.contents.size());
    return {file.name, decodeRawKey(scheme, file.contents), std::nullopt};
  } catch (const std::exception& error) {
    throw std::runtime_error(file.name + ": " + error.what());
  }
}

void removePassphrase(KeyFile& file, const KeySource& source) {
  std::optional<Password> password;
  PQC::Age::Keyring keys;
  keys.SetMaxWorkFactor(source.maxWorkFactor.value_or(PQC::Age::DEFAULT_MAX_WORK_FACTOR));
  keys.SetPassphraseSource([&] {
    password = passwordFor(file.name, source.password, Lock::kAgeFile);
    return PQC::Age::Passphrase(password->bytes);
  });
  try {
    file.contents = openProtected(file.contents, keys);
  } catch (const PQC::Age::WorkFactorTooHigh& error) {
    throw std::runtime_error(file.name + ": " + error.what() +
                             "; decrypt's --max-work-factor raises it");
  } catch (const CryptoPP::Exception& error) {
    throw std::runtime_error(file.name + ": " +
                             (password ? password->explaining(error.what()) : error.what()));
  }
  file.kind = kindOfFile(file.contents);
  file.password = password.value().bytes;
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

const PQC::PrivateKeyBase* LoadedKey::privateKey() const {
  return dynamic_cast<const PQC::PrivateKeyBase*>(&base());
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

KeyFile readKeyFile(const KeySource& source) {
  Input input(source.path);
  // A raw key is not searched, which would branch on its bytes.
  const FileKind kindOfHead = source.scheme ? FileKind::kUnknown : kindOfFile(input.peek());
  const auto contents =
      kindOfHead == FileKind::kAgeFile ? std::nullopt : input.readAtMost(kMaxKeyFileBytes);
  if (!contents) {
    const bool isEncrypted =
        kindOfHead == FileKind::kAgeFile || kindOfHead == FileKind::kAgePassphraseFile;
    throw std::runtime_error(input.name() +
                             (isEncrypted ? ": expected a key, but found an encrypted file in the "
                                            "age format, which `pqcpp decrypt` opens"
                                          : ": cannot read the key: the input is over the limit "
                                            "of 16 MiB"));
  }
  KeyFile file{input.name(), *contents, source.scheme ? FileKind::kUnknown : kindOfFile(*contents)};
  if (file.kind == FileKind::kAgePassphraseFile) removePassphrase(file, source);
  return file;
}

LoadedKey loadKey(const KeySource& source, const KeyFile& file, WantedKind wanted) {
  if (source.scheme) return decodeRaw(source, file, wanted);
  try {
    LoadedKey loaded = decode(source, file, wanted);
    admit(loaded.base().GetScheme(), source.allowBroken);
    return loaded;
  } catch (const PQC::BrokenSchemeError& error) {
    throw std::runtime_error(file.name + ": " + refusalOf(error.GetScheme()));
  } catch (const CryptoPP::Exception& error) {
    throw std::runtime_error(file.name + ": " + error.what());
  }
}

void admit(const PQC::Scheme& scheme, bool allowBroken) {
  const auto caution = [&](const char* reason) {
    warn(scheme.Name() + reason + "; prefer " +
         (scheme.Kind() == PQC::SchemeKind::KEM ? "ML-KEM" : "ML-DSA"));
  };
  if (scheme.Status() == PQC::SchemeStatus::Legacy) caution(" is a legacy scheme, not a standard");
  if (scheme.Status() == PQC::SchemeStatus::Weakened)
    caution(" is weakened: attacks are estimated to cost less than its level claims");
  if (scheme.Status() != PQC::SchemeStatus::Broken) return;
  if (!allowBroken) throw std::runtime_error(refusalOf(scheme));
  caution(kBroken);
}

}  // namespace pqcpp::tools
