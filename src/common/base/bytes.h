// Byte strings and words in them, on a host of either byte order.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "common/base/compiler.h"

namespace pqcpp {

using Bytes = std::span<const std::uint8_t>;
using MutableBytes = std::span<std::uint8_t>;

template <std::size_t kSize>
using ByteArray = std::array<std::uint8_t, kSize>;

/// Reads kSize bytes, least significant first.
template <std::size_t kSize = 8>
PQCPP_INLINE std::uint64_t loadLittleEndian(const std::uint8_t* in) {
  static_assert(kSize <= 8);
  std::uint64_t word = 0;
  if constexpr (std::endian::native == std::endian::little && std::has_single_bit(kSize)) {
    std::memcpy(&word, in, kSize);
  } else {
    for (std::size_t i = 0; i < kSize; ++i) word |= std::uint64_t{in[i]} << (8 * i);
  }
  return word;
}

/// Writes the kSize low bytes of `word`, least significant first.
template <std::size_t kSize = 8>
PQCPP_INLINE void storeLittleEndian(std::uint8_t* out, std::uint64_t word) {
  static_assert(kSize <= 8);
  if constexpr (std::endian::native == std::endian::little) {
    std::memcpy(out, &word, kSize);
  } else {
    for (std::size_t i = 0; i < kSize; ++i) out[i] = static_cast<std::uint8_t>(word >> (8 * i));
  }
}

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

template <class Word, std::size_t kExtent>
MutableBytes bytesOfWords(std::span<Word, kExtent> words) {
  return {reinterpret_cast<std::uint8_t*>(words.data()), words.size_bytes()};
}

/// Converts words in place from little-endian bytes, or to them.
inline void swapUnlessLittleEndian(std::span<std::int16_t> words) {
  if constexpr (std::endian::native != std::endian::little) {
    for (std::int16_t& word : words)
      word = static_cast<std::int16_t>(std::rotl(static_cast<std::uint16_t>(word), 8));
  }
}

constexpr std::size_t roundUp(std::size_t size, std::size_t powerOfTwo) {
  return (size + powerOfTwo - 1) & ~(powerOfTwo - 1);
}

/// a += b over GF(2), for as long as `a` is.
inline void xorInto(MutableBytes a, Bytes b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] ^= b[i];
}

/// Copies `from` to the start of `to`, and returns the rest of `to`. An empty `from` may be null.
inline MutableBytes append(MutableBytes to, Bytes from) {
  const MutableBytes rest = to.subspan(from.size());
  if (!from.empty()) std::memcpy(to.data(), from.data(), from.size());
  return rest;
}

/// Removes the first `size` elements from `whole` and returns them.
template <class Element>
constexpr std::span<Element> take(std::span<Element>& whole, std::size_t size) {
  const std::span<Element> front = whole.first(size);
  whole = whole.subspan(size);
  return front;
}

}  // namespace pqcpp
