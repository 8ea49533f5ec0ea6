/// \file
/// \brief SMAUG-T 1.2.0, a winner of the Korean competition (KpqC). Its standard is a draft.
#pragma once

#include <cstddef>

#include "pqcpp/kem.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& SmaugTSets();

template <std::size_t N>
struct SMAUGTInfo {
  static constexpr std::size_t PUBLICKEYBYTES = N == 1 ? 672 : N == 3 ? 1088 : 1440;
  static constexpr std::size_t SECRETKEYBYTES = N == 1 ? 832 : N == 3 ? 1312 : 1728;
  static constexpr std::size_t CIPHERTEXTBYTES = N == 1 ? 672 : N == 3 ? 992 : 1376;
  static constexpr std::size_t SHAREDSECRETBYTES = 32;
  static constexpr std::size_t SEEDBYTES = 64;

  static constexpr const char* StaticAlgorithmName() {
    return N == 1 ? "SMAUG-T1" : N == 3 ? "SMAUG-T3" : "SMAUG-T5";
  }
  static const pqcpp::Table& StaticTable() { return SmaugTSets(); }
};

struct TiMERInfo : SMAUGTInfo<1> {
  static constexpr std::size_t CIPHERTEXTBYTES = 608;

  static constexpr const char* StaticAlgorithmName() { return "TiMER"; }
};

}  // namespace detail

/// \brief SMAUG-T at NIST level 1. A seed is the rejection key d, and then the key pair's 32 bytes.
struct SMAUGT1 : TypedKEM<detail::SMAUGTInfo<1>> {};

/// \brief SMAUG-T at NIST level 3.
struct SMAUGT3 : TypedKEM<detail::SMAUGTInfo<3>> {};

/// \brief SMAUG-T at NIST level 5.
struct SMAUGT5 : TypedKEM<detail::SMAUGTInfo<5>> {};

/// \brief SMAUG-T1 with a shorter ciphertext, which carries a message of 128 bits.
struct TiMER : TypedKEM<detail::TiMERInfo> {};

}  // namespace CryptoPP::PQC
