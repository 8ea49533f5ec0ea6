#include "protocols/x509/extensions.h"

#include <algorithm>
#include <utility>

#include "api/checks.h"
#include "encoding/error.h"
#include "encoding/names.h"
#include "protocols/x509/alt_names.h"
#include "protocols/x509/name.h"

namespace pqcpp::x509 {
namespace {

using NamedOid = std::pair<Oid, const char*>;

/// Each narrows what a certificate or a list stands for, so ignoring it would accept too much.
constexpr auto kUnenforced = std::to_array<NamedOid>({
    {{kExtensionArc, {27}}, "deltaCRLIndicator"},
    {{kExtensionArc, {28}}, "issuingDistributionPoint"},
    {{kExtensionArc, {29}}, "certificateIssuer"},
    {{kExtensionArc, {30}}, "nameConstraints"},
    {{kExtensionArc, {33}}, "policyMappings"},
    {{kExtensionArc, {36}}, "policyConstraints"},
    {{kExtensionArc, {54}}, "inhibitAnyPolicy"},
});

constexpr Oid kPurposeArc{1, 3, 6, 1, 5, 5, 7, 3};
constexpr auto kPurposes = std::to_array<NamedOid>({
    {{kPurposeArc, {1}}, "serverAuth"},
    {{kPurposeArc, {2}}, "clientAuth"},
    {{kPurposeArc, {3}}, "codeSigning"},
    {{kPurposeArc, {4}}, "emailProtection"},
    {{kPurposeArc, {8}}, "timeStamping"},
    {{kPurposeArc, {9}}, "OCSPSigning"},
    {{kPurposeArc, {36}}, "documentSigning"},
});

const char* nameIn(std::span<const NamedOid> table, Bytes oid) {
  const auto found =
      std::ranges::find_if(table, [&](const auto& row) { return row.first.is(oid); });
  return found == table.end() ? nullptr : found->second;
}

void readBasicConstraints(Extensions& into, Bytes value) {
  der::Reader fields = der::openSequence(value, "the basic constraints");
  into.isCA = readFlag(fields, "the flag cA");
  if (!fields.atEnd()) into.pathLength = fields.readUnsigned("the path length");
  fields.requireEnd("the path length");
}

KeyUsages readKeyUsage(Bytes value) {
  const Bytes bits = readOnly(value, der::kBitString, "the key usage");
  if (bits.size() < 2 || bits[0] > 7) encoding::fail("the key usage is empty or malformed");
  KeyUsages usages;
  for (std::size_t i = 0; i < usages.size() && i + bits[0] + 8 < 8 * bits.size(); ++i)
    usages[i] = (bits[1 + i / 8] << i % 8 & 0x80) != 0;
  return usages;
}

std::vector<Bytes> readPurposes(Bytes value) {
  std::vector<Bytes> purposes;
  der::Reader list = der::openSequence(value, "the extended key usage");
  do {
    if (purposes.size() == PKIX::MAX_ALT_NAMES)
      encoding::fail("it is over the limit of 4096 extended key usages");
    purposes.push_back(readOid(list));
  } while (!list.atEnd());
  return purposes;
}

/// An identifier is a hint for finding the issuer, so its other fields are not needed.
Bytes readAuthorityKeyId(Bytes value) {
  der::Reader fields = der::openSequence(value, "the authority's key identifier");
  return fields.nextIs(der::kImplicit0) ? fields.read(der::kImplicit0, "a key identifier")
                                        : Bytes();
}

void readExtension(Extensions& into, Bytes type, bool isCritical, Bytes value) {
  if (kBasicConstraints.is(type)) {
    readBasicConstraints(into, value);
  } else if (kKeyUsage.is(type)) {
    into.keyUsage = readKeyUsage(value);
  } else if (kExtendedKeyUsage.is(type)) {
    into.purposes = readPurposes(value);
  } else if (kSubjectAltName.is(type)) {
    into.altNames = readAltNames(value);
  } else if (kSubjectKeyId.is(type)) {
    into.subjectKeyId = readOnly(value, der::kOctetString, "the subject's key identifier");
  } else if (kAuthorityKeyId.is(type)) {
    into.authorityKeyId = readAuthorityKeyId(value);
  } else if (const char* const name = nameIn(kUnenforced, type)) {
    into.unenforced = name;
  } else if (isCritical) {
    into.unknownCritical = type;
  }
}

}  // namespace

KeyUsages usagesOf(std::initializer_list<PKIX::KeyUsage> usages) {
  KeyUsages bits;
  for (const PKIX::KeyUsage usage : usages) bits.set(static_cast<std::size_t>(usage));
  return bits;
}

Extensions readExtensions(Bytes encoding) {
  Extensions extensions;
  std::vector<Bytes> seen;
  for (der::Reader list = der::openSequence(encoding, "the extensions"); !list.atEnd();) {
    if (seen.size() == PKIX::MAX_EXTENSIONS)
      encoding::fail("it is over the limit of 64 extensions");
    der::Reader fields(list.read(der::kSequence, "an extension"));
    const Bytes type = readOid(fields);
    if (std::ranges::any_of(seen, [&](Bytes earlier) { return same(earlier, type); }))
      encoding::fail("it has the extension " + dottedOf(type) + " twice");
    seen.push_back(type);
    const bool isCritical = readFlag(fields, "an extension's criticality");
    readExtension(extensions, type, isCritical,
                  fields.read(der::kOctetString, "an extension's value"));
    fields.requireEnd("an extension's value");
  }
  return extensions;
}

Blob encodeExtension(const Oid& type, bool isCritical, Bytes value) {
  constexpr ByteArray<3> kTrue{der::kBoolean, 1, 0xFF};
  return encode(der::kSequence, {encode(der::kObjectIdentifier, {type.contents()}),
                                 isCritical ? kTrue : Bytes(), encode(der::kOctetString, {value})});
}

std::string nameOfPurpose(Bytes oid) {
  const char* const name = nameIn(kPurposes, oid);
  return name == nullptr ? dottedOf(oid) : name;
}

}  // namespace pqcpp::x509

namespace CryptoPP::PQC::PKIX {

OID FindPurpose(std::string_view name) {
  if (const auto dotted = pqcpp::x509::dottedOid(name)) return *dotted;
  std::vector<std::string> names;
  for (const auto& [oid, known] : pqcpp::x509::kPurposes) {
    if (pqcpp::sameName(name, known)) return pqcpp::toCryptopp(oid);
    names.emplace_back(known);
  }
  throw InvalidArgument("there is no purpose named " + pqcpp::quoted(name) +
                        "; use a dotted OID or one of " + pqcpp::join(names));
}

}  // namespace CryptoPP::PQC::PKIX
