/// \file
/// \brief BIKE 5.1. NIST did not select it.
/// \warning Its rate of decoding failures is not proved, and they reveal the key: use a key once.
#pragma once

#include <cstddef>

#include "pqcpp/kem.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& BikeSets();

template <int LEVEL>
struct BIKEInfo {
  static constexpr std::size_t PUBLICKEYBYTES = LEVEL == 1 ? 1541 : LEVEL == 3 ? 3083 : 5122;
  static constexpr std::size_t SECRETKEYBYTES = LEVEL == 1 ? 5223 : LEVEL == 3 ? 10105 : 16494;
  static constexpr std::size_t CIPHERTEXTBYTES = PUBLICKEYBYTES + 32;
  static constexpr std::size_t SHAREDSECRETBYTES = 32;
  static constexpr std::size_t SEEDBYTES = 64;

  static constexpr const char* StaticAlgorithmName() {
    return LEVEL == 1 ? "BIKE-L1" : LEVEL == 3 ? "BIKE-L3" : "BIKE-L5";
  }
  static const pqcpp::Table& StaticTable() { return BikeSets(); }
};

}  // namespace detail

/// \brief BIKE at NIST level 1. A seed is that of h0 and h1, and then sigma.
/// \details A private key is laid out as in liboqs. The specification's shorter one is read too.
struct BIKEL1 : TypedKEM<detail::BIKEInfo<1>> {};

/// \brief BIKE at NIST level 3.
struct BIKEL3 : TypedKEM<detail::BIKEInfo<3>> {};

/// \brief BIKE at NIST level 5.
struct BIKEL5 : TypedKEM<detail::BIKEInfo<5>> {};

}  // namespace CryptoPP::PQC
