// Montgomery arithmetic with MULX and ADX: in registers for a prime of four or six words, and in
// memory for any other modulus. simd/fastest_montgomery.h has the interface.
#pragma once

#include <array>
#include <cstddef>

#include "common/base/compiler.h"
#include "common/simd/avx2/products.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)
namespace adx {

struct Blocks {
  static constexpr std::size_t kLimbs = 4;

  PQCPP_INLINE static Word addRow(Word* r, const Word* a, Word factor, Word carry) {
    return accumulate(r, a, factor, carry);
  }
};

// clang-format off

#define PQCPP_CHAIN_OF_FOUR(first, next) \
  first " %[b0], %[r0]\n" next " %[b1], %[r1]\n" next " %[b2], %[r2]\n" next " %[b3], %[r3]\n"
#define PQCPP_CHAIN_OF_SIX(first, next) \
  PQCPP_CHAIN_OF_FOUR(first, next) next " %[b4], %[r4]\n" next " %[b5], %[r5]\n"
#define PQCPP_FOUR_OF_R [r0] "+&r"(r[0]), [r1] "+&r"(r[1]), [r2] "+&r"(r[2]), [r3] "+&r"(r[3])
#define PQCPP_SIX_OF_R PQCPP_FOUR_OF_R, [r4] "+&r"(r[4]), [r5] "+&r"(r[5])
#define PQCPP_FOUR_OF_B [b0] "rme"(b[0]), [b1] "rme"(b[1]), [b2] "rme"(b[2]), [b3] "rme"(b[3])
#define PQCPP_SIX_OF_B PQCPP_FOUR_OF_B, [b4] "rme"(b[4]), [b5] "rme"(b[5])

/// (top, r) += b
template <std::size_t kCount>
PQCPP_INLINE void addTo(Word& top, std::array<Word, kCount>& r, const std::array<Word, kCount>& b) {
  if constexpr (kCount == 4) {
    __asm__(PQCPP_CHAIN_OF_FOUR("add", "adc") "adc $0, %[top]" : PQCPP_FOUR_OF_R, [top] "+r"(top) : PQCPP_FOUR_OF_B : "cc");
  } else {
    __asm__(PQCPP_CHAIN_OF_SIX("add", "adc") "adc $0, %[top]" : PQCPP_SIX_OF_R, [top] "+r"(top) : PQCPP_SIX_OF_B : "cc");
  }
}

/// r += b, dropping the carry.
template <std::size_t kCount>
PQCPP_INLINE void addTo(std::array<Word, kCount>& r, const std::array<Word, kCount>& b) {
  if constexpr (kCount == 4) {
    __asm__(PQCPP_CHAIN_OF_FOUR("add", "adc") : PQCPP_FOUR_OF_R : PQCPP_FOUR_OF_B : "cc");
  } else {
    __asm__(PQCPP_CHAIN_OF_SIX("add", "adc") : PQCPP_SIX_OF_R : PQCPP_SIX_OF_B : "cc");
  }
}

/// (top, r) -= b
template <std::size_t kCount>
PQCPP_INLINE void subtractFrom(Word& top, std::array<Word, kCount>& r, const std::array<Word, kCount>& b) {
  if constexpr (kCount == 4) {
    __asm__(PQCPP_CHAIN_OF_FOUR("sub", "sbb") "sbb $0, %[top]" : PQCPP_FOUR_OF_R, [top] "+r"(top) : PQCPP_FOUR_OF_B : "cc");
  } else {
    __asm__(PQCPP_CHAIN_OF_SIX("sub", "sbb") "sbb $0, %[top]" : PQCPP_SIX_OF_R, [top] "+r"(top) : PQCPP_SIX_OF_B : "cc");
  }
}

#undef PQCPP_CHAIN_OF_FOUR
#undef PQCPP_CHAIN_OF_SIX
#undef PQCPP_FOUR_OF_R
#undef PQCPP_SIX_OF_R
#undef PQCPP_FOUR_OF_B
#undef PQCPP_SIX_OF_B

// clang-format on

template <class P>
class Montgomery {
 public:
  using Limbs = P::Limbs;

  PQCPP_INLINE static Limbs add(const Limbs& a, const Limbs& b) {
    Limbs r = copyOf(a);
    Word top = 0;
    addTo(top, r, b);
    subtractFrom(top, r, P::kP);
    return plusPIf(top, r);
  }

  PQCPP_INLINE static Limbs subtract(const Limbs& a, const Limbs& b) {
    Limbs r = copyOf(a);
    Word top = 0;
    subtractFrom(top, r, b);
    return plusPIf(top, r);
  }

  PQCPP_NOINLINE static Limbs multiply(const Limbs& a, const Limbs& b) {
    if constexpr (P::kCount == 4) {
      return reduce(product(a, b));
    } else {
      Limbs low;
      Limbs high{};
      unroll<P::kCount>([&](auto i)
                            PQCPP_INLINE_LAMBDA { low[i] = addRowAndShift(high, a, b[i]); });
      return reduce(low, high);
    }
  }

  PQCPP_NOINLINE static Limbs square(const Limbs& a) {
    if constexpr (P::kCount == 4) {
      return reduce(adx::square(a));
    } else {
      return multiply(a, a);
    }
  }

 private:
  /// Word by word: a vector could not be loaded from the stores that have just written it.
  PQCPP_INLINE static Limbs copyOf(const Limbs& a) {
    Limbs r;
    unroll<P::kCount>([&](auto i) PQCPP_INLINE_LAMBDA { r[i] = a[i]; });
    return r;
  }

  PQCPP_INLINE static Limbs plusPIf(Word mask, Limbs& r) {
    Limbs masked;
    unroll<P::kCount>([&](auto i) PQCPP_INLINE_LAMBDA { masked[i] = P::kP[i] & mask; });
    addTo(r, masked);
    return copyOf(r);
  }

  /// r = (r + q p) / 2^64, for the q that makes it exact.
  PQCPP_INLINE static void divideByWord(Limbs& r) {
    if constexpr (P::kCount == 4 && P::kP[0] == ~Word{0} && P::kP[1] == 0xFFFF'FFFF &&
                  P::kP[2] == 0) {
      // P-256: q is r[0], and p + 1 is 2^96 + p[3] 2^192.
      const Word q = r[0];
      const __uint128_t upper = __uint128_t{q} * opaque(P::kP[3]);
      r = {r[1], r[2], r[3], static_cast<Word>(upper >> 64)};
      addTo(r, {q << 32, q >> 32, static_cast<Word>(upper), 0});
    } else {
      addRowAndShift(r, P::kP, r[0] * P::kFactor);
    }
  }

  /// low / R is at most p, and high is below it.
  PQCPP_INLINE static Limbs reduce(Limbs low, const Limbs& high) {
    unroll<P::kCount>([&](auto) PQCPP_INLINE_LAMBDA { divideByWord(low); });
    return add(low, high);
  }

  PQCPP_INLINE static Limbs reduce(const Eight& x) {
    return reduce({x[0], x[1], x[2], x[3]}, {x[4], x[5], x[6], x[7]});
  }
};

}  // namespace adx
PQCPP_END_BACKEND
