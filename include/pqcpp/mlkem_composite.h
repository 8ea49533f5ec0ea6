/// \file
/// \brief Composite ML-KEM (draft-ietf-lamps-pq-composite-kem): the hybrids that have OIDs for
///  certificates and CMS.
#pragma once

#include "pqcpp/hybrid.h"
#include "pqcpp/kem.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& CompositeKemSets();

struct MLKEM768X25519SHA3_256Info : HybridSizes<1216, 96, 1120, 32, 96> {
  static constexpr const char* StaticAlgorithmName() { return "MLKEM768-X25519-SHA3-256"; }
  static const pqcpp::Table& StaticTable() { return CompositeKemSets(); }
};

struct MLKEM768ECDHP256SHA3_256Info : HybridSizes<1249, 115, 1153, 32, 104> {
  static constexpr const char* StaticAlgorithmName() { return "MLKEM768-ECDH-P256-SHA3-256"; }
  static const pqcpp::Table& StaticTable() { return CompositeKemSets(); }
};

struct MLKEM768ECDHP384SHA3_256Info : HybridSizes<1281, 128, 1185, 32, 120> {
  static constexpr const char* StaticAlgorithmName() { return "MLKEM768-ECDH-P384-SHA3-256"; }
  static const pqcpp::Table& StaticTable() { return CompositeKemSets(); }
};

struct MLKEM768ECDHBrainpoolP256r1SHA3_256Info : HybridSizes<1249, 116, 1153, 32, 104> {
  static constexpr const char* StaticAlgorithmName() {
    return "MLKEM768-ECDH-brainpoolP256r1-SHA3-256";
  }
  static const pqcpp::Table& StaticTable() { return CompositeKemSets(); }
};

struct MLKEM1024ECDHP384SHA3_256Info : HybridSizes<1665, 128, 1665, 32, 120> {
  static constexpr const char* StaticAlgorithmName() { return "MLKEM1024-ECDH-P384-SHA3-256"; }
  static const pqcpp::Table& StaticTable() { return CompositeKemSets(); }
};

struct MLKEM1024ECDHBrainpoolP384r1SHA3_256Info : HybridSizes<1665, 132, 1665, 32, 120> {
  static constexpr const char* StaticAlgorithmName() {
    return "MLKEM1024-ECDH-brainpoolP384r1-SHA3-256";
  }
  static const pqcpp::Table& StaticTable() { return CompositeKemSets(); }
};

struct MLKEM1024ECDHP521SHA3_256Info : HybridSizes<1701, 146, 1701, 32, 138> {
  static constexpr const char* StaticAlgorithmName() { return "MLKEM1024-ECDH-P521-SHA3-256"; }
  static const pqcpp::Table& StaticTable() { return CompositeKemSets(); }
};

}  // namespace detail

/// \name Composite ML-KEM
/// \details Those with ML-KEM-768 are at NIST level 3, and those with ML-KEM-1024 at level 5. A
///  private key is ML-KEM's seed, and then the X25519 scalar or an ECPrivateKey.
/// \{

/// \brief ML-KEM-768 and X25519.
struct MLKEM768X25519SHA3_256 : TypedKEM<detail::MLKEM768X25519SHA3_256Info> {};
/// \brief ML-KEM-768 and ECDH on P-256.
struct MLKEM768ECDHP256SHA3_256 : TypedKEM<detail::MLKEM768ECDHP256SHA3_256Info> {};
/// \brief ML-KEM-768 and ECDH on P-384.
struct MLKEM768ECDHP384SHA3_256 : TypedKEM<detail::MLKEM768ECDHP384SHA3_256Info> {};
/// \brief ML-KEM-768 and ECDH on brainpoolP256r1.
struct MLKEM768ECDHBrainpoolP256r1SHA3_256
    : TypedKEM<detail::MLKEM768ECDHBrainpoolP256r1SHA3_256Info> {};
/// \brief ML-KEM-1024 and ECDH on P-384.
struct MLKEM1024ECDHP384SHA3_256 : TypedKEM<detail::MLKEM1024ECDHP384SHA3_256Info> {};
/// \brief ML-KEM-1024 and ECDH on brainpoolP384r1.
struct MLKEM1024ECDHBrainpoolP384r1SHA3_256
    : TypedKEM<detail::MLKEM1024ECDHBrainpoolP384r1SHA3_256Info> {};
/// \brief ML-KEM-1024 and ECDH on P-521.
struct MLKEM1024ECDHP521SHA3_256 : TypedKEM<detail::MLKEM1024ECDHP521SHA3_256Info> {};
/// \}

}  // namespace CryptoPP::PQC
