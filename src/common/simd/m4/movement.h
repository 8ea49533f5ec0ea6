// Cortex-M4 lanes: moving words between lanes, and between lanes and packed bytes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/simd/m4/arithmetic.h"
#include "common/simd/m4/instructions.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

/// Lane i of a || b is replaced by its lane SourceOf{}(i).
template <class Word, std::size_t kN, class SourceOf>
PQCPP_INLINE void permute(Lanes<Word, kN>& a, Lanes<Word, kN>& b, SourceOf /*sourceOf*/) {
  constexpr std::size_t kRegisters = Lanes<Word, kN>::kRegisters;
  const Lanes<Word, kN> oldA = a;
  const Lanes<Word, kN> oldB = b;
  const auto old = [&](std::size_t i) PQCPP_INLINE_LAMBDA {
    return i < kRegisters ? oldA.raw[i % kRegisters] : oldB.raw[i % kRegisters];
  };
  unroll<2 * kRegisters>([&](auto i) PQCPP_INLINE_LAMBDA {
    Register& out = (i < kRegisters ? a : b).raw[i % kRegisters];
    if constexpr (sizeof(Word) == 4) {
      out = old(SourceOf{}(i));
    } else {
      constexpr std::size_t kBottom = SourceOf{}(2 * i);
      constexpr std::size_t kTop = SourceOf{}(2 * i + 1);
      if constexpr (kBottom % 2 == kTop % 2) {
        out = kTop % 2 == 0 ? joinBottoms(old(kBottom / 2), old(kTop / 2))
                            : joinTops(old(kBottom / 2), old(kTop / 2));
      } else {
        static_assert(kBottom % 2 == 0 && kTop == kBottom + 1);
        out = old(kBottom / 2);
      }
    }
  });
}

template <std::size_t kBlock, class Word, std::size_t kN>
PQCPP_INLINE void swapBlocks(Lanes<Word, kN>& a, Lanes<Word, kN>& b) {
  permute(a, b, [](std::size_t i) {
    constexpr std::size_t kBoth = kN | kBlock;
    return (i & kBoth) % kBoth == 0 ? i : i ^ kBoth;
  });
}

template <class Word, std::size_t kN>
PQCPP_INLINE void deinterleave(Lanes<Word, kN>& a, Lanes<Word, kN>& b) {
  permute(a, b, [](std::size_t i) { return i % kN * 2 + i / kN; });
}

template <class Word, std::size_t kN>
PQCPP_INLINE void interleave(Lanes<Word, kN>& a, Lanes<Word, kN>& b) {
  permute(a, b, [](std::size_t i) { return i % 2 * kN + i / 2; });
}

// Eight fields of kBits bits fill kBits bytes. The fields of one register move as one.

template <class Word, std::size_t kBits>
PQCPP_INLINE Lanes<Word> unpack(const std::uint8_t* in) {
  constexpr std::size_t kSpan = kBits * NttLanes<Word>::kWidth;
  std::array<Register, (kBits + 3) / 4> words;
  unroll<(kBits + 3) / 4>([&](auto i) PQCPP_INLINE_LAMBDA {
    constexpr std::size_t kSize = std::min<std::size_t>(kBits - 4 * i, 4);
    words[i] = static_cast<Register>(loadLittleEndian<kSize>(in + 4 * i));
  });
  // Opaque, so that no compiler learns that a secret field has two values and branches on it.
  const Register mask =
      opaque(NttLanes<Word>::splat(static_cast<Word>((std::uint64_t{1} << kBits) - 1)).raw[0]);
  return Lanes<Word>::ofRegisters([&](auto i) PQCPP_INLINE_LAMBDA {
    constexpr std::size_t kOffset = i * kSpan % 32;
    Register fields = words[i * kSpan / 32] >> kOffset;
    if constexpr (kOffset + kSpan > 32) fields |= words[i * kSpan / 32 + 1] << (32 - kOffset);
    if constexpr (sizeof(Word) == 2) fields = joinBottoms<16 - int{kBits}>(fields, fields);
    return fields & mask;
  });
}

template <std::size_t kBits, class Word>
PQCPP_INLINE void pack(std::uint8_t* out, Lanes<Word> a) {
  constexpr std::size_t kSpan = kBits * NttLanes<Word>::kWidth;
  std::array<Register, (kBits + 3) / 4> words{};
  unroll<Lanes<Word>::kRegisters>([&](auto i) PQCPP_INLINE_LAMBDA {
    constexpr std::size_t kOffset = i * kSpan % 32;
    Register fields = a.raw[i];
    if constexpr (sizeof(Word) == 2) {  // 2^15 is no signed half.
      fields = kBits < 15 ? mulBoth(fields, 1U | 1U << kBits << 16)
                          : (fields & 0xFFFF) | fields >> 16 << kBits;
    }
    words[i * kSpan / 32] |= fields << kOffset;
    if constexpr (kOffset + kSpan > 32) words[i * kSpan / 32 + 1] = fields >> (32 - kOffset);
  });
  unroll<(kBits + 3) / 4>([&](auto i) PQCPP_INLINE_LAMBDA {
    storeLittleEndian<std::min<std::size_t>(kBits - 4 * i, 4)>(out + 4 * i, words[i]);
  });
}

template <class Word>
PQCPP_INLINE std::size_t storeKept(Word* out, Lanes<Word> a, Lanes<Word> keep) {
  const Register negatedSize = NttLanes<std::int16_t>::splat(-std::int16_t{sizeof(Word)}).raw[0];
  auto* const bytes = reinterpret_cast<std::uint8_t*>(out);
  Register filled = 0;
  unroll<Lanes<Word>::kWidth>([&](auto i) PQCPP_INLINE_LAMBDA {
    storeLittleEndian<sizeof(Word)>(bytes + filled, a.bits(i));
    const Register mask = keep.raw[i / NttLanes<Word>::kWidth];
    filled = i % 2 == 0 ? addMulBottoms(filled, mask, negatedSize)
                        : addMulTops(filled, mask, negatedSize);
  });
  return filled / sizeof(Word);
}

PQCPP_END_BACKEND
