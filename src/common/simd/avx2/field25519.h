// Arithmetic modulo p = 2^255 - 19 in four full words, with MULX and ADX. curves/field.h has the
// interface.
#pragma once

#include <array>
#include <cstdint>

#include "common/base/compiler.h"
#include "common/simd/avx2/products.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

/// Any value below 2^256.
struct Loose25519 {
  std::array<std::uint64_t, 4> limbs;
};

/// Below 2^255 + 2^23.
struct Folded25519 : Loose25519 {
  using Loose = Loose25519;

  PQCPP_INLINE static Folded25519 fromWords(const std::array<std::uint64_t, 4>& x) { return {{x}}; }
  [[nodiscard]] PQCPP_INLINE std::array<std::uint64_t, 4> toWords() const { return limbs; }
};

namespace adx {

// clang-format off

// NOLINTBEGIN(*-init-variables, *-isolate-declaration): the assembly sets them.

/// Five words, as 2^255 is 19. The last is at most 2^17.
PQCPP_INLINE Folded25519 fold(Five x) {
  auto [r0, r1, r2, r3, r4] = x;
  __asm__("btr $63, %[r3]\n"
          "adc %[r4], %[r4]\n"
          "imul $19, %[r4], %[r4]\n"
          "add %[r4], %[r0]\n"
          "adc $0, %[r1]\n"
          "adc $0, %[r2]\n"
          "adc $0, %[r3]\n"
          : [r0] "+r"(r0), [r1] "+r"(r1), [r2] "+r"(r2), [r3] "+r"(r3), [r4] "+r"(r4)
          :
          : "cc");
  return {{{r0, r1, r2, r3}}};
}

/// Eight words, as 2^256 is 38. Through addRow(), Clang would pass half of them in memory.
PQCPP_INLINE Folded25519 fold(Eight x) {
  auto [r0, r1, r2, r3, r4, r5, r6, r7] = x;
  Word lo;
  __asm__("xor %k[lo], %k[lo]\n"
          PQCPP_ADD_PRODUCT(r4, r4, r0, r1)
          "mov $0, %k[r4]\n"
          PQCPP_ADD_PRODUCT(r5, r5, r1, r2)
          PQCPP_ADD_PRODUCT(r6, r6, r2, r3)
          PQCPP_ADD_PRODUCT(r7, r7, r3, r4)
          "adc $0, %[r4]\n"
          : [r0] "+&r"(r0), [r1] "+&r"(r1), [r2] "+&r"(r2), [r3] "+&r"(r3), [r4] "+&r"(r4),
            [r5] "+&r"(r5), [r6] "+&r"(r6), [r7] "+&r"(r7), [lo] "=&r"(lo)
          : "d"(Word{38})
          : "cc");
  return fold(Five{r0, r1, r2, r3, r4});
}

}  // namespace adx

PQCPP_INLINE Folded25519 operator*(const Loose25519& a, const Loose25519& b) {
  return adx::fold(adx::product(a.limbs, b.limbs));
}

PQCPP_INLINE Folded25519 square(const Loose25519& a) {
  return adx::fold(adx::square(a.limbs));
}

PQCPP_INLINE Folded25519 multiplyAdd(const Loose25519& a, std::uint32_t n, const Folded25519& b) {
  return adx::fold(adx::addRow(b.limbs[0], b.limbs[1], b.limbs[2], b.limbs[3], a.limbs, n));
}

/// A sum that wraps is left below 2^24, so the 38 that it is owed carries no further.
PQCPP_INLINE Loose25519 operator+(const Folded25519& a, const Folded25519& b) {
  auto [r0, r1, r2, r3] = a.limbs;
  adx::Word wrap = 0;
  __asm__("add %[b0], %[r0]\n"
          "adc %[b1], %[r1]\n"
          "adc %[b2], %[r2]\n"
          "adc %[b3], %[r3]\n"
          "sbb %k[wrap], %k[wrap]\n"
          "and $38, %k[wrap]\n"
          "add %[wrap], %[r0]\n"
          : [r0] "+&r"(r0), [r1] "+&r"(r1), [r2] "+&r"(r2), [r3] "+&r"(r3), [wrap] "+&r"(wrap)
          : PQCPP_WORDS_OF(b, b.limbs)
          : "cc");
  return {{r0, r1, r2, r3}};
}

/// A difference that wraps is left above 2^254, so taking off 38 cannot wrap again.
PQCPP_INLINE Loose25519 operator-(const Folded25519& a, const Folded25519& b) {
  auto [r0, r1, r2, r3] = a.limbs;
  adx::Word wrap = 0;
  __asm__("sub %[b0], %[r0]\n"
          "sbb %[b1], %[r1]\n"
          "sbb %[b2], %[r2]\n"
          "sbb %[b3], %[r3]\n"
          "sbb %k[wrap], %k[wrap]\n"
          "and $38, %k[wrap]\n"
          "sub %[wrap], %[r0]\n"
          "sbb $0, %[r1]\n"
          "sbb $0, %[r2]\n"
          "sbb $0, %[r3]\n"
          : [r0] "+&r"(r0), [r1] "+&r"(r1), [r2] "+&r"(r2), [r3] "+&r"(r3), [wrap] "+&r"(wrap)
          : PQCPP_WORDS_OF(b, b.limbs)
          : "cc");
  return {{r0, r1, r2, r3}};
}

// NOLINTEND(*-init-variables, *-isolate-declaration)
// clang-format on

PQCPP_END_BACKEND
