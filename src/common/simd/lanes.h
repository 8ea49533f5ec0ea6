// Lane types: the only code that differs between back ends. Kernels are written once over them.
//
// A kernel must hold for vectors of up to 512 bits: it sizes its tables and padding by kWidth, and
// asserts what it needs of a length. scripts/wide.sh runs every kernel at that width.
//
// Lanes<Word>, for Word = int16_t or int32_t, holds kWidth words; kWidth is a power of two, at
// least 8. Arithmetic wraps. Everything takes constant time unless it says otherwise. A back end
// provides:
//
//   Lanes::load(p), Lanes::splat(x), v.store(p)     p needs only a word's alignment
//   a + b, a - b, a & b, a | b, a ^ b
//   shiftLeft<n>(a), shiftRight<n>(a)               the right shift is arithmetic
//   greater(a, b)                                   all ones where a > b; a - b must not overflow
//   mulLow(a, b), mulHigh(a, b)                     the halves of the signed product
//   mulHighRounded(a, b)                            (a b + 2^14) >> 15; int16_t, a or b > -2^15
//   orOfLanes(a)                                    zero only if every lane is
//
//   swapBlocks<n>(a, b)         exchanges a's odd blocks of n lanes with b's even ones
//   deinterleave(a, b)          leaves the even lanes of a || b in a, and the odd ones in b
//   interleave(a, b)            undoes that
//   unpack<Word, bits>(p)       reads kWidth unsigned fields, least significant bit first
//   pack<bits>(p, a)            writes them; both touch exactly kWidth * bits / 8 bytes
//   storeKept(p, a, keep)       writes the lanes where `keep` is all ones and returns their number;
//                               may write kWidth words; its addresses depend on `keep`
//
// The NTT works on NttLanes<Word>, which is Lanes<Word> or the same with fewer lanes:
//
//   kVectorsInFlight<Word>      how many of them a pass should hold at once: 2, 4, 8 or 16
//   ConstantForm<Word>          prepare(c, modulus) and productBound(|a|, q), as in modulus.h
//   mulPrepared(a, c, q)        a c mod q, for any a, within productBound
//   ProductSum<Word>            a sum of double-width products, zero if made with {}: add(a, b),
//                               add(a, b, c, d), divideByR(modulus) within |sum| / R + q/2 + 1
//
// Words64 holds kWidth 64-bit words, 1, 2, 4 or 8, one from each of several Keccak states. It has
// load and store (of little-endian bytes), splat, ^, andNot(a, b) = ~a & b, rotateLeft<n>(a), and
// transpose() of kWidth of them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "common/simd/modulus.h"
#include "common/simd/target.h"

// IWYU pragma: begin_exports
#if defined(PQCPP_TARGET_AVX2)
#include "common/simd/avx2/arithmetic.h"
#include "common/simd/avx2/movement.h"
#include "common/simd/avx2/words64.h"
#elif defined(PQCPP_TARGET_AVX512)
#include "common/simd/avx512/arithmetic.h"
#include "common/simd/avx512/movement.h"
#include "common/simd/avx512/words64.h"
#elif defined(PQCPP_TARGET_NEON)
#include "common/simd/neon/arithmetic.h"
#include "common/simd/neon/movement.h"
#include "common/simd/neon/words64.h"
#elif defined(PQCPP_TARGET_M4)
#include "common/simd/m4/arithmetic.h"
#include "common/simd/m4/movement.h"
#include "common/simd/portable/words64.h"
#elif defined(PQCPP_TARGET_WIDE)
#include "common/simd/wide/arithmetic.h"
#include "common/simd/wide/movement.h"
#include "common/simd/wide/words64.h"
#else
#include "common/simd/portable/arithmetic.h"
#include "common/simd/portable/movement.h"
#include "common/simd/portable/words64.h"
#endif
// IWYU pragma: end_exports

PQCPP_BEGIN_BACKEND(pqcpp::simd)

template <class Vector, class Word>
PQCPP_INLINE Prepared<Vector> splat(Prepared<Word> constant) {
  return {Vector::splat(constant.factor), Vector::splat(constant.companion)};
}

/// For a loop that treats all words alike. A microcontroller's Lanes would only make it longer.
template <class Word>
using LoopLanes = std::conditional_t<kIsMicrocontroller, NttLanes<Word>, Lanes<Word>>;

/// 0, 1, 2 and so on: a vector's worth of words.
template <class Word, std::size_t kWidth = Lanes<Word>::kWidth>
inline constexpr auto kLaneNumbers = [] {
  std::array<Word, kWidth> numbers{};
  for (std::size_t i = 0; i < kWidth; ++i) numbers[i] = static_cast<Word>(i);
  return numbers;
}();

// For strings that may be shorter than a vector. These touch the memory of the first kCount lanes
// alone, and read the others as zero.

template <std::size_t kCount, class Word>
PQCPP_INLINE Lanes<Word> loadFirst(const Word* in) {
  static_assert(kCount <= Lanes<Word>::kWidth);
  if constexpr (kCount == Lanes<Word>::kWidth) {
    return Lanes<Word>::load(in);
  } else {
#if defined(PQCPP_TARGET_AVX512)
    return {loadBytes<kCount * sizeof(Word)>(in)};
#else
    std::array<Word, Lanes<Word>::kWidth> padded{};
    std::memcpy(padded.data(), in, kCount * sizeof(Word));
    return Lanes<Word>::load(padded.data());
#endif
  }
}

template <std::size_t kCount, class Word>
PQCPP_INLINE void storeFirst(Word* out, const Lanes<Word>& a) {
  static_assert(kCount <= Lanes<Word>::kWidth);
  if constexpr (kCount == Lanes<Word>::kWidth) {
    a.store(out);
  } else {
    std::array<Word, Lanes<Word>::kWidth> padded;
    a.store(padded.data());
    std::memcpy(out, padded.data(), kCount * sizeof(Word));
  }
}

/// Reduction modulo a constant q, for any word.
template <class Word, Word kQ, class Vector = Lanes<Word>>
class Reducer {
  static constexpr int kBits = kWordBits<Word>;

  // A 16-bit word uses Barrett's estimate of a / q, with as many bits of 1/q as a word holds.
  // A 32-bit word has no cheap high product, so it does that only for a modulus that is not close
  // to a power of two, 2^kLog.
  static constexpr int kLog =
      std::bit_width(static_cast<std::uint32_t>(kBits == 16 ? kQ : kQ - kQ / 4));
  static constexpr int kExtraBits = kLog - 2;
  static constexpr std::int64_t kReciprocal =
      Modulus<Word>(kQ).scaledQuotient(1, kBits + kExtraBits);
  static constexpr std::int64_t kGap =
      std::max((std::int64_t{1} << kLog) - kQ, kQ - (std::int64_t{1} << kLog));
  static constexpr std::int64_t kBoundByShifts =
      (std::int64_t{1} << (kLog - 1)) + (kGap << (kBits - 1 - kLog));
  static constexpr bool kUsesBarrett = kBits == 16 || kBoundByShifts >= kQ;

 public:
  /// The magnitude that shrink() leaves.
  static constexpr std::int64_t kBound =
      kUsesBarrett ? kQ / 2 + (kQ >> (kExtraBits + 2)) + 2 : kBoundByShifts;
  static_assert(kBound < kQ, "canonical() corrects only once");

  PQCPP_INLINE static Vector shrink(Vector a) {
#if defined(PQCPP_TARGET_M4)  // It has the same quotient from one product.
    if constexpr (kBits == 16) return a - nearestMultiple<kExtraBits>(a, Word{kReciprocal}, kQ);
#endif
    const Vector one = Vector::splat(1);
    if constexpr (kUsesBarrett) {
      const Vector estimate = mulHigh(a, Vector::splat(static_cast<Word>(kReciprocal)));
      const Vector quotient = shiftRight<kExtraBits>(estimate + shiftLeft<kExtraBits - 1>(one));
      return a - mulLow(quotient, Vector::splat(kQ));
    } else {
      const Vector quotient = shiftRight<1>(shiftRight<kLog - 1>(a) + one);
      return a - mulLow(quotient, Vector::splat(kQ));
    }
  }

  /// From (-q, q) to [0, q).
  PQCPP_INLINE static Vector lift(Vector a) {
    return a + (greater(Vector::splat(0), a) & Vector::splat(kQ));
  }

  /// The representative in [0, q).
  PQCPP_INLINE static Vector canonical(Vector a) { return lift(shrink(a)); }
};

PQCPP_END_BACKEND
