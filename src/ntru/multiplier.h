// Products of any two polynomials, modulo q.
//
// The circulant matrix of one factor is padded to a Toeplitz one. Karatsuba's rule and Toom's
// together make 15 products of a sixth of its size. Those are transposed, so that each has a lane,
// and toeplitz.h goes on with all of them at once.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "common/base/compiler.h"
#include "common/simd/target.h"
#include "common/simd/transpose.h"
#include "ntru/parameters.h"
#include "ntru/poly.h"
#include "ntru/toeplitz.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntru)

/// A Toeplitz matrix of six blocks a side, whose diagonals are single words, times a column.
class SixBlocks {
 public:
  template <std::size_t kBlock, int kTooms>
  static constexpr SixBlocks of() {
    static_assert(kBlock >= kWidth);
    using Block = Toeplitz<kBlock, kTooms>;
    return {kBlock, kTooms + 1, Block::kScratch, &Block::multiply};
  }

  [[nodiscard]] constexpr int lostBits() const { return lostBits_; }
  [[nodiscard]] constexpr std::size_t scratchWords() const {
    return kBatches * batchWords() + innerScratch_ * kWidth;
  }

  /// out[i] = the sum over j of t[6 block + i - j] v[j], as a signed number of 16 - lostBits()
  /// bits. Up to a vector more is read of t and of v, and written of `out`.
  PQCPP_NOINLINE void multiply(std::int16_t* out, const std::int16_t* t, const std::int16_t* v,
                               std::int16_t* scratch) const {
    const std::size_t block = block_;
    alignas(kVectorAlignment) Squares squares;
    for (std::size_t row = kProducts; row < kBatches * kWidth; ++row) {
      Vector::splat(0).store(&squares[row * kWidth]);
    }
    spread(scratch, block, squares, [&](auto k, auto toom, std::size_t i) PQCPP_INLINE_LAMBDA {
      return Toom::column<toom>([&](std::size_t third) PQCPP_INLINE_LAMBDA {
        return Karatsuba::column<k>(every(block, v + 2 * third * block + i));
      });
    });
    std::int16_t* const matrices = scratch + inWholeVectors(block) * kWidth;
    spread(matrices, 2 * block, squares, [&](auto k, auto toom, std::size_t i) PQCPP_INLINE_LAMBDA {
      return Toom::matrix<toom>([&](std::size_t third) PQCPP_INLINE_LAMBDA {
        return Karatsuba::matrix<k>(every(block, t + 2 * third * block + i));
      });
    });
    for (std::size_t batch = 0; batch < kBatches; ++batch) {
      inner_(scratch + batch * batchWords(), matrices + batch * batchWords(),
             scratch + kBatches * batchWords());
    }
    gather(out, squares, scratch);
  }

 private:
  using Inner = void (*)(std::int16_t* v, const std::int16_t* t, std::int16_t* scratch);
  static constexpr std::size_t kProducts = Karatsuba::kProducts * Toom::kProducts;
  static constexpr std::size_t kBatches = (kProducts + kWidth - 1) / kWidth;

  /// Squares with a row for each product, and zeros in the rows that are left over.
  using Squares = std::array<std::int16_t, kBatches * kWidth * kWidth>;

  constexpr SixBlocks(std::size_t block, int lostBits, std::size_t innerScratch, Inner inner)
      : block_(block), lostBits_(lostBits), innerScratch_(innerScratch), inner_(inner) {}

  static constexpr std::size_t inWholeVectors(std::size_t words) {
    return (words + kWidth - 1) & ~(kWidth - 1);
  }

  /// A column and a matrix, with a vector to each entry.
  [[nodiscard]] constexpr std::size_t batchWords() const {
    return (inWholeVectors(block_) + inWholeVectors(2 * block_)) * kWidth;
  }

  /// Transposes the operands that operand(k, t, i) gives for Karatsuba's product k and Toom's t.
  PQCPP_INLINE void spread(std::int16_t* batches, std::size_t length, Squares& squares,
                           const auto& operand) const {
    const std::size_t stride = batchWords();
    for (std::size_t i = 0; i < length; i += kWidth) {
      std::array<Vector, kProducts> rows;
      simd::unroll<kProducts>([&](auto row) PQCPP_INLINE_LAMBDA {
        rows[row] = operand(std::integral_constant<std::size_t, row / Toom::kProducts>{},
                            std::integral_constant<std::size_t, row % Toom::kProducts>{}, i);
      });
      simd::unroll<kProducts>([&](auto row)
                                  PQCPP_INLINE_LAMBDA { rows[row].store(&squares[row * kWidth]); });
      touchMemory(&squares);
      for (std::size_t batch = 0; batch < kBatches; ++batch) {
        simd::transposeSquare(batches + batch * stride + i * kWidth,
                              &squares[batch * kWidth * kWidth]);
      }
    }
  }

  /// The last vector of each block runs into the next, so it is written first.
  PQCPP_INLINE void gather(std::int16_t* out, Squares& squares, const std::int16_t* batches) const {
    const std::size_t block = block_;
    const std::size_t stride = batchWords();
    // A high product divides exactly. Its factor is negative, since 2^15 is no word.
    const Vector divisor = Vector::splat(static_cast<std::int16_t>(-(1 << (16 - lostBits_))));
    for (std::size_t i = inWholeVectors(block); i != 0;) {
      i -= kWidth;
      for (std::size_t batch = 0; batch < kBatches; ++batch) {
        simd::transposeSquare(&squares[batch * kWidth * kWidth],
                              batches + batch * stride + i * kWidth);
      }
      std::array<std::array<Vector, 3>, Karatsuba::kProducts> thirds;
      simd::unroll<Karatsuba::kProducts>([&](auto k) PQCPP_INLINE_LAMBDA {
        thirds[k] = Toom::result(every(kWidth, &squares[k * Toom::kProducts * kWidth]));
      });
      simd::unroll<3>([&](auto third) PQCPP_INLINE_LAMBDA {
        const auto halves =
            Karatsuba::result([&](std::size_t k) PQCPP_INLINE_LAMBDA { return thirds[k][third]; });
        simd::unroll<2>([&](auto half) PQCPP_INLINE_LAMBDA {
          (Vector::splat(0) - mulHigh(halves[half], divisor))
              .store(out + (2 * third + half) * block + i);
        });
      });
    }
  }

  std::size_t block_;
  int lostBits_;
  std::size_t innerScratch_;
  Inner inner_;
};

/// The products of one parameter set.
struct Kernel {
  std::size_t size;
  SixBlocks whole, half;

  template <std::size_t kBlock, int kTooms>
  static constexpr Kernel of() {
    return {6 * kBlock, SixBlocks::of<kBlock, kTooms>(), SixBlocks::of<kBlock / 2, kTooms>()};
  }
};

/// By size. Chosen by measurement.
inline constexpr std::array kKernels{Kernel::of<88, 0>(), Kernel::of<120, 1>(),
                                     Kernel::of<144, 2>(), Kernel::of<216, 2>(),
                                     Kernel::of<240, 1>()};

constexpr const Kernel& kernelFor(std::size_t n) {
  return *std::ranges::lower_bound(kKernels, n, {}, &Kernel::size);
}

static_assert(std::ranges::all_of(kNtruSets, [](const ParameterSet& set) {
  const int bits = 16 - kernelFor(set.parameters.n).whole.lostBits();
  return bits >= set.parameters.logQ && set.parameters.n < std::size_t{1} << (bits - 1);
}));

/// A product is right modulo q. That of two ternary polynomials is exact.
class Multiplier {
  static constexpr Kernel kLongest = kKernels.back();

 public:
  explicit Multiplier(std::size_t n)
      : kernel_(kernelFor(n)),
        diagonals_(2 * kernel_.size),
        column_(kernel_.size + kWidth),
        product_(kernel_.size + kWidth),
        scratch_(kernel_.whole.scratchWords()) {
    std::ranges::fill(column_.span().subspan(n), std::int16_t{0});
    Vector::splat(0).store(&diagonals_[2 * kernel_.size]);
  }

  /// out = f g. Any of them may be the same.
  void multiply(Poly& out, const Poly& f, const Poly& g) {
    load(f, g);
    kernel_.whole.multiply(&product_[0], &diagonals_[0], &column_[0], &scratch_[0]);
    std::copy_n(&product_[0], out.size(), &out[0]);
  }

  /// The same in less time, where out(X) = out(1/X): only the matrix's upper blocks are needed.
  void multiplySymmetric(Poly& out, const Poly& f, const Poly& g) {
    const std::size_t half = kernel_.size / 2;
    const std::size_t n = out.size();
    load(f, g);
    kernel_.half.multiply(&out[0], &diagonals_[half], &column_[0], &scratch_[0]);
    kernel_.half.multiply(&product_[0], &diagonals_[0], &column_[half], &scratch_[0]);
    for (std::size_t i = 0; i <= n / 2; i += kWidth) {
      (out.lanes(i) + Vector::load(&product_[i])).store(&out[i]);
    }
    for (std::size_t i = 1; i <= n / 2; ++i) out[n - i] = out[i];
  }

 private:
  void load(const Poly& f, const Poly& g) {
    writeDiagonals(diagonals_.span(), f);
    std::copy_n(&g[0], g.size(), &column_[0]);
  }

  Kernel kernel_;
  Buffer<std::int16_t, 2 * kLongest.size + kWidth> diagonals_;
  Buffer<std::int16_t, kLongest.size + kWidth> column_;
  Buffer<std::int16_t, kLongest.size + kWidth> product_;
  Buffer<std::int16_t, kLongest.whole.scratchWords()> scratch_;
};

PQCPP_END_BACKEND
