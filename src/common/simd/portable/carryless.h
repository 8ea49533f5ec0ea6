// Carry-less multiplication from integer multiplication, without tables. carryless.h states the
// contract.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

struct SoftwareBlocks {
  static constexpr std::size_t kWidth = 1;
  std::uint64_t low, high;

  PQCPP_INLINE static SoftwareBlocks load(const std::uint8_t* in) {
    return {loadLittleEndian(in), loadLittleEndian(in + 8)};
  }
  PQCPP_INLINE static SoftwareBlocks splat(std::uint64_t word) { return {word, word}; }
  PQCPP_INLINE void store(std::uint8_t* out) const {
    storeLittleEndian(out, low);
    storeLittleEndian(out + 8, high);
  }

  PQCPP_INLINE SoftwareBlocks operator^(SoftwareBlocks b) const {
    return {low ^ b.low, high ^ b.high};
  }
};

PQCPP_INLINE SoftwareBlocks straddle(SoftwareBlocks a, SoftwareBlocks b) { return {a.high, b.low}; }

/// Each operand is dealt into four combs, each with every fourth bit. The integer product of two
/// combs counts, in each group of four bits, the terms of one coefficient, which is the count's
/// parity. No count may reach 16, so no comb of `a` may have more than 15 bits set.
template <class Product, class Word>
PQCPP_INLINE Product productOfCombs(Word a, Word b) {
  constexpr Product kComb = ~Product{0} / 15;
  Product product = 0;
  unroll<4>([&](auto k) PQCPP_INLINE_LAMBDA {
    Product counts = 0;
    unroll<4>([&](auto i) PQCPP_INLINE_LAMBDA {
      const Word left = a & static_cast<Word>(kComb << i);
      const Word right = b & static_cast<Word>(kComb << (k + 4 - i) % 4);
      counts ^= Product{left} * right;
    });
    product |= counts & kComb << k;
  });
  return product;
}

#if defined(__SIZEOF_INT128__)

PQCPP_NOINLINE inline SoftwareBlocks mulWords(std::uint64_t a, std::uint64_t b) {
  // Without its four lowest bits, a has 15 in each comb. Those four need no comb: their copies in
  // a product with a comb of b do not overlap.
  constexpr std::uint64_t kComb = 0x1111'1111'1111'1111;
  const std::uint64_t lowest = a & 15;
  auto product = productOfCombs<__uint128_t>(a ^ lowest, b);
  unroll<4>([&](auto i) PQCPP_INLINE_LAMBDA { product ^= __uint128_t{lowest} * (b & kComb << i); });
  return {static_cast<std::uint64_t>(product), static_cast<std::uint64_t>(product >> 64)};
}

#else

/// Karatsuba's three products of half words.
PQCPP_NOINLINE inline SoftwareBlocks mulWords(std::uint64_t a, std::uint64_t b) {
  const auto mulHalves = [](std::uint64_t x, std::uint64_t y) {
    return productOfCombs<std::uint64_t>(static_cast<std::uint32_t>(x),
                                         static_cast<std::uint32_t>(y));
  };
  const std::uint64_t low = mulHalves(a, b);
  const std::uint64_t high = mulHalves(a >> 32, b >> 32);
  const std::uint64_t middle = mulHalves(a ^ a >> 32, b ^ b >> 32) ^ low ^ high;
  return {low ^ middle << 32, high ^ middle >> 32};
}

#endif

PQCPP_INLINE SoftwareBlocks mulLowWords(SoftwareBlocks a, SoftwareBlocks b) {
  return mulWords(a.low, b.low);
}

PQCPP_INLINE SoftwareBlocks mulHighWords(SoftwareBlocks a, SoftwareBlocks b) {
  return mulWords(a.high, b.high);
}

// The other back ends include this file, and have their own.
#if defined(PQCPP_TARGET_PORTABLE) || defined(PQCPP_TARGET_M4) || defined(PQCPP_TARGET_WIDE)
using NarrowBlocks = SoftwareBlocks;
using WideBlocks = SoftwareBlocks;
#endif

PQCPP_END_BACKEND
