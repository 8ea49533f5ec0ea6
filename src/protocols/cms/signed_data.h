// The fields of a SignedData (RFC 5652, section 5), as views of its outline.
#pragma once

#include <optional>
#include <vector>

#include "protocols/cms/attributes.h"
#include "protocols/cms/fields.h"

namespace pqcpp::cms {

struct SignerInfo {
  CertificateId id;
  AlgorithmIdentifier digestAlgorithm{};
  std::optional<SignedAttributes> attributes{};
  AlgorithmIdentifier signatureAlgorithm{};
  Bytes signature{};
};

struct SignedData {
  Bytes contentType;
  bool isAttached = false;
  std::vector<PKIX::Certificate> certificates;
  std::vector<SignerInfo> signers;  ///< At least one.
};

/// Throws encoding::Error, or BERDecodeErr for a certificate or a name.
SignedData readSignedData(Bytes outline);

/// RFC 8550, section 4.4.2.
inline bool maySign(const PKIX::Certificate& certificate) {
  return certificate.Allows(PKIX::KeyUsage::DigitalSignature) ||
         certificate.Allows(PKIX::KeyUsage::NonRepudiation);
}

}  // namespace pqcpp::cms
