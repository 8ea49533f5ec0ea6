// The methods of Certificate, Request and CRL.
#include <cryptopp/filters.h>

#include <utility>

#include "encoding/pem.h"
#include "keyfile/certificate.h"
#include "keyfile/envelope.h"
#include "protocols/x509/alt_names.h"
#include "protocols/x509/fields.h"
#include "protocols/x509/labels.h"
#include "protocols/x509/subject_key.h"

namespace CryptoPP::PQC::PKIX {
namespace {

namespace x509 = pqcpp::x509;

std::string nameOfKey(ByteView publicKeyInfo) {
  return x509::nameOfAlgorithm(pqcpp::keyfile::openPublicKeyInfo(publicKeyInfo).oid);
}

template <class Key>
Key loadedFrom(ByteView publicKeyInfo, const LoadOptions& options) {
  Key key;
  ArraySource source(publicKeyInfo.data(), publicKeyInfo.size(), true);
  key.Load(source, options);
  return key;
}

}  // namespace

Certificate::Certificate(std::shared_ptr<const x509::CertificateFields> fields)
    : m_fields(std::move(fields)) {}

Certificate::Certificate(BufferedTransformation& source)
    : Certificate(FromDER(
          x509::reading("the certificate", [&] { return pqcpp::der::readSequence(source); }))) {}

Certificate Certificate::FromDER(ByteView encoding) {
  return x509::reading("the certificate", [&] {
    pqcpp::der::requireWithinLimit(encoding);
    return x509::Access::decode<Certificate>(encoding);
  });
}

void Certificate::Save(BufferedTransformation& sink) const {
  sink.Put(m_fields->encoding.data(), m_fields->encoding.size());
}
ByteView Certificate::ToDER() const { return m_fields->encoding; }
std::string Certificate::ToPEM() const {
  return pqcpp::pem::encode(pqcpp::keyfile::kCertificateLabel, ToDER());
}

const Name& Certificate::GetSubject() const { return m_fields->subject; }
const Name& Certificate::GetIssuer() const { return m_fields->issuer; }
ByteView Certificate::GetSerialNumber() const { return m_fields->serialNumber; }
Time Certificate::GetNotBefore() const { return m_fields->notBefore; }
Time Certificate::GetNotAfter() const { return m_fields->notAfter; }
std::string Certificate::SignatureAlgorithmName() const {
  return x509::nameOfAlgorithm(m_fields->algorithm.oid);
}
std::string Certificate::KeyAlgorithmName() const { return nameOfKey(GetPublicKeyInfo()); }
ByteView Certificate::GetPublicKeyInfo() const { return m_fields->publicKeyInfo; }

VerifyingKey Certificate::GetVerifyingKey(const LoadOptions& options) const {
  return loadedFrom<VerifyingKey>(GetPublicKeyInfo(), options);
}
EncapsulationKey Certificate::GetEncapsulationKey(const LoadOptions& options) const {
  return loadedFrom<EncapsulationKey>(GetPublicKeyInfo(), options);
}

bool Certificate::IsCA() const { return m_fields->extensions.isCA; }
std::optional<word32> Certificate::GetPathLength() const { return m_fields->extensions.pathLength; }

bool Certificate::Allows(KeyUsage usage) const {
  const auto& stated = m_fields->extensions.keyUsage;
  return !stated || stated->test(static_cast<std::size_t>(usage));
}

std::vector<std::string> Certificate::KeyUsageNames() const {
  const x509::KeyUsages stated = m_fields->extensions.keyUsage.value_or(0);
  std::vector<std::string> names;
  for (std::size_t bit = 0; bit < stated.size(); ++bit) {
    if (stated[bit]) names.emplace_back(x509::kKeyUsageNames.at(bit));
  }
  return names;
}

std::vector<std::string> Certificate::PurposeNames() const {
  std::vector<std::string> names;
  for (const auto oid : m_fields->extensions.purposes) names.push_back(x509::nameOfPurpose(oid));
  return names;
}

std::vector<std::string> Certificate::GetAltNames() const {
  return x509::showAltNames(m_fields->extensions.altNames);
}
ByteView Certificate::GetSubjectKeyID() const { return m_fields->extensions.subjectKeyId; }
ByteView Certificate::GetAuthorityKeyID() const { return m_fields->extensions.authorityKeyId; }

/// Keys are compared, and not encodings: one key can stand under several OIDs, or wrapped.
bool Certificate::Certifies(const PublicKeyBase& key) const {
  try {
    return std::visit(
        [&](const auto& own) {
          const auto* const publicKey = dynamic_cast<const PublicKeyBase*>(&own);
          return publicKey != nullptr && *publicKey == key;
        },
        LoadKey(GetPublicKeyInfo(), LoadOptions().AllowBroken()));
  } catch (const Exception&) {
    return false;
  }
}

bool Certificate::IsSignedBy(const Certificate& issuer) const {
  return !x509::signatureFault(*m_fields, issuer.GetPublicKeyInfo());
}

bool Certificate::operator==(const Certificate& other) const {
  return m_fields->encoding == other.m_fields->encoding;
}

Request::Request(std::shared_ptr<const x509::RequestFields> fields) : m_fields(std::move(fields)) {}

ByteView Request::ToDER() const { return m_fields->encoding; }
std::string Request::ToPEM() const { return pqcpp::pem::encode(x509::kRequestLabel, ToDER()); }
const Name& Request::GetSubject() const { return m_fields->subject; }
std::string Request::KeyAlgorithmName() const { return nameOfKey(GetPublicKeyInfo()); }
ByteView Request::GetPublicKeyInfo() const { return m_fields->publicKeyInfo; }
std::vector<std::string> Request::GetAltNames() const {
  return x509::showAltNames(m_fields->extensions.altNames);
}

CRL::CRL(std::shared_ptr<const x509::CrlFields> fields) : m_fields(std::move(fields)) {}

ByteView CRL::ToDER() const { return m_fields->encoding; }
std::string CRL::ToPEM() const { return pqcpp::pem::encode(x509::kCrlLabel, ToDER()); }
const Name& CRL::GetIssuer() const { return m_fields->issuer; }
Time CRL::GetThisUpdate() const { return m_fields->thisUpdate; }
std::optional<Time> CRL::GetNextUpdate() const { return m_fields->nextUpdate; }
std::string CRL::SignatureAlgorithmName() const {
  return x509::nameOfAlgorithm(m_fields->algorithm.oid);
}
std::size_t CRL::RevokedCount() const { return m_fields->entries.size(); }

}  // namespace CryptoPP::PQC::PKIX
