// A whole file: the header, the payload's nonce and its chunks, perhaps inside armor.
#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "api/fork_guard.h"
#include "api/transform.h"
#include "common/base/constant_time.h"
#include "common/base/text.h"
#include "pqcpp/age.h"
#include "protocols/age/armor.h"
#include "protocols/age/failure.h"
#include "protocols/age/file_key.h"
#include "protocols/age/header.h"
#include "protocols/age/payload.h"

namespace pqcpp::age {

void fail(const std::string& problem) { throw CryptoPP::InvalidCiphertext("age: " + problem); }

namespace {

using CryptoPP::PQC::Age::Format;

class FileWriter final : public Transform {
 public:
  FileWriter(const Audience& audience, Format format, CryptoPP::RandomNumberGenerator& rng,
             Emit emit) {
    if (format == Format::Armored) {
      armor_.emplace(std::move(emit));
      emit = [this](Bytes bytes) { armor_->put(bytes); };
    }
    const FileKey key(rng);
    const std::string header = key.headerFor(audience, rng);
    ByteArray<kPayloadNonceBytes> nonce;
    rng.GenerateBlock(nonce.data(), nonce.size());
    ct::declassify(nonce);  // It is part of the file.
    emit(asBytes(header));
    emit(nonce);
    payload_.emplace(key.payloadCipher(nonce), std::move(emit));
  }

  void put(Bytes input) override {
    origin_.requireSameProcess("age");
    payload_->put(input);
  }

  void finish() override {
    payload_->finish();
    if (armor_) armor_->finish();
  }

 private:
  ForkGuard origin_;
  std::optional<ArmorWriter> armor_;
  std::optional<PayloadWriter> payload_;
};

class BinaryReader final : public Transform {
 public:
  BinaryReader(const Age::Keyring& keys, Emit emit) : keys_(&keys), emit_(std::move(emit)) {}

  void put(Bytes input) override {
    if (!key_) {
      if (!header_.read(input)) return;
      key_.emplace(header_, *keys_);
    }
    if (!payload_) {
      const Bytes part = take(input, std::min(input.size(), kPayloadNonceBytes - nonce_.size()));
      nonce_.insert(nonce_.end(), part.begin(), part.end());
      if (nonce_.size() < kPayloadNonceBytes) return;
      payload_.emplace(key_->payloadCipher(nonce_), emit_);
    }
    payload_->put(input);
  }

  void finish() override {
    if (header_.isEmpty()) fail("this is not an age file: it is empty");
    if (!key_) fail("the file is cut short within its header");
    if (!payload_) fail("the file is cut short after its header");
    payload_->finish();
  }

 private:
  const Age::Keyring* keys_;
  Emit emit_;
  HeaderParser header_;
  std::optional<FileKey> key_;
  std::vector<std::uint8_t> nonce_;
  std::optional<PayloadReader> payload_;
};

/// The first byte tells the formats apart: a binary file begins with age-encryption.org.
class FileReader final : public Transform {
 public:
  FileReader(const Age::Keyring& keys, Emit emit) : binary_(keys, std::move(emit)) {}

  void put(Bytes input) override {
    if (input.empty()) return;
    if (!std::exchange(hasBegun_, true) && input.front() != 'a')
      armor_.emplace([this](Bytes bytes) { binary_.put(bytes); });
    if (armor_) {
      armor_->put(input);
    } else {
      binary_.put(input);
    }
  }

  void finish() override {
    if (armor_) armor_->finish();
    binary_.finish();
  }

 private:
  BinaryReader binary_;
  std::optional<ArmorReader> armor_;
  bool hasBegun_ = false;
};

}  // namespace
}  // namespace pqcpp::age

namespace CryptoPP::PQC::Age {
namespace {

RandomNumberGenerator* checked(RandomNumberGenerator& rng) {
  if (&rng != &NullRNG()) return &rng;
  throw InvalidArgument(
      "age: encryption needs random bytes, but got NullRNG(); pass PQC::SystemRNG()");
}

std::vector<Recipient> checked(std::vector<Recipient> recipients) {
  if (!recipients.empty() && recipients.size() <= MAX_RECIPIENTS) return recipients;
  throw InvalidArgument("age: a file must have 1 to " + std::to_string(MAX_RECIPIENTS) +
                        " recipients, not " + std::to_string(recipients.size()));
}

}  // namespace

EncryptionFilter::EncryptionFilter(RandomNumberGenerator& rng, std::vector<Recipient> recipients,
                                   BufferedTransformation* attachment, Format format)
    : MessageFilter(attachment),
      m_rng(checked(rng)),
      m_audience(checked(std::move(recipients))),
      m_format(format) {}

EncryptionFilter::EncryptionFilter(RandomNumberGenerator& rng, const Passphrase& passphrase,
                                   BufferedTransformation* attachment, Format format)
    : MessageFilter(attachment), m_rng(checked(rng)), m_audience(passphrase), m_format(format) {}

std::unique_ptr<pqcpp::Transform> EncryptionFilter::StartMessage() {
  return std::make_unique<pqcpp::age::FileWriter>(
      m_audience, m_format, *m_rng, [this](pqcpp::Bytes out) { Write(out.data(), out.size()); });
}

DecryptionFilter::DecryptionFilter(const std::vector<Identity>& identities,
                                   BufferedTransformation* attachment)
    : MessageFilter(attachment) {
  if (identities.empty()) throw InvalidArgument("age: decryption needs at least one identity");
  for (const Identity& identity : identities) m_keys.Add(identity);
}

DecryptionFilter::DecryptionFilter(const Passphrase& passphrase, BufferedTransformation* attachment)
    : MessageFilter(attachment) {
  m_keys.SetPassphrase(passphrase);
}

DecryptionFilter::DecryptionFilter(Keyring keys, BufferedTransformation* attachment)
    : MessageFilter(attachment), m_keys(std::move(keys)) {
  if (m_keys.IdentityCount() == 0 && !m_keys.GetPassphraseSource())
    throw InvalidArgument("age: decryption needs at least one identity, or a passphrase");
}

std::unique_ptr<pqcpp::Transform> DecryptionFilter::StartMessage() {
  return std::make_unique<pqcpp::age::FileReader>(
      m_keys, [this](pqcpp::Bytes out) { Write(out.data(), out.size()); });
}

}  // namespace CryptoPP::PQC::Age
