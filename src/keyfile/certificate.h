// As much of a certificate (RFC 5280, section 4.1) as it takes to use one as a public key. Typed
// keys link this, and nothing of protocols/x509.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "common/base/bytes.h"
#include "encoding/pem.h"

namespace pqcpp::keyfile {

inline constexpr std::string_view kCertificateLabel = "CERTIFICATE";
inline constexpr std::size_t kMaxCertificates = 4096;

/// RFC 7468, section 5.1, mentions the older label.
inline bool isCertificateLabel(std::string_view label) {
  return label == kCertificateLabel || label == "X509 CERTIFICATE";
}

/// Views of whole elements.
struct Certified {
  Bytes issuer;
  Bytes subject;
  Bytes publicKeyInfo;
};

/// Says so if this is a request or a revocation list.
Certified openCertificate(Bytes encoding);

/// The encodings of a file's certificates, without those whose subject has issued one of them,
/// unless that leaves none. So a chain in any order stands for the key at its lower end.
std::vector<SecByteBlock> lowestCertificates(std::span<const pem::Block> blocks);

}  // namespace pqcpp::keyfile
