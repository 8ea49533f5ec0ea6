// Opening an AuthEnvelopedData (RFC 5083) or an EnvelopedData (RFC 5652, section 6).
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "encoding/error.h"
#include "encoding/oid.h"
#include "pqcpp/cms.h"
#include "protocols/cms/ciphers.h"
#include "protocols/cms/message_reader.h"
#include "protocols/cms/recipients.h"

namespace pqcpp::cms {
namespace {

using encoding::fail;

/// Views of the outline.
struct Envelope {
  bool isAuthenticated = false;
  Bytes recipients;
  std::size_t keyBytes = 0;
  Bytes iv;  ///< Or GCM's nonce.
  Blob associatedData;
  Bytes tag;
};

/// RFC 5084, section 3.2.
void readGcmParameters(Envelope& envelope, const AlgorithmIdentifier& cipher) {
  constexpr std::size_t kShortestTag = 12;
  envelope.keyBytes = aesKeyBytesOf(cipher.oid, AesMode::kGcm);
  der::Reader fields = der::openSequence(cipher.parameters, "GCM's parameters");
  envelope.iv = fields.read(der::kOctetString, "GCM's nonce");
  const std::size_t tagBytes =
      fields.atEnd() ? kShortestTag : fields.readUnsigned("the tag's length");
  fields.requireEnd("the tag's length");
  if (envelope.iv.size() != kGcmNonceBytes)
    fail(encoding::describeLength("nonce", kGcmNonceBytes, envelope.iv.size()));
  if (tagBytes < kShortestTag || tagBytes > kGcmTagBytes) fail("a tag must have 12 to 16 bytes");
  if (envelope.tag.size() != tagBytes)
    fail(encoding::describeLength("tag", tagBytes, envelope.tag.size()));
}

/// RFC 3565, section 4.1.
void readCbcParameters(Envelope& envelope, const AlgorithmIdentifier& cipher) {
  envelope.keyBytes = aesKeyBytesOf(cipher.oid, AesMode::kCbc);
  envelope.iv = der::Reader(cipher.parameters).read(der::kOctetString, "the IV");
  if (envelope.iv.size() != aes::kBlockBytes)
    fail(encoding::describeLength("IV", aes::kBlockBytes, envelope.iv.size()));
}

Envelope readEnvelope(Bytes outline) {
  auto [type, fields] = openContentInfo(outline, {kAuthEnvelopedData, kEnvelopedData}, "encrypted");
  Envelope envelope;
  envelope.isAuthenticated = kAuthEnvelopedData.is(type);
  requireVersion(fields, envelope.isAuthenticated ? 0 : 4, "the message's version");
  readOptional(fields, der::kConstructed0);  // The originator's certificates.
  envelope.recipients = fields.read(der::kSet, "the recipients");

  der::Reader content(fields.read(der::kSequence, "the encrypted content"));
  oid::read(content);  // Its type. Whatever that is, the bytes are written.
  const AlgorithmIdentifier cipher = x509::readAlgorithm(content);
  if (!readOptional(content, der::kImplicit0) && !readOptional(content, der::kConstructed0))
    fail("the message does not hold its encrypted content");
  content.requireEnd("the encrypted content");

  const std::optional<Bytes> attributes = readOptional(fields, der::kConstructed1);
  if (envelope.isAuthenticated) {
    if (attributes) envelope.associatedData = encode(der::kSet, {*attributes});
    envelope.tag = fields.read(der::kOctetString, "the tag");
    readOptional(fields, der::kConstructed2);  // Attributes that the tag does not cover.
    readGcmParameters(envelope, cipher);
  } else {
    readCbcParameters(envelope, cipher);
  }
  fields.requireEnd("the message's last field");
  return envelope;
}

class EnvelopeReader final : public Transform {
 public:
  EnvelopeReader(const PQC::DecapsulationKey& key, const CMS::DecryptionOptions& options,
                 bool& wasAuthenticated, Emit emit)
      : key_(&key),
        options_(&options),
        wasAuthenticated_(&wasAuthenticated),
        emit_(std::move(emit)),
        ciphertext_(options.temporaryFolder),
        reader_([this](Bytes piece) { ciphertext_.put(piece); }) {}

  void put(Bytes input) override {
    decoding([&] { reader_.put(input); });
  }

  void finish() override {
    decoding([&] {
      reader_.finish();
      const Envelope envelope = readEnvelope(reader_.outline());
      if (envelope.isAuthenticated) return openAuthenticated(envelope);
      openUnauthenticated(envelope);
    });
  }

 private:
  [[nodiscard]] SecByteBlock contentKeyOf(const Envelope& envelope) const {
    SecByteBlock key =
        findContentKey(envelope.recipients, *key_, options_->certificate, envelope.isAuthenticated);
    if (key.size() != envelope.keyBytes)
      fail(encoding::describeLength("content's key", envelope.keyBytes, key.size()));
    return key;
  }

  void openAuthenticated(const Envelope& envelope) {
    const GcmFields fields{envelope.iv, envelope.associatedData, envelope.tag};
    if (!openGcm(bytesOf(contentKeyOf(envelope)), fields, ciphertext_, emit_))
      throw CryptoPP::InvalidCiphertext("CMS: the message has been altered: its tag does not hold");
    *wasAuthenticated_ = true;
  }

  void openUnauthenticated(const Envelope& envelope) {
    if (!options_->allowUnauthenticated) {
      throw CryptoPP::InvalidCiphertext(
          "CMS: the message is an EnvelopedData, which is unauthenticated, and that is not "
          "allowed");
    }
    if (ciphertext_.size() == 0 || ciphertext_.size() % aes::kBlockBytes != 0)
      fail("the encrypted content is not a whole number of AES blocks");
    decryptCbc(bytesOf(contentKeyOf(envelope)), envelope.iv, ciphertext_, emit_);
  }

  const PQC::DecapsulationKey* key_;
  const CMS::DecryptionOptions* options_;
  bool* wasAuthenticated_;
  Emit emit_;
  Spool ciphertext_;
  MessageReader reader_;
};

}  // namespace
}  // namespace pqcpp::cms

namespace CryptoPP::PQC::CMS {

DecryptionFilter::DecryptionFilter(const DecapsulationKey& key, BufferedTransformation* attachment,
                                   DecryptionOptions options)
    : MessageFilter(attachment), m_key(key), m_options(std::move(options)) {
  if (m_options.certificate && !m_options.certificate->Certifies(EncapsulationKey(key))) {
    throw InvalidArgument("CMS: " + pqcpp::cms::describe(*m_options.certificate) +
                          " is not that of the decrypting key");
  }
}

std::unique_ptr<pqcpp::Transform> DecryptionFilter::StartMessage() {
  m_wasAuthenticated = false;
  return std::make_unique<pqcpp::cms::EnvelopeReader>(
      m_key, m_options, m_wasAuthenticated,
      [this](pqcpp::Bytes out) { Write(out.data(), out.size()); });
}

}  // namespace CryptoPP::PQC::CMS
