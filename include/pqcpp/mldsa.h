/// \file
/// \brief ML-DSA, FIPS 204.
#pragma once

#include <cstddef>

#include "pqcpp/signature.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& MlDsaSets();

template <std::size_t N>
struct MLDSAInfo {
  static_assert(N == 44 || N == 65 || N == 87, "the parameter sets are 44, 65 and 87");

  static constexpr std::size_t PUBLICKEYBYTES = N == 44 ? 1312 : N == 65 ? 1952 : 2592;
  static constexpr std::size_t SECRETKEYBYTES = N == 44 ? 2560 : N == 65 ? 4032 : 4896;
  static constexpr std::size_t SIGNATUREBYTES = N == 44 ? 2420 : N == 65 ? 3309 : 4627;
  static constexpr std::size_t SEEDBYTES = 32;

  static constexpr const char* StaticAlgorithmName() {
    return N == 44 ? "ML-DSA-44" : N == 65 ? "ML-DSA-65" : "ML-DSA-87";
  }
  static const pqcpp::Table& StaticTable() { return MlDsaSets(); }
};

}  // namespace detail

/// \brief ML-DSA at N = 44, 65 or 87. Hedged by default; it takes every SignatureOptions.
template <std::size_t N>
struct MLDSA : TypedSignatureScheme<detail::MLDSAInfo<N>> {};

using MLDSA44 = MLDSA<44>;  ///< NIST level 2.
using MLDSA65 = MLDSA<65>;  ///< NIST level 3.
using MLDSA87 = MLDSA<87>;  ///< NIST level 5.

}  // namespace CryptoPP::PQC
