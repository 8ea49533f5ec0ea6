// Portable lanes for SHA-2: four 32-bit words where the baseline has vectors. Two 64-bit ones would
// not make up for the lack of a rotation. sha_lanes.h states the contract.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "common/simd/portable/generic_vectors.h"
#include "common/simd/sha_word.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

#if defined(PQCPP_GENERIC_VECTORS)

struct FourShaWords {
  static constexpr std::size_t kWidth = 4;
  using Raw [[gnu::vector_size(16)]] = std::uint32_t;
  Raw raw;

  PQCPP_INLINE static Raw byteSwap(Raw x) {
    x = x << 16 | x >> 16;
    return (x & 0x00FF'00FF) << 8 | (x >> 8 & 0x00FF'00FF);
  }

  PQCPP_INLINE static FourShaWords load(const std::uint8_t* in) {
    Raw words;
    std::memcpy(&words, in, sizeof words);
    return {byteSwap(words)};
  }
  PQCPP_INLINE static FourShaWords splat(std::uint32_t x) { return {Raw{x, x, x, x}}; }
  PQCPP_INLINE void store(std::uint8_t* out) const {
    const Raw words = byteSwap(raw);
    std::memcpy(out, &words, sizeof words);
  }

  PQCPP_INLINE FourShaWords operator+(FourShaWords b) const { return {raw + b.raw}; }
  PQCPP_INLINE FourShaWords operator^(FourShaWords b) const { return {raw ^ b.raw}; }
  PQCPP_INLINE FourShaWords operator&(FourShaWords b) const { return {raw & b.raw}; }
};

template <int kCount>
PQCPP_INLINE FourShaWords shiftRight(FourShaWords a) {
  return {a.raw >> kCount};
}

template <int kCount>
PQCPP_INLINE FourShaWords rotateRight(FourShaWords a) {
  return {a.raw >> kCount | a.raw << (32 - kCount)};
}

/// Two perfect shuffles of the sixteen words.
PQCPP_INLINE void transpose(std::array<FourShaWords, 4>& rows) {
  unroll<2>([&](auto /*pass*/) PQCPP_INLINE_LAMBDA {
    const std::array<FourShaWords, 4> old = rows;
    unroll<2>([&](auto i) PQCPP_INLINE_LAMBDA {
      const FourShaWords::Raw a = old[i].raw;
      const FourShaWords::Raw b = old[i + 2].raw;
      rows[2 * i].raw = FourShaWords::Raw{a[0], b[0], a[1], b[1]};
      rows[2 * i + 1].raw = FourShaWords::Raw{a[2], b[2], a[3], b[3]};
    });
  });
}

template <class Word>
using ShaLanes = std::conditional_t<sizeof(Word) == 4, FourShaWords, ShaWord<Word>>;

#else

template <class Word>
using ShaLanes = ShaWord<Word>;

#endif

PQCPP_END_BACKEND
