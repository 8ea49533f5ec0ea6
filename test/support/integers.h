// Crypto++'s integers, as the reference for multi-limb arithmetic. Bytes are big-endian.
#pragma once

#include <cryptopp/integer.h>

#include <cstddef>
#include <vector>

#include "common/base/bytes.h"
#include "test/support/support.h"

namespace pqcpp::test {

inline CryptoPP::Integer integerOf(Bytes bytes) { return {bytes.data(), bytes.size()}; }

inline Buffer bytesOf(const CryptoPP::Integer& x, std::size_t size) {
  Buffer bytes(size);
  x.Encode(bytes.data(), size);
  return bytes;
}

/// Values below m: the extremes, and seeded ones whose words are often all zeros or all ones, so
/// that carries run far.
inline std::vector<CryptoPP::Integer> awkwardValuesBelow(const CryptoPP::Integer& m, int seeded) {
  using CryptoPP::Integer;
  std::vector<Integer> values{0L, 1, 2, m - 1, m - 2, m / 2, m / 2 + 1};
  SeededRng rng(m.BitCount());
  for (int i = 0; i < seeded; ++i) {
    Integer x;
    for (std::size_t bits = 0; bits < m.BitCount(); bits += 32) {
      const unsigned kind = rng.GenerateByte() % 5U;
      x <<= 32;
      if (kind >= 2) x += kind == 2 ? Integer(rng, 32) : Integer::Power2(32) - 1;
    }
    values.push_back(x % Integer::Power2(m.BitCount()) % m);
  }
  return values;
}

}  // namespace pqcpp::test
