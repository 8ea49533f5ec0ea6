// What issuing is given: Profile and AnySigner.
#include "pqcpp/stateful_signer.h"
#include "protocols/x509/alt_names.h"

namespace CryptoPP::PQC::PKIX {

Profile Profile::CA(std::optional<word32> pathLength) const {
  Profile changed = *this;
  changed.m_isCA = true;
  changed.m_pathLength = pathLength;
  return changed;
}

Profile Profile::NotBefore(Time time) const {
  Profile changed = *this;
  changed.m_notBefore = time;
  return changed;
}

Profile Profile::Days(word32 days) const {
  if (days == 0) throw InvalidArgument("a certificate must be valid for at least one day");
  Profile changed = *this;
  changed.m_days = days;
  return changed;
}

Profile Profile::AltName(std::string_view name) const {
  Profile changed = *this;
  pqcpp::x509::extend(changed.m_altNames, pqcpp::x509::encodeAltName(name));
  return changed;
}

Profile Profile::Purpose(const OID& purpose) const {
  Profile changed = *this;
  pqcpp::x509::extend(changed.m_purposes, pqcpp::x509::encode(pqcpp::der::kObjectIdentifier,
                                                              {pqcpp::x509::contentsOf(purpose)}));
  return changed;
}

AnySigner::AnySigner(const SignerBase& signer) : m_signer(&signer), m_publicKey(signer.GetKey()) {
  const SignatureOptions& options = signer.GetOptions();
  if (!options.GetContext().empty() || options.GetPreHash() != m_publicKey.GetPreHash()) {
    throw InvalidArgument(signer.AlgorithmName() +
                          ": no verifier could know of this signer's context or pre-hash");
  }
}

AnySigner::AnySigner(const StatefulSignerBase& signer)
    : m_signer(&signer), m_publicKey(signer.GetPublicKey()) {}

}  // namespace CryptoPP::PQC::PKIX
