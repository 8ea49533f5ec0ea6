// Polynomials as bytes: two bits for each small coefficient, and Encode and Decode for the others.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/lattice/packing.h"
#include "common/simd/target.h"
#include "ntruprime/parameters.h"
#include "ntruprime/poly.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntruprime)

/// Small_encode.
inline void encodeSmall(MutableBytes out, const Poly& f) {
  Wiped<ByteArray<kPadded / 4>> padded;
  packing::encode<2>(padded, f, [](Vector x) PQCPP_INLINE_LAMBDA { return x + Vector::splat(1); });
  append(out, Bytes(padded).first(kSmallBytes));
  out[kSmallBytes - 1] &= (1U << 2 * (kP % 4)) - 1;
}

/// Small_decode. Bytes that no encoding gives have coefficients of 2.
inline void decodeSmall(Poly& f, Bytes in) {
  Wiped<ByteArray<kPadded / 4>> padded;
  wipe(append(padded, in));
  packing::decode<2>(f, padded, [](Vector x) PQCPP_INLINE_LAMBDA { return x - Vector::splat(1); });
  f.clearPadding();
}

/// Encode and Decode for p digits below kRadix. A round joins neighbours and sheds low bytes, until
/// one digit is left. In each round all digits but the last have one radix.
template <std::uint32_t kRadix>
class MixedRadix {
  struct Pair {
    std::uint32_t lowRadix, highRadix;
    std::size_t bytes = 0;                       ///< That it sheds.
    std::uint32_t radix = lowRadix * highRadix;  ///< Of what is left.

    constexpr Pair(std::uint32_t low, std::uint32_t high, std::uint32_t limit = 16384)
        : lowRadix(low), highRadix(high) {
      for (; radix >= limit; ++bytes) radix = (radix + 255) / 256;
    }
  };

  struct Round {
    std::size_t digits;
    std::uint32_t radix, lastRadix;
    std::size_t offset;  ///< Of its bytes.

    /// With an odd number of digits, the last one has a pair to itself, and sheds nothing.
    [[nodiscard]] constexpr std::size_t usualPairs() const { return (digits - 1) / 2; }
    [[nodiscard]] constexpr Pair usual() const { return {radix, radix}; }
    [[nodiscard]] constexpr Pair last() const {
      return digits % 2 == 0 ? Pair(radix, lastRadix) : Pair(lastRadix, 1, digits == 1 ? 2 : 16384);
    }
    [[nodiscard]] constexpr std::size_t lastOffset() const {
      return offset + usualPairs() * usual().bytes;
    }
    [[nodiscard]] constexpr Round next() const {
      return {usualPairs() + 1, usual().radix, last().radix, lastOffset() + last().bytes};
    }
  };

  static constexpr std::size_t kRounds = std::bit_width(kP - 1) + 1;
  static constexpr Round round(std::size_t number) {
    return number == 0 ? Round{kP, kRadix, kRadix, 0} : round(number - 1).next();
  }

  /// The digits before a round and after it, which then change places.
  struct alignas(kVectorAlignment) Levels : std::array<std::array<std::int32_t, kPadded>, 2> {};

  template <Pair kPair>
  PQCPP_INLINE static std::int32_t join(std::uint8_t* out, const std::int32_t* pair) {
    std::int32_t sum = pair[0];
    if constexpr (kPair.highRadix != 1) sum += std::int32_t{kPair.lowRadix} * pair[1];
    if constexpr (kPair.bytes != 0)
      storeLittleEndian<kPair.bytes>(out, static_cast<std::uint32_t>(sum));
    return sum >> 8 * kPair.bytes;
  }

  /// The same for a vector of pairs.
  template <Pair kPair>
  PQCPP_INLINE static simd::Lanes32 joinMany(std::uint8_t* out, const std::int32_t* pairs) {
    using simd::Lanes32;
    Lanes32 low = Lanes32::load(pairs);
    Lanes32 high = Lanes32::load(pairs + Lanes32::kWidth);
    deinterleave(low, high);
    const Lanes32 sum = low + mulLow(high, Lanes32::splat(kPair.lowRadix));
    simd::pack<8 * kPair.bytes>(out, sum & Lanes32::splat((1 << 8 * kPair.bytes) - 1));
    return simd::shiftRight<8 * kPair.bytes>(sum);
  }

  /// A quotient by the low radix, exact below 2^28.
  template <Pair kPair>
  struct Division {
    static constexpr int kShift = std::bit_width(kPair.lowRadix) - 4;  ///< After a high product.
    static constexpr auto kReciprocal =
        static_cast<std::int32_t>((std::uint64_t{1} << (32 + kShift)) / kPair.lowRadix + 1);
  };

  /// Any bytes give a sum under twice the product of the radices, and under 2^28.
  template <Pair kPair>
  PQCPP_INLINE static void split(std::int32_t* pair, const std::uint8_t* in, std::int32_t top) {
    using By = Division<kPair>;
    auto sum = static_cast<std::uint32_t>(top) << 8 * kPair.bytes;
    if constexpr (kPair.bytes != 0)
      sum += static_cast<std::uint32_t>(loadLittleEndian<kPair.bytes>(in));
    const auto high =
        static_cast<std::uint32_t>(std::int64_t{sum} * By::kReciprocal >> (32 + By::kShift));
    pair[0] = static_cast<std::int32_t>(sum - high * kPair.lowRadix);
    pair[1] = static_cast<std::int32_t>(std::min(high, high - kPair.highRadix));
  }

  /// The same for a vector of pairs.
  template <Pair kPair>
  PQCPP_INLINE static void splitMany(std::int32_t* pairs, const std::uint8_t* in,
                                     const std::int32_t* tops) {
    using simd::Lanes32;
    using By = Division<kPair>;
    const Lanes32 radix = Lanes32::splat(kPair.lowRadix);
    const Lanes32 sum = simd::shiftLeft<8 * kPair.bytes>(Lanes32::load(tops)) +
                        simd::unpack<std::int32_t, 8 * kPair.bytes>(in);
    Lanes32 high = simd::shiftRight<By::kShift>(mulHigh(sum, Lanes32::splat(By::kReciprocal)));
    Lanes32 low = sum - mulLow(high, radix);
    high = high - (greater(high, Lanes32::splat(kPair.lowRadix - 1)) & radix);
    interleave(low, high);
    low.store(pairs);
    high.store(pairs + Lanes32::kWidth);
  }

 public:
  static constexpr std::size_t kBytes = round(kRounds).offset;

  PQCPP_NOINLINE static void encode(MutableBytes out, const Poly& digits) {
    Levels levels;
    std::ranges::copy(digits, levels[0].begin());
    simd::unroll<kRounds>([&](auto number) PQCPP_INLINE_LAMBDA {
      constexpr Round kRound = round(number);
      constexpr Pair kUsual = kRound.usual();
      constexpr std::size_t kPairs = kRound.usualPairs();
      constexpr std::size_t kInVectors = kPairs / simd::Lanes32::kWidth * simd::Lanes32::kWidth;
      const std::int32_t* const from = levels[number % 2].data();
      std::int32_t* const to = levels[1 - number % 2].data();
      std::uint8_t* const bytes = out.data() + kRound.offset;
      if constexpr (kInVectors != 0) {
        PQCPP_VECTOR_LOOP
        for (std::size_t i = 0; i != kInVectors; i += simd::Lanes32::kWidth)
          joinMany<kUsual>(bytes + i * kUsual.bytes, from + 2 * i).store(to + i);
      }
      for (std::size_t i = kInVectors; i != kPairs; ++i)
        to[i] = join<kUsual>(bytes + i * kUsual.bytes, from + 2 * i);
      to[kPairs] = join<kRound.last()>(bytes + kPairs * kUsual.bytes, from + 2 * kPairs);
    });
  }

  /// The bytes are public, and any give digits.
  PQCPP_NOINLINE static void decode(Poly& digits, Bytes in) {
    Levels levels;
    levels[kRounds % 2][0] = 0;
    simd::unroll<kRounds>([&](auto step) PQCPP_INLINE_LAMBDA {
      constexpr std::size_t kNumber = kRounds - 1 - step;
      constexpr Round kRound = round(kNumber);
      constexpr Pair kUsual = kRound.usual();
      constexpr std::size_t kPairs = kRound.usualPairs();
      constexpr std::size_t kInVectors = kPairs / simd::Lanes32::kWidth * simd::Lanes32::kWidth;
      const std::int32_t* const from = levels[1 - kNumber % 2].data();
      std::int32_t* const to = levels[kNumber % 2].data();
      const std::uint8_t* const bytes = in.data() + kRound.offset;
      if constexpr (kInVectors != 0) {
        PQCPP_VECTOR_LOOP
        for (std::size_t i = 0; i != kInVectors; i += simd::Lanes32::kWidth)
          splitMany<kUsual>(to + 2 * i, bytes + i * kUsual.bytes, from + i);
      }
      for (std::size_t i = kInVectors; i != kPairs; ++i)
        split<kUsual>(to + 2 * i, bytes + i * kUsual.bytes, from[i]);
      split<kRound.last()>(to + 2 * kPairs, bytes + kPairs * kUsual.bytes, from[kPairs]);
    });
    for (std::size_t i = 0; i < kP; ++i) digits[i] = static_cast<std::int16_t>(levels[0][i]);
    digits.clearPadding();
  }
};

/// A coefficient's digit is x + q12, or a third of that for a rounded polynomial.
using RqDigits = MixedRadix<kQ>;
using RoundedDigits = MixedRadix<(kQ - 1) / 3 + 1>;
static_assert(RqDigits::kBytes == kRqBytes && RoundedDigits::kBytes == kRoundedBytes);

PQCPP_END_BACKEND
