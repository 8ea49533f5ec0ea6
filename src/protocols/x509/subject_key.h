// The key in a certificate or a request, of any algorithm, and the signatures that it makes.
#pragma once

#include <optional>
#include <string>

#include "pqcpp/any_key.h"
#include "protocols/x509/fields.h"

namespace pqcpp::x509 {

/// A rule that does not hold. The problem reads as a clause about "it".
struct Fault {
  PKIX::Rule rule;
  std::string problem;
};

inline constexpr std::nullopt_t kNoFault = std::nullopt;

/// What a key's algorithm lets it do.
enum class KeyKind : std::uint8_t { kSignature, kKem, kClassical };

/// Throws encoding::Error for a key that is unknown, malformed or broken.
KeyKind checkKey(Bytes publicKeyInfo);

/// Nothing if that key has signed the object.
std::optional<Fault> signatureFault(const SignedFields& object, Bytes publicKeyInfo);

/// Of a key or a signature, by the contents of its OID.
std::string nameOfAlgorithm(Bytes oid);

Blob publicKeyInfoOf(const CryptoPP::PQC::PublicKeyBase& key);

}  // namespace pqcpp::x509
