// The factors of X^n - X^(n/2) + 1 by plain arithmetic, for tests that model a scheme over it.
#pragma once

#include <cryptopp/shake.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "test/support/fields.h"
#include "test/support/support.h"

namespace pqcpp::test {

using Numbers = std::vector<std::int64_t>;

inline std::int64_t powerMod(std::int64_t base, std::int64_t exponent, std::int64_t q) {
  std::int64_t result = 1;
  for (; exponent != 0; exponent /= 2, base = base * base % q) {
    if (exponent % 2 != 0) result = result * base % q;
  }
  return result;
}

/// The w of each factor X^d - w, as section 6.2 of NTRU+'s specification orders them. `radices` are
/// those of the layers after the first.
inline Numbers leafRoots(std::int64_t zeta, std::int64_t q, const Numbers& radices) {
  std::int64_t order = 6;
  for (const std::int64_t radix : radices) order *= radix;
  Numbers nodes{order / 6, 5 * order / 6};
  for (const std::int64_t radix : radices) {
    Numbers children;
    for (const std::int64_t node : nodes) {
      for (std::int64_t j = 0; j < radix; ++j) children.push_back((node + j * order) / radix);
    }
    nodes = children;
  }
  for (std::int64_t& node : nodes) node = powerMod(zeta, node, q);
  return nodes;
}

inline Numbers unpacked(PQC::ByteView bytes, std::size_t width) {
  Numbers fields(8 * bytes.size() / width);
  for (std::size_t bit = 0; bit < fields.size() * width; ++bit)
    fields[bit / width] |= std::int64_t{bytes.data()[bit / 8] >> bit % 8 & 1} << bit % width;
  return fields;
}

inline Buffer packed(const Numbers& fields, std::size_t width) {
  Buffer bytes(fields.size() * width / 8);
  for (std::size_t i = 0; i < fields.size(); ++i)
    writeField(bytes.data(), width, i, static_cast<int>(fields[i]));
  return bytes;
}

inline Buffer shake256Of(std::size_t size, std::initializer_list<PQC::ByteView> parts) {
  return digest(CryptoPP::SHAKE256(static_cast<unsigned>(size)), concat(parts));
}

/// 32 bytes: the number, least significant byte first.
inline Buffer seedPart(std::uint32_t number) {
  Buffer bytes = packed({number}, 32);
  bytes.resize(32);
  return bytes;
}

}  // namespace pqcpp::test
