#include "protocols/cms/signed_data.h"

#include "encoding/error.h"
#include "encoding/oid.h"

namespace pqcpp::cms {
namespace {

/// Section 5.3.
SignerInfo readSigner(Bytes encoding) {
  der::Reader fields = der::openSequence(encoding, "a signer");
  requireVersion(fields, 3, "a signer's version");
  SignerInfo signer{CertificateId(fields)};
  signer.digestAlgorithm = x509::readAlgorithm(fields);
  if (const auto attributes = readOptional(fields, der::kConstructed0))
    signer.attributes = readAttributes(*attributes);
  signer.signatureAlgorithm = x509::readAlgorithm(fields);
  signer.signature = fields.read(der::kOctetString, "a signature");
  readOptional(fields, der::kConstructed1);  // Unsigned attributes.
  fields.requireEnd("a signature");
  return signer;
}

}  // namespace

SignedData readSignedData(Bytes outline) {
  der::Reader fields = openContentInfo(outline, {kSignedData}, "signed").fields;
  requireVersion(fields, 5, "the message's version");
  fields.read(der::kSet, "the digest algorithms");  // Each signer names its own again.

  SignedData message;
  der::Reader content(fields.read(der::kSequence, "the content's type"));
  message.contentType = oid::read(content);
  message.isAttached = readOptional(content, der::kConstructed0).has_value();
  content.requireEnd("the content");

  const Bytes certificates = readOptional(fields, der::kConstructed0).value_or(Bytes());
  for (const der::Element& each : elementsOf(certificates, CMS::MAX_CERTIFICATES, "certificates")) {
    if (each.tag == der::kSequence)  // The other choices certify no key.
      message.certificates.push_back(PKIX::Certificate::FromDER(each.encoding));
  }
  readOptional(fields, der::kConstructed1);  // Revocation lists, which the signer has chosen.

  const Bytes signers = fields.read(der::kSet, "the signers");
  fields.requireEnd("the signers");
  for (const der::Element& each : elementsOf(signers, CMS::MAX_SIGNERS, "signers"))
    message.signers.push_back(readSigner(each.encoding));
  if (message.signers.empty()) encoding::fail("the message has no signer");
  return message;
}

}  // namespace pqcpp::cms
