// Messages as polynomials. An XEf code, whose 2f registers correct f errors, doubles a message's
// length, and D2 then puts each bit into two coefficients.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/base/wipe.h"
#include "common/simd/target.h"
#include "kpqc/tiger/parameters.h"
#include "kpqc/tiger/poly.h"

PQCPP_BEGIN_BACKEND(pqcpp::tiger)

/// A bit to a byte: n/4 of the message, then the registers, and zeros up to n/2.
using Codeword = ByteArray<kMaxN / 2>;

/// Calls visit(i, j) for each message bit i and each bit j of the codeword that it is added to.
template <class Visit>
void forEachCheck(const Parameters& p, const Visit& visit) {
  const std::size_t messageBits = 8 * p.messageBytes();
  std::size_t start = messageBits;
  for (const Register& code : p.code) {
    const std::size_t runMask = (std::size_t{1} << code.logRun) - 1;
    std::size_t offset = 0;
    for (std::size_t i = 0; i < messageBits; ++i) {
      visit(i, start + offset);
      if ((i & runMask) == runMask && ++offset == code.length) offset = 0;
    }
    start += code.length;
  }
}

/// Fills empty registers. Full ones are left with the checks that fail.
inline void addParities(Codeword& word, const Parameters& p) {
  forEachCheck(p, [&](std::size_t i, std::size_t j) { word[j] ^= word[i]; });
}

/// Flips each message bit that fails more than f of its 2f checks.
inline void correctErrors(Codeword& word, const Parameters& p) {
  addParities(word, p);
  Wiped<ByteArray<8 * kLargest.messageBytes()>> failures;
  failures.fill(0);
  forEachCheck(p, [&](std::size_t i, std::size_t j) {
    failures[i] = static_cast<std::uint8_t>(failures[i] + word[j]);
  });
  const auto f = static_cast<std::uint32_t>(p.code.size() / 2);
  for (std::size_t i = 0; i < 8 * p.messageBytes(); ++i)
    word[i] ^= static_cast<std::uint8_t>(opaque(f - failures[i]) >> 31);
}

inline constexpr int kHalfQ = 1 << (kLogQ - 1);

inline void encodeMessage(Poly& f, Bytes message, const Parameters& p) {
  Wiped<Codeword> word;
  word.fill(0);
  for (std::size_t i = 0; i < 8 * message.size(); ++i) word[i] = message[i / 8] >> i % 8 & 1;
  addParities(word, p);
  for (std::size_t t = 0; t < p.n() / 2; ++t)
    f[t] = f[p.n() / 2 + t] = static_cast<std::int16_t>(word[t] * kHalfQ);
}

inline std::int32_t distanceFromHalfQ(std::int16_t x) {
  const std::int32_t difference = (x & (2 * kHalfQ - 1)) - kHalfQ;
  const std::int32_t sign = opaque(difference >> 31);
  return (difference ^ sign) - sign;
}

inline void decodeMessage(MutableBytes message, const Poly& f, const Parameters& p) {
  Wiped<Codeword> word;
  for (std::size_t t = 0; t < p.n() / 2; ++t) {
    const std::int32_t distance = distanceFromHalfQ(f[t]) + distanceFromHalfQ(f[p.n() / 2 + t]);
    word[t] = static_cast<std::uint8_t>((distance - kHalfQ) >> 31 & 1);
  }
  correctErrors(word, p);
  for (std::size_t i = 0; i < message.size(); ++i) {
    message[i] = 0;
    for (std::size_t bit = 0; bit < 8; ++bit)
      message[i] |= static_cast<std::uint8_t>(word[8 * i + bit] << bit);
  }
}

PQCPP_END_BACKEND
