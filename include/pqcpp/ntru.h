/// \file
/// \brief NTRU as submitted to round 3, with the two sets added in 2021. NIST did not select it.
#pragma once

#include <cstddef>

#include "pqcpp/kem.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& NtruSets();

template <std::size_t N, std::size_t LOG_Q>
struct NTRUInfo {
  static constexpr std::size_t PUBLICKEYBYTES = ((N - 1) * LOG_Q + 7) / 8;
  static constexpr std::size_t SECRETKEYBYTES = 2 * ((N + 3) / 5) + PUBLICKEYBYTES + 32;
  static constexpr std::size_t CIPHERTEXTBYTES = PUBLICKEYBYTES;
  static constexpr std::size_t SHAREDSECRETBYTES = 32;
  static constexpr std::size_t SEEDBYTES = (N - 1) * (N == 701 || N == 1373 ? 16 : 38) / 8 + 32;

  static constexpr const char* StaticAlgorithmName() {
    return N == 509    ? "ntruhps2048509"
           : N == 677  ? "ntruhps2048677"
           : N == 821  ? "ntruhps4096821"
           : N == 1229 ? "ntruhps40961229"
           : N == 701  ? "ntruhrss701"
                       : "ntruhrss1373";
  }
  static const pqcpp::Table& StaticTable() { return NtruSets(); }
};

}  // namespace detail

/// \brief NTRU-HPS at NIST level 1. A seed is the bytes that f and g are sampled from, and then the
///  rejection key.
struct NTRUHPS2048509 : TypedKEM<detail::NTRUInfo<509, 11>> {};

/// \brief NTRU-HPS at NIST level 3.
struct NTRUHPS2048677 : TypedKEM<detail::NTRUInfo<677, 11>> {};

/// \brief NTRU-HPS at NIST level 5.
struct NTRUHPS4096821 : TypedKEM<detail::NTRUInfo<821, 12>> {};

/// \brief NTRU-HPS at NIST level 5, with a wider margin.
struct NTRUHPS40961229 : TypedKEM<detail::NTRUInfo<1229, 12>> {};

/// \brief NTRU-HRSS at NIST level 3.
struct NTRUHRSS701 : TypedKEM<detail::NTRUInfo<701, 13>> {};

/// \brief NTRU-HRSS at NIST level 5.
struct NTRUHRSS1373 : TypedKEM<detail::NTRUInfo<1373, 14>> {};

}  // namespace CryptoPP::PQC
