// Solving A x = b for a secret square matrix, in constant time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/base/constant_time.h"
#include "common/multivariate/field.h"
#include "common/multivariate/vectors.h"
#include "common/simd/octets.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::multivariate)

/// Gaussian elimination on the columns of A, which is how keys store it. Each column is a pair
/// (A u, u), and starts with a unit vector for u. Sums of such pairs are such pairs: so reducing
/// (b, 0) to (0, x) by triangular columns gives A x = b.
///
/// Plain data, for its owner to wipe.
template <std::size_t kMaxSize>
class LinearSystem {
 public:
  /// Takes A, of `size` columns, and returns whether it is invertible, and its top left corner of
  /// `corner` rows and columns too.
  ct::Mask eliminate(Field field, std::size_t size, Bytes a, std::size_t corner = 0) {
    size_ = size;
    halfBytes_ = field.bytes(size);
    for (std::size_t j = 0; j < size; ++j) {
      start(columns_[j], take(a, halfBytes_));
      field.add(columns_[j].data(), size + j, 1);
    }
    ct::Mask invertible = ct::Mask::ifZero(0);
    for (std::size_t k = 0; k < size; ++k)
      invertible = invertible & ~ct::Mask::ifZero(clearRow(field, k, k < corner ? corner : size));
    return invertible;
  }

  /// For an invertible A.
  void solve(Field field, MutableBytes x, Bytes b) {
    start(reduced_, b);
    for (std::size_t k = 0; k < size_; ++k) {
      const Multiplier factor = field.prepare(field.get(reduced_.data(), k));
      for (std::size_t at = 0; at < 2 * halfBytes_; at += Octets::kWidth)
        addAt(reduced_, at, apply(factor, split(Octets::load(&columns_[k][at]))));
    }
    append(x, Bytes(reduced_).subspan(halfBytes_, halfBytes_));
  }

 private:
  using Column = ByteArray<2 * kMaxSize>;
  static_assert(sizeof(Column) % Octets::kWidth == 0);

  static void start(Column& column, Bytes firstHalf) {
    for (std::size_t at = 0; at < column.size(); at += Octets::kWidth) Octets{}.store(&column[at]);
    add(MutableBytes(column).first(firstHalf.size()), firstHalf);
  }

  PQCPP_INLINE static void addAt(Column& column, std::size_t at, Octets addend) {
    (Octets::load(&column[at]) ^ addend).store(&column[at]);
  }

  /// Makes entry k one in column k, and zero in those after it, whose earlier entries are zero
  /// already. Returns the pivot, which is zero only if none of the columns before `pivotEnd` has
  /// one.
  Element clearRow(Field field, std::size_t k, std::size_t pivotEnd) {
    const std::size_t size = size_;
    Element pivot = field.get(columns_[k].data(), k);
    std::uint32_t seen = pivot;
    for (std::size_t j = k + 1; j < pivotEnd; ++j) {
      const Element entry = field.get(columns_[j].data(), k);
      joinsPivot_[j] = static_cast<std::uint8_t>(opaque(seen - 1) >> 8);  // While `seen` is zero.
      pivot ^= static_cast<Element>(entry & joinsPivot_[j]);
      seen |= entry;
      entries_[j] = field.prepare(entry);
    }
    for (std::size_t j = pivotEnd; j < size; ++j)
      entries_[j] = field.prepare(field.get(columns_[j].data(), k));
    const Multiplier scale = field.prepare(field.inverse(pivot));

    const std::size_t end = 2 * halfBytes_;
    for (std::size_t at = field.bytes(k) & ~(Octets::kWidth - 1); at < end; at += Octets::kWidth) {
      Octets column = Octets::load(&columns_[k][at]);
      for (std::size_t j = k + 1; j < pivotEnd; ++j)
        column = column ^ (Octets::load(&columns_[j][at]) & Octets::splat(joinsPivot_[j]));
      column = apply(scale, split(column));
      column.store(&columns_[k][at]);
      const simd::SplitOctets operand = split(column);
      for (std::size_t j = k + 1; j < size; ++j)
        addAt(columns_[j], at, apply(entries_[j], operand));
    }
    return pivot;
  }

  alignas(Octets) std::array<Column, kMaxSize> columns_;
  Column reduced_;
  std::array<Multiplier, kMaxSize> entries_;
  ByteArray<kMaxSize> joinsPivot_;
  std::size_t size_;
  std::size_t halfBytes_;
};

PQCPP_END_BACKEND
