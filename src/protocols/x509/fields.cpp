// The parsers of a certificate, a request and a revocation list.
#include "protocols/x509/fields.h"

#include "keyfile/envelope.h"
#include "protocols/x509/name.h"
#include "protocols/x509/subject_key.h"

namespace pqcpp::x509 {
namespace {

// The numbers that stand for versions.
constexpr std::uint32_t kVersion1 = 0;
constexpr std::uint32_t kVersion2 = 1;
constexpr std::uint32_t kVersion3 = 2;

Bytes readPublicKeyInfo(der::Reader& fields) {
  const Bytes encoding = fields.readWhole(der::kSequence, "the subject's public key");
  keyfile::openPublicKeyInfo(encoding);
  return encoding;
}

PKIX::Name readIssuer(der::Reader& fields) {
  PKIX::Name issuer = readName(fields, "the issuer's name");
  if (issuer.IsEmpty()) encoding::fail("the issuer's name is empty");
  return issuer;
}

std::uint32_t readCertificateVersion(der::Reader& fields) {
  if (!fields.nextIs(der::kConstructed0)) return kVersion1;
  der::Reader tagged(fields.read(der::kConstructed0, "the version"));
  const std::uint32_t version = tagged.readUnsigned("the version");
  tagged.requireEnd("the version");
  if (version > kVersion3) encoding::fail("its version is not 1, 2 or 3");
  return version;
}

bool nextIsTime(const der::Reader& fields) {
  return fields.nextIs(der::kUtcTime) || fields.nextIs(der::kGeneralizedTime);
}

}  // namespace

SignedFields::SignedFields(Bytes input) {
  der::Reader fields = der::openSequence(encoding = blobOf(input), "the signed structure");
  body = fields.readWhole(der::kSequence, "the part that is signed");
  algorithm = readAlgorithm(fields);
  signature = fields.readBits(der::kBitString, "the signature");
  fields.requireEnd("the signature");
}

void SignedFields::readSameAlgorithm(der::Reader& fields) const {
  if (!same(readAlgorithm(fields).encoding, algorithm.encoding))
    encoding::fail("it names two different algorithms for its signature");
}

CertificateFields::CertificateFields(Bytes input) : SignedFields(input) {
  der::Reader fields = der::openSequence(body, "the certificate's body");
  const std::uint32_t version = readCertificateVersion(fields);
  serialNumber = readSerialNumber(fields);
  readSameAlgorithm(fields);
  issuer = readIssuer(fields);
  der::Reader validity(fields.read(der::kSequence, "the validity"));
  notBefore = readTime(validity, "the start of the validity");
  notAfter = readTime(validity, "the end of the validity");
  validity.requireEnd("the end of the validity");
  subject = readName(fields, "the subject's name");
  publicKeyInfo = readPublicKeyInfo(fields);
  for (const der::Tag tag : {der::kImplicit1, der::kImplicit2}) {
    if (fields.nextIs(tag)) fields.read(tag, "a unique identifier");
  }
  if (fields.nextIs(der::kConstructed3)) {
    if (version != kVersion3) encoding::fail("it has extensions, but its version is not 3");
    extensions = readExtensions(fields.read(der::kConstructed3, "the extensions"));
  }
  fields.requireEnd("the certificate's fields");
}

RequestFields::RequestFields(Bytes input) : SignedFields(input) {
  der::Reader fields = der::openSequence(body, "the request's body");
  if (fields.readUnsigned("the version") != kVersion1) encoding::fail("its version is not 1");
  subject = readName(fields, "the subject's name");
  publicKeyInfo = readPublicKeyInfo(fields);
  // Some programs leave an empty list out.
  der::Reader attributes(fields.atEnd() ? Bytes()
                                        : fields.read(der::kConstructed0, "the attributes"));
  fields.requireEnd("the request's attributes");
  while (!attributes.atEnd()) {
    der::Reader attribute(attributes.read(der::kSequence, "an attribute"));
    const Bytes type = readOid(attribute);
    const Bytes values = attribute.read(der::kSet, "an attribute's values");
    attribute.requireEnd("an attribute's values");
    if (kExtensionRequest.is(type)) extensions = readExtensions(values);
  }
  if (const auto fault = signatureFault(*this, publicKeyInfo))
    throw CryptoPP::CryptoMaterial::InvalidMaterial("the request is refused: " + fault->problem);
}

CrlFields::CrlFields(Bytes input) : SignedFields(input) {
  der::Reader fields = der::openSequence(body, "the list's body");
  if (fields.nextIs(der::kInteger) && fields.readUnsigned("the version") > kVersion2)
    encoding::fail("its version is not 1 or 2");
  readSameAlgorithm(fields);
  issuer = readIssuer(fields);
  thisUpdate = readTime(fields, "the time of this update");
  if (nextIsTime(fields)) nextUpdate = readTime(fields, "the time of the next update");
  der::Reader list(fields.nextIs(der::kSequence) ? fields.read(der::kSequence, "the entries")
                                                 : Bytes());
  if (fields.nextIs(der::kConstructed0))
    extensions = readExtensions(fields.read(der::kConstructed0, "the extensions"));
  fields.requireEnd("the list's fields");
  while (!list.atEnd()) {
    der::Reader entry(list.read(der::kSequence, "an entry"));
    entries.push_back({readSerialNumber(entry), readTime(entry, "the time of a revocation")});
    if (entry.atEnd()) continue;
    const Extensions own = readExtensions(entry.readWhole(der::kSequence, "an entry's extensions"));
    entry.requireEnd("an entry's extensions");
    if (!own.unknownCritical.empty()) extensions.unknownCritical = own.unknownCritical;
    if (own.unenforced != nullptr) extensions.unenforced = own.unenforced;
  }
}

}  // namespace pqcpp::x509
