#include "pqcpp/scheme.h"

#include <cstdint>
#include <string>

#include "api/access.h"
#include "api/backends.h"
#include "api/checks.h"
#include "api/lookup.h"
#include "core/signature_scheme.h"
#include "core/table.h"
#include "encoding/names.h"

namespace CryptoPP::PQC {

Scheme detail::FindIn(const pqcpp::Table& table, const char* name) {
  for (const pqcpp::Algorithm* const algorithm : table.on(pqcpp::defaultBackend())) {
    if (algorithm->info().name == name) return pqcpp::Access::scheme(*algorithm);
  }
  throw InvalidArgument("there is no scheme named " + pqcpp::quoted(name) +
                        pqcpp::describeOmittedFamilies());
}

std::string Scheme::Name() const { return std::string(m_algorithm->info().name); }
std::string Scheme::Family() const { return std::string(m_algorithm->info().family); }
int Scheme::Level() const { return m_algorithm->info().level; }

// The cores cannot include a public header, so they have enumerations of their own, in this order.
SchemeKind Scheme::Kind() const { return static_cast<SchemeKind>(m_algorithm->info().kind); }
SchemeStatus Scheme::Status() const {
  return static_cast<SchemeStatus>(m_algorithm->info().standing);
}
SchemeCost Scheme::Cost() const { return static_cast<SchemeCost>(m_algorithm->info().cost); }

bool Scheme::IsRepresentative() const { return m_algorithm->info().isRepresentative; }

bool Scheme::Has(SchemeFeature feature) const {
  const pqcpp::Features& features = m_algorithm->info().features;
  switch (feature) {
    case SchemeFeature::Context:
      return features.hasContext();
    case SchemeFeature::PreHash:
      return features.hasPreHash();
    case SchemeFeature::ExternalMu:
      return Kind() == SchemeKind::Signature &&
             static_cast<const pqcpp::SignatureScheme*>(m_algorithm)->externalMu() != nullptr;
    case SchemeFeature::VariableLength:
      return features.signaturesVaryInLength;
    case SchemeFeature::SignatureFirst:
      return features.needsSignatureFirst;
    case SchemeFeature::Stateful:
      return features.isStateful;
    case SchemeFeature::ExplicitRejection:
      return features.rejectsExplicitly;
    case SchemeFeature::PublicKeyFromBytes:
      return features.publicHalf != pqcpp::PublicHalf::kLost;
  }
  return false;
}

OID Scheme::AlgorithmID() const { return pqcpp::toCryptopp(m_algorithm->info().oid); }

std::size_t Scheme::PublicKeyLength() const { return m_algorithm->info().publicKeyBytes; }
std::size_t Scheme::PrivateKeyLength() const { return m_algorithm->info().privateKeyBytes; }
std::size_t Scheme::SeedLength() const { return m_algorithm->info().seedBytes(); }
std::size_t Scheme::SharedSecretLength() const { return m_algorithm->info().sharedSecretBytes; }
std::size_t Scheme::CiphertextLength() const {
  return Kind() == SchemeKind::KEM ? m_algorithm->info().outputBytes : 0;
}

std::size_t Scheme::SignatureLength() const {
  return Kind() == SchemeKind::Signature ? m_algorithm->info().outputBytes : 0;
}

std::string Scheme::Backend() const { return std::string(nameOf(m_algorithm->backend())); }

bool Scheme::operator==(const Scheme& other) const {
  return &m_algorithm->info() == &other.m_algorithm->info();
}

}  // namespace CryptoPP::PQC
