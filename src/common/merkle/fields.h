// The big-endian numbers in keys and signatures.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"

namespace pqcpp::merkle {

/// Of up to 8 bytes.
inline std::uint64_t toNumber(Bytes field) {
  std::uint64_t number = 0;
  for (const std::uint8_t byte : field) number = number << 8 | byte;
  return number;
}

/// Fills `size` bytes, and returns the rest of `out`.
inline MutableBytes appendNumber(MutableBytes out, std::size_t size, std::uint64_t number) {
  for (std::size_t i = size; i-- != 0; number >>= 8) out[i] = static_cast<std::uint8_t>(number);
  return out.subspan(size);
}

/// Removes four bytes from `in`, which has them.
inline std::uint32_t takeWord(Bytes& in) {
  return loadBigEndian<std::uint32_t>(take(in, 4).data());
}

}  // namespace pqcpp::merkle
