// Matrices as bytes: Pack and Unpack, and Encode and Decode of a message.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/simd/target.h"
#include "frodo/matrix.h"
#include "frodo/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::frodo)

// Entries of D bits follow one another, most significant bit first. Eight of them make two halves
// of 4 D bits, which are the first and the last eight of D bytes.

/// Returns the rest of `out`.
inline MutableBytes pack(MutableBytes out, Words entries, const Level& p) {
  const std::uint64_t mask = (std::uint64_t{1} << p.logQ) - 1;
  const auto half = [&](std::size_t first) {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < 4; ++i)
      bits = bits << p.logQ | (static_cast<std::uint64_t>(entries[first + i]) & mask);
    return bits;
  };
  const std::size_t spare = 64 - 4 * p.logQ;
  for (std::size_t i = 0; i < entries.size(); i += 8) {
    const MutableBytes group = take(out, p.logQ);
    const std::uint64_t front = half(i);
    const std::uint64_t back = half(i + 4);
    storeBigEndian(group.data(), front << spare);
    storeBigEndian(group.last(8).data(), front << (63 - spare) << 1 | back);
  }
  return out;
}

/// Returns the rest of `in`. The entries are right modulo q.
inline Bytes unpack(Words entries, Bytes in, const Level& p) {
  const auto half = [&](std::size_t first, std::uint64_t bits) {
    for (std::size_t i = 4; i-- != 0; bits >>= p.logQ)
      entries[first + i] = static_cast<std::int16_t>(bits);
  };
  for (std::size_t i = 0; i < entries.size(); i += 8) {
    const Bytes group = take(in, p.logQ);
    half(i, loadBigEndian<std::uint64_t>(group.data()) >> (64 - 4 * p.logQ));
    half(i + 4, loadBigEndian<std::uint64_t>(group.last(8).data()));
  }
  return in;
}

// A row of a square carries B bytes of a message, least significant bit first, in the top B bits of
// its entries.

/// sum += Encode(message)
inline void addEncoded(Square& sum, Bytes message, const Level& p) {
  const std::size_t b = p.bitsPerEntry;
  for (std::size_t i = 0; i < kNHat; ++i) {
    std::uint32_t bits = 0;
    for (std::size_t k = 0; k < b; ++k) bits |= std::uint32_t{message[i * b + k]} << 8 * k;
    for (std::int16_t& entry : Words(sum).subspan(i * kNHat, kNHat)) {
      entry = static_cast<std::int16_t>(static_cast<std::uint32_t>(entry) + (bits << (p.logQ - b)));
      bits >>= b;
    }
  }
}

inline void decode(MutableBytes message, const Square& noisy, const Level& p) {
  const std::size_t b = p.bitsPerEntry;
  for (std::size_t i = 0; i < kNHat; ++i) {
    std::uint32_t bits = 0;
    for (std::size_t j = 0; j < kNHat; ++j) {
      const auto entry = static_cast<std::uint32_t>(noisy[i * kNHat + j]);
      bits |= (((entry >> (p.logQ - b - 1)) + 1) >> 1 & ((1U << b) - 1)) << j * b;
    }
    for (std::size_t k = 0; k < b; ++k)
      message[i * b + k] = static_cast<std::uint8_t>(bits >> 8 * k);
  }
}

PQCPP_END_BACKEND
