// GF(16) and GF(256), as the tower of Rainbow and MQ-Sign:
//
//   GF(4) = GF(2)[x] / (x^2 + x + 1)
//   GF(16) = GF(4)[y] / (y^2 + y + x)
//   GF(256) = GF(16)[z] / (z^2 + z + xy)
//
// An element's low half is its constant term, so each field is the start of the next. A vector over
// GF(16) has two elements a byte, the first in the low half. In both fields, multiplying a vector
// by an element is then one linear map of each byte, and the same kernels serve both.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/simd/octets.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::multivariate)

using Element = std::uint8_t;

/// An element, prepared for multiplying vectors.
using Multiplier = simd::ByteMap;

namespace tower {

/// The product in the field of kBits bits. For building tables at compile time.
template <unsigned kBits>
constexpr unsigned product(unsigned a, unsigned b) {
  if constexpr (kBits == 1) {
    return a & b;
  } else {
    constexpr unsigned kHalf = kBits / 2;
    constexpr unsigned kLow = (1U << kHalf) - 1;
    constexpr unsigned kConstantTerm = 1U << (kHalf - 1);  // 1, x and xy.
    const unsigned low = product<kHalf>(a & kLow, b & kLow);
    const unsigned high = product<kHalf>(a >> kHalf, b >> kHalf);
    const unsigned both = product<kHalf>((a ^ a >> kHalf) & kLow, (b ^ b >> kHalf) & kLow);
    return (both ^ low) << kHalf | (low ^ product<kHalf>(high, kConstantTerm));
  }
}

/// For each one-bit element, its products with the one-bit bytes of a vector.
template <unsigned kBits>
inline constexpr auto kImages = [] {
  std::array<std::uint64_t, 8> images{};
  for (unsigned i = 0; i < kBits; ++i) {
    for (unsigned j = 0; j < 8; ++j) {
      const std::uint64_t image = product<kBits>(1U << i, 1U << (j % kBits)) << (j - j % kBits);
      images[i] |= image << (8 * j);
    }
  }
  return images;
}();

/// The inverses in GF(256), and 0 for 0, eight to a word. The first sixteen are those of GF(16).
inline constexpr auto kInverses = [] {
  std::array<std::uint64_t, 32> inverses{};
  for (unsigned a = 0; a < 256; ++a) {
    // a times its conjugate is its norm, which lies in GF(16).
    const unsigned conjugate = a ^ a >> 4;
    const unsigned norm = product<8>(a, conjugate);
    for (unsigned b = 1; b < 16; ++b) {
      if (product<4>(norm, b) == 1)
        inverses[a / 8] |= std::uint64_t{product<8>(conjugate, b)} << (a % 8 * 8);
    }
  }
  return inverses;
}();

}  // namespace tower

/// Elements may be secret. Positions are public.
class Field {
 public:
  explicit constexpr Field(std::size_t bits) : isLarge_(bits == 8) {}

  /// Of a vector. Over GF(16), a last odd element is left out.
  [[nodiscard]] constexpr std::size_t bytes(std::size_t elements) const {
    return isLarge_ ? elements : elements / 2;
  }

  [[nodiscard]] PQCPP_INLINE Element get(const std::uint8_t* vector, std::size_t i) const {
    return isLarge_ ? vector[i] : static_cast<Element>(vector[i / 2] >> (i % 2 * 4) & 0x0F);
  }

  PQCPP_INLINE void add(std::uint8_t* vector, std::size_t i, Element a) const {
    vector[isLarge_ ? i : i / 2] ^= static_cast<std::uint8_t>(isLarge_ ? a : a << (i % 2 * 4));
  }

  [[nodiscard]] PQCPP_INLINE Multiplier prepare(Element a) const {
    return Multiplier::fromImages(isLarge_ ? images<8>(a) : images<4>(a));
  }

  /// Prepares the first out.size() elements of a vector.
  void prepare(std::span<Multiplier> out, Bytes vector) const {
    for (std::size_t i = 0; i < out.size(); ++i) out[i] = prepare(get(vector.data(), i));
  }

  /// 1 / a, or 0 for 0.
  [[nodiscard]] Element inverse(Element a) const {
    std::uint64_t word = isLarge_ ? inversesAround<7>(a, 0) : inversesAround<3>(a, 0);
    simd::unroll<3>([&](auto bit) PQCPP_INLINE_LAMBDA {
      word = select(maskOf(a, bit), word >> (8 << bit), word);
    });
    return static_cast<Element>(word);
  }

 private:
  PQCPP_INLINE static std::uint64_t maskOf(Element a, std::size_t bit) {
    return opaque(0 - (std::uint64_t{a} >> bit & 1));
  }

  PQCPP_INLINE static std::uint64_t select(std::uint64_t mask, std::uint64_t set,
                                           std::uint64_t clear) {
    return clear ^ (mask & (set ^ clear));
  }

  template <unsigned kBits>
  PQCPP_INLINE static std::uint64_t images(Element a) {
    std::uint64_t sum = 0;
    simd::unroll<kBits>(
        [&](auto bit) PQCPP_INLINE_LAMBDA { sum ^= maskOf(a, bit) & tower::kImages<kBits>[bit]; });
    return sum;
  }

  /// The word of the table that bits 3 to kBit of `a` choose, from `first` on. Reads every word.
  template <std::size_t kBit>
  PQCPP_INLINE static std::uint64_t inversesAround(Element a, std::size_t first) {
    if constexpr (kBit < 3) {
      return tower::kInverses[first];
    } else {
      return select(maskOf(a, kBit), inversesAround<kBit - 1>(a, first + (1U << (kBit - 3))),
                    inversesAround<kBit - 1>(a, first));
    }
  }

  bool isLarge_;
};

PQCPP_END_BACKEND
