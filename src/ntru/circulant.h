// Products with a ternary factor, through the shared NTT.
//
// Multiplying by f modulo X^n - 1 is multiplying by a circulant matrix. Cut into blocks of 256 by
// 256, it has the same block all along each diagonal, and that block acts as the top half of a
// cyclic convolution of length 512. So one transform serves every n, and nothing is folded back.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/ntt/crt.h"
#include "common/simd/target.h"
#include "common/wipe.h"
#include "ntru/parameters.h"
#include "ntru/poly.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntru)

inline constexpr std::size_t kBlock = 256;
using Crt = ntt::Crt<2 * kBlock, ntt::Wrap::kCyclic>;

constexpr std::size_t blocksOf(std::size_t n) { return (n + kBlock - 1) / kBlock; }
inline constexpr std::size_t kMaxBlocks = blocksOf(kLargest.n);

// A coefficient of a product has n terms: ternary times reduced modulo q, or times ternary.
static_assert(std::int64_t{kLargest.n} * kLargest.q() / 2 <= Crt::productLimit(ntt::Primes::kTwo));
static_assert(std::int64_t{kLargest.n} <= Crt::productLimit(ntt::Primes::kOne));

/// The transforms of a polynomial's blocks, from the bottom left of its matrix to the top right.
class Circulant {
 public:
  /// One prime serves if both factors are ternary.
  Circulant(std::size_t n, ntt::Primes primes) : count_(2 * blocksOf(n) - 1), primes_(primes) {}

  /// For the owner of a secret one.
  void wipe() { blocks_.wipeFirst(count_, primes_); }

 private:
  friend class CirculantMultiplier;

  Crt::Spectra<2 * kMaxBlocks - 1> blocks_;
  std::size_t count_;
  ntt::Primes primes_;
};

/// Every `bound` is the magnitude of a polynomial's coefficients: 1, or q/2 for one factor.
class CirculantMultiplier {
 public:
  explicit CirculantMultiplier(std::size_t n) : words_(2 * blocksOf(n) * kBlock), k_(blocksOf(n)) {}
  CirculantMultiplier(const CirculantMultiplier&) = delete;
  CirculantMultiplier& operator=(const CirculantMultiplier&) = delete;
  ~CirculantMultiplier() { column_.wipeFirst(k_); }

  void prepare(Circulant& out, const Poly& f, int bound) {
    writeDiagonals(words_.span(), f);
    for (std::size_t i = 0; i < out.count_; ++i) {
      Crt::forward(out.blocks_, out.count_ - 1 - i, window(i), bound, out.primes_);
    }
  }

  /// out = f g over the integers, modulo 2^16. `out` may be `g`.
  void multiply(Poly& out, const Circulant& f, const Poly& g, int bound) {
    for (std::size_t j = 0; j < k_; ++j) {
      std::int16_t* const end = std::copy_n(&g[j * kBlock], lengthOf(j, g), &words_[0]);
      std::fill(end, &words_[2 * kBlock], std::int16_t{0});
      crt_.forward(column_, j, window(0), bound, f.primes_);
    }
    for (std::size_t i = 0; i < k_; ++i) {
      const Crt::Coefficients row = crt_.dot(f.blocks_, k_ - 1 - i, column_, k_, f.primes_, kBlock);
      std::copy_n(&row[kBlock], lengthOf(i, out), &out[i * kBlock]);
    }
  }

 private:
  static std::size_t lengthOf(std::size_t block, const Poly& f) {
    return std::min(kBlock, f.size() - block * kBlock);
  }

  Crt::Coefficients window(std::size_t block) {
    return words_.span().subspan(block * kBlock).first<2 * kBlock>();
  }

  Wiped<Crt> crt_;
  Crt::Multipliers<kMaxBlocks> column_;
  Buffer<std::int16_t, 2 * kMaxBlocks * kBlock> words_;
  std::size_t k_;
};

PQCPP_END_BACKEND
