// The challenge c, and its products with s1 and s2. It has few terms and they have small
// coefficients, so adding up rotations, a byte to a coefficient, is faster than the NTT.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/base/footprint.h"
#include "common/lattice/elements.h"
#include "common/simd/lanes.h"
#include "common/simd/octets.h"
#include "common/simd/target.h"
#include "dilithium/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)

/// A polynomial s of s1 or s2, as the bytes eta + s, eta - s and eta + s again. Since X^256 is -1,
/// every +-X^i s is 256 consecutive bytes of that.
using Rotations = ByteArray<3 * kN>;

/// `bytes` has room for that, apart from s.
PQCPP_NOINLINE inline void writeRotations(MutableBytes bytes, const Poly& s, std::int32_t eta) {
  PQCPP_INDEPENDENT_LOOP
  for (std::size_t i = 0; i < kN; ++i) {
    bytes[i] = bytes[2 * kN + i] = static_cast<std::uint8_t>(eta + s[i]);
    bytes[kN + i] = static_cast<std::uint8_t>(eta - s[i]);
  }
}

/// The terms of c. Addresses depend on them, so c must be public.
class SparseChallenge {
 public:
  void set(const Poly& c) {
    using elements::Vector;
    const Vector zero = Vector::splat(0);
    Vector start = Vector::splat(kN) - Vector::load(simd::kLaneNumbers<std::int32_t>.data());
    count_ = 0;
    for (std::size_t i = 0; i < kN; i += Vector::kWidth) {
      const Vector isPositive = greater(Vector::load(&c[i]), zero);
      count_ += elements::storeIf(&starts_[count_], start + (isPositive & Vector::splat(kN)),
                                  isPositive | greater(zero, Vector::load(&c[i])));
      start = start - Vector::splat(Vector::kWidth);
    }
  }

  /// Undoes set().
  void write(Poly& c) const {
    c.fill(0);
    for (std::size_t term = 0; term < count_; ++term) {
      const auto start = static_cast<std::size_t>(starts_[term]);
      c[(2 * kN - start) % kN] = start > kN ? 1 : -1;
    }
  }

  /// Adds c s to `out`, or subtracts it for a negative kSign. `s` holds Rotations.
  template <int kSign>
  void accumulate(Poly& out, Bytes s, const Parameters& p) const {
    // A byte holds the sum of 31 terms of at most 2 eta, or of all of them if eta is 2.
    static_assert(kLevel5.tau * 2 * 2 < 256 && kLevel3.tau <= 2 * 31);
    const std::size_t split = p.eta == 2 ? count_ : count_ / 2;
    ByteArray<kN> first;
    ByteArray<kN> second;
    sum(first, s, 0, split);
    sum(second, s, split, count_);
    const std::int32_t bias = p.beta();
    for (std::size_t i = 0; i < kN; ++i) out[i] += kSign * (first[i] + second[i] - bias);
  }

 private:
  PQCPP_NOINLINE void sum(ByteArray<kN>& out, Bytes s, std::size_t from, std::size_t to) const {
    using simd::Octets;
    // As many sums as stay in registers.
    constexpr std::size_t kAtOnce =
        std::min<std::size_t>(kIsMicrocontroller ? 4 : 8, kN / Octets::kWidth);
    for (std::size_t i = 0; i < kN; i += kAtOnce * Octets::kWidth) {
      std::array<Octets, kAtOnce> sums{};
      for (std::size_t term = from; term < to; ++term) {
        const std::uint8_t* const rotation = s.data() + starts_[term] + i;
        simd::unroll<kAtOnce>([&](auto j) PQCPP_INLINE_LAMBDA {
          sums[j] = sums[j] + Octets::load(rotation + j * Octets::kWidth);
        });
      }
      simd::unroll<kAtOnce>(
          [&](auto j) PQCPP_INLINE_LAMBDA { sums[j].store(&out[i + j * Octets::kWidth]); });
    }
  }

  std::array<std::int32_t, kLevel5.tau + elements::Vector::kWidth> starts_;
  std::size_t count_;
};

PQCPP_END_BACKEND
