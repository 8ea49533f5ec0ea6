// Portable lanes: bytes, eight to a word. A map adds the images of a byte's bits, under masks.
// Nothing crosses from one byte to another, so the host's byte order does not matter.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "common/simd/portable/generic_vectors.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

inline constexpr std::uint64_t kEveryByte = 0x0101'0101'0101'0101;

// GCC does not find the vectors in these kernels, which are then two or three times slower.
#if defined(__GNUC__) && (defined(__SSE2__) || defined(__ARM_NEON))
using OctetWords = std::uint64_t __attribute__((vector_size(kGenericVectorBytes)));
#else
using OctetWords = std::uint64_t;
#endif

struct Octets {
  static constexpr std::size_t kWidth = sizeof(OctetWords);
  OctetWords raw;

  template <std::size_t kBytes = kWidth>
  PQCPP_INLINE static Octets load(const std::uint8_t* in) {
    Octets loaded;
    if constexpr (kBytes < kWidth) loaded.raw = OctetWords{};
    std::memcpy(&loaded.raw, in, kBytes);
    return loaded;
  }
  template <std::size_t kBytes = kWidth>
  PQCPP_INLINE void store(std::uint8_t* out) const {
    std::memcpy(out, &raw, kBytes);
  }
  PQCPP_INLINE static Octets splat(std::uint8_t x) { return {OctetWords{} ^ x * kEveryByte}; }

  PQCPP_INLINE Octets operator+(Octets b) const { return {raw + b.raw}; }
  PQCPP_INLINE Octets operator^(Octets b) const { return {raw ^ b.raw}; }
  PQCPP_INLINE Octets operator&(Octets b) const { return {raw & b.raw}; }
};

template <class Image>
struct MapOfImages {
  std::array<Image, 8> images;  ///< Each in every byte.

  PQCPP_INLINE static MapOfImages fromImages(std::uint64_t images) {
    MapOfImages map;
    for (std::size_t b = 0; b < 8; ++b)
      map.images[b] = Image{} ^ (images >> (8 * b) & 0xFF) * kEveryByte;
    return map;
  }
};

using ByteMap = MapOfImages<std::uint64_t>;
using ReusedByteMap = MapOfImages<OctetWords>;

struct SplitOctets {
  std::array<Octets, 8> hasBit;  ///< All ones in the lanes that have that bit.
};

PQCPP_INLINE SplitOctets split(Octets a) {
  SplitOctets masks;
  unroll<8>([&](auto b) PQCPP_INLINE_LAMBDA {
    const OctetWords bits = a.raw >> b() & kEveryByte;
    masks.hasBit[b].raw = (bits << 8) - bits;
  });
  return masks;
}

template <class Image>
PQCPP_INLINE Octets apply(const MapOfImages<Image>& map, const SplitOctets& a) {
  Octets sum{};
  unroll<8>([&](auto b) PQCPP_INLINE_LAMBDA { sum.raw ^= a.hasBit[b].raw & map.images[b]; });
  return sum;
}

PQCPP_END_BACKEND
