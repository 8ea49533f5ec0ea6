// 32-bit coefficients for kernels that treat each of them alone, and their packing.
//
// A microcontroller has no vectors, so eight lanes would only repeat every kernel's code eight
// times. There such a kernel gets one word at a time, and one loop serves fields of every width.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "common/base/bytes.h"
#include "common/base/footprint.h"
#include "common/lattice/packing.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::elements)

using Vector =
    std::conditional_t<kIsMicrocontroller, simd::NttLanes<std::int32_t>, simd::Lanes<std::int32_t>>;

// Fields have fewer than 32 bits, and fill whole words. The branches follow the position alone.

template <std::size_t kN, class Map>
PQCPP_NOINLINE void encodeSingly(std::uint8_t* out, const std::array<std::int32_t, kN>& words,
                                 std::size_t bits, Map toField) {
  std::uint32_t window = 0;
  std::size_t filled = 0;
  for (const std::int32_t word : words) {
    std::int32_t value = 0;
    toField(Vector::splat(word)).store(&value);
    const auto field = static_cast<std::uint32_t>(value);
    window |= field << filled;
    filled += bits;
    if (filled < 32) continue;
    storeLittleEndian<4>(out, window);
    out += 4;
    filled -= 32;
    window = field >> (bits - filled);
  }
}

template <std::size_t kN, class Map>
PQCPP_NOINLINE void decodeSingly(std::array<std::int32_t, kN>& words, const std::uint8_t* in,
                                 std::size_t bits, Map fromField) {
  const std::uint32_t mask = (std::uint32_t{1} << bits) - 1;
  std::uint32_t window = 0;
  std::size_t unread = 0;
  for (std::int32_t& word : words) {
    std::uint32_t field = window;
    window >>= bits;
    if (unread < bits) {
      const auto next = static_cast<std::uint32_t>(loadLittleEndian<4>(in));
      in += 4;
      field |= next << unread;
      window = next >> (bits - unread);
      unread += 32;
    }
    unread -= bits;
    fromField(Vector::splat(static_cast<std::int32_t>(field & mask))).store(&word);
  }
}

/// As packing::encode(), with a map of these vectors.
template <std::size_t kBits, std::size_t kN, class Map = packing::Unchanged>
void encode(MutableBytes out, const std::array<std::int32_t, kN>& words, const Map& toField = {}) {
  static_assert(kBits < 32 && kN % 32 == 0);
  if constexpr (Vector::kWidth == 1) {
    encodeSingly(out.first(kN * kBits / 8).data(), words, kBits, toField);
  } else {
    packing::encode<kBits>(out, words, toField);
  }
}

/// As packing::decode(). `in` may be the last bytes of `words`.
template <std::size_t kBits, std::size_t kN, class Map = packing::Unchanged>
void decode(std::array<std::int32_t, kN>& words, Bytes in, const Map& fromField = {}) {
  static_assert(kBits < 32 && kN % 32 == 0);
  if constexpr (Vector::kWidth == 1) {
    decodeSingly(words, in.first(kN * kBits / 8).data(), kBits, fromField);
  } else {
    packing::decode<kBits>(words, in, fromField);
  }
}

/// As simd::storeKept().
template <class Lanes>
PQCPP_INLINE std::size_t storeIf(std::int32_t* out, Lanes a, Lanes keep) {
  if constexpr (Lanes::kWidth == 1) {
    a.store(out);
    return orOfLanes(keep) & 1;
  } else {
    return storeKept(out, a, keep);
  }
}

PQCPP_END_BACKEND
