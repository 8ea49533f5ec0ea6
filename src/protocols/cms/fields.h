// The identifiers and fields that signed and encrypted messages share. Bad input throws
// encoding::Error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "core/oid.h"
#include "encoding/der.h"
#include "pqcpp/cms.h"
#include "protocols/x509/asn1.h"

namespace pqcpp::cms {

namespace PQC = CryptoPP::PQC;
namespace CMS = PQC::CMS;
namespace PKIX = PQC::PKIX;
using x509::AlgorithmIdentifier;
using x509::Blob;
using x509::encode;

inline constexpr Oid kPkcs7Arc{1, 2, 840, 113549, 1, 7};
inline constexpr Oid kPkcs9Arc{1, 2, 840, 113549, 1, 9};
inline constexpr Oid kSmimeArc{kPkcs9Arc, {16}};

inline constexpr Oid kData{kPkcs7Arc, {1}};
inline constexpr Oid kSignedData{kPkcs7Arc, {2}};
inline constexpr Oid kEnvelopedData{kPkcs7Arc, {3}};
inline constexpr Oid kAuthEnvelopedData{kSmimeArc, {1, 23}};

/// RFC 5652, section 3.
struct ContentInfo {
  Bytes type;
  der::Reader fields;
};

/// `wanted` are the types that the caller reads, and `kind` is its word for them.
ContentInfo openContentInfo(Bytes outline, std::initializer_list<Oid> wanted, const char* kind);

/// Reads a CMSVersion.
void requireVersion(der::Reader& reader, std::uint32_t highest, const char* what);

/// Passes over the next element if it has this tag, and returns its contents.
std::optional<Bytes> readOptional(der::Reader& reader, der::Tag tag);

/// The elements of a SET OF. `what` is their name, in the plural.
std::vector<der::Element> elementsOf(Bytes contents, std::size_t most, const char* what);

/// A SignerIdentifier or a RecipientIdentifier.
class CertificateId {
 public:
  explicit CertificateId(der::Reader& reader);

  [[nodiscard]] bool names(const PKIX::Certificate& certificate) const;
  /// For messages.
  [[nodiscard]] std::string describe() const;

 private:
  std::optional<PKIX::Name> issuer_;
  Bytes number_;  ///< The serial number, or without an issuer the subject's key identifier.
};

Blob encodeIssuerAndSerial(const PKIX::Certificate& certificate);

/// "the certificate of CN=Signer", for messages.
std::string describe(const PKIX::Certificate& certificate);

/// SHA-2, SHA-3 or SHAKE with at least 256 bits (RFC 5754, 8702 and 9688).
PQC::PreHashFunction digestOf(const AlgorithmIdentifier& algorithm);
Blob encodeDigest(PQC::PreHashFunction function);

Blob joined(std::initializer_list<Bytes> parts);
Blob encodeOid(const Oid& oid);
/// An AlgorithmIdentifier. `parameters` is a whole element, or empty.
Blob encodeAlgorithm(Bytes oid, Bytes parameters = {});
/// Below 128.
Blob encodeSmallInteger(std::size_t value);
/// The same element under an IMPLICIT tag.
Blob retagged(der::Tag tag, Blob element);

[[noreturn]] void failAsUnsupported(const char* role, Bytes oid, const char* supported);

}  // namespace pqcpp::cms
