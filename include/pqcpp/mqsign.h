/// \file
/// \brief MQ-Sign v2.1, which reached round 2 of the Korean competition (KpqC) and was not
///  selected.
#pragma once

#include <array>
#include <cstddef>

#include "pqcpp/signature.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& MqSignSets();

/// \tparam SET the set's place in the order of the OIDs
template <std::size_t SET>
struct MQSignInfo {
  static constexpr std::size_t PUBLICKEYBYTES =
      std::array<std::size_t, 6>{322967, 1225441, 2869441, 323031, 1225505, 2869505}[SET];
  static constexpr std::size_t SECRETKEYBYTES =
      std::array<std::size_t, 6>{160881, 601249, 1400113, 276649, 1044385, 2436769}[SET];
  static constexpr std::size_t SIGNATUREBYTES = std::array<std::size_t, 3>{150, 216, 276}[SET % 3];
  static constexpr std::size_t SEEDBYTES = 32;

  static constexpr const char* StaticAlgorithmName() {
    constexpr std::array<const char*, 6> NAMES{"MQLR-256-72-46",  "MQLR-256-112-72",
                                               "MQLR-256-148-96", "MQRR-256-72-46",
                                               "MQRR-256-112-72", "MQRR-256-148-96"};
    return NAMES[SET];
  }
  static const pqcpp::Table& StaticTable() { return MqSignSets(); }
};

}  // namespace detail

/// \name MQ-Sign
/// \details All are randomised, and take no context or pre-hash.
/// \warning Two messages that are signed with the same random bytes give the private key away.
/// \{

/// \brief NIST level 1, with the smaller private key.
struct MQLR_256_72_46 : TypedSignatureScheme<detail::MQSignInfo<0>> {};
/// \brief NIST level 3, with the smaller private key.
struct MQLR_256_112_72 : TypedSignatureScheme<detail::MQSignInfo<1>> {};
/// \brief NIST level 5, with the smaller private key.
struct MQLR_256_148_96 : TypedSignatureScheme<detail::MQSignInfo<2>> {};
/// \brief NIST level 1, with a wholly random central map.
struct MQRR_256_72_46 : TypedSignatureScheme<detail::MQSignInfo<3>> {};
/// \brief NIST level 3, with a wholly random central map.
struct MQRR_256_112_72 : TypedSignatureScheme<detail::MQSignInfo<4>> {};
/// \brief NIST level 5, with a wholly random central map.
struct MQRR_256_148_96 : TypedSignatureScheme<detail::MQSignInfo<5>> {};
/// \}

}  // namespace CryptoPP::PQC
