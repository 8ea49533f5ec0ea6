/// \file
/// \brief HAETAE 1.2.0, a lattice signature that won Korea's KpqC competition.
#pragma once

#include <cstddef>

#include "pqcpp/signature.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& HaetaeSets();

template <std::size_t N>
struct HAETAEInfo {
  static_assert(N == 2 || N == 3 || N == 5, "the parameter sets are 2, 3 and 5");

  static constexpr std::size_t PUBLICKEYBYTES = N == 2 ? 992 : N == 3 ? 1472 : 2080;
  static constexpr std::size_t SECRETKEYBYTES = N == 2 ? 1408 : N == 3 ? 2112 : 2752;
  static constexpr std::size_t SIGNATUREBYTES = N == 2 ? 1474 : N == 3 ? 2349 : 2948;
  static constexpr std::size_t SEEDBYTES = 32;

  static constexpr const char* StaticAlgorithmName() {
    return N == 2 ? "HAETAE2" : N == 3 ? "HAETAE3" : "HAETAE5";
  }
  static const pqcpp::Table& StaticTable() { return HaetaeSets(); }
};

}  // namespace detail

/// \brief HAETAE at level N = 2, 3 or 5. It takes a context, and has no pre-hash.
template <std::size_t N>
struct HAETAE : TypedSignatureScheme<detail::HAETAEInfo<N>> {};

using HAETAE2 = HAETAE<2>;  ///< NIST level 2.
using HAETAE3 = HAETAE<3>;  ///< NIST level 3.
using HAETAE5 = HAETAE<5>;  ///< NIST level 5.

}  // namespace CryptoPP::PQC
