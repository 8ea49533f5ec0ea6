/// \file
/// \brief KEMs that join ML-KEM-768 and X25519, and stay secure while either does.
#pragma once

#include <cstddef>

#include "pqcpp/kem.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& XWingSets();

struct XWingInfo {
  static constexpr std::size_t PUBLICKEYBYTES = 1216;
  static constexpr std::size_t SECRETKEYBYTES = 32;
  static constexpr std::size_t CIPHERTEXTBYTES = 1120;
  static constexpr std::size_t SHAREDSECRETBYTES = 32;
  static constexpr std::size_t SEEDBYTES = 32;

  static constexpr const char* StaticAlgorithmName() { return "X-Wing"; }
  static const pqcpp::Table& StaticTable() { return XWingSets(); }
};

PQCPP_API const pqcpp::Table& ConcatenationSets();

struct X25519MLKEM768Info {
  static constexpr std::size_t PUBLICKEYBYTES = 1216;
  static constexpr std::size_t SECRETKEYBYTES = 2432;
  static constexpr std::size_t CIPHERTEXTBYTES = 1120;
  static constexpr std::size_t SHAREDSECRETBYTES = 64;
  static constexpr std::size_t SEEDBYTES = 96;

  static constexpr const char* StaticAlgorithmName() { return "X25519MLKEM768"; }
  static const pqcpp::Table& StaticTable() { return ConcatenationSets(); }
};

PQCPP_API const pqcpp::Table& SshHybridSets();

struct Sntrup761X25519Info {
  static constexpr std::size_t PUBLICKEYBYTES = 1190;
  static constexpr std::size_t SECRETKEYBYTES = 1795;
  static constexpr std::size_t CIPHERTEXTBYTES = 1071;
  static constexpr std::size_t SHAREDSECRETBYTES = 64;
  static constexpr std::size_t SEEDBYTES = 6311;

  static constexpr const char* StaticAlgorithmName() { return "sntrup761x25519-sha512"; }
  static const pqcpp::Table& StaticTable() { return SshHybridSets(); }
};

}  // namespace detail

/// \brief X-Wing, the hybrid for general use. HPKE and age call it MLKEM768-X25519. A private key
///  is its own seed.
struct XWing : TypedKEM<detail::XWingInfo> {};

/// \brief The hybrid of TLS 1.3. A seed is ML-KEM's d and z, and the X25519 scalar.
/// \details Its secret is the two halves' secrets, unhashed. It is safe only in a protocol that
///  derives its keys from that and from the whole transcript, as TLS does. Otherwise use XWing.
struct X25519MLKEM768 : TypedKEM<detail::X25519MLKEM768Info> {};

/// \brief OpenSSH's hybrid of sntrup761 and X25519 (RFC 9941). A seed is sntrup761's, and the
/// X25519
///  scalar.
/// \details Its secret covers neither X25519 point. It is safe only in a protocol that also hashes
///  the whole transcript, as SSH does. Otherwise use XWing.
struct Sntrup761X25519 : TypedKEM<detail::Sntrup761X25519Info> {};

}  // namespace CryptoPP::PQC
