/// \file
/// \brief Kyber as submitted to round 3. ML-KEM supersedes it, and the two do not interoperate.
#pragma once

#include <cstddef>

#include "pqcpp/kem.h"
#include "pqcpp/mlkem.h"

namespace CryptoPP::PQC {
namespace detail {

template <std::size_t N>
struct KyberInfo : MLKEMInfo<N> {
  static constexpr const char* StaticAlgorithmName() {
    return N == 512 ? "Kyber512" : N == 768 ? "Kyber768" : "Kyber1024";
  }
};

}  // namespace detail

/// \brief Kyber at N = 512, 768 or 1024. A seed is d followed by z.
template <std::size_t N>
struct Kyber : TypedKEM<detail::KyberInfo<N>> {};

using Kyber512 = Kyber<512>;
using Kyber768 = Kyber<768>;
using Kyber1024 = Kyber<1024>;

}  // namespace CryptoPP::PQC
