/// \file
/// \brief SLH-DSA, FIPS 205.
#pragma once

#include <array>
#include <cstddef>

#include "pqcpp/signature.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& SlhDsaSets();

/// \tparam SET the set's place in the order of the OIDs
template <std::size_t SET>
struct SLHDSAInfo {
  static constexpr std::size_t PUBLICKEYBYTES = 32 + 16 * (SET % 6 / 2);
  static constexpr std::size_t SECRETKEYBYTES = 2 * PUBLICKEYBYTES;
  static constexpr std::size_t SIGNATUREBYTES =
      std::array<std::size_t, 6>{7856, 17088, 16224, 35664, 29792, 49856}[SET % 6];
  static constexpr std::size_t SEEDBYTES = 3 * PUBLICKEYBYTES / 2;

  static constexpr const char* StaticAlgorithmName() {
    constexpr std::array<const char*, 12> NAMES{
        "SLH-DSA-SHA2-128s",  "SLH-DSA-SHA2-128f",  "SLH-DSA-SHA2-192s",  "SLH-DSA-SHA2-192f",
        "SLH-DSA-SHA2-256s",  "SLH-DSA-SHA2-256f",  "SLH-DSA-SHAKE-128s", "SLH-DSA-SHAKE-128f",
        "SLH-DSA-SHAKE-192s", "SLH-DSA-SHAKE-192f", "SLH-DSA-SHAKE-256s", "SLH-DSA-SHAKE-256f"};
    return NAMES[SET];
  }
  static const pqcpp::Table& StaticTable() { return SlhDsaSets(); }
};

}  // namespace detail

/// \name SLH-DSA
/// \details All are hedged by default, and take every SignatureOptions.
/// \{

/// \brief NIST level 1, on SHA-2, with small signatures.
struct SLHDSA_SHA2_128s : TypedSignatureScheme<detail::SLHDSAInfo<0>> {};
/// \brief NIST level 1, on SHA-2, with fast signing.
struct SLHDSA_SHA2_128f : TypedSignatureScheme<detail::SLHDSAInfo<1>> {};
/// \brief NIST level 3, on SHA-2, with small signatures.
struct SLHDSA_SHA2_192s : TypedSignatureScheme<detail::SLHDSAInfo<2>> {};
/// \brief NIST level 3, on SHA-2, with fast signing.
struct SLHDSA_SHA2_192f : TypedSignatureScheme<detail::SLHDSAInfo<3>> {};
/// \brief NIST level 5, on SHA-2, with small signatures.
struct SLHDSA_SHA2_256s : TypedSignatureScheme<detail::SLHDSAInfo<4>> {};
/// \brief NIST level 5, on SHA-2, with fast signing.
struct SLHDSA_SHA2_256f : TypedSignatureScheme<detail::SLHDSAInfo<5>> {};
/// \brief NIST level 1, on SHAKE, with small signatures.
struct SLHDSA_SHAKE_128s : TypedSignatureScheme<detail::SLHDSAInfo<6>> {};
/// \brief NIST level 1, on SHAKE, with fast signing.
struct SLHDSA_SHAKE_128f : TypedSignatureScheme<detail::SLHDSAInfo<7>> {};
/// \brief NIST level 3, on SHAKE, with small signatures.
struct SLHDSA_SHAKE_192s : TypedSignatureScheme<detail::SLHDSAInfo<8>> {};
/// \brief NIST level 3, on SHAKE, with fast signing.
struct SLHDSA_SHAKE_192f : TypedSignatureScheme<detail::SLHDSAInfo<9>> {};
/// \brief NIST level 5, on SHAKE, with small signatures.
struct SLHDSA_SHAKE_256s : TypedSignatureScheme<detail::SLHDSAInfo<10>> {};
/// \brief NIST level 5, on SHAKE, with fast signing.
struct SLHDSA_SHAKE_256f : TypedSignatureScheme<detail::SLHDSAInfo<11>> {};
/// \}

}  // namespace CryptoPP::PQC
