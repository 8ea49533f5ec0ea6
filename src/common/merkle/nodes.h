// The nodes of chains and trees: hash values of 16 to 64 bytes, a multiple of 8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "common/base/bytes.h"
#include "common/base/footprint.h"
#include "common/base/rows.h"
#include "common/simd/target.h"
#include "core/arena.h"

PQCPP_BEGIN_BACKEND(pqcpp::merkle)

inline constexpr std::size_t kMaxNodeBytes = 64;

/// Four bytes or more, in a few instructions. The last word to be copied may overlap the one
/// before.
PQCPP_NOINLINE inline void copyInWords(std::uint8_t* to, const std::uint8_t* from,
                                       std::size_t size) {
  for (; size > 4; size = opaque(size - 4)) std::memcpy(to + size - 4, from + size - 4, 4);
  std::memcpy(to, from, 4);
}

/// Copies 16 to 64 bytes without a call of memcpy, which would take a fifth of a hash's time.
PQCPP_INLINE void copyNode(MutableBytes to, Bytes from) {
  const std::size_t size = from.size();
  if constexpr (kIsMicrocontroller) return copyInWords(to.data(), from.data(), size);
  std::memcpy(to.data(), from.data(), 16);
  if (size > 32) [[unlikely]] {
    std::memcpy(&to[16], &from[16], 16);
    std::memcpy(&to[size - 32], &from[size - 32], 16);
  }
  std::memcpy(&to[size - 16], &from[size - 16], 16);
}

/// Uninitialised rows, and what they take from an arena.
inline MutableRows takeRows(Arena& memory, std::size_t count, std::size_t bytes) {
  return rowsOf(memory.take<std::uint8_t>(count * bytes), count, bytes);
}

constexpr std::size_t bytesForRows(std::size_t count, std::size_t bytes) {
  return Arena::bytesFor<std::uint8_t>(count * bytes);
}

/// Of rows without gaps.
template <class Byte>
std::span<Byte> allOf(BasicRows<Byte> rows) {
  return {rows.first, rows.count * rows.bytes};
}

PQCPP_END_BACKEND
