/// \file
/// \brief ML-KEM, FIPS 203.
#pragma once

#include <cstddef>

#include "pqcpp/kem.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& MlKemSets();

template <std::size_t N>
struct MLKEMInfo {
  static_assert(N == 512 || N == 768 || N == 1024, "the parameter sets are 512, 768 and 1024");

  static constexpr std::size_t PUBLICKEYBYTES = N / 256 * 384 + 32;
  static constexpr std::size_t SECRETKEYBYTES = N / 256 * 768 + 96;
  static constexpr std::size_t CIPHERTEXTBYTES = N == 1024 ? 1568 : N / 256 * 320 + 128;
  static constexpr std::size_t SHAREDSECRETBYTES = 32;
  static constexpr std::size_t SEEDBYTES = 64;

  static constexpr const char* StaticAlgorithmName() {
    return N == 512 ? "ML-KEM-512" : N == 768 ? "ML-KEM-768" : "ML-KEM-1024";
  }
  static const pqcpp::Table& StaticTable() { return MlKemSets(); }
};

}  // namespace detail

/// \brief ML-KEM at N = 512, 768 or 1024. A seed is d followed by z.
template <std::size_t N>
struct MLKEM : TypedKEM<detail::MLKEMInfo<N>> {};

using MLKEM512 = MLKEM<512>;    ///< NIST level 1.
using MLKEM768 = MLKEM<768>;    ///< NIST level 3.
using MLKEM1024 = MLKEM<1024>;  ///< NIST level 5.

}  // namespace CryptoPP::PQC
