#include "protocols/x509/subject_key.h"

#include <cryptopp/filters.h>

#include <variant>

#include "keyfile/envelope.h"
#include "keyfile/foreign.h"
#include "protocols/x509/classical.h"
#include "registry/registry.h"

namespace pqcpp::x509 {
namespace {

CryptoPP::PQC::AnyKey postQuantumKey(Bytes publicKeyInfo) {
  try {
    return CryptoPP::PQC::LoadKey(publicKeyInfo);
  } catch (const CryptoPP::PQC::BrokenSchemeError& error) {
    throw encoding::Error(error.GetScheme().Name() + " is broken and protects nothing");
  } catch (const CryptoPP::Exception& error) {
    throw encoding::Error(error.what());
  }
}

/// Each of these algorithms has one OID for keys and signatures, no parameters, and an empty
/// context: RFC 9881, 9909 and 9802.
bool verifyPostQuantum(const SignedFields& object, Bytes publicKeyInfo) {
  const CryptoPP::PQC::AnyKey key = postQuantumKey(publicKeyInfo);
  const auto* const verifying = std::get_if<CryptoPP::PQC::VerifyingKey>(&key);
  if (verifying == nullptr) encoding::fail("the key is a KEM's, and makes no signatures");
  if (!object.algorithm.parameters.empty()) encoding::fail("its algorithm takes no parameters");
  return same(object.algorithm.oid, keyfile::openPublicKeyInfo(publicKeyInfo).oid) &&
         CryptoPP::PQC::Verifier(std::get<CryptoPP::PQC::VerifyingKey>(key))
             .Verify(object.body, object.signature);
}

}  // namespace

KeyKind checkKey(Bytes publicKeyInfo) {
  if (classical::isKey(publicKeyInfo)) {
    classical::requireSoundKey(publicKeyInfo);
    return KeyKind::kClassical;
  }
  const bool signs =
      std::holds_alternative<CryptoPP::PQC::VerifyingKey>(postQuantumKey(publicKeyInfo));
  return signs ? KeyKind::kSignature : KeyKind::kKem;
}

std::optional<Fault> signatureFault(const SignedFields& object, Bytes publicKeyInfo) {
  const std::string signature = "its " + nameOfAlgorithm(object.algorithm.oid) + " signature ";
  try {
    const bool isValid = classical::isKey(publicKeyInfo) ? classical::verify(object, publicKeyInfo)
                                                         : verifyPostQuantum(object, publicKeyInfo);
    if (!isValid) return Fault{PKIX::Rule::Signature, signature + "is not valid"};
  } catch (const encoding::Error& error) {
    return Fault{PKIX::Rule::Algorithm, signature + "cannot be checked: " + error.what()};
  }
  return kNoFault;
}

std::string nameOfAlgorithm(Bytes oid) {
  if (const auto type = registry::kAnyScheme.byOid(oid))
    return (type->identifier.preHash == 0 ? "" : "Hash") + std::string(type->info().name);
  const char* const name = classical::nameOf(oid);
  return name != nullptr ? name : keyfile::describeAlgorithm(oid);
}

Blob publicKeyInfoOf(const CryptoPP::PQC::PublicKeyBase& key) {
  Blob encoding;
  CryptoPP::VectorSink sink(encoding);
  key.Save(sink);
  return encoding;
}

}  // namespace pqcpp::x509
