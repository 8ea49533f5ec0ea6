// Inversion, by Itoh and Tsujii's chain.
//
// The units modulo X^r - 1 are a group of order 2^(r-1) - 1, so 1/a is the square of A(r - 2),
// where A(k) = a^(2^k - 1). The chain follows the bits of r - 2, with A(2k) = A(k)^(2^k) A(k) and
// A(k + 1) = A(k)^2 a. Raising to a power of two only moves the coefficients.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "bike/parameters.h"
#include "bike/ring.h"
#include "common/base/bytes.h"
#include "common/simd/bits.h"
#include "common/simd/target.h"
#include "core/arena.h"

PQCPP_BEGIN_BACKEND(pqcpp::bike)

/// Coefficient i of a^(2^k) is coefficient i m of a, where m = 2^-k mod r.
struct Power {
  std::uint32_t m = 0;
  /// 8 m / r in 32 bits, rounded up, so that its multiples wrap modulo r for free.
  std::uint32_t fractionPerByte = 0;

  static consteval Power of(std::uint64_t m, std::uint64_t r) {
    return {static_cast<std::uint32_t>(m), static_cast<std::uint32_t>((8 * m % r << 32) / r + 1)};
  }
};

struct Chain {
  std::size_t r;
  Power square;
  std::array<Power, 15> doublings{};  ///< For each bit of r - 2 after the highest.

  explicit consteval Chain(std::size_t prime) : r(prime), square(Power::of((r + 1) / 2, r)) {
    std::uint64_t m = square.m;
    for (std::size_t step = 0, bit = std::bit_floor(r - 2) / 2; bit != 0; bit /= 2) {
      doublings[step++] = Power::of(m, r);
      m = m * m % r * (((r - 2) & bit) != 0 ? square.m : 1) % r;
    }
  }
};

inline constexpr auto kChains = []<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
  return std::array{Chain(kBikeSets[kIndex].parameters.r)...};
}(std::make_index_sequence<kBikeSets.size()>{});

class Inverter {
 public:
  static constexpr std::size_t bytesTaken(gf2::Shape shape) {
    return bytesForPolys(shape) + bytesForPolys(shape, 2) + bytesForPolys(shape) +
           Arena::bytesFor<simd::Plane>(8 * planesFor(shape));
  }

  Inverter(Arena& memory, const Ring& ring)
      : ring_(ring),
        raised_(takePolys(memory, ring.shape)),
        twice_(takePolys(memory, ring.shape, 2)),
        run_(takePolys(memory, ring.shape)),
        octets_(memory.take<simd::Plane>(8 * planesFor(ring.shape))) {}

  /// Returns 1/a, until the next call. It exists for an odd weight below r. `room` is overwritten.
  Bytes invert(Bytes a, MutableBytes room) {
    const Chain& chain = *std::ranges::find(kChains, ring_.shape.n, &Chain::r);
    MutableBytes run = run_;
    append(run, a);
    const auto extend = [&](Power power, Bytes factor) {
      ring_.multiply(room, raise(run, power), factor);
      std::swap(run, room);
    };
    for (std::size_t step = 0, bit = std::bit_floor(chain.r - 2) / 2; bit != 0; bit /= 2) {
      extend(chain.doublings[step++], run);
      if (((chain.r - 2) & bit) != 0) extend(chain.square, a);
    }
    return raise(run, chain.square);
  }

 private:
  static constexpr std::size_t planesFor(gf2::Shape shape) {
    return shape.n / simd::Plane::kLanes + 1;
  }

  /// Moves a byte at a time. The addresses depend on the power alone.
  Bytes raise(Bytes a, Power power) {
    const std::size_t r = ring_.shape.n;
    tabulateOctets(a, power.m);
    constexpr std::size_t kByteOrder = std::endian::native == std::endian::little ? 0 : 7;
    const std::uint8_t* const octets = bytesOfWords(octets_).data();
    const std::size_t rowBytes = octets_.size_bytes() / 8;
    std::uint8_t* const out = raised_.data();
    std::uint32_t fraction = 0;
    for (std::size_t i = 0; i <= r / 8; ++i, fraction += power.fractionPerByte) {
      // The rounding adds under r^2 / 2^35 to 8 i m mod r.
      const auto from = static_cast<std::size_t>(std::uint64_t{fraction} * r >> 32);
      out[i] = octets[from % 8 * rowBytes + (from / 8 ^ kByteOrder)];
    }
    gf2::clearPadding(raised_, r);
    return raised_;
  }

  /// For each i, the byte of the coefficients i, i + m, ..., i + 7 m goes to place i / 8 of row
  /// i % 8. That is a transposition of eight rotations.
  void tabulateOctets(Bytes a, std::size_t m) {
    using simd::Bits;
    const std::size_t r = ring_.shape.n;
    writeTwice(twice_, a, r, 0);
    std::array<std::size_t, 8> starts{};
    for (std::size_t j = 1; j < 8; ++j)
      starts[j] = starts[j - 1] + m - (starts[j - 1] + m >= r ? r : 0);
    const std::size_t planes = planesFor(ring_.shape);
    for (std::size_t plane = 0; plane < planes; ++plane) {
      std::array<Bits, 8> rows;
      simd::unroll<8>([&](auto j) PQCPP_INLINE_LAMBDA {
        const std::uint8_t* const in = &twice_[plane * simd::Plane::kBytes + starts[j] / 8];
        const auto shift = static_cast<int>(starts[j] % 8);
        rows[j] = Bits::loadBytes(in) >> shift | Bits::loadBytes(in + 1) << (8 - shift);
      });
      simd::unroll<3>([&](auto bit) PQCPP_INLINE_LAMBDA {
        simd::unroll<8>([&](auto j) PQCPP_INLINE_LAMBDA {
          if constexpr ((j >> bit) % 2 == 0) simd::swapLaneBit<bit>(rows[j], rows[j + (1U << bit)]);
        });
      });
      simd::unroll<8>(
          [&](auto j) PQCPP_INLINE_LAMBDA { simd::store(octets_[j * planes + plane], rows[j]); });
    }
  }

  const Ring& ring_;
  MutableBytes raised_;
  MutableBytes twice_;
  MutableBytes run_;
  std::span<simd::Plane> octets_;
};

PQCPP_END_BACKEND
