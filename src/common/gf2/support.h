// Vectors of fixed weight. No branch or address depends on where their bits are.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/gf2/shape.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::gf2)

/// The positions of a vector's set bits, in numbered slots.
template <std::size_t kCapacity>
class Support {
 public:
  /// Makes `weight` empty slots.
  void reset(std::size_t weight) {
    weight_ = weight;
    positions_.fill(kEmpty);
  }

  void set(std::size_t slot, std::uint32_t position) {
    positions_[slot] = static_cast<std::int32_t>(position);
  }

  [[nodiscard]] std::uint32_t operator[](std::size_t slot) const {
    return static_cast<std::uint32_t>(positions_[slot]);
  }

  /// Sendrier's sampler, which rejects nothing (ePrint 2021/1631). The slots are filled from the
  /// last. Slot i draws from [i, n) by a random word, and takes i if a later one has what it drew.
  void draw(std::size_t slot, std::size_t n, const std::uint8_t* word) {
    const auto i = static_cast<std::uint32_t>(slot);
    const std::uint32_t drawn =
        i + static_cast<std::uint32_t>(loadLittleEndian<4>(word) * (n - slot) >> 32);
    set(slot, drawn ^ (holds(drawn, slot + 1, weight_) & (drawn ^ i)));
  }

  /// All ones if a slot holds `position`, else zero. Those outside [first, last) must be empty.
  [[nodiscard]] std::uint32_t holds(std::uint32_t position, std::size_t first,
                                    std::size_t last) const {
    using simd::Lanes32;
    const Lanes32 wanted = Lanes32::splat(static_cast<std::int32_t>(position));
    Lanes32 signs = Lanes32::splat(0);
    for (std::size_t i = first & ~(Lanes32::kWidth - 1); i < last; i += Lanes32::kWidth) {
      signs = signs | ((Lanes32::load(&positions_[i]) ^ wanted) - Lanes32::splat(1));
    }
    const std::uint32_t found = opaque(orOfLanes(simd::shiftRight<31>(signs)));
    return opaque(0U - ((found | (0U - found)) >> 31));
  }

  /// Sets the vector's bit at each position, and clears the others. Every position is compared
  /// with every word. The vector's size is a multiple of kPaddingUnit.
  void writeTo(MutableBytes vector) const {
    using simd::Lanes16;
    constexpr std::size_t kWords = std::min(8 * Lanes16::kWidth, kPaddingUnit / 2);
    constexpr std::size_t kVectors = kWords / Lanes16::kWidth;

    std::array<std::int16_t, kSlots> words;
    std::array<std::int16_t, kSlots> bits;
    for (std::size_t i = 0; i < weight_; ++i) {
      words[i] = static_cast<std::int16_t>(positions_[i] >> 4);
      bits[i] = static_cast<std::int16_t>(opaque(1U << (positions_[i] & 15)));
    }

    // The lanes compare only by order. So they sum the bits that lie below each word, and a word
    // is the difference of two such sums.
    std::array<std::int16_t, kWords> limits;
    std::array<std::int16_t, kWords + 1> below{};
    for (std::size_t start = 0; 2 * start < vector.size(); start += kWords) {
      for (std::size_t i = 0; i < kWords; ++i) limits[i] = static_cast<std::int16_t>(start + i + 1);
      std::array<Lanes16, kVectors> sums{};
      for (std::size_t i = 0; i < weight_; ++i) {
        const Lanes16 word = Lanes16::splat(words[i]);
        const Lanes16 bit = Lanes16::splat(bits[i]);
        simd::unroll<kVectors>([&](auto v) PQCPP_INLINE_LAMBDA {
          sums[v] = sums[v] ^ (bit & greater(Lanes16::load(&limits[v * Lanes16::kWidth]), word));
        });
      }
      below[0] = below[kWords];
      simd::unroll<kVectors>(
          [&](auto v) PQCPP_INLINE_LAMBDA { sums[v].store(&below[1 + v * Lanes16::kWidth]); });
      std::uint8_t* const out = &vector[2 * start];
      for (std::size_t i = 0; i < kWords; ++i) {
        storeLittleEndian<2>(out + 2 * i, static_cast<std::uint16_t>(below[i] ^ below[i + 1]));
      }
    }
  }

 private:
  static constexpr std::size_t kSlots = roundUp(kCapacity, simd::Lanes32::kWidth);
  static constexpr std::int32_t kEmpty = 1 << 20;  ///< Beyond every position.

  alignas(kVectorAlignment) std::array<std::int32_t, kSlots> positions_;
  std::size_t weight_;
};

PQCPP_END_BACKEND
