// Products of integers in full words, with MULX and ADX. It is assembly because compilers do not
// keep two carry chains apart: ADCX carries through CF, and ADOX through OF. An XOR clears both.
#pragma once

#include <array>
#include <cstdint>

#include "common/base/compiler.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)
namespace adx {

using Word = std::uint64_t;
using Four = std::array<Word, 4>;
using Five = std::array<Word, 5>;
using Six = std::array<Word, 6>;
using Eight = std::array<Word, 8>;

// clang-format off

/// (upper, lower) += factor * rdx: the low half through CF, and the high half through OF.
#define PQCPP_ADD_PRODUCT(factor, spare, lower, upper) \
  "mulx %[" #factor "], %[lo], %[" #spare "]\n"        \
  "adcx %[lo], %[" #lower "]\n"                        \
  "adox %[" #spare "], %[" #upper "]\n"

/// (upper, lower) = 2 (upper, lower) + word^2: doubling through CF, and adding through OF.
#define PQCPP_DOUBLE_AND_ADD_SQUARE(word, lower, upper) \
  "mov %[" #word "], %%rdx\n"                           \
  "mulx %%rdx, %[" #word "], %%rdx\n"                   \
  "adcx %[" #lower "], %[" #lower "]\n"                 \
  "adox %[" #word "], %[" #lower "]\n"                  \
  "adcx %[" #upper "], %[" #upper "]\n"                 \
  "adox %%rdx, %[" #upper "]\n"

// Given the choice, Clang takes memory, and copies the word there even if it is there already.
#if defined(__clang__)
#define PQCPP_WORD_OF(name, x, i) [name##i] "m"((x)[i])
#else
#define PQCPP_WORD_OF(name, x, i) [name##i] "rm"((x)[i])
#endif
#define PQCPP_WORDS_OF(name, x) PQCPP_WORD_OF(name, x, 0), PQCPP_WORD_OF(name, x, 1), PQCPP_WORD_OF(name, x, 2), PQCPP_WORD_OF(name, x, 3)

/// The same as PQCPP_ADD_PRODUCT, for the word at an offset from the pointer `a`.
#define PQCPP_ADD_PRODUCT_AT(offset, lower, upper) \
  "mulx " #offset "(%[a]), %[lo], %[hi]\n"         \
  "adcx %[lo], %[" #lower "]\n"                    \
  "adox %[hi], %[" #upper "]\n"

/// The word at that offset from `r` takes the low half, and `carry` from the word before.
#define PQCPP_ACCUMULATE_AT(offset, carry, next) \
  "mulx " #offset "(%[a]), %[lo], %[" #next "]\n" \
  "adcx " #offset "(%[r]), %[lo]\n"              \
  "adox %[" #carry "], %[lo]\n"                  \
  "mov %[lo], " #offset "(%[r])\n"

// NOLINTBEGIN(*-init-variables, *-isolate-declaration, *-non-const-parameter): the assembly sets them.

/// a n
PQCPP_INLINE Five row(const Four& a, Word n) {
  Word r0, r1, r2, r3, r4, lo;
  __asm__("mulx %[a0], %[r0], %[r1]\n"
          "mulx %[a1], %[lo], %[r2]\n"
          "add %[lo], %[r1]\n"
          "mulx %[a2], %[lo], %[r3]\n"
          "adc %[lo], %[r2]\n"
          "mulx %[a3], %[lo], %[r4]\n"
          "adc %[lo], %[r3]\n"
          "adc $0, %[r4]\n"
          : [r0] "=&r"(r0), [r1] "=&r"(r1), [r2] "=&r"(r2), [r3] "=&r"(r3), [r4] "=&r"(r4), [lo] "=&r"(lo)
          : PQCPP_WORDS_OF(a, a), "d"(n)
          : "cc");
  return {r0, r1, r2, r3, r4};
}

/// (r3, r2, r1, r0) + a n
PQCPP_INLINE Five addRow(Word r0, Word r1, Word r2, Word r3, const Four& a, Word n) {
  Word r4, lo, hi;
  __asm__("xor %k[r4], %k[r4]\n"
          PQCPP_ADD_PRODUCT(a0, hi, r0, r1)
          PQCPP_ADD_PRODUCT(a1, hi, r1, r2)
          PQCPP_ADD_PRODUCT(a2, hi, r2, r3)
          PQCPP_ADD_PRODUCT(a3, hi, r3, r4)
          "adc $0, %[r4]\n"
          : [r0] "+&r"(r0), [r1] "+&r"(r1), [r2] "+&r"(r2), [r3] "+&r"(r3), [r4] "=&r"(r4),
            [lo] "=&r"(lo), [hi] "=&r"(hi)
          : PQCPP_WORDS_OF(a, a), "d"(n)
          : "cc");
  return {r0, r1, r2, r3, r4};
}

PQCPP_INLINE Eight product(const Four& a, const Four& b) {
  const Five r = row(a, b[0]);
  const Five s = addRow(r[1], r[2], r[3], r[4], a, b[1]);
  const Five t = addRow(s[1], s[2], s[3], s[4], a, b[2]);
  const Five u = addRow(t[1], t[2], t[3], t[4], a, b[3]);
  return {r[0], s[0], t[0], u[0], u[1], u[2], u[3], u[4]};
}

PQCPP_INLINE Eight square(const Four& a) {
  auto [a0, a1, a2, a3] = a;
  Word r1, r2, r3, r4, r5, r6, r7;
  __asm__(// (r6, ..., r1) = the products of different words. r7 is zero, and r6 spare until the last.
          "mov %[a0], %%rdx\n"
          "xor %k[r7], %k[r7]\n"
          "mulx %[a1], %[r1], %[r2]\n"
          "mulx %[a2], %[r6], %[r3]\n"
          "adcx %[r6], %[r2]\n"
          "mulx %[a3], %[r6], %[r4]\n"
          "adcx %[r6], %[r3]\n"
          "mov %[a1], %%rdx\n"
          "mulx %[a2], %[r6], %[r5]\n"
          "adox %[r6], %[r3]\n"
          "adcx %[r5], %[r4]\n"
          "mulx %[a3], %[r6], %[r5]\n"
          "adox %[r6], %[r4]\n"
          "mov %[a2], %%rdx\n"
          "mulx %[a3], %%rdx, %[r6]\n"
          "adcx %%rdx, %[r5]\n"
          "adox %[r7], %[r5]\n"
          "adcx %[r7], %[r6]\n"
          "adox %[r7], %[r6]\n"
          // (r7, ..., r1, a0) = twice those, and the squares of the words.
          "mov %[a0], %%rdx\n"
          "xor %k[r7], %k[r7]\n"
          "mulx %%rdx, %[a0], %%rdx\n"
          "adcx %[r1], %[r1]\n"
          "adox %%rdx, %[r1]\n"
          PQCPP_DOUBLE_AND_ADD_SQUARE(a1, r2, r3)
          PQCPP_DOUBLE_AND_ADD_SQUARE(a2, r4, r5)
          PQCPP_DOUBLE_AND_ADD_SQUARE(a3, r6, r7)
          : [r1] "=&r"(r1), [r2] "=&r"(r2), [r3] "=&r"(r3), [r4] "=&r"(r4), [r5] "=&r"(r5),
            [r6] "=&r"(r6), [r7] "=&r"(r7), [a0] "+&r"(a0), [a1] "+&r"(a1), [a2] "+&r"(a2), [a3] "+&r"(a3)
          :
          : "rdx", "cc");
  return {a0, r1, r2, r3, r4, r5, r6, r7};
}

/// Adds a n to r, and then shifts the lowest of the five words out and returns it.
PQCPP_INLINE Word addRowAndShift(Four& r, const Four& a, Word n) {
  const Five sum = addRow(r[0], r[1], r[2], r[3], a, n);
  r = {sum[1], sum[2], sum[3], sum[4]};
  return sum[0];
}

/// The same, of seven. There are too few registers to give each word of `a` an operand.
PQCPP_INLINE Word addRowAndShift(Six& r, const Six& a, Word n) {
  auto [r0, r1, r2, r3, r4, r5] = r;
  Word r6, lo, hi;
  __asm__("xor %k[r6], %k[r6]\n"
          PQCPP_ADD_PRODUCT_AT(0, r0, r1)
          PQCPP_ADD_PRODUCT_AT(8, r1, r2)
          PQCPP_ADD_PRODUCT_AT(16, r2, r3)
          PQCPP_ADD_PRODUCT_AT(24, r3, r4)
          PQCPP_ADD_PRODUCT_AT(32, r4, r5)
          PQCPP_ADD_PRODUCT_AT(40, r5, r6)
          "adc $0, %[r6]\n"
          : [r0] "+&r"(r0), [r1] "+&r"(r1), [r2] "+&r"(r2), [r3] "+&r"(r3), [r4] "+&r"(r4),
            [r5] "+&r"(r5), [r6] "=&r"(r6), [lo] "=&r"(lo), [hi] "=&r"(hi)
          : [a] "r"(&a), "m"(a), "d"(n)
          : "cc");
  r = {r1, r2, r3, r4, r5, r6};
  return r0;
}

/// r += a n + carry, on four words in memory. Returns the fifth.
PQCPP_INLINE Word accumulate(Word* r, const Word* a, Word n, Word carry) {
  Word lo, hi, zero;
  __asm__ volatile("xor %k[zero], %k[zero]\n"
          PQCPP_ACCUMULATE_AT(0, carry, hi)
          PQCPP_ACCUMULATE_AT(8, hi, carry)
          PQCPP_ACCUMULATE_AT(16, carry, hi)
          PQCPP_ACCUMULATE_AT(24, hi, carry)
          "adcx %[zero], %[carry]\n"
          "adox %[zero], %[carry]\n"
          : [carry] "+&r"(carry), [lo] "=&r"(lo), [hi] "=&r"(hi), [zero] "=&r"(zero)
          : [r] "r"(r), [a] "r"(a), "d"(n)
          : "cc", "memory");
  return carry;
}

// NOLINTEND(*-init-variables, *-isolate-declaration, *-non-const-parameter)
// clang-format on

#undef PQCPP_DOUBLE_AND_ADD_SQUARE
#undef PQCPP_ADD_PRODUCT_AT
#undef PQCPP_ACCUMULATE_AT

}  // namespace adx
PQCPP_END_BACKEND
