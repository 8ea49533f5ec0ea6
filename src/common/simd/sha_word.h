// One big-endian word in a general register. sha_lanes.h states the contract.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

/// Compilers make one instruction of each of these.
PQCPP_INLINE std::uint32_t byteSwap(std::uint32_t x) {
  return x << 24 | (x & 0xFF00) << 8 | (x >> 8 & 0xFF00) | x >> 24;
}

PQCPP_INLINE std::uint64_t byteSwap(std::uint64_t x) {
  return std::uint64_t{byteSwap(static_cast<std::uint32_t>(x))} << 32 |
         byteSwap(static_cast<std::uint32_t>(x >> 32));
}

template <class Word>
PQCPP_INLINE Word loadBigEndian(const std::uint8_t* in) {
  Word word = 0;
  std::memcpy(&word, in, sizeof word);
  return std::endian::native == std::endian::big ? word : byteSwap(word);
}

template <class Word>
PQCPP_INLINE void storeBigEndian(std::uint8_t* out, Word word) {
  if constexpr (std::endian::native != std::endian::big) word = byteSwap(word);
  std::memcpy(out, &word, sizeof word);
}

template <class Word>
struct ShaWord {
  static constexpr std::size_t kWidth = 1;
  Word raw;

  PQCPP_INLINE static ShaWord load(const std::uint8_t* in) { return {loadBigEndian<Word>(in)}; }
  PQCPP_INLINE static ShaWord splat(Word x) { return {x}; }
  PQCPP_INLINE void store(std::uint8_t* out) const { storeBigEndian(out, raw); }

  PQCPP_INLINE ShaWord operator+(ShaWord b) const { return {raw + b.raw}; }
  PQCPP_INLINE ShaWord operator^(ShaWord b) const { return {raw ^ b.raw}; }
  PQCPP_INLINE ShaWord operator&(ShaWord b) const { return {raw & b.raw}; }
};

template <int kCount, class Word>
PQCPP_INLINE ShaWord<Word> shiftRight(ShaWord<Word> a) {
  return {a.raw >> kCount};
}

template <int kCount, class Word>
PQCPP_INLINE ShaWord<Word> rotateRight(ShaWord<Word> a) {
  return {std::rotr(a.raw, kCount)};
}

template <class Word>
PQCPP_INLINE void transpose(std::array<ShaWord<Word>, 1>& /*rows*/) {}

PQCPP_END_BACKEND
