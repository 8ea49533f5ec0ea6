/// \file
/// \brief Dilithium 3.1, from round 3. ML-DSA supersedes it, and the two do not interoperate.
#pragma once

#include <cstddef>

#include "pqcpp/signature.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& DilithiumSets();

template <std::size_t N>
struct DilithiumInfo {
  static_assert(N == 2 || N == 3 || N == 5, "the parameter sets are 2, 3 and 5");

  static constexpr std::size_t PUBLICKEYBYTES = N == 2 ? 1312 : N == 3 ? 1952 : 2592;
  static constexpr std::size_t SECRETKEYBYTES = N == 2 ? 2528 : N == 3 ? 4000 : 4864;
  static constexpr std::size_t SIGNATUREBYTES = N == 2 ? 2420 : N == 3 ? 3293 : 4595;
  static constexpr std::size_t SEEDBYTES = 32;

  static constexpr const char* StaticAlgorithmName() {
    return N == 2 ? "Dilithium2" : N == 3 ? "Dilithium3" : "Dilithium5";
  }
  static const pqcpp::Table& StaticTable() { return DilithiumSets(); }
};

PQCPP_API const pqcpp::Table& DilithiumAesSets();

template <std::size_t N>
struct DilithiumAESInfo : DilithiumInfo<N> {
  static constexpr const char* StaticAlgorithmName() {
    return N == 2 ? "Dilithium2-AES" : N == 3 ? "Dilithium3-AES" : "Dilithium5-AES";
  }
  static const pqcpp::Table& StaticTable() { return DilithiumAesSets(); }
};

}  // namespace detail

/// \brief Dilithium at level N = 2, 3 or 5. Always deterministic, with no context or pre-hash.
template <std::size_t N>
struct Dilithium : TypedSignatureScheme<detail::DilithiumInfo<N>> {};

/// \brief Dilithium with its seeds expanded by AES-256. The two do not interoperate.
template <std::size_t N>
struct DilithiumAES : TypedSignatureScheme<detail::DilithiumAESInfo<N>> {};

using Dilithium2 = Dilithium<2>;        ///< NIST level 2.
using Dilithium3 = Dilithium<3>;        ///< NIST level 3.
using Dilithium5 = Dilithium<5>;        ///< NIST level 5.
using Dilithium2AES = DilithiumAES<2>;  ///< NIST level 2.
using Dilithium3AES = DilithiumAES<3>;  ///< NIST level 3.
using Dilithium5AES = DilithiumAES<5>;  ///< NIST level 5.

}  // namespace CryptoPP::PQC
