// Byte strings as numbers (section 4.4).
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::slhdsa)

/// Algorithm 4, base_2b, for digits of at most 24 bits.
inline void toDigits(std::span<std::uint32_t> digits, Bytes input, std::size_t digitBits) {
  std::uint32_t window = 0;
  std::size_t unread = 0;
  for (std::uint32_t& digit : digits) {
    for (; unread < digitBits; unread += 8) window = window << 8 | take(input, 1).front();
    unread -= digitBits;
    digit = window >> unread & ((1U << digitBits) - 1);
  }
}

/// The same with the least significant bit first, in a byte and in a digit: round 3's FORS indices.
inline void toLittleEndianDigits(std::span<std::uint32_t> digits, Bytes input,
                                 std::size_t digitBits) {
  std::uint32_t window = 0;
  std::size_t unread = 0;
  for (std::uint32_t& digit : digits) {
    for (; unread < digitBits; unread += 8)
      window |= std::uint32_t{take(input, 1).front()} << unread;
    digit = window & ((1U << digitBits) - 1);
    window >>= digitBits;
    unread -= digitBits;
  }
}

/// Algorithm 2, toInt, modulo 2^bits, for 1 to 64 bits.
inline std::uint64_t toInteger(Bytes input, std::size_t bits) {
  std::uint64_t value = 0;
  for (const std::uint8_t byte : input) value = value << 8 | byte;
  return value & ~std::uint64_t{0} >> (64 - bits);
}

PQCPP_END_BACKEND
