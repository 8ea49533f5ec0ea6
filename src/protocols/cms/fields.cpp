#include "protocols/cms/fields.h"

#include <algorithm>
#include <array>

#include "encoding/error.h"
#include "encoding/oid.h"

namespace pqcpp::cms {
namespace {

using encoding::fail;

Oid oidOfDigest(PQC::PreHashFunction function) {
  return {kNistArc, {2, static_cast<std::uint32_t>(function)}};
}

std::string describeType(Bytes type) {
  if (kSignedData.is(type)) return "signed";
  if (kEnvelopedData.is(type) || kAuthEnvelopedData.is(type)) return "encrypted";
  return "of the type " + oid::dotted(type);
}

}  // namespace

ContentInfo openContentInfo(Bytes outline, std::initializer_list<Oid> wanted, const char* kind) {
  der::Reader info = der::openSequence(outline, "a ContentInfo");
  if (!info.nextIs(der::kObjectIdentifier))
    fail("this is not a CMS message; it may be a certificate or a key");
  const Bytes type = oid::read(info);
  if (std::ranges::none_of(wanted, [&](const Oid& each) { return each.is(type); }))
    fail("the message is " + describeType(type) + ", not " + kind);
  const Bytes message = info.read(der::kConstructed0, "the ContentInfo's message");
  info.requireEnd("the ContentInfo's message");
  return {type, der::openSequence(message, "the message's fields")};
}

void requireVersion(der::Reader& reader, std::uint32_t highest, const char* what) {
  const std::uint32_t version = reader.readUnsigned(what);
  if (version > highest) fail(std::string(what) + ", " + std::to_string(version) + ", is unknown");
}

std::optional<Bytes> readOptional(der::Reader& reader, der::Tag tag) {
  std::optional<Bytes> contents;
  if (reader.nextIs(tag)) contents = reader.read(tag, "an optional field");
  return contents;
}

std::vector<der::Element> elementsOf(Bytes contents, std::size_t most, const char* what) {
  std::vector<der::Element> elements;
  for (der::Reader reader(contents); !reader.atEnd(); elements.push_back(reader.readAny(what))) {
    if (elements.size() == most)
      fail(std::string("the message has more ") + what + " than the limit of " +
           std::to_string(most));
  }
  return elements;
}

CertificateId::CertificateId(der::Reader& reader) {
  if (const auto keyId = readOptional(reader, der::kImplicit0)) {
    if (keyId->empty()) fail("a key identifier is empty");
    number_ = *keyId;
    return;
  }
  der::Reader fields(
      reader.read(der::kSequence, "an issuer and serial number, or a key identifier"));
  issuer_ = PKIX::Name::FromDER(fields.readWhole(der::kSequence, "an issuer"));
  number_ = fields.read(der::kInteger, "a serial number");
  fields.requireEnd("a serial number");
}

bool CertificateId::names(const PKIX::Certificate& certificate) const {
  if (!issuer_) return std::ranges::equal(number_, certificate.GetSubjectKeyID());
  return *issuer_ == certificate.GetIssuer() &&
         std::ranges::equal(number_, certificate.GetSerialNumber());
}

std::string CertificateId::describe() const {
  constexpr std::size_t kShownBytes = 32;
  const std::string number = x509::hexOf(number_.first(std::min(number_.size(), kShownBytes)));
  return issuer_ ? "serial number " + number + " from " + issuer_->ToString()
                 : "key identifier " + number;
}

Blob encodeIssuerAndSerial(const PKIX::Certificate& certificate) {
  return encode(der::kSequence, {certificate.GetIssuer().ToDER(),
                                 encode(der::kInteger, {certificate.GetSerialNumber()})});
}

std::string describe(const PKIX::Certificate& certificate) {
  const PKIX::Name& subject = certificate.GetSubject();
  return "the certificate " +
         (subject.IsEmpty() ? "without a subject" : "of " + subject.ToString());
}

PQC::PreHashFunction digestOf(const AlgorithmIdentifier& algorithm) {
  using enum PQC::PreHashFunction;
  if (!algorithm.hasNullOrNoParameters()) fail("the digest algorithm has parameters");
  for (const PQC::PreHashFunction function :
       {SHA256, SHA384, SHA512, SHA512_256, SHA3_256, SHA3_384, SHA3_512, SHAKE128, SHAKE256}) {
    if (oidOfDigest(function).is(algorithm.oid)) return function;
  }
  failAsUnsupported("digest", algorithm.oid, "SHA-2, SHA-3 or SHAKE with 256 bits or more");
}

Blob encodeDigest(PQC::PreHashFunction function) {
  return encodeAlgorithm(oidOfDigest(function).contents());
}

Blob joined(std::initializer_list<Bytes> parts) {
  Blob whole;
  for (const Bytes part : parts) x509::extend(whole, part);
  return whole;
}

Blob encodeOid(const Oid& oid) { return encode(der::kObjectIdentifier, {oid.contents()}); }

Blob encodeAlgorithm(Bytes oid, Bytes parameters) {
  return encode(der::kSequence, {encode(der::kObjectIdentifier, {oid}), parameters});
}

Blob encodeSmallInteger(std::size_t value) {
  return {der::kInteger, 1, static_cast<std::uint8_t>(value)};
}

Blob retagged(der::Tag tag, Blob element) {
  element.front() = tag;
  return element;
}

void failAsUnsupported(const char* role, Bytes oid, const char* supported) {
  fail(std::string("the ") + role + " is " + oid::dotted(oid) + ", not " + supported);
}

}  // namespace pqcpp::cms
