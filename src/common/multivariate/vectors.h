// Sums of multiples of vectors, where they lie in a key. A vector has 16 bytes or more, at any
// alignment, and no kernel touches a byte outside its operands.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/multivariate/field.h"
#include "common/simd/octets.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::multivariate)

using simd::Octets;

/// kBytes bytes at one offset in each of several vectors of one length.
template <std::size_t kBytes>
struct Window {
  std::size_t offset;
  Octets fresh;  ///< All ones in the lanes that no other window covers.

  PQCPP_INLINE Octets read(const std::uint8_t* vector) const {
    return Octets::load<kBytes>(vector + offset);
  }
  PQCPP_INLINE void addTo(std::uint8_t* vector, Octets addend) const {
    (read(vector) ^ (addend & fresh)).template store<kBytes>(vector + offset);
  }
};

template <std::size_t kBytes, class Body>
PQCPP_INLINE void forEachWindowOf(std::size_t size, const Body& body) {
  static constexpr auto kOnesThenZeros = [] {
    ByteArray<2 * kBytes> bytes{};
    std::fill_n(bytes.begin(), kBytes, 0xFF);
    return bytes;
  }();
  // The odd bytes come first, so that vectors that end together share their whole windows.
  const std::size_t odd = size % kBytes;
  if (odd != 0) body(Window<kBytes>{0, Octets::load<kBytes>(&kOnesThenZeros[kBytes - odd])});
  for (std::size_t offset = odd; offset < size; offset += kBytes)
    body(Window<kBytes>{offset, Octets::splat(0xFF)});
}

/// Calls body(window) for windows that cover `size` bytes.
template <class Body>
PQCPP_INLINE void forEachWindow(std::size_t size, const Body& body) {
  if constexpr (Octets::kWidth > 16) {
    if (size < 32) return forEachWindowOf<16>(size, body);
  }
  if constexpr (Octets::kWidth > 32) {
    if (size < Octets::kWidth) return forEachWindowOf<32>(size, body);
  }
  forEachWindowOf<Octets::kWidth>(size, body);
}

/// The sum of `count` products.
PQCPP_INLINE Octets dot(const Multiplier* factors, const simd::SplitOctets* operands,
                        std::size_t count) {
  Octets sum{};
  for (std::size_t k = 0; k < count; ++k) sum = sum ^ apply(factors[k], operands[k]);
  return sum;
}

/// sum += vector.
inline void add(MutableBytes sum, Bytes vector) {
  forEachWindow(sum.size(), [&](auto window) PQCPP_INLINE_LAMBDA {
    window.addTo(sum.data(), window.read(vector.data()));
  });
}

/// sum += a vector.
inline void addMultiple(MutableBytes sum, const Multiplier& a, Bytes vector) {
  const Multiplier inRegisters = a;  // A store of bytes could change the original.
  forEachWindow(sum.size(), [&](auto window) PQCPP_INLINE_LAMBDA {
    window.addTo(sum.data(), apply(inRegisters, split(window.read(vector.data()))));
  });
}

/// sum += M x, for the matrix M whose columns follow each other in `matrix`. For short columns.
inline void addProduct(MutableBytes sum, Bytes matrix, std::span<const Multiplier> x) {
  forEachWindow(sum.size(), [&](auto window) PQCPP_INLINE_LAMBDA {
    Octets product{};
    for (std::size_t k = 0; k < x.size(); ++k)
      product = product ^ apply(x[k], split(window.read(&matrix[k * sum.size()])));
    window.addTo(sum.data(), product);
  });
}

/// The same for long columns, which it reads in their order.
inline void addTallProduct(MutableBytes sum, Bytes matrix, std::span<const Multiplier> x) {
  for (const Multiplier& a : x) addMultiple(sum, a, take(matrix, sum.size()));
}

/// sum += the sum over i <= j of x_i x_j Q_ij, for vectors Q_ij that are stored by i and then by j.
/// `scratch` has room for one vector for each x_j, and is fastest if its end is aligned.
inline void addQuadraticForm(MutableBytes sum, Bytes q, std::span<const Multiplier> x,
                             MutableBytes scratch) {
  const MutableBytes columns = scratch.last(x.size() * sum.size());
  std::ranges::fill(columns, 0);
  MutableBytes rest = columns;
  for (const Multiplier& a : x) {
    addMultiple(rest, a, take(q, rest.size()));
    take(rest, sum.size());
  }
  addProduct(sum, columns, x);
}

PQCPP_END_BACKEND
