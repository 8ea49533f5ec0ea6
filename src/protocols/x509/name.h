// Distinguished names (RFC 5280, section 4.1.2.4).
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "core/oid.h"
#include "protocols/x509/asn1.h"

namespace pqcpp::x509 {

struct AttributeType {
  std::string_view name;
  Oid oid;
  der::Tag tag = der::kUtf8String;  ///< What is written.
  std::size_t maxCharacters = 128;  ///< Of what is written, by RFC 5280, appendix A.1.
};

inline constexpr Oid kAttributeArc{2, 5, 4};
inline constexpr Oid kPilotArc{0, 9, 2342, 19200300, 100, 1};

/// A type is shown under the first of its names.
inline constexpr auto kAttributeTypes = std::to_array<AttributeType>({
    {"CN", {kAttributeArc, {3}}, der::kUtf8String, 64},
    {"SN", {kAttributeArc, {4}}},
    {"serialNumber", {kAttributeArc, {5}}, der::kPrintableString, 64},
    {"C", {kAttributeArc, {6}}, der::kPrintableString, 2},
    {"L", {kAttributeArc, {7}}},
    {"ST", {kAttributeArc, {8}}},
    {"S", {kAttributeArc, {8}}},  // Windows has these two.
    {"emailAddress", {1, 2, 840, 113549, 1, 9, 1}, der::kIa5String, 255},
    {"E", {1, 2, 840, 113549, 1, 9, 1}, der::kIa5String, 255},
    {"street", {kAttributeArc, {9}}},
    {"O", {kAttributeArc, {10}}, der::kUtf8String, 64},
    {"OU", {kAttributeArc, {11}}, der::kUtf8String, 64},
    {"title", {kAttributeArc, {12}}, der::kUtf8String, 64},
    {"postalCode", {kAttributeArc, {17}}},
    {"GN", {kAttributeArc, {42}}},
    {"dnQualifier", {kAttributeArc, {46}}, der::kPrintableString},
    {"UID", {kPilotArc, {1}}},
    {"DC", {kPilotArc, {25}}, der::kIa5String},
});

/// Throws encoding::Error.
PKIX::Name readName(der::Reader& reader, const char* what);

/// Nothing unless the text is numbers with dots between them.
std::optional<CryptoPP::OID> dottedOid(std::string_view text);

}  // namespace pqcpp::x509
