/// \file
/// \brief NTRU+, a winner of the Korean competition, by its specification of January 2026.
#pragma once

#include <cstddef>

#include "pqcpp/kem.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& NtruPlusSets();

template <std::size_t N>
struct NTRUPlusInfo {
  static constexpr std::size_t PUBLICKEYBYTES = 3 * N / 2;
  static constexpr std::size_t SECRETKEYBYTES = 3 * N + 32;
  static constexpr std::size_t CIPHERTEXTBYTES = 3 * N / 2;
  static constexpr std::size_t SHAREDSECRETBYTES = 32;
  static constexpr std::size_t SEEDBYTES = 64;

  static constexpr const char* StaticAlgorithmName() {
    return N == 768 ? "NTRU+768" : N == 864 ? "NTRU+864" : "NTRU+1152";
  }
  static const pqcpp::Table& StaticTable() { return NtruPlusSets(); }
};

}  // namespace detail

/// \brief NTRU+ at level 1. A seed is the 32 bytes of f, then those of g.
/// \details Every set rejects explicitly: decapsulation throws InvalidCiphertext for a forgery.
struct NTRUPlus768 : TypedKEM<detail::NTRUPlusInfo<768>> {};

/// \brief NTRU+ at level 3.
struct NTRUPlus864 : TypedKEM<detail::NTRUPlusInfo<864>> {};

/// \brief NTRU+ at level 5.
struct NTRUPlus1152 : TypedKEM<detail::NTRUPlusInfo<1152>> {};

}  // namespace CryptoPP::PQC
