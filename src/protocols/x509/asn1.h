// The ASN.1 types that certificates, requests, revocation lists and CMS share. Bad input throws
// encoding::Error.
#pragma once

#include <cryptopp/asn.h>

#include <cstdint>
#include <string>
#include <vector>

#include "common/base/bytes.h"
#include "common/base/text.h"
#include "encoding/der.h"
#include "pqcpp/x509.h"

namespace pqcpp::x509 {

namespace PKIX = CryptoPP::PQC::PKIX;

/// Public bytes, such as an encoding that grows.
using Blob = std::vector<std::uint8_t>;

inline Blob blobOf(Bytes bytes) { return {bytes.begin(), bytes.end()}; }
inline bool same(Bytes a, Bytes b) { return asText(a) == asText(b); }
inline void extend(Blob& blob, Bytes more) { blob.insert(blob.end(), more.begin(), more.end()); }

/// As der::element(), in a form that nests without a conversion.
Blob encode(der::Tag tag, std::initializer_list<Bytes> parts);

/// A SEQUENCE OF whole elements or, with der::kSet, a SET OF in DER's order.
Blob encodeList(der::Tag tag, std::vector<Blob> elements);

/// The contents of an OID's element. Throws InvalidArgument if it has no encoding.
Blob contentsOf(const CryptoPP::OID& oid);

/// Unlike oid::read() and oid::dotted(), which are for algorithms, these take numbers of any size:
/// private extensions often stand under a UUID.
Bytes readOid(der::Reader& reader);
std::string dottedOf(Bytes oid);

/// Views of the encoding.
struct AlgorithmIdentifier {
  Bytes encoding;
  Bytes oid;         ///< Its contents.
  Bytes parameters;  ///< A whole element, or empty.

  [[nodiscard]] bool hasNullOrNoParameters() const;
};

AlgorithmIdentifier readAlgorithm(der::Reader& reader);

/// The contents of the one element that `encoding` is.
Bytes readOnly(Bytes encoding, der::Tag tag, const char* what);

/// The contents of the INTEGER, which may be zero or negative (RFC 5280, section 4.1.2.2).
Bytes readSerialNumber(der::Reader& reader);

/// A BOOLEAN DEFAULT FALSE. DER leaves the default out, but some issuers write it.
bool readFlag(der::Reader& reader, const char* what);

/// A UTCTime or a GeneralizedTime, in the one form of each that RFC 5280 allows.
PKIX::Time readTime(der::Reader& reader, const char* what);

/// UTCTime from 1950 to 2049. Throws InvalidArgument outside the years 0 to 9999.
Blob encodeTime(PKIX::Time time);

/// Upper case, as in "0AFF".
std::string hexOf(Bytes bytes);

}  // namespace pqcpp::x509
