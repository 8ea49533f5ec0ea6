/// \file
/// \brief Streamlined NTRU Prime as submitted to round 3. NIST did not select it.
#pragma once

#include <cstddef>

#include "pqcpp/kem.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& NtruPrimeSets();

struct Sntrup761Info {
  static constexpr std::size_t PUBLICKEYBYTES = 1158;
  static constexpr std::size_t SECRETKEYBYTES = 1763;
  static constexpr std::size_t CIPHERTEXTBYTES = 1039;
  static constexpr std::size_t SHAREDSECRETBYTES = 32;
  static constexpr std::size_t SEEDBYTES = 6279;

  static constexpr const char* StaticAlgorithmName() { return "sntrup761"; }
  static const pqcpp::Table& StaticTable() { return NtruPrimeSets(); }
};

}  // namespace detail

/// \brief sntrup761, at NIST level 2. A seed is the random words for g, those for f, and rho.
/// \sa Sntrup761X25519, which is how OpenSSH uses it
struct Sntrup761 : TypedKEM<detail::Sntrup761Info> {};

}  // namespace CryptoPP::PQC
