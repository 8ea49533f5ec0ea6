// Extensions (RFC 5280, sections 4.2, 5.2 and 5.3). Bad input throws encoding::Error.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/oid.h"
#include "protocols/x509/asn1.h"

namespace pqcpp::x509 {

inline constexpr Oid kExtensionArc{2, 5, 29};
inline constexpr Oid kSubjectKeyId{kExtensionArc, {14}};
inline constexpr Oid kKeyUsage{kExtensionArc, {15}};
inline constexpr Oid kSubjectAltName{kExtensionArc, {17}};
inline constexpr Oid kBasicConstraints{kExtensionArc, {19}};
inline constexpr Oid kCrlNumber{kExtensionArc, {20}};
inline constexpr Oid kAuthorityKeyId{kExtensionArc, {35}};
inline constexpr Oid kExtendedKeyUsage{kExtensionArc, {37}};
inline constexpr Oid kAnyPurpose{kExtendedKeyUsage, {0}};

/// The attribute of a request that holds its extensions (RFC 2985, section 5.4.2).
inline constexpr Oid kExtensionRequest{1, 2, 840, 113549, 1, 9, 14};

/// In the order of PKIX::KeyUsage.
inline constexpr std::array kKeyUsageNames{"digitalSignature", "nonRepudiation", "keyEncipherment",
                                           "dataEncipherment", "keyAgreement",   "keyCertSign",
                                           "cRLSign",          "encipherOnly",   "decipherOnly"};
using KeyUsages = std::bitset<kKeyUsageNames.size()>;

KeyUsages usagesOf(std::initializer_list<PKIX::KeyUsage> usages);

/// What a list of extensions says, in views of its encoding.
struct Extensions {
  bool isCA = false;
  std::optional<std::uint32_t> pathLength;
  std::optional<KeyUsages> keyUsage;
  std::vector<Bytes> purposes;  ///< The contents of OIDs.
  std::vector<der::Element> altNames;
  Bytes subjectKeyId;
  Bytes authorityKeyId;
  Bytes unknownCritical;             ///< The OID of one such extension.
  const char* unenforced = nullptr;  ///< The name of one that restricts, critical or not.
};

/// From the whole SEQUENCE.
Extensions readExtensions(Bytes encoding);

Blob encodeExtension(const Oid& type, bool isCritical, Bytes value);

/// As FindPurpose() takes it.
std::string nameOfPurpose(Bytes oid);

}  // namespace pqcpp::x509
