// Polynomials over GF(2) modulo X^r - 1, laid out as common/gf2/ring.h says.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/gf2/ring.h"
#include "common/simd/target.h"
#include "core/arena.h"

PQCPP_BEGIN_BACKEND(pqcpp::bike)

/// `count` polynomials in a row, uninitialised, and what they take from an arena.
inline MutableBytes takePolys(Arena& memory, gf2::Shape shape, std::size_t count = 1) {
  return memory.take<std::uint8_t>(count * shape.paddedBytes());
}

constexpr std::size_t bytesForPolys(gf2::Shape shape, std::size_t count = 1) {
  return Arena::bytesFor<std::uint8_t>(count * shape.paddedBytes());
}

/// One of two polynomials in a row, such as (e0, e1).
template <class Span>
Span half(Span pair, std::size_t which) {
  return pair.subspan(which * (pair.size() / 2), pair.size() / 2);
}

/// std::popcount may use a table.
inline std::uint32_t weightOfWord(std::uint64_t word) {
  word -= word >> 1 & 0x5555'5555'5555'5555;
  word = (word & 0x3333'3333'3333'3333) + (word >> 2 & 0x3333'3333'3333'3333);
  word = (word + (word >> 4)) & 0x0F0F'0F0F'0F0F'0F0F;
  return static_cast<std::uint32_t>(word * 0x0101'0101'0101'0101 >> 56);
}

inline std::uint32_t weightOf(Bytes poly) {
  std::uint32_t weight = 0;
  for (std::size_t at = 0; at < poly.size(); at += 8)
    weight += weightOfWord(loadLittleEndian(&poly[at]));
  return weight;
}

/// Fills `out` with `gap` zero bits, the r coefficients twice over, and zeros. Every rotation of
/// the polynomial is then a stretch of it. It has room for two polynomials at least.
inline void writeTwice(MutableBytes out, Bytes poly, std::size_t r, std::size_t gap) {
  wipe(out);
  for (const std::size_t start : {gap, gap + r}) {
    std::uint8_t* const to = &out[start / 8];
    const std::size_t shift = start % 8;
    storeLittleEndian(to, loadLittleEndian(to) | loadLittleEndian(poly.data()) << shift);
    PQCPP_INDEPENDENT_LOOP
    for (std::size_t at = 8; 8 * at < r + shift; at += 8) {
      storeLittleEndian(to + at, loadLittleEndian(&poly[at]) << shift |
                                     loadLittleEndian(&poly[at - 1]) >> (8 - shift));
    }
  }
}

/// Multiplication, with its memory.
class Ring {
 public:
  static constexpr std::size_t bytesTaken(gf2::Shape shape) {
    return Arena::bytesFor<std::uint8_t>(gf2::scratchBytes(shape));
  }

  Ring(Arena& memory, gf2::Shape itsShape)
      : shape(itsShape), scratch_(memory.take<std::uint8_t>(gf2::scratchBytes(shape))) {}

  /// sum += a b
  void addProduct(MutableBytes sum, Bytes a, Bytes b) const {
    gf2::addProduct(shape, sum, a, b, scratch_);
  }

  /// The product is another polynomial than its factors.
  void multiply(MutableBytes product, Bytes a, Bytes b) const {
    wipe(product);
    addProduct(product, a, b);
  }

  const gf2::Shape shape;

 private:
  MutableBytes scratch_;
};

PQCPP_END_BACKEND
