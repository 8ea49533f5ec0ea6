/// \file
/// \brief Composite ML-DSA, draft-ietf-lamps-pq-composite-sigs-19: ML-DSA together with ECDSA,
///  Ed25519 or RSA. A signature is valid only if both of its halves are.
/// \details Signing is hedged by default, and takes a context. The sizes are those of the keys and
///  signatures that pqcpp makes. Other libraries' keys may differ, and their ECDSA be shorter.
#pragma once

#include <cstddef>

#include "pqcpp/signature.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& CompositeEcdsaSets();
PQCPP_API const pqcpp::Table& CompositeEd25519Sets();
PQCPP_API const pqcpp::Table& CompositeRsaSets();

template <std::size_t PUBLIC, std::size_t SECRET, std::size_t SIGNATURE>
struct CompositeSignatureSizes {
  static constexpr std::size_t PUBLICKEYBYTES = PUBLIC;
  static constexpr std::size_t SECRETKEYBYTES = SECRET;
  static constexpr std::size_t SIGNATUREBYTES = SIGNATURE;
  static constexpr std::size_t SEEDBYTES = 64;
};

struct MLDSA44ECDSAP256SHA256Info : CompositeSignatureSizes<1377, 83, 2492> {
  static constexpr const char* StaticAlgorithmName() { return "MLDSA44-ECDSA-P256-SHA256"; }
  static const pqcpp::Table& StaticTable() { return CompositeEcdsaSets(); }
};
struct MLDSA65ECDSAP256SHA512Info : CompositeSignatureSizes<2017, 83, 3381> {
  static constexpr const char* StaticAlgorithmName() { return "MLDSA65-ECDSA-P256-SHA512"; }
  static const pqcpp::Table& StaticTable() { return CompositeEcdsaSets(); }
};
struct MLDSA65ECDSAP384SHA512Info : CompositeSignatureSizes<2049, 96, 3413> {
  static constexpr const char* StaticAlgorithmName() { return "MLDSA65-ECDSA-P384-SHA512"; }
  static const pqcpp::Table& StaticTable() { return CompositeEcdsaSets(); }
};
struct MLDSA65ECDSABrainpoolP256r1SHA512Info : CompositeSignatureSizes<2017, 84, 3381> {
  static constexpr const char* StaticAlgorithmName() {
    return "MLDSA65-ECDSA-brainpoolP256r1-SHA512";
  }
  static const pqcpp::Table& StaticTable() { return CompositeEcdsaSets(); }
};
struct MLDSA87ECDSAP384SHA512Info : CompositeSignatureSizes<2689, 96, 4731> {
  static constexpr const char* StaticAlgorithmName() { return "MLDSA87-ECDSA-P384-SHA512"; }
  static const pqcpp::Table& StaticTable() { return CompositeEcdsaSets(); }
};
struct MLDSA87ECDSABrainpoolP384r1SHA512Info : CompositeSignatureSizes<2689, 100, 4731> {
  static constexpr const char* StaticAlgorithmName() {
    return "MLDSA87-ECDSA-brainpoolP384r1-SHA512";
  }
  static const pqcpp::Table& StaticTable() { return CompositeEcdsaSets(); }
};
struct MLDSA87ECDSAP521SHA512Info : CompositeSignatureSizes<2725, 114, 4766> {
  static constexpr const char* StaticAlgorithmName() { return "MLDSA87-ECDSA-P521-SHA512"; }
  static const pqcpp::Table& StaticTable() { return CompositeEcdsaSets(); }
};
struct MLDSA44Ed25519SHA512Info : CompositeSignatureSizes<1344, 64, 2484> {
  static constexpr const char* StaticAlgorithmName() { return "MLDSA44-Ed25519-SHA512"; }
  static const pqcpp::Table& StaticTable() { return CompositeEd25519Sets(); }
};
struct MLDSA65Ed25519SHA512Info : CompositeSignatureSizes<1984, 64, 3373> {
  static constexpr const char* StaticAlgorithmName() { return "MLDSA65-Ed25519-SHA512"; }
  static const pqcpp::Table& StaticTable() { return CompositeEd25519Sets(); }
};
struct MLDSA44RSA2048PSSSHA256Info : CompositeSignatureSizes<1582, 1222, 2676> {
  static constexpr const char* StaticAlgorithmName() { return "MLDSA44-RSA2048-PSS-SHA256"; }
  static const pqcpp::Table& StaticTable() { return CompositeRsaSets(); }
};
struct MLDSA44RSA2048PKCS15SHA256Info : CompositeSignatureSizes<1582, 1222, 2676> {
  static constexpr const char* StaticAlgorithmName() { return "MLDSA44-RSA2048-PKCS15-SHA256"; }
  static const pqcpp::Table& StaticTable() { return CompositeRsaSets(); }
};
struct MLDSA65RSA3072PSSSHA512Info : CompositeSignatureSizes<2350, 1798, 3693> {
  static constexpr const char* StaticAlgorithmName() { return "MLDSA65-RSA3072-PSS-SHA512"; }
  static const pqcpp::Table& StaticTable() { return CompositeRsaSets(); }
};
struct MLDSA65RSA3072PKCS15SHA512Info : CompositeSignatureSizes<2350, 1798, 3693> {
  static constexpr const char* StaticAlgorithmName() { return "MLDSA65-RSA3072-PKCS15-SHA512"; }
  static const pqcpp::Table& StaticTable() { return CompositeRsaSets(); }
};
struct MLDSA65RSA4096PSSSHA512Info : CompositeSignatureSizes<2478, 2379, 3821> {
  static constexpr const char* StaticAlgorithmName() { return "MLDSA65-RSA4096-PSS-SHA512"; }
  static const pqcpp::Table& StaticTable() { return CompositeRsaSets(); }
};
struct MLDSA65RSA4096PKCS15SHA512Info : CompositeSignatureSizes<2478, 2379, 3821> {
  static constexpr const char* StaticAlgorithmName() { return "MLDSA65-RSA4096-PKCS15-SHA512"; }
  static const pqcpp::Table& StaticTable() { return CompositeRsaSets(); }
};
struct MLDSA87RSA3072PSSSHA512Info : CompositeSignatureSizes<2990, 1798, 5011> {
  static constexpr const char* StaticAlgorithmName() { return "MLDSA87-RSA3072-PSS-SHA512"; }
  static const pqcpp::Table& StaticTable() { return CompositeRsaSets(); }
};
struct MLDSA87RSA4096PSSSHA512Info : CompositeSignatureSizes<3118, 2379, 5139> {
  static constexpr const char* StaticAlgorithmName() { return "MLDSA87-RSA4096-PSS-SHA512"; }
  static const pqcpp::Table& StaticTable() { return CompositeRsaSets(); }
};

}  // namespace detail

/// \name With ECDSA
/// \{

/// \brief ML-DSA-44 and ECDSA on P-256.
struct MLDSA44ECDSAP256SHA256 : TypedSignatureScheme<detail::MLDSA44ECDSAP256SHA256Info> {};
/// \brief ML-DSA-65 and ECDSA on P-256.
struct MLDSA65ECDSAP256SHA512 : TypedSignatureScheme<detail::MLDSA65ECDSAP256SHA512Info> {};
/// \brief ML-DSA-65 and ECDSA on P-384.
struct MLDSA65ECDSAP384SHA512 : TypedSignatureScheme<detail::MLDSA65ECDSAP384SHA512Info> {};
/// \brief ML-DSA-65 and ECDSA on brainpoolP256r1.
struct MLDSA65ECDSABrainpoolP256r1SHA512
    : TypedSignatureScheme<detail::MLDSA65ECDSABrainpoolP256r1SHA512Info> {};
/// \brief ML-DSA-87 and ECDSA on P-384.
struct MLDSA87ECDSAP384SHA512 : TypedSignatureScheme<detail::MLDSA87ECDSAP384SHA512Info> {};
/// \brief ML-DSA-87 and ECDSA on brainpoolP384r1.
struct MLDSA87ECDSABrainpoolP384r1SHA512
    : TypedSignatureScheme<detail::MLDSA87ECDSABrainpoolP384r1SHA512Info> {};
/// \brief ML-DSA-87 and ECDSA on P-521.
struct MLDSA87ECDSAP521SHA512 : TypedSignatureScheme<detail::MLDSA87ECDSAP521SHA512Info> {};
/// \}

/// \name With Ed25519
/// \{

/// \brief ML-DSA-44 and Ed25519.
struct MLDSA44Ed25519SHA512 : TypedSignatureScheme<detail::MLDSA44Ed25519SHA512Info> {};
/// \brief ML-DSA-65 and Ed25519.
struct MLDSA65Ed25519SHA512 : TypedSignatureScheme<detail::MLDSA65Ed25519SHA512Info> {};
/// \}

/// \name With RSA, whose key generation is slow and not constant-time
/// \{

/// \brief ML-DSA-44 and RSA-2048, under PSS.
struct MLDSA44RSA2048PSSSHA256 : TypedSignatureScheme<detail::MLDSA44RSA2048PSSSHA256Info> {};
/// \brief ML-DSA-44 and RSA-2048, under PKCS1-v1_5.
struct MLDSA44RSA2048PKCS15SHA256 : TypedSignatureScheme<detail::MLDSA44RSA2048PKCS15SHA256Info> {};
/// \brief ML-DSA-65 and RSA-3072, under PSS.
struct MLDSA65RSA3072PSSSHA512 : TypedSignatureScheme<detail::MLDSA65RSA3072PSSSHA512Info> {};
/// \brief ML-DSA-65 and RSA-3072, under PKCS1-v1_5.
struct MLDSA65RSA3072PKCS15SHA512 : TypedSignatureScheme<detail::MLDSA65RSA3072PKCS15SHA512Info> {};
/// \brief ML-DSA-65 and RSA-4096, under PSS.
struct MLDSA65RSA4096PSSSHA512 : TypedSignatureScheme<detail::MLDSA65RSA4096PSSSHA512Info> {};
/// \brief ML-DSA-65 and RSA-4096, under PKCS1-v1_5.
struct MLDSA65RSA4096PKCS15SHA512 : TypedSignatureScheme<detail::MLDSA65RSA4096PKCS15SHA512Info> {};
/// \brief ML-DSA-87 and RSA-3072, under PSS.
struct MLDSA87RSA3072PSSSHA512 : TypedSignatureScheme<detail::MLDSA87RSA3072PSSSHA512Info> {};
/// \brief ML-DSA-87 and RSA-4096, under PSS.
struct MLDSA87RSA4096PSSSHA512 : TypedSignatureScheme<detail::MLDSA87RSA4096PSSSHA512Info> {};
/// \}

}  // namespace CryptoPP::PQC
