// The public classes for a sequence of messages.
#include <cryptopp/simple.h>

#include <memory>
#include <optional>
#include <string>

#include "api/checks.h"
#include "pqcpp/hpke.h"
#include "protocols/hpke/key_schedule.h"

namespace CryptoPP::PQC::HPKE {

using pqcpp::Aead;
using pqcpp::bytesOf;
using pqcpp::hpke::agreedOn;
using pqcpp::hpke::KeySchedule;

/// RFC 9180, sections 5.1 and 9.5. Length is all that can be checked of entropy.
PreSharedKey::PreSharedKey(ByteView key, ByteView identifier)
    : m_key(std::make_shared<SecByteBlock>(key.data(), key.size())),
      m_identifier(std::make_shared<SecByteBlock>(identifier.data(), identifier.size())) {
  constexpr std::size_t kLeastBytes = 32;
  if (m_key->size() < kLeastBytes) {
    throw InvalidArgument("HPKE: a pre-shared key must have at least 32 random bytes, but has " +
                          std::to_string(key.size()));
  }
  if (m_identifier->empty())
    throw InvalidArgument("HPKE: a pre-shared key's identifier must not be empty");
}

DecapsulationKey DeriveKey(const Scheme& scheme, ByteView keyMaterial) {
  return DecapsulationKey::FromSeed(scheme, pqcpp::hpke::deriveSeed(scheme, keyMaterial));
}

Context::Context() = default;
Context::Context(Context&&) noexcept = default;
Context& Context::operator=(Context&&) noexcept = default;
Context::~Context() = default;

KeySchedule& Context::Schedule() const {
  if (!m_schedule) throw InvalidArgument("HPKE: this context has been moved from");
  return *m_schedule;
}

SecByteBlock Context::Export(ByteView exporterContext, std::size_t length) const {
  return Schedule().exportSecret(exporterContext, length);
}

Sender::Sender(RandomNumberGenerator& rng, const EncapsulationKey& key, Suite suite, ByteView info,
               const std::optional<PreSharedKey>& psk)
    : m_encapsulatedKey(key.GetScheme().CiphertextLength()) {
  m_schedule =
      KeySchedule::forSender(bytesOf(m_encapsulatedKey), rng, key, suite, agreedOn(info, psk));
}

SecByteBlock Sender::Seal(ByteView plaintext, ByteView associatedData) {
  pqcpp::hpke::requireFits(Schedule().aeadId(), plaintext.size());
  SecByteBlock ciphertext(plaintext.size() + Aead::kTagBytes);
  Schedule().seal(bytesOf(ciphertext), associatedData, plaintext);
  return ciphertext;
}

Receiver::Receiver(const DecapsulationKey& key, ByteView encapsulatedKey, Suite suite,
                   ByteView info, const std::optional<PreSharedKey>& psk) {
  m_schedule = KeySchedule::forReceiver(encapsulatedKey, key, suite, agreedOn(info, psk));
}

SecByteBlock Receiver::Open(ByteView ciphertext, ByteView associatedData) {
  KeySchedule& schedule = Schedule();
  const auto failure = [&](const char* problem) {
    return InvalidCiphertext(schedule.name() + ": message " +
                             std::to_string(schedule.messagesDone() + 1) + problem);
  };
  if (ciphertext.size() < Aead::kTagBytes) throw failure(" is shorter than its 16-byte tag");
  SecByteBlock plaintext(ciphertext.size() - Aead::kTagBytes);
  if (!schedule.open(bytesOf(plaintext), associatedData, ciphertext)) {
    throw failure(
        " fails authentication: it is altered or out of order, or the key, suite, info, "
        "pre-shared key or associated data is not the sender's");
  }
  return plaintext;
}

}  // namespace CryptoPP::PQC::HPKE
