// Seal and Open in one shot (RFC 9180, section 6.1) behind Crypto++'s interfaces for public-key
// encryption. A ciphertext is enc followed by ct.
#include <cryptopp/algparam.h>
#include <cryptopp/argnames.h>
#include <cryptopp/simple.h>

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/access.h"
#include "api/checks.h"
#include "api/transform.h"
#include "common/base/wipe.h"
#include "pqcpp/hpke.h"
#include "pqcpp/message_filter.h"
#include "protocols/chunker.h"
#include "protocols/hpke/key_schedule.h"

namespace CryptoPP::PQC::HPKE {
namespace {

using pqcpp::Aead;
using pqcpp::Bytes;
using pqcpp::bytesOf;
using pqcpp::MutableBytes;
using pqcpp::hpke::Agreed;
using pqcpp::hpke::agreedOn;
using pqcpp::hpke::KeySchedule;
using pqcpp::hpke::requireFits;

std::size_t encBytes(const KeyBase& key) { return key.GetScheme().CiphertextLength(); }
std::size_t overhead(const KeyBase& key) { return encBytes(key) + Aead::kTagBytes; }

// Crypto++ has these return zero for a length that cannot be.
std::size_t plaintextLength(const KeyBase& key, std::size_t ciphertextBytes) {
  return ciphertextBytes < overhead(key) ? 0 : ciphertextBytes - overhead(key);
}

std::size_t ciphertextLength(const KeyBase& key, std::size_t plaintextBytes) {
  const bool fits = plaintextBytes <= std::numeric_limits<std::size_t>::max() - overhead(key);
  return fits ? plaintextBytes + overhead(key) : 0;
}

bool isParameter(std::string_view name) {
  return name == Name::EncodingParameters() || name == Name::KeyDerivationParameters();
}

std::string algorithmName(const KeyBase& key, Suite suite) {
  return key.IsEmpty() ? "HPKE" : pqcpp::hpke::nameOf(key.GetScheme(), suite);
}

void requireEncrypts(const KeyBase& key, Suite suite, const Agreed& agreed) {
  const std::string name = algorithmName(key, suite);
  if (suite.aead == AEAD::ExportOnly) throw InvalidArgument(name + ": this suite has no cipher");
  requireFits(suite.kdf, agreed);
}

using Info = std::shared_ptr<const SecByteBlock>;

Info share(ByteView info) { return std::make_shared<SecByteBlock>(info.data(), info.size()); }

SecByteBlock parameter(const NameValuePairs& parameters, const char* name, const Info& otherwise) {
  ConstByteArrayParameter value;
  if (parameters.GetValue(name, value)) return {value.begin(), value.size()};
  return otherwise ? *otherwise : SecByteBlock();
}

/// Everything that a message depends on. These are copies, since a filter outlives its parameters.
template <class Key>
struct Settings {
  Key key;
  Suite suite;
  SecByteBlock info;
  std::optional<PreSharedKey> psk;
  SecByteBlock associatedData;

  Settings(const Key& ownKey, Suite ownSuite, const Info& ownInfo,
           const std::optional<PreSharedKey>& ownPsk, const NameValuePairs& parameters)
      : key(ownKey),
        suite(ownSuite),
        info(parameter(parameters, Name::KeyDerivationParameters(), ownInfo)),
        psk(ownPsk),
        associatedData(parameter(parameters, Name::EncodingParameters(), nullptr)) {}

  [[nodiscard]] Agreed agreed() const { return agreedOn(bytesOf(info), psk); }
};

using SenderSettings = Settings<EncapsulationKey>;
using ReceiverSettings = Settings<DecapsulationKey>;

/// Throws InvalidCiphertext if `enc` is malformed.
bool openOne(MutableBytes plaintext, Bytes ciphertext, const ReceiverSettings& settings) {
  if (ciphertext.size() < overhead(settings.key)) return false;
  const Bytes enc = pqcpp::take(ciphertext, encBytes(settings.key));
  return KeySchedule::forReceiver(enc, settings.key, settings.suite, settings.agreed())
      ->open(plaintext, bytesOf(settings.associatedData), ciphertext);
}

/// Through a copy, so that a failure leaves the ciphertext whole.
bool openInPlace(MutableBytes plaintext, Bytes ciphertext, const ReceiverSettings& settings) {
  SecByteBlock opened(plaintext.size());
  if (!openOne(bytesOf(opened), ciphertext, settings)) return false;
  pqcpp::append(plaintext, bytesOf(opened));
  return true;
}

class Sealing final : public pqcpp::Transform {
 public:
  Sealing(const SenderSettings& settings, RandomNumberGenerator& rng, pqcpp::Emit emit)
      : emit_(std::move(emit)) {
    std::vector<std::uint8_t> enc(encBytes(settings.key));
    schedule_ = KeySchedule::forSender(enc, rng, settings.key, settings.suite, settings.agreed());
    cipher_ = &schedule_->startSealing(bytesOf(settings.associatedData));
    emit_(enc);
  }

  void put(Bytes input) override {
    pieces_.put(input, [this](Bytes piece) { encrypt(piece); });
  }

  void finish() override {
    encrypt(pieces_.last());
    cipher_->finish(bytesOf(output_).first(Aead::kTagBytes));
    emit_(bytesOf(output_).first(Aead::kTagBytes));
  }

 private:
  static constexpr std::size_t kPieceBytes = 256 * Aead::kPieceUnit;

  void encrypt(Bytes piece) {
    schedule_->requireMaySeal();
    requireFits(schedule_->aeadId(), messageBytes_ += piece.size());
    cipher_->encrypt(bytesOf(output_).first(piece.size()), piece);
    emit_(bytesOf(output_).first(piece.size()));
  }

  pqcpp::Emit emit_;
  pqcpp::Chunker pieces_{kPieceBytes};
  SecByteBlock output_{kPieceBytes};
  std::unique_ptr<KeySchedule> schedule_;
  Aead* cipher_;
  std::uint64_t messageBytes_ = 0;
};

/// The only tag is at the end, so nothing can be released before that.
class Opening final : public pqcpp::Transform {
 public:
  Opening(const ReceiverSettings& settings, RandomNumberGenerator& /*rng*/, pqcpp::Emit emit)
      : settings_(&settings), emit_(std::move(emit)) {}

  void put(Bytes input) override {
    ciphertext_.insert(ciphertext_.end(), input.begin(), input.end());
  }

  void finish() override {
    const std::size_t least = overhead(settings_->key);
    if (ciphertext_.size() < least) {
      fail("the ciphertext is cut short: it must have at least " + std::to_string(least) +
           " bytes, but has " + std::to_string(ciphertext_.size()));
    }
    SecByteBlock plaintext(ciphertext_.size() - least);
    if (!openOne(bytesOf(plaintext), ciphertext_, *settings_)) {
      fail(
          "the ciphertext fails authentication: it is altered, cut or extended, or the key, suite, "
          "info, pre-shared key or associated data is not the sender's");
    }
    emit_(bytesOf(plaintext));
  }

 private:
  [[noreturn]] void fail(const std::string& problem) const {
    throw InvalidCiphertext(algorithmName(settings_->key, settings_->suite) + ": " + problem);
  }

  const ReceiverSettings* settings_;
  pqcpp::Emit emit_;
  std::vector<std::uint8_t> ciphertext_;
};

template <class Message, class Key>
class SingleShotFilter final : public detail::MessageFilter {
 public:
  SingleShotFilter(Settings<Key> settings, RandomNumberGenerator& rng,
                   std::unique_ptr<BufferedTransformation> attachment)
      : MessageFilter(attachment.release(), Recovery::AtMessageEnd),
        settings_(std::move(settings)),
        rng_(&rng) {}

  [[nodiscard]] std::string AlgorithmName() const override {
    return algorithmName(settings_.key, settings_.suite);
  }

 private:
  std::unique_ptr<pqcpp::Transform> StartMessage() override {
    return std::make_unique<Message>(settings_, *rng_,
                                     [this](Bytes out) { Write(out.data(), out.size()); });
  }

  Settings<Key> settings_;
  RandomNumberGenerator* rng_;
};

}  // namespace

Encryptor::Encryptor(const EncapsulationKey& key, Suite suite, ByteView info,
                     const std::optional<PreSharedKey>& psk)
    : m_key(key), m_suite(suite), m_info(share(info)), m_psk(psk) {
  requireEncrypts(m_key, m_suite, agreedOn(info, psk));
}

Encryptor::Encryptor(const Decryptor& decryptor)
    : m_key(decryptor.m_key),
      m_suite(decryptor.m_suite),
      m_info(decryptor.m_info),
      m_psk(decryptor.m_psk) {}

void Encryptor::Encrypt(RandomNumberGenerator& rng, const byte* plaintext,
                        std::size_t plaintextLength, byte* ciphertext,
                        const NameValuePairs& parameters) const {
  const SenderSettings settings(m_key, m_suite, m_info, m_psk, parameters);
  if (CiphertextLength(plaintextLength) == 0) throw InvalidPlaintextLength();
  requireFits(m_suite.aead, plaintextLength);
  const Bytes message = ByteView(plaintext, plaintextLength);
  const MutableByteView view(ciphertext, CiphertextLength(plaintextLength));
  const MutableBytes output(view.data(), view.size());
  pqcpp::requireBuffers(pqcpp::Access::algorithm(m_key.GetScheme()).info(),
                        {{"ciphertext", output, output.size()}},
                        {{"input", message, message.size()}});
  try {
    KeySchedule::forSender(output.first(encBytes(m_key)), rng, m_key, m_suite, settings.agreed())
        ->seal(output.subspan(encBytes(m_key)), bytesOf(settings.associatedData), message);
  } catch (...) {
    pqcpp::wipe(output);
    throw;
  }
}

BufferedTransformation* Encryptor::CreateEncryptionFilter(RandomNumberGenerator& rng,
                                                          BufferedTransformation* attachment,
                                                          const NameValuePairs& parameters) const {
  std::unique_ptr<BufferedTransformation> owned(attachment);  // Also if an allocation fails.
  return new SingleShotFilter<Sealing, EncapsulationKey>(
      {m_key, m_suite, m_info, m_psk, parameters}, rng, std::move(owned));
}

std::size_t Encryptor::MaxPlaintextLength(std::size_t length) const {
  return plaintextLength(m_key, length);
}
std::size_t Encryptor::CiphertextLength(std::size_t length) const {
  return ciphertextLength(m_key, length);
}
bool Encryptor::ParameterSupported(const char* name) const { return isParameter(name); }
std::string Encryptor::AlgorithmName() const { return algorithmName(m_key, m_suite); }

Decryptor::Decryptor(const DecapsulationKey& key, Suite suite, ByteView info,
                     const std::optional<PreSharedKey>& psk)
    : m_key(key), m_suite(suite), m_info(share(info)), m_psk(psk) {
  requireEncrypts(m_key, m_suite, agreedOn(info, psk));
}

DecodingResult Decryptor::Decrypt(RandomNumberGenerator& /*rng*/, const byte* ciphertext,
                                  std::size_t ciphertextLength, byte* plaintext,
                                  const NameValuePairs& parameters) const {
  const Bytes input = ByteView(ciphertext, ciphertextLength);
  const MutableByteView view(plaintext, MaxPlaintextLength(ciphertextLength));
  const MutableBytes output(view.data(), view.size());
  const ReceiverSettings settings(m_key, m_suite, m_info, m_psk, parameters);
  try {
    const bool isGenuine =
        (pqcpp::overlap(output, input) ? openInPlace : openOne)(output, input, settings);
    return isGenuine ? DecodingResult(output.size()) : DecodingResult();
  } catch (const InvalidCiphertext&) {
    return DecodingResult();
  }
}

BufferedTransformation* Decryptor::CreateDecryptionFilter(RandomNumberGenerator& rng,
                                                          BufferedTransformation* attachment,
                                                          const NameValuePairs& parameters) const {
  std::unique_ptr<BufferedTransformation> owned(attachment);  // Also if an allocation fails.
  return new SingleShotFilter<Opening, DecapsulationKey>(
      {m_key, m_suite, m_info, m_psk, parameters}, rng, std::move(owned));
}

std::size_t Decryptor::MaxPlaintextLength(std::size_t length) const {
  return plaintextLength(m_key, length);
}
std::size_t Decryptor::CiphertextLength(std::size_t length) const {
  return ciphertextLength(m_key, length);
}
bool Decryptor::ParameterSupported(const char* name) const { return isParameter(name); }
std::string Decryptor::AlgorithmName() const { return algorithmName(m_key, m_suite); }

}  // namespace CryptoPP::PQC::HPKE
