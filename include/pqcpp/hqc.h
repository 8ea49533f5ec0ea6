/// \file
/// \brief HQC 5.1, and the edition of 2025-08-22 that it supersedes.
/// \details They do not interoperate. NIST's standard may differ again, and will then get new
///  names.
#pragma once

#include <cstddef>

#include "pqcpp/kem.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& HqcSets();

template <int LEVEL>
struct HQCInfo {
  static constexpr std::size_t PUBLICKEYBYTES = LEVEL == 1 ? 2241 : LEVEL == 3 ? 4514 : 7237;
  static constexpr std::size_t SECRETKEYBYTES = LEVEL == 1 ? 2321 : LEVEL == 3 ? 4602 : 7333;
  static constexpr std::size_t CIPHERTEXTBYTES = LEVEL == 1 ? 4433 : LEVEL == 3 ? 8978 : 14421;
  static constexpr std::size_t SHAREDSECRETBYTES = 32;
  static constexpr std::size_t SEEDBYTES = 32;

  static constexpr const char* StaticAlgorithmName() {
    return LEVEL == 1 ? "HQC-1" : LEVEL == 3 ? "HQC-3" : "HQC-5";
  }
  static const pqcpp::Table& StaticTable() { return HqcSets(); }
};

template <int LEVEL>
struct HQCv51Info : HQCInfo<LEVEL> {
  static constexpr std::size_t SECRETKEYBYTES = 32;

  static constexpr const char* StaticAlgorithmName() {
    return LEVEL == 1 ? "HQC-1-v5.1" : LEVEL == 3 ? "HQC-3-v5.1" : "HQC-5-v5.1";
  }
};

}  // namespace detail

/// \brief HQC 5.1 at NIST level 1. The seed and the private key are both its seed_KEM.
struct HQC1v51 : TypedKEM<detail::HQCv51Info<1>> {};

/// \brief HQC 5.1 at NIST level 3.
struct HQC3v51 : TypedKEM<detail::HQCv51Info<3>> {};

/// \brief HQC 5.1 at NIST level 5.
struct HQC5v51 : TypedKEM<detail::HQCv51Info<5>> {};

/// \brief HQC of 2025-08-22 at NIST level 1, superseded by HQC1v51. A seed is its seed_KEM.
struct HQC1 : TypedKEM<detail::HQCInfo<1>> {};

/// \brief HQC of 2025-08-22 at NIST level 3, superseded by HQC3v51.
struct HQC3 : TypedKEM<detail::HQCInfo<3>> {};

/// \brief HQC of 2025-08-22 at NIST level 5, superseded by HQC5v51.
struct HQC5 : TypedKEM<detail::HQCInfo<5>> {};

}  // namespace CryptoPP::PQC
