#include "falcon/fft.h"

PQCPP_BEGIN_BACKEND(pqcpp::falcon)
namespace {

// The roots must be correctly rounded, which no library cosine promises. So they are worked out at
// compile time, in fixed point with 126 fractional bits, least significant word first.
using Fixed = std::array<std::uint32_t, 4>;
constexpr Fixed kOne{0, 0, 0, 0x4000'0000};
constexpr Fixed kCosineOfStep{0x5FB3'2E77, 0x4C0C'50DF, 0xC43A'03A5, 0x3FFF'EC42};  // pi / 1024

/// cos(t + step) = 2 cos(step) cos(t) - cos(t - step). A quarter turn loses fewer than 20 bits.
consteval Fixed nextCosine(const Fixed& current, const Fixed& previous) {
  std::array<std::uint32_t, 8> product{};
  for (std::size_t i = 0; i < 4; ++i) {
    std::uint64_t carry = 0;
    for (std::size_t j = 0; j < 4; ++j, carry >>= 32) {
      carry += std::uint64_t{current[i]} * kCosineOfStep[j] + product[i + j];
      product[i + j] = static_cast<std::uint32_t>(carry);
    }
    product[i + 4] = static_cast<std::uint32_t>(carry);
  }
  Fixed next{};
  std::int64_t borrow = 0;
  for (std::size_t i = 0; i < 4; ++i, borrow >>= 32) {
    borrow += std::int64_t{product[i + 4] << 3 | product[i + 3] >> 29} - previous[i];
    next[i] = static_cast<std::uint32_t>(borrow);
  }
  return next;
}

/// The bits of the nearest double, for a number above 2^-9.
consteval std::uint64_t nearestDouble(const Fixed& x) {
  const int zeros = std::countl_zero(x[3]);
  const std::uint64_t top = (std::uint64_t{x[3]} << 32 | x[2]) << zeros | x[1] >> (32 - zeros);
  return (static_cast<std::uint64_t>(1023 - zeros) << 52) + ((top >> 10) + 1) / 2;
}

consteval std::array<Double, kMaxN> tabulateRoots() {
  constexpr std::size_t kQuarterTurn = kMaxN / 2;
  std::array<std::uint64_t, 2 * kQuarterTurn> cosines{};
  Fixed previous = kOne;
  Fixed current = kCosineOfStep;
  for (std::size_t t = 1; t < kQuarterTurn; ++t) {
    cosines[t] = nearestDouble(current);
    cosines[2 * kQuarterTurn - t] = cosines[t] | std::uint64_t{1} << 63;
    const Fixed next = nextCosine(current, previous);
    previous = current;
    current = next;
  }
  std::array<Double, kMaxN> roots{};
  for (std::size_t n = 4; n <= kMaxN; n *= 2) {
    for (std::size_t k = 0; k < n / 4; ++k) {
      const std::size_t t = (4 * k + 1) * (kMaxN / n);
      const std::size_t complement = t < kQuarterTurn ? kQuarterTurn - t : t - kQuarterTurn;
      roots[n / 2 + k] = Double::fromBits(cosines[t]);
      roots[n / 2 + n / 4 + k] = Double::fromBits(cosines[complement]);
    }
  }
  return roots;
}

consteval std::array<std::uint16_t, kMaxN> tabulateBitReversal() {
  std::array<std::uint16_t, kMaxN> table{};
  for (std::size_t i = 1; i < kMaxN; ++i) {
    table[i] = static_cast<std::uint16_t>(table[i / 2] / 2 + i % 2 * (kMaxN / 2));
  }
  return table;
}

/// One layer. The two narrowest get a constant size, since their loops are too short to pay.
PQCPP_INLINE void mergeBlocks(MutableFft f, std::size_t size) {
  for (std::size_t i = 0; i + size <= f.size(); i += size)
    merge(f.subspan(i, size), f.subspan(i, size));
}

PQCPP_INLINE void splitBlocks(MutableFft f, std::size_t size) {
  for (std::size_t i = 0; i + size <= f.size(); i += size)
    split(f.subspan(i, size), f.subspan(i, size));
}

}  // namespace

alignas(32) constinit const std::array<Double, kMaxN> kRoots = tabulateRoots();
constinit const std::array<std::uint16_t, kMaxN> kBitReversal = tabulateBitReversal();

void mergeFully(MutableFft f) {
  mergeBlocks(f, 4);
  mergeBlocks(f, 8);
  for (std::size_t size = 16; size <= f.size(); size *= 2) mergeBlocks(f, size);
}

void splitFully(MutableFft f) {
  for (std::size_t size = f.size(); size >= 16; size /= 2) splitBlocks(f, size);
  splitBlocks(f, 8);
  splitBlocks(f, 4);
}

void fftOfIntegers(MutableFft out, const CoefficientArray& in) {
  fft(out, [&](std::size_t i) { return Double::fromInteger(in[i]); });
}

PQCPP_END_BACKEND
