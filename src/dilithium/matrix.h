// The matrix A in memory, and ExpandA (FIPS 204, Algorithm 32).
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "common/base/bytes.h"
#include "common/keccak/batch.h"
#include "common/lattice/sampling.h"
#include "common/lattice/streams.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "dilithium/parameters.h"
#include "dilithium/sampling.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)

/// RejNTTPoly, Algorithm 30.
using EntryReader = sampling::UniformReader<Ring, 24>;

inline ByteArray<2> entryNonce(std::size_t row, std::size_t column) {
  return twoBytes(row << 8 | column);
}

/// Rows of transforms: A, and any columns that the owner wants after it.
class Matrix {
 public:
  static constexpr std::size_t bytesFor(std::size_t rows, std::size_t columns) {
    return Arena::bytesFor<Spectrum>(rows * columns);
  }

  Matrix(Arena& memory, std::size_t rows, std::size_t columns)
      : columns_(columns), entries_(memory.take<Spectrum>(rows * columns)) {}

  std::span<Spectrum> row(std::size_t i) { return entries_.subspan(i * columns_, columns_); }
  [[nodiscard]] std::span<const Spectrum> row(std::size_t i) const {
    return entries_.subspan(i * columns_, columns_);
  }

 private:
  std::size_t columns_;
  std::span<Spectrum> entries_;
};

/// One pass of the outer loop of ExpandA, Algorithm 32. It must outlive the jobs that it starts.
class RowSampler {
 public:
  void start(sampling::Streams& streams, std::span<Spectrum> row, std::size_t r) {
    for (std::size_t s = 0; s < row.size(); ++s)
      streams.add(readers_[s].into(row[s]), entryNonce(r, s));
  }

 private:
  std::array<EntryReader, kMaxL> readers_;
};

/// ExpandA, for a key that keeps A.
class MatrixSampler {
 public:
  /// Also finishes the jobs that are already in the batch.
  void expand(Matrix& a, const Instance& p, Bytes rho, keccak::Batch& batch) {
    sampling::Streams streams = p.shake128(batch, rho);
    for (std::size_t r = 0; r < p.k; ++r) rows_[r].start(streams, a.row(r).first(p.l), r);
    batch.finish();
  }

 private:
  std::array<RowSampler, kMaxK> rows_;
};

PQCPP_END_BACKEND
