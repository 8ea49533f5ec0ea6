/// \file
/// \brief Kyber as submitted to round 3. ML-KEM supersedes it, and the two do not interoperate.
#pragma once

#include <cstddef>

#include "pqcpp/kem.h"
#include "pqcpp/mlkem.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& KyberSets();

template <std::size_t N>
struct KyberInfo : MLKEMInfo<N> {
  static constexpr const char* StaticAlgorithmName() {
    return N == 512 ? "Kyber512" : N == 768 ? "Kyber768" : "Kyber1024";
  }
  static const pqcpp::Table& StaticTable() { return KyberSets(); }
};

PQCPP_API const pqcpp::Table& Kyber90sSets();

template <std::size_t N>
struct Kyber90sInfo : MLKEMInfo<N> {
  static constexpr const char* StaticAlgorithmName() {
    return N == 512 ? "Kyber512-90s" : N == 768 ? "Kyber768-90s" : "Kyber1024-90s";
  }
  static const pqcpp::Table& StaticTable() { return Kyber90sSets(); }
};

}  // namespace detail

/// \brief Kyber at N = 512, 768 or 1024. A seed is d followed by z.
template <std::size_t N>
struct Kyber : TypedKEM<detail::KyberInfo<N>> {};

/// \brief Kyber with AES-256 and SHA-2 in place of Keccak. The two do not interoperate.
template <std::size_t N>
struct Kyber90s : TypedKEM<detail::Kyber90sInfo<N>> {};

using Kyber512 = Kyber<512>;           ///< NIST level 1.
using Kyber768 = Kyber<768>;           ///< NIST level 3.
using Kyber1024 = Kyber<1024>;         ///< NIST level 5.
using Kyber512_90s = Kyber90s<512>;    ///< NIST level 1.
using Kyber768_90s = Kyber90s<768>;    ///< NIST level 3.
using Kyber1024_90s = Kyber90s<1024>;  ///< NIST level 5.

}  // namespace CryptoPP::PQC
