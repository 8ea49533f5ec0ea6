#include "protocols/cms/attributes.h"

#include <algorithm>
#include <string>
#include <vector>

#include "encoding/error.h"
#include "encoding/oid.h"

namespace pqcpp::cms {
namespace {

using encoding::fail;

constexpr Oid kContentType{kPkcs9Arc, {3}};
constexpr Oid kMessageDigest{kPkcs9Arc, {4}};
constexpr Oid kAlgorithmProtection{kPkcs9Arc, {52}};

/// The values of every attribute of this type, in a row.
std::vector<der::Element> valuesOf(Bytes attributes, const Oid& type) {
  std::vector<der::Element> found;
  for (der::Reader list(attributes); !list.atEnd();) {
    der::Reader attribute(list.read(der::kSequence, "an attribute"));
    const bool isWanted = type.is(oid::read(attribute));
    der::Reader values(attribute.read(der::kSet, "an attribute's values"));
    attribute.requireEnd("an attribute's values");
    while (isWanted && !values.atEnd()) found.push_back(values.readAny("an attribute's value"));
  }
  return found;
}

der::Reader onlyValueOf(Bytes attributes, const Oid& type, const char* name) {
  const std::vector<der::Element> values = valuesOf(attributes, type);
  if (values.size() != 1) {
    fail("the signed attributes have " + std::to_string(values.size()) + " values of " + name +
         ", not one");
  }
  return der::Reader(values.at(0).encoding);
}

SignedAttributes::Algorithms readProtection(der::Reader value) {
  der::Reader fields(value.read(der::kSequence, "the protected algorithms"));
  const AlgorithmIdentifier digest = x509::readAlgorithm(fields);
  der::Reader signature(fields.read(der::kConstructed1, "the protected signature algorithm"));
  fields.requireEnd("the protected signature algorithm");
  const Bytes oid = oid::read(signature);
  signature.requireEnd("the protected signature algorithm's OID");
  return {digest, oid};
}

Blob encodeAttribute(const Oid& type, Bytes value) {
  return encode(der::kSequence, {encodeOid(type), encode(der::kSet, {value})});
}

}  // namespace

SignedAttributes readAttributes(Bytes contents) {
  if (contents.size() > CMS::MAX_ATTRIBUTE_BYTES)
    fail("the signed attributes are over the limit of 1 MiB");
  der::Reader type = onlyValueOf(contents, kContentType, "contentType");
  der::Reader digest = onlyValueOf(contents, kMessageDigest, "messageDigest");
  SignedAttributes attributes{
      contents, oid::read(type), digest.read(der::kOctetString, "the content's digest"), {}};
  if (!valuesOf(contents, kAlgorithmProtection).empty()) {
    attributes.algorithms =
        readProtection(onlyValueOf(contents, kAlgorithmProtection, "CMSAlgorithmProtection"));
  }
  return attributes;
}

Blob encodeAttributes(Bytes messageDigest, Bytes digestAlgorithm, Bytes signatureAlgorithm) {
  const Blob algorithms =
      encode(der::kSequence,
             {digestAlgorithm, retagged(der::kConstructed1, x509::blobOf(signatureAlgorithm))});
  return x509::encodeList(
      der::kSet, {encodeAttribute(kContentType, encodeOid(kData)),
                  encodeAttribute(kMessageDigest, encode(der::kOctetString, {messageDigest})),
                  encodeAttribute(kAlgorithmProtection, algorithms)});
}

void AttributeLookalike::put(Bytes content) {
  if (!start_.empty() && start_.front() != der::kSet) return;
  const std::size_t room = der::elementBytes(CMS::MAX_ATTRIBUTE_BYTES) + 1 - start_.size();
  x509::extend(start_, content.first(std::min(content.size(), room)));
}

bool AttributeLookalike::isFound() const {
  try {
    der::Reader content(start_);
    const Bytes attributes = content.read(der::kSet, "attributes");
    return content.atEnd() && !valuesOf(attributes, kMessageDigest).empty();
  } catch (const encoding::Error&) {
    return false;
  }
}

}  // namespace pqcpp::cms
