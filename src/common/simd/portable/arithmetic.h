// Portable lanes: arithmetic. Short loops over arrays, which compilers turn into whatever vectors
// the baseline has. lanes.h states the contract.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "common/simd/modulus.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

/// Holds any product of two words.
template <class Word>
using Wide = std::conditional_t<sizeof(Word) == 2, std::int32_t, std::int64_t>;

inline constexpr std::size_t kVectorsInFlight = 2;

template <class Word>
struct Lanes {
  static constexpr std::size_t kWidth = 8;
  std::array<Word, kWidth> raw;

  /// Lane i is the low word of valueOf(i).
  template <class Function>
  PQCPP_INLINE static Lanes generate(const Function& valueOf) {
    Lanes result;
    PQCPP_VECTOR_LOOP
    for (std::size_t i = 0; i < kWidth; ++i) result.raw[i] = static_cast<Word>(valueOf(i));
    return result;
  }

  PQCPP_INLINE static Lanes load(const Word* in) {
    Lanes result;
    std::memcpy(result.raw.data(), in, sizeof result.raw);
    return result;
  }
  PQCPP_INLINE static Lanes splat(Word x) {
    return generate([x](std::size_t) { return x; });
  }
  PQCPP_INLINE void store(Word* out) const { std::memcpy(out, raw.data(), sizeof raw); }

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

using Lanes16 = Lanes<std::int16_t>;
using Lanes32 = Lanes<std::int32_t>;

template <int kCount, class Word>
PQCPP_INLINE Lanes<Word> shiftLeft(Lanes<Word> a) {
  return Lanes<Word>::generate([&](std::size_t i) { return a.bits(i) << kCount; });
}

template <int kCount, class Word>
PQCPP_INLINE Lanes<Word> shiftRight(Lanes<Word> a) {
  return Lanes<Word>::generate([&](std::size_t i) { return a.raw[i] >> kCount; });
}

template <class Word>
PQCPP_INLINE Lanes<Word> greater(Lanes<Word> a, Lanes<Word> b) {
  // The opaque zero hides that the result is a mask, which a compiler might turn into a branch.
  return shiftRight<kWordBits<Word> - 1>(b - a) ^ Lanes<Word>::splat(opaque(Word{0}));
}

template <class Word>
PQCPP_INLINE Lanes<Word> mulLow(Lanes<Word> a, Lanes<Word> b) {
  return Lanes<Word>::generate([&](std::size_t i) { return a.bits(i) * b.bits(i); });
}

template <class Word>
PQCPP_INLINE Lanes<Word> mulHigh(Lanes<Word> a, Lanes<Word> b) {
  return Lanes<Word>::generate(
      [&](std::size_t i) { return (a.wide(i) * b.wide(i)) >> kWordBits<Word>; });
}

PQCPP_INLINE Lanes16 mulHighRounded(Lanes16 a, Lanes16 b) {
  return Lanes16::generate(
      [&](std::size_t i) { return (a.wide(i) * b.wide(i) + (1 << 14)) >> 15; });
}

template <class Word>
PQCPP_INLINE std::uint32_t orOfLanes(Lanes<Word> a) {
  std::uint32_t all = 0;
  for (std::size_t i = 0; i < Lanes<Word>::kWidth; ++i) all |= a.bits(i);
  return all;
}

template <class Word>
using ConstantForm = std::conditional_t<sizeof(Word) == 2, MontgomeryForm<Word>, BarrettForm<Word>>;

PQCPP_INLINE Lanes16 mulPrepared(Lanes16 a, Prepared<Lanes16> c, Lanes16 q) {
  return mulHigh(a, c.factor) - mulHigh(mulLow(a, c.companion), q);
}

PQCPP_INLINE Lanes32 mulPrepared(Lanes32 a, Prepared<Lanes32> c, Lanes32 q) {
  return mulLow(a, c.factor) - mulLow(mulHigh(a, c.companion), q);
}

template <class Word>
class ProductSum {
  using Vector = Lanes<Word>;

 public:
  PQCPP_INLINE void add(Vector a, Vector b) {
    PQCPP_VECTOR_LOOP
    for (std::size_t i = 0; i < Vector::kWidth; ++i) sums_[i] += a.wide(i) * b.wide(i);
  }

  PQCPP_INLINE void add(Vector a, Vector b, Vector c, Vector d) {
    add(a, b);
    add(c, d);
  }

  [[nodiscard]] PQCPP_INLINE Vector divideByR(Modulus<Word> modulus) const {
    const Vector low = Vector::generate([&](std::size_t i) { return sums_[i]; });
    const Vector high =
        Vector::generate([&](std::size_t i) { return sums_[i] >> kWordBits<Word>; });
    return high - mulHigh(mulLow(low, Vector::splat(modulus.inverse)), Vector::splat(modulus.q));
  }

 private:
  std::array<Wide<Word>, Vector::kWidth> sums_{};
};

PQCPP_END_BACKEND
