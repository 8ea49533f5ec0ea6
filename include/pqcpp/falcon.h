/// \file
/// \brief Falcon, version 1.2 of the round-3 specification. It is not FN-DSA.
#pragma once

#include <cstddef>

#include "pqcpp/signature.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& FalconSets();

template <std::size_t N>
struct FalconKeyInfo {
  static_assert(N == 512 || N == 1024, "the parameter sets are 512 and 1024");

  static constexpr std::size_t PUBLICKEYBYTES = N == 512 ? 897 : 1793;
  static constexpr std::size_t SECRETKEYBYTES = N == 512 ? 1281 : 2305;
  static constexpr std::size_t SEEDBYTES = 48;
  static const pqcpp::Table& StaticTable() { return FalconSets(); }
};

template <std::size_t N>
struct FalconInfo : FalconKeyInfo<N> {
  static constexpr std::size_t SIGNATUREBYTES = N == 512 ? 690 : 1330;

  static constexpr const char* StaticAlgorithmName() {
    return N == 512 ? "Falcon-512" : "Falcon-1024";
  }
};

template <std::size_t N>
struct FalconPaddedInfo : FalconKeyInfo<N> {
  static constexpr std::size_t SIGNATUREBYTES = N == 512 ? 666 : 1280;

  static constexpr const char* StaticAlgorithmName() {
    return N == 512 ? "Falcon-padded-512" : "Falcon-padded-1024";
  }
};

struct Falcon256Info {
  static constexpr std::size_t PUBLICKEYBYTES = 449;
  static constexpr std::size_t SECRETKEYBYTES = 641;
  static constexpr std::size_t SIGNATUREBYTES = 399;
  static constexpr std::size_t SEEDBYTES = 48;

  static constexpr const char* StaticAlgorithmName() { return "Falcon-256"; }
  static const pqcpp::Table& StaticTable() { return FalconSets(); }
};

}  // namespace detail

/// \brief Falcon at N = 512 or 1024, with compressed signatures.
/// \details Signatures vary in length, and SIGNATUREBYTES is the room for one. Crypto++'s filters
///  need a fixed length: use FalconPadded there.
template <std::size_t N>
struct Falcon : TypedSignatureScheme<detail::FalconInfo<N>> {};

/// \brief Falcon at N = 512 or 1024, with every signature padded to SIGNATUREBYTES.
template <std::size_t N>
struct FalconPadded : TypedSignatureScheme<detail::FalconPaddedInfo<N>> {};

using Falcon512 = Falcon<512>;                ///< NIST level 1.
using Falcon1024 = Falcon<1024>;              ///< NIST level 5.
using FalconPadded512 = FalconPadded<512>;    ///< NIST level 1.
using FalconPadded1024 = FalconPadded<1024>;  ///< NIST level 5.

namespace Weak {

/// \brief Falcon at half the smallest official degree, with compressed signatures.
/// \warning It is below NIST level 1, and its submitters offer it for research only.
struct Falcon256 : TypedSignatureScheme<detail::Falcon256Info> {};

}  // namespace Weak
}  // namespace CryptoPP::PQC
