// 64-bit words with AVX-512's three-input logic, rotations and 32 registers, at AVX2's widths.
//
// The back end's target lacks them, and a template cannot take its target from its arguments. So
// they are spelled in assembly, which may run only inside a function marked PQCPP_WITH_AVX512.
// It is volatile to keep its order, in which GCC spills least.
#pragma once

#include <immintrin.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/simd/avx2/words64.h"
#include "common/simd/target.h"

/// Only for a CPU of which cpuHasAvx512() is true.
#define PQCPP_WITH_AVX512 PQCPP_NOINLINE PQCPP_TARGET("avx2,bmi,bmi2,popcnt,avx512f,avx512vl")

PQCPP_BEGIN_BACKEND(pqcpp::simd)

/// Little other code uses registers 16 to 31, so a secret would outlast its operation there.
PQCPP_WITH_AVX512 inline void clearUpperRegisters() {
#if defined(__GNUC__)
  __asm__ volatile(
      ".irp i, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n\t"
      "vpxord {%%}xmm\\i, {%%}xmm\\i, {%%}xmm\\i\n\t"
      ".endr" ::
          : "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24",
            "xmm25", "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31");
#endif
}

/// Bit 4a + 2b + c of kTable is the result for the bits a, b and c.
template <int kTable>
PQCPP_INLINE __m256i ternaryLogic(__m256i a, __m256i b, __m256i c) {
#if defined(__GNUC__)
  __asm__ volatile("vpternlogq {%3, %2, %1, %0|%0, %1, %2, %3}"
                   : "+v"(a)
                   : "v"(b), "v"(c), "n"(kTable));
  return a;
#else
  return _mm256_ternarylogic_epi64(a, b, c, kTable);
#endif
}

template <int kCount>
PQCPP_INLINE __m256i rotateWords(__m256i a) {
  if constexpr (kCount == 0) return a;
#if defined(__GNUC__)
  __asm__ volatile("vprolq {%2, %1, %0|%0, %1, %2}" : "=v"(a) : "v"(a), "n"(kCount));
  return a;
#else
  return _mm256_rol_epi64(a, kCount);
#endif
}

/// One word or four. In place of andNot and rotateLeft it has the compound steps of
/// keccak/permutation.cpp.
template <std::size_t kWords>
struct TernaryWords {
  static constexpr std::size_t kWidth = kWords;
  __m256i raw;

  PQCPP_INLINE static TernaryWords load(const std::uint8_t* in) {
    return {kWords == 1 ? _mm256_zextsi128_si256(_mm_loadu_si64(in)) : load256(in)};
  }
  PQCPP_INLINE static TernaryWords splat(std::uint64_t x) { return {Words64::splat(x).raw}; }
  PQCPP_INLINE void store(std::uint8_t* out) const {
    kWords == 1 ? _mm_storeu_si64(out, _mm256_castsi256_si128(raw)) : store256(out, raw);
  }

  PQCPP_INLINE TernaryWords operator^(TernaryWords b) const {
    return {_mm256_xor_si256(raw, b.raw)};
  }
};

template <std::size_t kWords>
PQCPP_INLINE void transpose(std::array<TernaryWords<kWords>, kWords>& rows) {
  if constexpr (kWords != 1) {
    std::array<Words64, kWords> plain;
    unroll<kWords>([&](auto i) PQCPP_INLINE_LAMBDA { plain[i].raw = rows[i].raw; });
    transpose(plain);
    unroll<kWords>([&](auto i) PQCPP_INLINE_LAMBDA { rows[i].raw = plain[i].raw; });
  }
}

// The truth tables of the three inputs themselves.
inline constexpr int kFirstInput = 0xF0;
inline constexpr int kSecondInput = 0xCC;
inline constexpr int kThirdInput = 0xAA;

template <std::size_t kWords>
PQCPP_INLINE TernaryWords<kWords> xorOfThree(TernaryWords<kWords> a, TernaryWords<kWords> b,
                                             TernaryWords<kWords> c) {
  return {ternaryLogic < kFirstInput ^ kSecondInput ^ kThirdInput > (a.raw, b.raw, c.raw)};
}

template <std::size_t kWords>
PQCPP_INLINE TernaryWords<kWords> xorRotatedByOne(TernaryWords<kWords> a, TernaryWords<kWords> b) {
  return a ^ TernaryWords<kWords>{rotateWords<1>(b.raw)};
}

template <int kCount, std::size_t kWords>
PQCPP_INLINE TernaryWords<kWords> rotatedXor(TernaryWords<kWords> a, TernaryWords<kWords> b) {
  return {rotateWords<kCount>((a ^ b).raw)};
}

template <std::size_t kWords>
PQCPP_INLINE TernaryWords<kWords> xorAndNot(TernaryWords<kWords> a, TernaryWords<kWords> b,
                                            TernaryWords<kWords> c) {
  return {ternaryLogic < kFirstInput ^ (~kSecondInput & kThirdInput) > (a.raw, b.raw, c.raw)};
}

PQCPP_END_BACKEND
