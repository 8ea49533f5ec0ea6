/// \file
/// \brief Rainbow as submitted to round 3. It is broken, and is here for research and comparison.
#pragma once

#include <cstddef>

#include "pqcpp/signature.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& RainbowSets();

template <std::size_t N>
struct RainbowClassicInfo {
  static_assert(N == 1 || N == 3 || N == 5, "the levels are 1, 3 and 5");

  static constexpr std::size_t PUBLICKEYBYTES = N == 1 ? 161600 : N == 3 ? 882080 : 1930600;
  static constexpr std::size_t SECRETKEYBYTES = N == 1 ? 103648 : N == 3 ? 626048 : 1408736;
  static constexpr std::size_t SIGNATUREBYTES = N == 1 ? 66 : N == 3 ? 164 : 212;
  static constexpr std::size_t SEEDBYTES = 32;

  static constexpr const char* StaticAlgorithmName() {
    return N == 1 ? "Rainbow-I-Classic" : N == 3 ? "Rainbow-III-Classic" : "Rainbow-V-Classic";
  }
  static const pqcpp::Table& StaticTable() { return RainbowSets(); }
};

template <std::size_t N>
struct RainbowCircumzenithalInfo : RainbowClassicInfo<N> {
  static constexpr std::size_t PUBLICKEYBYTES = N == 1 ? 60192 : N == 3 ? 264608 : 536136;
  static constexpr std::size_t SEEDBYTES = 64;

  static constexpr const char* StaticAlgorithmName() {
    return N == 1   ? "Rainbow-I-Circumzenithal"
           : N == 3 ? "Rainbow-III-Circumzenithal"
                    : "Rainbow-V-Circumzenithal";
  }
};

template <std::size_t N>
struct RainbowCompressedInfo : RainbowCircumzenithalInfo<N> {
  static constexpr std::size_t SECRETKEYBYTES = 64;

  static constexpr const char* StaticAlgorithmName() {
    return N == 1   ? "Rainbow-I-Compressed"
           : N == 3 ? "Rainbow-III-Compressed"
                    : "Rainbow-V-Compressed";
  }
};

}  // namespace detail

namespace Weak {

/// \brief Rainbow at level N = 1, 3 or 5, with both keys in full. Always deterministic.
/// \warning Private keys can be recovered from public ones (ePrint 2022/214).
template <std::size_t N>
struct RainbowClassic : TypedSignatureScheme<detail::RainbowClassicInfo<N>> {};

/// \brief The same with a shorter public key. A seed is the secret seed followed by the public one.
/// \details A private key that is made from its bytes, and not its seed, cannot give its public
///  key.
template <std::size_t N>
struct RainbowCircumzenithal : TypedSignatureScheme<detail::RainbowCircumzenithalInfo<N>> {};

/// \brief RainbowCircumzenithal, with a private key of nothing but the two seeds.
template <std::size_t N>
struct RainbowCompressed : TypedSignatureScheme<detail::RainbowCompressedInfo<N>> {};

using RainbowIClassic = RainbowClassic<1>;                  ///< Designed for NIST level 1.
using RainbowICircumzenithal = RainbowCircumzenithal<1>;    ///< Designed for NIST level 1.
using RainbowICompressed = RainbowCompressed<1>;            ///< Designed for NIST level 1.
using RainbowIIIClassic = RainbowClassic<3>;                ///< Designed for NIST level 3.
using RainbowIIICircumzenithal = RainbowCircumzenithal<3>;  ///< Designed for NIST level 3.
using RainbowIIICompressed = RainbowCompressed<3>;          ///< Designed for NIST level 3.
using RainbowVClassic = RainbowClassic<5>;                  ///< Designed for NIST level 5.
using RainbowVCircumzenithal = RainbowCircumzenithal<5>;    ///< Designed for NIST level 5.
using RainbowVCompressed = RainbowCompressed<5>;            ///< Designed for NIST level 5.

}  // namespace Weak
}  // namespace CryptoPP::PQC
