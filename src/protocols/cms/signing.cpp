// Writing a SignedData.
#include <algorithm>
#include <istream>
#include <memory>
#include <string>
#include <utility>

#include "api/pre_hash.h"
#include "pqcpp/cms.h"
#include "pqcpp/stateful_signer.h"
#include "protocols/cms/message_writer.h"
#include "protocols/cms/signed_data.h"

namespace pqcpp::cms {
namespace {

/// The function that each scheme's specification pairs with it: RFC 9882, section 3.3, RFC 9814,
/// section 4, RFC 9708, section 5, and for a composite its own pre-hash.
PQC::PreHashFunction digestFor(const PQC::VerifyingKey& key) {
  using enum PQC::PreHashFunction;
  if (const auto own = key.GetPreHash()) return *own;
  const std::string name = key.AlgorithmName();
  if (name == "HSS") {
    constexpr std::uint8_t kFirstShakeTree = 0x0F;  // RFC 9858, section 4.
    return key.ToBytes()[7] < kFirstShakeTree ? SHA256 : SHAKE256;
  }
  if (name.starts_with("SLH-DSA-SHAKE-")) return key.GetScheme().Level() == 1 ? SHAKE128 : SHAKE256;
  return name.starts_with("SLH-DSA-SHA2-128") || name.ends_with("-SHA256") ? SHA256 : SHA512;
}

std::vector<PKIX::Certificate> distinctCertificates(const PKIX::Certificate& own,
                                                    const std::vector<PKIX::Certificate>& chain) {
  std::vector<PKIX::Certificate> all{own};
  for (const PKIX::Certificate& each : chain) {
    if (std::ranges::count(all, each) == 0) all.push_back(each);
    if (all.size() > CMS::MAX_CERTIFICATES) {
      throw CryptoPP::InvalidArgument("CMS: a message carries at most " +
                                      std::to_string(CMS::MAX_CERTIFICATES) + " certificates");
    }
  }
  return all;
}

/// The options' chain has the signer's certificate too.
class SignedDataWriter final : public Transform {
 public:
  SignedDataWriter(CryptoPP::RandomNumberGenerator& rng, const PKIX::AnySigner& signer,
                   const PKIX::Certificate& certificate, const CMS::SigningOptions& options,
                   Emit emit)
      : rng_(&rng),
        signer_(&signer.GetSigner()),
        certificate_(certificate),
        options_(&options),
        key_(certificate.GetVerifyingKey()),
        digest_(newPreHash(digestFor(key_))),
        digestAlgorithm_(encodeDigest(digestFor(key_))),
        content_(options.temporaryFolder),
        message_(frame(), options.format, options.temporaryFolder, std::move(emit)) {}

  void put(Bytes input) override {
    if (options_->signedAttributes) {
      digest_.hash->Update(input.data(), input.size());
    } else {
      lookalike_.put(input);
      content_.put(input);
    }
    if (options_->attach) message_.put(input);
  }

  void finish() override {
    std::vector<Blob> certificates;
    for (const PKIX::Certificate& each : options_->chain)
      certificates.push_back(x509::blobOf(each.ToDER()));
    message_.finish(joined({retagged(der::kConstructed0, x509::encodeList(der::kSet, certificates)),
                            encode(der::kSet, {encodeSigner()})}));
  }

 private:
  [[nodiscard]] Frame frame() const {
    Frame frame{kSignedData,
                joined({encodeSmallInteger(1), encode(der::kSet, {digestAlgorithm_})}),
                encodeOid(kData),
                {}};
    if (options_->attach) frame.contentTags = {der::kConstructed0, der::kOctetString};
    return frame;
  }

  /// RFC 5652, sections 5.3 to 5.5.
  Blob encodeSigner() {
    const Blob algorithm = encodeAlgorithm(x509::contentsOf(key_.GetAlgorithmID()));
    Blob attributes;
    SecByteBlock signature(signer_->SignatureLength());
    if (options_->signedAttributes) {
      Blob digest(digest_.digestBytes);
      digest_.hash->TruncatedFinal(digest.data(), digest.size());
      attributes = encodeAttributes(digest, digestAlgorithm_, algorithm);
      signature.resize(
          signer_->SignMessage(*rng_, attributes.data(), attributes.size(), signature.data()));
      attributes = retagged(der::kConstructed0, attributes);
    } else {
      signature = signContent();
    }
    return encode(der::kSequence,
                  {encodeSmallInteger(1), encodeIssuerAndSerial(certificate_), digestAlgorithm_,
                   attributes, algorithm, encode(der::kOctetString, {bytesOf(signature)})});
  }

  SecByteBlock signContent() {
    if (lookalike_.isFound()) {
      throw CryptoPP::InvalidArgument(
          "CMS: the content has the form of signed attributes, so its signature would pass for "
          "that of other content; sign it with attributes");
    }
    Spool::Reader reader(content_);
    std::istream stream(&reader);
    if (const auto* stateful = dynamic_cast<const PQC::StatefulSignerBase*>(signer_))
      return stateful->SignStream(*rng_, stream);
    return dynamic_cast<const PQC::SignerBase&>(*signer_).SignStream(*rng_, stream);
  }

  CryptoPP::RandomNumberGenerator* rng_;
  const CryptoPP::PK_Signer* signer_;
  PKIX::Certificate certificate_;
  const CMS::SigningOptions* options_;
  PQC::VerifyingKey key_;
  PreHash digest_;
  Blob digestAlgorithm_;
  Spool content_;  ///< SLH-DSA reads what it signs twice.
  AttributeLookalike lookalike_;
  MessageWriter message_;
};

}  // namespace
}  // namespace pqcpp::cms

namespace CryptoPP::PQC::CMS {

SigningFilter::SigningFilter(RandomNumberGenerator& rng, const PKIX::AnySigner& signer,
                             const PKIX::Certificate& certificate,
                             BufferedTransformation* attachment, SigningOptions options)
    : MessageFilter(attachment),
      m_rng(&rng),
      m_signer(signer),
      m_certificate(certificate),
      m_options(std::move(options)) {
  const std::string subject = "CMS: " + pqcpp::cms::describe(certificate);
  if (!certificate.Certifies(signer.GetPublicKey()))
    throw InvalidArgument(subject + " is not that of the signing key");
  if (!pqcpp::cms::maySign(certificate))
    throw InvalidArgument(subject + " has a key usage without digitalSignature");
  m_options.chain = pqcpp::cms::distinctCertificates(certificate, m_options.chain);
}

std::unique_ptr<pqcpp::Transform> SigningFilter::StartMessage() {
  return std::make_unique<pqcpp::cms::SignedDataWriter>(
      *m_rng, m_signer, m_certificate, m_options,
      [this](pqcpp::Bytes out) { Write(out.data(), out.size()); });
}

}  // namespace CryptoPP::PQC::CMS
