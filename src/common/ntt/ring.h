// Polynomial rings that have a number-theoretic transform, and their elements.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "common/base/footprint.h"
#include "common/simd/modulus.h"

namespace pqcpp::ntt {

/// A root of unity modulo a prime q, for an order that is a power of two and divides q - 1.
template <class Word>
consteval Word rootOfOrder(Word q, std::size_t order) {
  const simd::Modulus<Word> modulus(q);
  const auto units = static_cast<std::uint64_t>(q - 1);
  Word nonSquare = 2;
  while (modulus.power(nonSquare, units / 2) == 1) ++nonSquare;
  return modulus.power(nonSquare, units / order);
}

/// Z_q[X] / (X^n + 1) for a prime q, split into factors of degree kLeaf by powers of kRootOfUnity,
/// whose order is 2n / kLeaf.
template <class WordType, WordType kModulus, std::size_t kLength, std::size_t kLeaf,
          WordType kRootOfUnity>
struct Ring {
  using Word = WordType;
  static constexpr Word kQ = kModulus;
  static constexpr simd::Modulus<Word> kMod{kModulus};
  static constexpr std::size_t kN = kLength;
  static constexpr std::size_t kLeafDegree = kLeaf;
  static constexpr std::size_t kLeaves = kN / kLeaf;
  static constexpr std::size_t kLayers = std::countr_zero(kLeaves);

  static_assert(std::has_single_bit(kN) && (kLeaf == 1 || kLeaf == 2));

 private:
  static constexpr std::size_t kOrder = 2 * kLeaves;
  static_assert(kMod.power(kRootOfUnity, kOrder / 2) == -1, "the root has the wrong order");

  static constexpr auto kPowers = [] {
    std::array<Word, kOrder> powers{1};
    for (std::size_t i = 1; i < kOrder; ++i) {
      powers[i] = kMod.centre(std::int64_t{powers[i - 1]} * kRootOfUnity);
    }
    return powers;
  }();

  /// FIPS 203's BitRev7, and FIPS 204's BitRev8, of the block's place in the tree of factors.
  static constexpr std::size_t exponent(std::size_t layer, std::size_t block) {
    std::size_t node = (std::size_t{1} << layer) + block;
    std::size_t reversed = 0;
    for (std::size_t weight = kOrder / 4; node != 0; node /= 2, weight /= 2)
      reversed += node % 2 * weight;
    return reversed;
  }

 public:
  /// Layer l holds 2^l residues. It splits number `block` into its residues mod X^d - w and X^d +
  /// w, in that order, and this is w.
  static constexpr Word twiddle(std::size_t layer, std::size_t block) {
    return kPowers[exponent(layer, block)];
  }

  static constexpr Word inverseTwiddle(std::size_t layer, std::size_t block) {
    return kPowers[(kOrder - exponent(layer, block)) % kOrder];
  }

  /// The factor numbered `leaf` is X^kLeafDegree minus this.
  static constexpr std::int64_t leafRoot(std::size_t leaf) {
    return (leaf % 2 == 0 ? 1 : -1) * std::int64_t{twiddle(kLayers - 1, leaf / 2)};
  }
};

/// n words, with no meaning attached.
template <class Ring>
struct alignas(kVectorAlignment) Words : std::array<typename Ring::Word, Ring::kN> {};

/// A polynomial's coefficients, lowest first.
template <class Ring>
struct Poly : Words<Ring> {};

/// A polynomial's transform. Each word is any representative, and their order is the NTT's own.
template <class Ring>
struct Spectrum : Words<Ring> {};

/// A transform made ready to multiply by.
template <class Ring>
struct alignas(kVectorAlignment) Multiplier
    : std::array<typename Ring::Word, Ring::kN / 2 * (1 + Ring::kLeafDegree)> {};

}  // namespace pqcpp::ntt
