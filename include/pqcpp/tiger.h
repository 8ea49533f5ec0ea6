/// \file
/// \brief TiGER 3.0 as its known answers have it. It is gated as broken, for research only.
#pragma once

#include <cstddef>

#include "pqcpp/kem.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& TigerSets();

template <std::size_t N>
struct TiGERInfo {
  static constexpr std::size_t PUBLICKEYBYTES = N == 128 ? 480 : 928;
  static constexpr std::size_t SECRETKEYBYTES = (N == 128   ? 134
                                                 : N == 192 ? 178
                                                            : 263) +
                                                PUBLICKEYBYTES;
  static constexpr std::size_t CIPHERTEXTBYTES = N == 128 ? 640 : N == 192 ? 1280 : 1408;
  static constexpr std::size_t SHAREDSECRETBYTES = 32;
  static constexpr std::size_t SEEDBYTES = N == 128 ? 80 : 96;

  static constexpr const char* StaticAlgorithmName() {
    return N == 128 ? "TiGER128" : N == 192 ? "TiGER192" : "TiGER256";
  }
  static const pqcpp::Table& StaticTable() { return TigerSets(); }
};

}  // namespace detail

namespace Weak {

/// \brief TiGER's smallest set. A private key is the submitters' own, and then the public key.
/// \warning The known answers leave out noise that the security argument needs.
struct TiGER128 : TypedKEM<detail::TiGERInfo<128>> {};

/// \brief The set that was meant for NIST level 3.
struct TiGER192 : TypedKEM<detail::TiGERInfo<192>> {};

/// \brief The set that was meant for NIST level 5.
struct TiGER256 : TypedKEM<detail::TiGERInfo<256>> {};

}  // namespace Weak
}  // namespace CryptoPP::PQC
