// Portable lanes: arithmetic. Short loops over arrays, which compilers turn into whatever vectors
// the baseline has. lanes.h states the contract.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "common/simd/modulus.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

/// Holds any product of two words.
template <class Word>
using Wide = std::conditional_t<sizeof(Word) == 2, std::int32_t, std::int64_t>;

/// One layer at a time vectorises; 32-bit products do not, and gain from two.
template <class Word>
inline constexpr std::size_t kVectorsInFlight = sizeof(Word) == 2 ? 2 : 4;

template <class Word, std::size_t kCount = 8>
struct Lanes {
  static constexpr std::size_t kWidth = kCount;
  std::array<Word, kWidth> raw;

  /// Lane i is the low word of valueOf(i).
  template <class Function>
  PQCPP_INLINE static Lanes generate(const Function& valueOf) {
    if constexpr (kWidth == 1) return {static_cast<Word>(valueOf(0))};
    Lanes result;
    PQCPP_VECTOR_LOOP
    for (std::size_t i = 0; i < kWidth; ++i) result.raw[i] = static_cast<Word>(valueOf(i));
    return result;
  }

  PQCPP_INLINE static Lanes load(const Word* in) {
    return generate([in](std::size_t i) { return in[i]; });
  }
  PQCPP_INLINE static Lanes splat(Word x) {
    return generate([x](std::size_t) { return x; });
  }
  PQCPP_INLINE void store(Word* out) const {
    for (std::size_t i = 0; i < kWidth; ++i) out[i] = raw[i];
  }

  /// A lane in a type whose arithmetic wraps, and in one that holds products.
  [[nodiscard]] PQCPP_INLINE std::uint32_t bits(std::size_t i) const {
    return static_cast<std::uint32_t>(raw[i]);
  }
  [[nodiscard]] PQCPP_INLINE Wide<Word> wide(std::size_t i) const { return raw[i]; }

  PQCPP_INLINE Lanes operator+(Lanes b) const {
    return generate([&](std::size_t i) { return bits(i) + b.bits(i); });
  }
  PQCPP_INLINE Lanes operator-(Lanes b) const {
    return generate([&](std::size_t i) { return bits(i) - b.bits(i); });
  }
  PQCPP_INLINE Lanes operator&(Lanes b) const {
    return generate([&](std::size_t i) { return bits(i) & b.bits(i); });
  }
  PQCPP_INLINE Lanes operator|(Lanes b) const {
    return generate([&](std::size_t i) { return bits(i) | b.bits(i); });
  }
  PQCPP_INLINE Lanes operator^(Lanes b) const {
    return generate([&](std::size_t i) { return bits(i) ^ b.bits(i); });
  }
};

/// Compilers vectorise the NTT best from plain loops over single words.
template <class Word>
using NttLanes = Lanes<Word, 1>;

using Lanes16 = Lanes<std::int16_t>;
using Lanes32 = Lanes<std::int32_t>;

template <int kCount, class Word, std::size_t kN>
PQCPP_INLINE Lanes<Word, kN> shiftLeft(Lanes<Word, kN> a) {
  return Lanes<Word, kN>::generate([&](std::size_t i) { return a.bits(i) << kCount; });
}

template <int kCount, class Word, std::size_t kN>
PQCPP_INLINE Lanes<Word, kN> shiftRight(Lanes<Word, kN> a) {
  return Lanes<Word, kN>::generate([&](std::size_t i) { return a.raw[i] >> kCount; });
}

template <class Word, std::size_t kN>
PQCPP_INLINE Lanes<Word, kN> greater(Lanes<Word, kN> a, Lanes<Word, kN> b) {
  // The opaque zero hides that the result is a mask, which a compiler might turn into a branch.
  return shiftRight<kWordBits<Word> - 1>(b - a) ^ Lanes<Word, kN>::splat(opaque(Word{0}));
}

template <class Word, std::size_t kN>
PQCPP_INLINE Lanes<Word, kN> mulLow(Lanes<Word, kN> a, Lanes<Word, kN> b) {
  return Lanes<Word, kN>::generate([&](std::size_t i) { return a.bits(i) * b.bits(i); });
}

template <class Word, std::size_t kN>
PQCPP_INLINE Lanes<Word, kN> mulHigh(Lanes<Word, kN> a, Lanes<Word, kN> b) {
  return Lanes<Word, kN>::generate(
      [&](std::size_t i) { return (a.wide(i) * b.wide(i)) >> kWordBits<Word>; });
}

PQCPP_INLINE Lanes16 mulHighRounded(Lanes16 a, Lanes16 b) {
  return Lanes16::generate(
      [&](std::size_t i) { return (a.wide(i) * b.wide(i) + (1 << 14)) >> 15; });
}

template <class Word, std::size_t kN>
PQCPP_INLINE std::uint32_t orOfLanes(Lanes<Word, kN> a) {
  std::uint32_t all = 0;
  for (std::size_t i = 0; i < Lanes<Word, kN>::kWidth; ++i) all |= a.bits(i);
  return all;
}

template <class Word>
using ConstantForm = MontgomeryForm<Word>;

template <class Word, std::size_t kN>
PQCPP_INLINE Lanes<Word, kN> mulPrepared(Lanes<Word, kN> a, Prepared<Lanes<Word, kN>> c,
                                         Lanes<Word, kN> q) {
  const Lanes<Word, kN> multiple = mulLow(a, c.companion);
  if constexpr (sizeof(Word) == 2) return mulHigh(a, c.factor) - mulHigh(multiple, q);
  return Lanes<Word, kN>::generate([&](std::size_t i) {
    return (a.wide(i) * c.factor.wide(i) - multiple.wide(i) * q.wide(i)) >> kWordBits<Word>;
  });
}

template <class Word>
class ProductSum {
  using Vector = NttLanes<Word>;

 public:
  PQCPP_INLINE void add(Vector a, Vector b) { sum_ += a.wide(0) * b.wide(0); }

  PQCPP_INLINE void add(Vector a, Vector b, Vector c, Vector d) {
    add(a, b);
    add(c, d);
  }

  [[nodiscard]] PQCPP_INLINE Vector divideByR(Modulus<Word> modulus) const {
    const Vector low = Vector::splat(static_cast<Word>(sum_));
    const Vector high = Vector::splat(static_cast<Word>(sum_ >> kWordBits<Word>));
    return high - mulHigh(mulLow(low, Vector::splat(modulus.inverse)), Vector::splat(modulus.q));
  }

 private:
  Wide<Word> sum_;
};

PQCPP_END_BACKEND
