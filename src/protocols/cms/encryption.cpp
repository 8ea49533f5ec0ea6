// Writing an AuthEnvelopedData (RFC 5083) with AES-GCM (RFC 5084).
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "api/fork_guard.h"
#include "common/base/constant_time.h"
#include "pqcpp/cms.h"
#include "protocols/cms/ciphers.h"
#include "protocols/cms/message_writer.h"
#include "protocols/cms/recipients.h"

namespace pqcpp::cms {
namespace {

class EnvelopeWriter final : public Transform {
 public:
  EnvelopeWriter(CryptoPP::RandomNumberGenerator& rng,
                 const std::vector<PKIX::Certificate>& certificates,
                 const CMS::EncryptionOptions& options, Emit emit) {
    SecByteBlock key(aes::kAes256KeyBytes);
    ByteArray<kGcmNonceBytes> nonce;
    rng.GenerateBlock(key.data(), key.size());
    rng.GenerateBlock(nonce.data(), nonce.size());
    ct::declassify(nonce);  // It is part of the message.

    std::vector<Blob> recipients;
    for (const PKIX::Certificate& each : certificates)
      recipients.push_back(encodeRecipient(rng, each, bytesOf(key)));
    const Blob cipher = encodeAlgorithm(oidOfAes(AesMode::kGcm, key.size()).contents(),
                                        encode(der::kSequence, {encode(der::kOctetString, {nonce}),
                                                                encodeSmallInteger(kGcmTagBytes)}));
    Frame frame{kAuthEnvelopedData,
                joined({encodeSmallInteger(0), x509::encodeList(der::kSet, recipients)}),
                joined({encodeOid(kData), cipher}),
                {der::kImplicit0}};
    message_.emplace(std::move(frame), options.format, options.temporaryFolder, std::move(emit));
    cipher_.emplace(bytesOf(key), nonce, [this](Bytes piece) { message_->put(piece); });
  }

  void put(Bytes input) override {
    origin_.requireSameProcess("CMS");
    cipher_->put(input);
  }

  void finish() override { message_->finish(encode(der::kOctetString, {cipher_->finish()})); }

 private:
  ForkGuard origin_;
  std::optional<MessageWriter> message_;
  std::optional<GcmEncryption> cipher_;
};

void requireRecipient(const PKIX::Certificate& certificate) {
  const std::string subject = "CMS: " + describe(certificate);
  try {
    static_cast<void>(certificate.GetEncapsulationKey());
  } catch (const CryptoPP::Exception& error) {
    throw CryptoPP::InvalidArgument(subject + " has no KEM's key: " + error.GetWhat());
  }
  if (!certificate.Allows(PKIX::KeyUsage::KeyEncipherment))  // RFC 9935, section 5.
    throw CryptoPP::InvalidArgument(subject + " has a key usage without keyEncipherment");
}

}  // namespace
}  // namespace pqcpp::cms

namespace CryptoPP::PQC::CMS {

EncryptionFilter::EncryptionFilter(RandomNumberGenerator& rng,
                                   std::vector<PKIX::Certificate> recipients,
                                   BufferedTransformation* attachment, EncryptionOptions options)
    : MessageFilter(attachment),
      m_rng(&rng),
      m_recipients(std::move(recipients)),
      m_options(std::move(options)) {
  if (&rng == &NullRNG()) {
    throw InvalidArgument(
        "CMS: encryption needs random bytes, but got NullRNG(); pass PQC::SystemRNG()");
  }
  if (m_recipients.empty() || m_recipients.size() > MAX_RECIPIENTS) {
    throw InvalidArgument("CMS: a message must have 1 to " + std::to_string(MAX_RECIPIENTS) +
                          " recipients, not " + std::to_string(m_recipients.size()));
  }
  for (const PKIX::Certificate& each : m_recipients) pqcpp::cms::requireRecipient(each);
}

std::unique_ptr<pqcpp::Transform> EncryptionFilter::StartMessage() {
  return std::make_unique<pqcpp::cms::EnvelopeWriter>(
      *m_rng, m_recipients, m_options, [this](pqcpp::Bytes out) { Write(out.data(), out.size()); });
}

}  // namespace CryptoPP::PQC::CMS
