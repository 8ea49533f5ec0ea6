// What the public classes hold, and the library's way into them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "encoding/error.h"
#include "protocols/x509/asn1.h"
#include "protocols/x509/extensions.h"

namespace pqcpp::x509 {

/// A body, an algorithm and a signature. All views are of `encoding`, so there are no copies.
struct SignedFields {
  /// Throws encoding::Error.
  explicit SignedFields(Bytes input);
  SignedFields(const SignedFields&) = delete;
  SignedFields& operator=(const SignedFields&) = delete;

  Blob encoding;
  Bytes body;  ///< The whole element that is signed.
  AlgorithmIdentifier algorithm;
  Bytes signature;

 protected:
  /// The body repeats the algorithm, where the signature covers it.
  void readSameAlgorithm(der::Reader& fields) const;
};

/// RFC 5280, section 4.1.
struct CertificateFields : SignedFields {
  explicit CertificateFields(Bytes input);

  Bytes serialNumber;
  PKIX::Name issuer;
  PKIX::Time notBefore;
  PKIX::Time notAfter;
  PKIX::Name subject;
  Bytes publicKeyInfo;
  Extensions extensions;
};

/// RFC 2986, section 4. The constructor checks the signature, and throws InvalidMaterial.
struct RequestFields : SignedFields {
  explicit RequestFields(Bytes input);

  PKIX::Name subject;
  Bytes publicKeyInfo;
  Extensions extensions;
};

/// RFC 5280, section 5.1.
struct CrlFields : SignedFields {
  explicit CrlFields(Bytes input);

  struct Entry {
    Bytes serialNumber;
    PKIX::Time date;
  };

  PKIX::Name issuer;
  PKIX::Time thisUpdate;
  std::optional<PKIX::Time> nextUpdate;
  std::vector<Entry> entries;
  Extensions extensions;  ///< What is unknown or unenforced may also be an entry's.
};

struct Access {
  static PKIX::Name name(Blob encoding, std::string comparable) {
    PKIX::Name name;
    name.m_encoding = std::move(encoding);
    name.m_comparable = std::move(comparable);
    return name;
  }

  /// A Certificate, a Request or a CRL from its DER. Throws encoding::Error.
  template <class Object>
  static Object decode(Bytes encoding) {
    return Object(std::make_shared<typename decltype(Object::m_fields)::element_type>(encoding));
  }

  template <class Object>
  static const auto& fields(const Object& object) {
    return *object.m_fields;
  }

  static auto parts(const PKIX::VerifyOptions& o) {
    return std::tie(o.m_untrusted, o.m_lists, o.m_time, o.m_host, o.m_purpose, o.m_usages);
  }
  static auto parts(const PKIX::Profile& p) {
    return std::tie(p.m_isCA, p.m_pathLength, p.m_notBefore, p.m_days, p.m_altNames, p.m_purposes);
  }
};

/// Runs a reader, and turns its encoding::Error into the public exception.
template <class Read>
auto reading(const std::string& what, const Read& read) {
  try {
    return read();
  } catch (const encoding::Error& error) {
    throw CryptoPP::BERDecodeErr("cannot read " + what + ": " + error.what());
  }
}

/// In quotes, for messages.
inline std::string inQuotes(const PKIX::Name& name) { return '"' + name.ToString() + '"'; }

}  // namespace pqcpp::x509
