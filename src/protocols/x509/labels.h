// The labels of PEM blocks (RFC 7468). A certificate's is in keyfile/certificate.h.
#pragma once

#include <string_view>

namespace pqcpp::x509 {

inline constexpr std::string_view kRequestLabel = "CERTIFICATE REQUEST";
inline constexpr std::string_view kCrlLabel = "X509 CRL";

}  // namespace pqcpp::x509
