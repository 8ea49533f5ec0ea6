/// \file
/// \brief HQC, as specified on 2025-08-22. NIST's standard may differ, and will then get new names.
#pragma once

#include <cstddef>

#include "pqcpp/kem.h"

namespace CryptoPP::PQC {
namespace detail {

template <int LEVEL>
struct HQCInfo {
  static constexpr std::size_t PUBLICKEYBYTES = LEVEL == 1 ? 2241 : LEVEL == 3 ? 4514 : 7237;
  static constexpr std::size_t SECRETKEYBYTES = LEVEL == 1 ? 2321 : LEVEL == 3 ? 4602 : 7333;
  static constexpr std::size_t CIPHERTEXTBYTES = LEVEL == 1 ? 4433 : LEVEL == 3 ? 8978 : 14421;
  static constexpr std::size_t SHAREDSECRETBYTES = 32;
  static constexpr std::size_t SEEDBYTES = 32;

  static constexpr const char* StaticAlgorithmName() {
    return LEVEL == 1 ? "HQC-1" : LEVEL == 3 ? "HQC-3" : "HQC-5";
  }
};

}  // namespace detail

/// \brief HQC at NIST level 1. A seed is the specification's seed_KEM.
struct HQC1 : TypedKEM<detail::HQCInfo<1>> {};

/// \brief HQC at NIST level 3.
struct HQC3 : TypedKEM<detail::HQCInfo<3>> {};

/// \brief HQC at NIST level 5.
struct HQC5 : TypedKEM<detail::HQCInfo<5>> {};

}  // namespace CryptoPP::PQC
