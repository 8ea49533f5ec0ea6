// Alternative names (RFC 5280, section 4.2.1.6), and matching a host to them (RFC 9525).
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocols/x509/asn1.h"

namespace pqcpp::x509 {

/// From the extension's value. Throws encoding::Error.
std::vector<der::Element> readAltNames(Bytes value);

/// Such as "DNS:example.com", and safe to print.
std::string showAltName(const der::Element& name);
std::vector<std::string> showAltNames(const std::vector<der::Element>& names);

/// These give a GeneralName, or throw InvalidArgument.
Blob encodeAltName(std::string_view typed);
Blob encodeHost(std::string_view typed);

bool namesHost(const der::Element& name, const der::Element& host);

}  // namespace pqcpp::x509
