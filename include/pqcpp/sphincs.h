/// \file
/// \brief SPHINCS+ as submitted to round 3. SLH-DSA supersedes it, and they do not interoperate.
#pragma once

#include <array>
#include <cstddef>

#include "pqcpp/slhdsa.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& SphincsSets();
PQCPP_API const pqcpp::Table& SphincsHarakaSets();

/// \tparam SET the set's place in the order of the OIDs
template <std::size_t SET>
struct SPHINCSPlusInfo : SLHDSAInfo<SET % 12 / 2> {
  static constexpr const char* StaticAlgorithmName() {
    constexpr std::array<const char*, 36> NAMES{
        "SPHINCS+-SHAKE256-128s-simple", "SPHINCS+-SHAKE256-128s-robust",
        "SPHINCS+-SHAKE256-128f-simple", "SPHINCS+-SHAKE256-128f-robust",
        "SPHINCS+-SHAKE256-192s-simple", "SPHINCS+-SHAKE256-192s-robust",
        "SPHINCS+-SHAKE256-192f-simple", "SPHINCS+-SHAKE256-192f-robust",
        "SPHINCS+-SHAKE256-256s-simple", "SPHINCS+-SHAKE256-256s-robust",
        "SPHINCS+-SHAKE256-256f-simple", "SPHINCS+-SHAKE256-256f-robust",
        "SPHINCS+-SHA256-128s-simple",   "SPHINCS+-SHA256-128s-robust",
        "SPHINCS+-SHA256-128f-simple",   "SPHINCS+-SHA256-128f-robust",
        "SPHINCS+-SHA256-192s-simple",   "SPHINCS+-SHA256-192s-robust",
        "SPHINCS+-SHA256-192f-simple",   "SPHINCS+-SHA256-192f-robust",
        "SPHINCS+-SHA256-256s-simple",   "SPHINCS+-SHA256-256s-robust",
        "SPHINCS+-SHA256-256f-simple",   "SPHINCS+-SHA256-256f-robust",
        "SPHINCS+-Haraka-128s-simple",   "SPHINCS+-Haraka-128s-robust",
        "SPHINCS+-Haraka-128f-simple",   "SPHINCS+-Haraka-128f-robust",
        "SPHINCS+-Haraka-192s-simple",   "SPHINCS+-Haraka-192s-robust",
        "SPHINCS+-Haraka-192f-simple",   "SPHINCS+-Haraka-192f-robust",
        "SPHINCS+-Haraka-256s-simple",   "SPHINCS+-Haraka-256s-robust",
        "SPHINCS+-Haraka-256f-simple",   "SPHINCS+-Haraka-256f-robust"};
    return NAMES[SET];
  }
  static const pqcpp::Table& StaticTable() {
    if constexpr (SET < 24) {
      return SphincsSets();
    } else {
      return SphincsHarakaSets();
    }
  }
};

}  // namespace detail

/// \name SPHINCS+
/// \details All are hedged by default, and have no contexts. An s set has small signatures, and an
///  f set signs faster.
/// \{

/// \brief At NIST level 1.
struct SPHINCSPlus_SHAKE256_128s_simple : TypedSignatureScheme<detail::SPHINCSPlusInfo<0>> {};
/// \brief At NIST level 1.
struct SPHINCSPlus_SHAKE256_128s_robust : TypedSignatureScheme<detail::SPHINCSPlusInfo<1>> {};
/// \brief At NIST level 1.
struct SPHINCSPlus_SHAKE256_128f_simple : TypedSignatureScheme<detail::SPHINCSPlusInfo<2>> {};
/// \brief At NIST level 1.
struct SPHINCSPlus_SHAKE256_128f_robust : TypedSignatureScheme<detail::SPHINCSPlusInfo<3>> {};
/// \brief At NIST level 3.
struct SPHINCSPlus_SHAKE256_192s_simple : TypedSignatureScheme<detail::SPHINCSPlusInfo<4>> {};
/// \brief At NIST level 3.
struct SPHINCSPlus_SHAKE256_192s_robust : TypedSignatureScheme<detail::SPHINCSPlusInfo<5>> {};
/// \brief At NIST level 3.
struct SPHINCSPlus_SHAKE256_192f_simple : TypedSignatureScheme<detail::SPHINCSPlusInfo<6>> {};
/// \brief At NIST level 3.
struct SPHINCSPlus_SHAKE256_192f_robust : TypedSignatureScheme<detail::SPHINCSPlusInfo<7>> {};
/// \brief At NIST level 5.
struct SPHINCSPlus_SHAKE256_256s_simple : TypedSignatureScheme<detail::SPHINCSPlusInfo<8>> {};
/// \brief At NIST level 5.
struct SPHINCSPlus_SHAKE256_256s_robust : TypedSignatureScheme<detail::SPHINCSPlusInfo<9>> {};
/// \brief At NIST level 5.
struct SPHINCSPlus_SHAKE256_256f_simple : TypedSignatureScheme<detail::SPHINCSPlusInfo<10>> {};
/// \brief At NIST level 5.
struct SPHINCSPlus_SHAKE256_256f_robust : TypedSignatureScheme<detail::SPHINCSPlusInfo<11>> {};
/// \brief At NIST level 1.
struct SPHINCSPlus_SHA256_128s_simple : TypedSignatureScheme<detail::SPHINCSPlusInfo<12>> {};
/// \brief At NIST level 1.
struct SPHINCSPlus_SHA256_128s_robust : TypedSignatureScheme<detail::SPHINCSPlusInfo<13>> {};
/// \brief At NIST level 1.
struct SPHINCSPlus_SHA256_128f_simple : TypedSignatureScheme<detail::SPHINCSPlusInfo<14>> {};
/// \brief At NIST level 1.
struct SPHINCSPlus_SHA256_128f_robust : TypedSignatureScheme<detail::SPHINCSPlusInfo<15>> {};
/// \brief At NIST level 3.
struct SPHINCSPlus_SHA256_192s_simple : TypedSignatureScheme<detail::SPHINCSPlusInfo<16>> {};
/// \brief At NIST level 3.
struct SPHINCSPlus_SHA256_192s_robust : TypedSignatureScheme<detail::SPHINCSPlusInfo<17>> {};
/// \brief At NIST level 3.
struct SPHINCSPlus_SHA256_192f_simple : TypedSignatureScheme<detail::SPHINCSPlusInfo<18>> {};
/// \brief At NIST level 3.
struct SPHINCSPlus_SHA256_192f_robust : TypedSignatureScheme<detail::SPHINCSPlusInfo<19>> {};
/// \brief Weakened: it misses NIST level 5.
struct SPHINCSPlus_SHA256_256s_simple : TypedSignatureScheme<detail::SPHINCSPlusInfo<20>> {};
/// \brief Weakened: it misses NIST level 5.
struct SPHINCSPlus_SHA256_256s_robust : TypedSignatureScheme<detail::SPHINCSPlusInfo<21>> {};
/// \brief Weakened: it misses NIST level 5.
struct SPHINCSPlus_SHA256_256f_simple : TypedSignatureScheme<detail::SPHINCSPlusInfo<22>> {};
/// \brief Weakened: it misses NIST level 5.
struct SPHINCSPlus_SHA256_256f_robust : TypedSignatureScheme<detail::SPHINCSPlusInfo<23>> {};
/// \brief At NIST level 1.
struct SPHINCSPlus_Haraka_128s_simple : TypedSignatureScheme<detail::SPHINCSPlusInfo<24>> {};
/// \brief At NIST level 1.
struct SPHINCSPlus_Haraka_128s_robust : TypedSignatureScheme<detail::SPHINCSPlusInfo<25>> {};
/// \brief At NIST level 1.
struct SPHINCSPlus_Haraka_128f_simple : TypedSignatureScheme<detail::SPHINCSPlusInfo<26>> {};
/// \brief At NIST level 1.
struct SPHINCSPlus_Haraka_128f_robust : TypedSignatureScheme<detail::SPHINCSPlusInfo<27>> {};
/// \brief Weakened: it misses NIST level 3.
struct SPHINCSPlus_Haraka_192s_simple : TypedSignatureScheme<detail::SPHINCSPlusInfo<28>> {};
/// \brief Weakened: it misses NIST level 3.
struct SPHINCSPlus_Haraka_192s_robust : TypedSignatureScheme<detail::SPHINCSPlusInfo<29>> {};
/// \brief Weakened: it misses NIST level 3.
struct SPHINCSPlus_Haraka_192f_simple : TypedSignatureScheme<detail::SPHINCSPlusInfo<30>> {};
/// \brief Weakened: it misses NIST level 3.
struct SPHINCSPlus_Haraka_192f_robust : TypedSignatureScheme<detail::SPHINCSPlusInfo<31>> {};
/// \brief Weakened: it misses NIST level 5.
struct SPHINCSPlus_Haraka_256s_simple : TypedSignatureScheme<detail::SPHINCSPlusInfo<32>> {};
/// \brief Weakened: it misses NIST level 5.
struct SPHINCSPlus_Haraka_256s_robust : TypedSignatureScheme<detail::SPHINCSPlusInfo<33>> {};
/// \brief Weakened: it misses NIST level 5.
struct SPHINCSPlus_Haraka_256f_simple : TypedSignatureScheme<detail::SPHINCSPlusInfo<34>> {};
/// \brief Weakened: it misses NIST level 5.
struct SPHINCSPlus_Haraka_256f_robust : TypedSignatureScheme<detail::SPHINCSPlusInfo<35>> {};
/// \}

}  // namespace CryptoPP::PQC
