// Matrices of nHat rows, and their products. Words wrap modulo 2^16, which q divides.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/simd/lanes.h"
#include "common/simd/settle.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "frodo/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::frodo)

using Vector = simd::Lanes16;
inline constexpr std::size_t kWidth = Vector::kWidth;

using Words = std::span<std::int16_t>;

/// nHat by nHat, row by row.
using Square = std::array<std::int16_t, kNHat * kNHat>;

/// nHat by n, in an arena. Each row is padded to whole vectors, at first with zeros.
class Strip {
 public:
  static constexpr std::size_t bytesTaken(std::size_t n) {
    return Arena::bytesFor<std::int16_t>(kNHat * roundUp(n, kWidth));
  }

  Strip(Arena& memory, std::size_t n)
      : n_(n), stride_(roundUp(n, kWidth)), words_(memory.take<std::int16_t>(kNHat * stride_)) {
    for (std::size_t i = 0; i < kNHat; ++i) std::fill_n(&row(i)[0] + n, stride_ - n, 0);
  }

  [[nodiscard]] Words row(std::size_t i) const { return words_.subspan(i * stride_, n_); }
  [[nodiscard]] Words padded() const { return words_; }
  [[nodiscard]] std::size_t stride() const { return stride_; }

 private:
  std::size_t n_;
  std::size_t stride_;
  Words words_;
};

/// Lane i of the result is the sum of the lanes of sums[i % nHat] whose number is i / nHat in
/// blocks of nHat.
PQCPP_INLINE Vector foldBlocks(std::array<Vector, kNHat>& sums) {
  simd::unroll<std::countr_zero(kNHat)>([&](auto level) PQCPP_INLINE_LAMBDA {
    simd::unroll<(kNHat / 2 >> level)>([&](auto i) PQCPP_INLINE_LAMBDA {
      simd::swapBlocks<std::size_t{1} << level>(sums[2 * i], sums[2 * i + 1]);
      sums[i] = sums[2 * i] + sums[2 * i + 1];
    });
  });
  return sums[0];
}

/// sum += a b^T, where the padding of one of the two is zero. Two rows of a meet four of b at a
/// time, which takes six loads for eight products.
inline void addProductWithTranspose(Square& sum, const Strip& a, const Strip& b) {
  const std::size_t stride = a.stride();
  for (std::size_t top = 0; top < kNHat; top += 2) {
    for (std::size_t left = 0; left < kNHat; left += 4) {
      const std::int16_t* const ofA = a.row(top).data();
      const std::int16_t* const ofB = b.row(left).data();
      std::array<Vector, kNHat> sums{};
      for (std::size_t k = 0; k < stride; k += kWidth) {
        const std::array upperAndLower{Vector::load(ofA + k), Vector::load(ofA + stride + k)};
        simd::unroll<4>([&](auto j) PQCPP_INLINE_LAMBDA {
          Vector entries = Vector::load(ofB + j * stride + k);
          simd::settle(entries);
          sums[j] = sums[j] + mulLow(upperAndLower[0], entries);
          sums[4 + j] = sums[4 + j] + mulLow(upperAndLower[1], entries);
        });
      }
      std::array<std::int16_t, kWidth> parts;
      foldBlocks(sums).store(parts.data());
      for (std::size_t i = 0; i < kWidth; ++i) {
        std::int16_t& entry = sum[(top + i / 4 % 2) * kNHat + left + i % 4];
        entry = static_cast<std::int16_t>(entry + parts[i]);
      }
    }
  }
}

/// sum += (the nHat columns of a from `first` on) b
inline void addProduct(const Strip& sum, const Strip& a, std::size_t first, const Strip& b) {
  const std::size_t stride = b.stride();
  const std::int16_t* const ofB = b.padded().data();
  for (std::size_t i = 0; i < kNHat; ++i) {
    std::array<Vector, kNHat> factors;
    simd::unroll<kNHat>(
        [&](auto j) PQCPP_INLINE_LAMBDA { factors[j] = Vector::splat(a.row(i)[first + j]); });
    std::int16_t* const out = sum.row(i).data();
    for (std::size_t k = 0; k < stride; k += kWidth) {
      Vector total = Vector::load(out + k);
      simd::unroll<kNHat>([&](auto j) PQCPP_INLINE_LAMBDA {
        total = total + mulLow(factors[j], Vector::load(ofB + j * stride + k));
      });
      total.store(out + k);
    }
  }
}

PQCPP_END_BACKEND
