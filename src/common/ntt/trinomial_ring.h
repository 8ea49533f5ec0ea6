// The cyclotomic rings Z_q[X] / (X^n - X^(n/2) + 1), and their trees of factors.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "common/simd/modulus.h"

namespace pqcpp::ntt {

/// Where a specification has its layers of radix 3: before those of radix 2, or after. The factors
/// are the same either way, and only their order differs.
enum class Threes : std::uint8_t { kFirst, kLast };

/// The ring splits into factors X^kLeaf - z^e, for a z = kRootOfUnity of order 3n / kLeaf.
///
/// Layer 0 splits the trinomial by the two primitive sixth roots of unity. The layers of radix 3
/// follow, and then those of radix 2. One of radix r splits X^(rm) - z^e into the X^m - z^f with
/// f = e / r, (e + order) / r and so on.
template <class WordType, WordType kModulus, std::size_t kLength, std::size_t kLeaf,
          WordType kRootOfUnity, Threes kStandardOrder = Threes::kFirst>
struct TrinomialRing {
  using Word = WordType;
  static constexpr Word kQ = kModulus;
  static constexpr simd::Modulus<Word> kMod{kModulus};
  static constexpr std::size_t kN = kLength;
  static constexpr std::size_t kLeafDegree = kLeaf;
  static constexpr std::size_t kLeaves = kN / kLeaf;
  static constexpr std::size_t kTernaryLayers = kLeaves % 9 == 0 ? 2 : kLeaves % 3 == 0 ? 1 : 0;
  static constexpr std::size_t kLayers = kTernaryLayers + std::countr_zero(kLeaves);

  static constexpr std::size_t radix(std::size_t layer, Threes threes = Threes::kFirst) {
    const std::size_t first = threes == Threes::kFirst ? 1 : kLayers - kTernaryLayers;
    return layer >= first && layer < first + kTernaryLayers ? 3 : 2;
  }

  /// The degree of the residues that a layer takes.
  static constexpr std::size_t blockSize(std::size_t layer) {
    return layer == 0 ? kN : blockSize(layer - 1) / radix(layer - 1);
  }

 private:
  static constexpr std::size_t kOrder = 3 * kLeaves;
  static_assert(kLeaf == 1 || kLeaf == 3 || kLeaf == 4);
  static_assert(kLeaves % 2 == 0 && kLeaves % 27 != 0);

  static constexpr auto kPowers = [] {
    std::array<Word, kOrder> powers{};
    std::int64_t power = 1;
    for (Word& entry : powers) {
      entry = static_cast<Word>(power);
      power = power * kRootOfUnity % kModulus;
    }
    return powers;
  }();
  static_assert(kMod.centre(kPowers[kOrder / 6] - kPowers[kOrder / 3]) == 1,
                "the root has the wrong order");

  /// Each leaf's e.
  static constexpr auto exponents(Threes threes) {
    std::array<std::uint16_t, kLeaves> list{kOrder / 6, 5 * kOrder / 6};
    for (std::size_t layer = 1, count = 2; layer < kLayers; ++layer) {
      const std::size_t r = radix(layer, threes);
      count *= r;
      for (std::size_t i = count; i-- > 0;)
        list[i] = static_cast<std::uint16_t>((list[i / r] + i % r * kOrder) / r);
    }
    return list;
  }
  static constexpr auto kExponents = exponents(Threes::kFirst);

 public:
  static constexpr Word kCubeRootOfUnity = kPowers[kOrder / 3];

  /// The factor of this degree that begins at word `position` is X^degree - w. This is w^power, for
  /// a power from -2 to 2.
  static constexpr Word root(std::size_t position, std::size_t degree, int power = 1) {
    const std::size_t exponent = kExponents[position / kLeaf] * (degree / kLeaf);
    return kPowers[exponent * static_cast<std::size_t>(static_cast<int>(kOrder) + power) % kOrder];
  }

  static constexpr bool kIsInStandardOrder =
      kStandardOrder == Threes::kFirst || kTernaryLayers == 0;

  /// For each leaf, its number in the specification.
  static consteval std::array<std::uint16_t, kLeaves> standardPlaces() {
    const auto standard = exponents(kStandardOrder);
    std::array<std::uint16_t, kOrder> placeOf{};
    for (std::uint16_t i = 0; i < kLeaves; ++i) placeOf[standard[i]] = i;
    auto places = kExponents;
    for (std::uint16_t& place : places) place = placeOf[place];
    return places;
  }
};

}  // namespace pqcpp::ntt
