/// \file
/// \brief KEMs that join a post-quantum KEM and an elliptic curve, and stay secure while either
///  does.
#pragma once

#include <cstddef>

#include "pqcpp/kem.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& XWingSets();
PQCPP_API const pqcpp::Table& HpkeEcdhSets();
PQCPP_API const pqcpp::Table& ConcatenationSets();
PQCPP_API const pqcpp::Table& TlsEcdhSets();
PQCPP_API const pqcpp::Table& SshHybridSets();

template <std::size_t PUBLIC_KEY, std::size_t SECRET_KEY, std::size_t CIPHERTEXT,
          std::size_t SHARED_SECRET, std::size_t SEED>
struct HybridSizes {
  static constexpr std::size_t PUBLICKEYBYTES = PUBLIC_KEY;
  static constexpr std::size_t SECRETKEYBYTES = SECRET_KEY;
  static constexpr std::size_t CIPHERTEXTBYTES = CIPHERTEXT;
  static constexpr std::size_t SHAREDSECRETBYTES = SHARED_SECRET;
  static constexpr std::size_t SEEDBYTES = SEED;
};

struct XWingInfo : HybridSizes<1216, 32, 1120, 32, 32> {
  static constexpr const char* StaticAlgorithmName() { return "X-Wing"; }
  static const pqcpp::Table& StaticTable() { return XWingSets(); }
};

struct MLKEM768P256Info : HybridSizes<1249, 32, 1153, 32, 32> {
  static constexpr const char* StaticAlgorithmName() { return "MLKEM768-P256"; }
  static const pqcpp::Table& StaticTable() { return HpkeEcdhSets(); }
};

struct MLKEM1024P384Info : HybridSizes<1665, 32, 1665, 32, 32> {
  static constexpr const char* StaticAlgorithmName() { return "MLKEM1024-P384"; }
  static const pqcpp::Table& StaticTable() { return HpkeEcdhSets(); }
};

struct X25519MLKEM768Info : HybridSizes<1216, 2432, 1120, 64, 96> {
  static constexpr const char* StaticAlgorithmName() { return "X25519MLKEM768"; }
  static const pqcpp::Table& StaticTable() { return ConcatenationSets(); }
};

struct SecP256r1MLKEM768Info : HybridSizes<1249, 2432, 1153, 64, 104> {
  static constexpr const char* StaticAlgorithmName() { return "SecP256r1MLKEM768"; }
  static const pqcpp::Table& StaticTable() { return TlsEcdhSets(); }
};

struct SecP384r1MLKEM1024Info : HybridSizes<1665, 3216, 1665, 80, 120> {
  static constexpr const char* StaticAlgorithmName() { return "SecP384r1MLKEM1024"; }
  static const pqcpp::Table& StaticTable() { return TlsEcdhSets(); }
};

struct Sntrup761X25519Info : HybridSizes<1190, 1795, 1071, 64, 6311> {
  static constexpr const char* StaticAlgorithmName() { return "sntrup761x25519-sha512"; }
  static const pqcpp::Table& StaticTable() { return SshHybridSets(); }
};

}  // namespace detail

/// \name For general use
/// \details HPKE takes these. A private key is its own seed.
/// \{

/// \brief X-Wing, of ML-KEM-768 and X25519. HPKE and age call it MLKEM768-X25519.
struct XWing : TypedKEM<detail::XWingInfo> {};
/// \brief ML-KEM-768 and P-256, at NIST level 3.
struct MLKEM768P256 : TypedKEM<detail::MLKEM768P256Info> {};
/// \brief ML-KEM-1024 and P-384, at NIST level 5.
struct MLKEM1024P384 : TypedKEM<detail::MLKEM1024P384Info> {};
/// \}

/// \name The hybrids of TLS 1.3
/// \details The secret is the two halves' secrets, unhashed. It is safe only in a protocol that
///  derives its keys from that and from the whole transcript, as TLS does. Otherwise use one of the
///  above. A seed is ML-KEM's d and z, and then the bytes that make the scalar.
/// \{

/// \brief ML-KEM-768 and X25519.
struct X25519MLKEM768 : TypedKEM<detail::X25519MLKEM768Info> {};
/// \brief P-256 and ML-KEM-768.
struct SecP256r1MLKEM768 : TypedKEM<detail::SecP256r1MLKEM768Info> {};
/// \brief P-384 and ML-KEM-1024.
struct SecP384r1MLKEM1024 : TypedKEM<detail::SecP384r1MLKEM1024Info> {};
/// \}

/// \brief OpenSSH's hybrid of sntrup761 and X25519 (RFC 9941). A seed is sntrup761's, and the
///  X25519 scalar.
/// \details Its secret covers neither X25519 point. It is safe only in a protocol that also hashes
///  the whole transcript, as SSH does. Otherwise use XWing.
struct Sntrup761X25519 : TypedKEM<detail::Sntrup761X25519Info> {};

}  // namespace CryptoPP::PQC
