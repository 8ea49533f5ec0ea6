/// \file
/// \brief AIMer 3.0, a winner of the Korean competition (KpqC).
#pragma once

#include <array>
#include <cstddef>

#include "pqcpp/signature.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& AimerSets();

/// \tparam SET the set's place in the order of the OIDs
template <std::size_t SET>
struct AIMerInfo {
  static constexpr std::size_t PUBLICKEYBYTES = 32 + 16 * (SET / 2);
  static constexpr std::size_t SECRETKEYBYTES = 3 * PUBLICKEYBYTES / 2;
  static constexpr std::size_t SIGNATUREBYTES =
      std::array<std::size_t, 6>{6944, 4704, 15408, 10320, 31360, 20224}[SET];
  static constexpr std::size_t SEEDBYTES = PUBLICKEYBYTES;

  static constexpr const char* StaticAlgorithmName() {
    constexpr std::array<const char*, 6> NAMES{"AIMer-128f", "AIMer-128s", "AIMer-192f",
                                               "AIMer-192s", "AIMer-256f", "AIMer-256s"};
    return NAMES[SET];
  }
  static const pqcpp::Table& StaticTable() { return AimerSets(); }
};

}  // namespace detail

/// \name AIMer
/// \details All are hedged by default, and take a context but no pre-hash.
/// \{

/// \brief NIST level 1, fast.
struct AIMer128f : TypedSignatureScheme<detail::AIMerInfo<0>> {};
/// \brief NIST level 1, with small signatures.
struct AIMer128s : TypedSignatureScheme<detail::AIMerInfo<1>> {};
/// \brief NIST level 3, fast.
struct AIMer192f : TypedSignatureScheme<detail::AIMerInfo<2>> {};
/// \brief NIST level 3, with small signatures.
struct AIMer192s : TypedSignatureScheme<detail::AIMerInfo<3>> {};
/// \brief NIST level 5, fast.
struct AIMer256f : TypedSignatureScheme<detail::AIMerInfo<4>> {};
/// \brief NIST level 5, with small signatures.
struct AIMer256s : TypedSignatureScheme<detail::AIMerInfo<5>> {};
/// \}

}  // namespace CryptoPP::PQC
