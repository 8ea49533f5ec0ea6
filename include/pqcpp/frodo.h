/// \file
/// \brief FrodoKEM and eFrodoKEM, as proposed to ISO in 2023. Round 3's FrodoKEM is eFrodoKEM.
#pragma once

#include <array>
#include <cstddef>

#include "pqcpp/kem.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& FrodoSets();

/// \tparam SET the set's place in the list of names
template <std::size_t SET>
struct FrodoKEMInfo {
  static constexpr std::size_t SHAREDSECRETBYTES = 16 + 8 * (SET % 6 / 2);
  static constexpr std::size_t PUBLICKEYBYTES =
      std::array<std::size_t, 3>{9616, 15632, 21520}[SET % 6 / 2];
  static constexpr std::size_t SECRETKEYBYTES =
      std::array<std::size_t, 3>{19888, 31296, 43088}[SET % 6 / 2];
  static constexpr std::size_t CIPHERTEXTBYTES =
      std::array<std::size_t, 6>{9752, 15792, 21696, 9720, 15744, 21632}[SET / 2];
  static constexpr std::size_t SEEDBYTES = (SET < 6 ? 3 : 2) * SHAREDSECRETBYTES + 16;

  static constexpr const char* StaticAlgorithmName() {
    constexpr std::array<const char*, 12> NAMES{
        "FrodoKEM-640-AES",  "FrodoKEM-640-SHAKE",  "FrodoKEM-976-AES",   "FrodoKEM-976-SHAKE",
        "FrodoKEM-1344-AES", "FrodoKEM-1344-SHAKE", "eFrodoKEM-640-AES",  "eFrodoKEM-640-SHAKE",
        "eFrodoKEM-976-AES", "eFrodoKEM-976-SHAKE", "eFrodoKEM-1344-AES", "eFrodoKEM-1344-SHAKE"};
    return NAMES[SET];
  }
  static const pqcpp::Table& StaticTable() { return FrodoSets(); }
};

}  // namespace detail

/// \name FrodoKEM
/// \details A seed is s, seedSE and z. AES or SHAKE is what expands the public matrix. An ephemeral
///  set has no salt, and is only for a key that gets fewer than 256 ciphertexts.
/// \{

/// \brief NIST level 1, with AES.
struct FrodoKEM640AES : TypedKEM<detail::FrodoKEMInfo<0>> {};
/// \brief NIST level 1, with SHAKE.
struct FrodoKEM640SHAKE : TypedKEM<detail::FrodoKEMInfo<1>> {};
/// \brief NIST level 3, with AES.
struct FrodoKEM976AES : TypedKEM<detail::FrodoKEMInfo<2>> {};
/// \brief NIST level 3, with SHAKE.
struct FrodoKEM976SHAKE : TypedKEM<detail::FrodoKEMInfo<3>> {};
/// \brief NIST level 5, with AES.
struct FrodoKEM1344AES : TypedKEM<detail::FrodoKEMInfo<4>> {};
/// \brief NIST level 5, with SHAKE.
struct FrodoKEM1344SHAKE : TypedKEM<detail::FrodoKEMInfo<5>> {};
/// \brief NIST level 1, with AES, for ephemeral keys.
struct eFrodoKEM640AES : TypedKEM<detail::FrodoKEMInfo<6>> {};
/// \brief NIST level 1, with SHAKE, for ephemeral keys.
struct eFrodoKEM640SHAKE : TypedKEM<detail::FrodoKEMInfo<7>> {};
/// \brief NIST level 3, with AES, for ephemeral keys.
struct eFrodoKEM976AES : TypedKEM<detail::FrodoKEMInfo<8>> {};
/// \brief NIST level 3, with SHAKE, for ephemeral keys.
struct eFrodoKEM976SHAKE : TypedKEM<detail::FrodoKEMInfo<9>> {};
/// \brief NIST level 5, with AES, for ephemeral keys.
struct eFrodoKEM1344AES : TypedKEM<detail::FrodoKEMInfo<10>> {};
/// \brief NIST level 5, with SHAKE, for ephemeral keys.
struct eFrodoKEM1344SHAKE : TypedKEM<detail::FrodoKEMInfo<11>> {};
/// \}

}  // namespace CryptoPP::PQC
