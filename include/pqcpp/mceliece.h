/// \file
/// \brief Classic McEliece as submitted to round 4, and with round 3's ciphertexts.
/// \details Its status is Weakened: see docs/families/mceliece.md. An "f" set generates keys
///  faster, and a "pc" set adds plaintext confirmation to the ciphertext. A seed is the
///  specification's delta.
#pragma once

#include <cstddef>

#include "pqcpp/kem.h"

namespace CryptoPP::PQC {
namespace detail {

enum class McElieceVariant { kPlain, kF, kPc, kPcf };

PQCPP_API const pqcpp::Table& McElieceSets();

template <std::size_t N, std::size_t T, McElieceVariant VARIANT>
struct McElieceInfo {
 private:
  static constexpr std::size_t M = N == 3488 ? 12 : 13;

  static constexpr const char* Choose(const char* plain, const char* f, const char* pc,
                                      const char* pcf) {
    return VARIANT == McElieceVariant::kPlain ? plain
           : VARIANT == McElieceVariant::kF   ? f
           : VARIANT == McElieceVariant::kPc  ? pc
                                              : pcf;
  }

 public:
  static constexpr std::size_t PUBLICKEYBYTES = M * T * ((N - M * T + 7) / 8);
  static constexpr std::size_t SECRETKEYBYTES = 40 + 2 * T + ((2 * M - 1) << (M - 4)) + N / 8;
  static constexpr std::size_t CIPHERTEXTBYTES =
      (M * T + 7) / 8 +
      (VARIANT == McElieceVariant::kPc || VARIANT == McElieceVariant::kPcf ? 32 : 0);
  static constexpr std::size_t SHAREDSECRETBYTES = 32;
  static constexpr std::size_t SEEDBYTES = 32;

  static constexpr const char* StaticAlgorithmName() {
    if (N == 3488) {
      return Choose("mceliece348864", "mceliece348864f", "mceliece348864pc", "mceliece348864pcf");
    }
    if (N == 4608) {
      return Choose("mceliece460896", "mceliece460896f", "mceliece460896pc", "mceliece460896pcf");
    }
    if (N == 6688) {
      return Choose("mceliece6688128", "mceliece6688128f", "mceliece6688128pc",
                    "mceliece6688128pcf");
    }
    if (N == 6960) {
      return Choose("mceliece6960119", "mceliece6960119f", "mceliece6960119pc",
                    "mceliece6960119pcf");
    }
    return Choose("mceliece8192128", "mceliece8192128f", "mceliece8192128pc", "mceliece8192128pcf");
  }
  static const pqcpp::Table& StaticTable() { return McElieceSets(); }
};

template <std::size_t N, std::size_t T, McElieceVariant VARIANT>
using McEliece = TypedKEM<McElieceInfo<N, T, VARIANT>>;

}  // namespace detail

/// \brief Designed for NIST level 1.
struct McEliece348864 : detail::McEliece<3488, 64, detail::McElieceVariant::kPlain> {};
/// \brief McEliece348864 with faster key generation.
struct McEliece348864f : detail::McEliece<3488, 64, detail::McElieceVariant::kF> {};
/// \brief McEliece348864 with plaintext confirmation.
struct McEliece348864pc : detail::McEliece<3488, 64, detail::McElieceVariant::kPc> {};
/// \brief McEliece348864 with faster key generation and plaintext confirmation.
struct McEliece348864pcf : detail::McEliece<3488, 64, detail::McElieceVariant::kPcf> {};

/// \brief Designed for NIST level 3.
struct McEliece460896 : detail::McEliece<4608, 96, detail::McElieceVariant::kPlain> {};
/// \brief McEliece460896 with faster key generation.
struct McEliece460896f : detail::McEliece<4608, 96, detail::McElieceVariant::kF> {};
/// \brief McEliece460896 with plaintext confirmation.
struct McEliece460896pc : detail::McEliece<4608, 96, detail::McElieceVariant::kPc> {};
/// \brief McEliece460896 with faster key generation and plaintext confirmation.
struct McEliece460896pcf : detail::McEliece<4608, 96, detail::McElieceVariant::kPcf> {};

/// \brief Designed for NIST level 5, with a public key under 1 MiB.
struct McEliece6688128 : detail::McEliece<6688, 128, detail::McElieceVariant::kPlain> {};
/// \brief McEliece6688128 with faster key generation.
struct McEliece6688128f : detail::McEliece<6688, 128, detail::McElieceVariant::kF> {};
/// \brief McEliece6688128 with plaintext confirmation.
struct McEliece6688128pc : detail::McEliece<6688, 128, detail::McElieceVariant::kPc> {};
/// \brief McEliece6688128 with faster key generation and plaintext confirmation.
struct McEliece6688128pcf : detail::McEliece<6688, 128, detail::McElieceVariant::kPcf> {};

/// \brief Designed for NIST level 5. Its public keys and ciphertexts have padding bits, which must
///  be zero.
struct McEliece6960119 : detail::McEliece<6960, 119, detail::McElieceVariant::kPlain> {};
/// \brief McEliece6960119 with faster key generation.
struct McEliece6960119f : detail::McEliece<6960, 119, detail::McElieceVariant::kF> {};
/// \brief McEliece6960119 with plaintext confirmation.
struct McEliece6960119pc : detail::McEliece<6960, 119, detail::McElieceVariant::kPc> {};
/// \brief McEliece6960119 with faster key generation and plaintext confirmation.
struct McEliece6960119pcf : detail::McEliece<6960, 119, detail::McElieceVariant::kPcf> {};

/// \brief Designed for NIST level 5, with the widest margin.
struct McEliece8192128 : detail::McEliece<8192, 128, detail::McElieceVariant::kPlain> {};
/// \brief McEliece8192128 with faster key generation.
struct McEliece8192128f : detail::McEliece<8192, 128, detail::McElieceVariant::kF> {};
/// \brief McEliece8192128 with plaintext confirmation.
struct McEliece8192128pc : detail::McEliece<8192, 128, detail::McElieceVariant::kPc> {};
/// \brief McEliece8192128 with faster key generation and plaintext confirmation.
struct McEliece8192128pcf : detail::McEliece<8192, 128, detail::McElieceVariant::kPcf> {};

}  // namespace CryptoPP::PQC
