/// \file
/// \brief NCC-Sign over trinomial rings. The Korean competition did not select it.
#pragma once

#include <cstddef>

#include "pqcpp/signature.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& NccSignSets();

template <std::size_t N>
struct NCCSignInfo {
  static constexpr std::size_t PUBLICKEYBYTES = 32 + N / 8 * (N == 2304 ? 11 : 12);
  static constexpr std::size_t SECRETKEYBYTES = 96 + N / 8 * (N == 2304 ? 19 : N == 2048 ? 17 : 18);
  static constexpr std::size_t SIGNATUREBYTES = 32 + N / 8 * (N == 2304 ? 21 : 20);
  static constexpr std::size_t SEEDBYTES = 64;

  static constexpr const char* StaticAlgorithmName() {
    if (N == 2304) return "NCC-Sign5plus";
    return N == 1152 ? "NCC-Sign1" : N == 1536 ? "NCC-Sign3" : "NCC-Sign5";
  }
  static const pqcpp::Table& StaticTable() { return NccSignSets(); }
};

}  // namespace detail

/// \brief NCC-Sign at level 1. Always deterministic, with no context or pre-hash.
/// \details A seed is the 32 bytes of the public polynomial, then those of the secrets. One in a
///  few thousand gives no key, and key generation then draws again.
struct NCCSign1 : TypedSignatureScheme<detail::NCCSignInfo<1152>> {};

/// \brief NCC-Sign at level 3.
struct NCCSign3 : TypedSignatureScheme<detail::NCCSignInfo<1536>> {};

/// \brief NCC-Sign at level 5, with polynomials of 2048 coefficients.
struct NCCSign5 : TypedSignatureScheme<detail::NCCSignInfo<2048>> {};

/// \brief NCC-Sign at level 5, with polynomials of 2304 coefficients.
struct NCCSign5Plus : TypedSignatureScheme<detail::NCCSignInfo<2304>> {};

}  // namespace CryptoPP::PQC
