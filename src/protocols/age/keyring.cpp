// Passphrases, and the set of keys that a file is tried with.
#include <string>
#include <utility>

#include "pqcpp/age.h"

namespace CryptoPP::PQC::Age {
namespace {

unsigned checkedWorkFactor(unsigned workFactor, unsigned highest) {
  if (workFactor >= 1 && workFactor <= highest) return workFactor;
  throw InvalidArgument("age: the work factor must be from 1 to " + std::to_string(highest) +
                        ", not " + std::to_string(workFactor));
}

}  // namespace

Passphrase::Passphrase(ByteView bytes, unsigned workFactor)
    : m_bytes(bytes.data(), bytes.size()),
      m_workFactor(checkedWorkFactor(workFactor, DEFAULT_MAX_WORK_FACTOR)) {
  if (m_bytes.empty()) throw InvalidArgument("age: the passphrase is empty");
}

Keyring& Keyring::Add(const Identity& identity) {
  m_identities.push_back(identity);
  return *this;
}

Keyring& Keyring::Add(const X25519Identity& identity) {
  m_x25519Identities.push_back(identity);
  return *this;
}

Keyring& Keyring::SetPassphrase(const Passphrase& passphrase) {
  return SetPassphraseSource([passphrase] { return passphrase; });
}

Keyring& Keyring::SetPassphraseSource(PassphraseSource source) {
  m_passphraseSource = std::move(source);
  return *this;
}

Keyring& Keyring::SetMaxWorkFactor(unsigned workFactor) {
  m_maxWorkFactor = checkedWorkFactor(workFactor, HIGHEST_WORK_FACTOR);
  return *this;
}

}  // namespace CryptoPP::PQC::Age
