#include "protocols/hpke/key_schedule.h"

#include <cryptopp/simple.h>

#include <array>
#include <limits>
#include <string_view>
#include <utility>

#include "api/access.h"
#include "api/checks.h"
#include "common/base/fixed_timing.h"
#include "encoding/error.h"

namespace pqcpp::hpke {
namespace {

namespace PQC = CryptoPP::PQC;
using CryptoPP::InvalidArgument;

std::uint16_t kemId(const Scheme& scheme) {
  static constexpr std::array<std::pair<std::string_view, std::uint16_t>, 6> kKems{
      {{"ML-KEM-512", 0x0040},
       {"ML-KEM-768", 0x0041},
       {"ML-KEM-1024", 0x0042},
       {"MLKEM768-P256", 0x0050},
       {"MLKEM1024-P384", 0x0051},
       {"X-Wing", 0x647A}}};
  const std::string wanted = scheme.Name();
  for (const auto& [name, id] : kKems) {
    if (name == wanted) return id;
  }
  throw InvalidArgument(
      "HPKE: the key must be of ML-KEM, X-Wing, MLKEM768-P256 or MLKEM1024-P384, but is of " +
      wanted);
}

Backend backendOf(const Scheme& scheme) { return Access::algorithm(scheme).backend(); }

/// A key object has passed its checks, so whatever the KEM finds malformed is in `enc`.
SecByteBlock decap(Bytes enc, const PQC::DecapsulationKey& key) {
  try {
    return PQC::Decapsulator(key).Decapsulate(enc);
  } catch (const CryptoPP::CryptoMaterial::InvalidMaterial& error) {
    throw CryptoPP::InvalidCiphertext("HPKE with " + error.GetWhat());
  }
}

}  // namespace

Agreed agreedOn(Bytes info, const std::optional<PreSharedKey>& psk) {
  return psk ? Agreed{info, bytesOf(psk->Key()), bytesOf(psk->Identifier())} : Agreed{info};
}

std::string nameOf(const Scheme& scheme, Suite suite) {
  kemId(scheme);
  return ("HPKE(" + scheme.Name() + ", ")
      .append(nameOf(suite.kdf))
      .append(", ")
      .append(nameOf(suite.aead))
      .append(")");
}

void requireFits(AEAD aead, std::uint64_t messageBytes) {
  if (aead == AEAD::ExportOnly || messageBytes <= maxMessageBytes(aead)) return;
  throw InvalidArgument("HPKE: with " + std::string(nameOf(aead)) +
                        ", a message may have at most " + std::to_string(maxMessageBytes(aead)) +
                        " bytes");
}

SecByteBlock deriveSeed(const Scheme& scheme, Bytes ikm) {
  const FixedTiming fixedTiming;
  constexpr std::size_t kLeastBytes = 32;
  const LabeledKdf kdf(KDF::SHAKE256, kemId(scheme), backendOf(scheme));
  if (ikm.size() < kLeastBytes) {
    throw InvalidArgument("HPKE: key material must be at least 32 bytes long, but is " +
                          std::to_string(ikm.size()));
  }
  return kdf.derive(ikm, "DeriveKeyPair", {}, scheme.SeedLength());
}

std::unique_ptr<KeySchedule> KeySchedule::forSender(MutableBytes enc,
                                                    CryptoPP::RandomNumberGenerator& rng,
                                                    const PQC::EncapsulationKey& key, Suite suite,
                                                    const Agreed& agreed) {
  const Scheme scheme = key.GetScheme();
  SecByteBlock sharedSecret(scheme.SharedSecretLength());
  PQC::Encapsulator(key).Encapsulate(rng, enc, sharedSecret);
  return std::make_unique<KeySchedule>(scheme, suite, bytesOf(sharedSecret), agreed);
}

std::unique_ptr<KeySchedule> KeySchedule::forReceiver(Bytes enc, const PQC::DecapsulationKey& key,
                                                      Suite suite, const Agreed& agreed) {
  const Scheme scheme = key.GetScheme();
  if (enc.size() != scheme.CiphertextLength()) {
    throw CryptoPP::InvalidCiphertext(
        nameOf(scheme, suite) + ": " +
        encoding::describeLength("encapsulated key", scheme.CiphertextLength(), enc.size()));
  }
  const SecByteBlock sharedSecret = decap(enc, key);
  return std::make_unique<KeySchedule>(scheme, suite, bytesOf(sharedSecret), agreed);
}

/// Section 5.1. PreSharedKey's constructor stands for VerifyPSKInputs.
KeySchedule::KeySchedule(const Scheme& scheme, Suite suite, Bytes sharedSecret,
                         const Agreed& agreed)
    : name_(nameOf(scheme, suite)),
      kdf_(suite.kdf, kemId(scheme), suite.aead, backendOf(scheme)),
      aeadId_(suite.aead) {
  const FixedTiming fixedTiming;
  Secrets secrets = kdf_.combineSecrets(sharedSecret, agreed, keyBytes(suite.aead));
  if (suite.aead != AEAD::ExportOnly) aead_ = newAead(suite.aead, bytesOf(secrets.key), scheme);
  baseNonce_.swap(secrets.baseNonce);
  exporterSecret_.swap(secrets.exporterSecret);
}

Aead& KeySchedule::aead() const {
  if (!aead_) throw InvalidArgument(name_ + ": this suite exports secrets, and has no cipher");
  return *aead_;
}

/// Section 5.2. The RFC allows 2^96 - 1 messages; no program reaches this counter's limit either.
SecByteBlock KeySchedule::computeNonce() const {
  if (sequence_ == std::numeric_limits<std::uint64_t>::max())
    throw InvalidArgument(name_ + ": the context has reached its limit of messages");
  SecByteBlock nonce = baseNonce_;
  for (std::size_t i = 0; i < sizeof sequence_; ++i)
    nonce[Aead::kNonceBytes - 1 - i] ^= static_cast<std::uint8_t>(sequence_ >> (8 * i));
  return nonce;
}

Aead& KeySchedule::startSealing(Bytes associatedData) {
  requireMaySeal();
  Aead& cipher = aead();
  cipher.start(bytesOf(computeNonce()), associatedData);
  ++sequence_;
  return cipher;
}

void KeySchedule::seal(MutableBytes sealed, Bytes associatedData, Bytes message) {
  const FixedTiming fixedTiming;
  Aead& cipher = startSealing(associatedData);
  cipher.encrypt(take(sealed, message.size()), message);
  cipher.finish(sealed);
}

bool KeySchedule::open(MutableBytes message, Bytes associatedData, Bytes sealed) {
  const FixedTiming fixedTiming;
  Aead& cipher = aead();
  if (message.size() > maxMessageBytes(aeadId_) ||
      !cipher.open(message, bytesOf(computeNonce()), associatedData, sealed)) {
    return false;
  }
  ++sequence_;
  return true;
}

/// Section 5.3.
SecByteBlock KeySchedule::exportSecret(Bytes exporterContext, std::size_t length) const {
  const FixedTiming fixedTiming;
  return kdf_.exportSecret(bytesOf(exporterSecret_), exporterContext, length);
}

}  // namespace pqcpp::hpke
