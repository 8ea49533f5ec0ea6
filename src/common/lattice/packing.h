// Arrays of words as strings of fixed-width fields, least significant bit first: ByteEncode and
// ByteDecode of FIPS 203, and SimpleBitPack of FIPS 204.
#pragma once

#include <array>
#include <cstddef>

#include "common/base/bytes.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::packing)

struct Unchanged {
  template <class Vector>
  PQCPP_INLINE Vector operator()(Vector lanes) const {
    return lanes;
  }
};

/// Writes toField(words), which must lie in [0, 2^kBits), to the first kN * kBits / 8 bytes of
/// `out`.
template <std::size_t kBits, class Word, std::size_t kN, class Map = Unchanged>
void encode(MutableBytes out, const std::array<Word, kN>& words, const Map& toField = {}) {
  using Vector = simd::Lanes<Word>;
  static_assert(kN % Vector::kWidth == 0);
  std::uint8_t* next = out.first(kN * kBits / 8).data();
  for (std::size_t i = 0; i < kN; i += Vector::kWidth, next += Vector::kWidth * kBits / 8) {
    simd::pack<kBits>(next, toField(Vector::load(&words[i])));
  }
}

/// Reads kN fields from the start of `in`, and stores fromField of them.
template <std::size_t kBits, class Word, std::size_t kN, class Map = Unchanged>
void decode(std::array<Word, kN>& words, Bytes in, const Map& fromField = {}) {
  using Vector = simd::Lanes<Word>;
  static_assert(kN % Vector::kWidth == 0);
  const std::uint8_t* next = in.first(kN * kBits / 8).data();
  for (std::size_t i = 0; i < kN; i += Vector::kWidth, next += Vector::kWidth * kBits / 8) {
    fromField(simd::unpack<Word, kBits>(next)).store(&words[i]);
  }
}

// The same for the first `count` words, which fill whole vectors.

template <std::size_t kBits, class Word, std::size_t kN, class Map = Unchanged>
void encodeFirst(std::size_t count, MutableBytes out, const std::array<Word, kN>& words,
                 const Map& toField = {}) {
  using Vector = simd::Lanes<Word>;
  std::uint8_t* next = out.first(count * kBits / 8).data();
  for (std::size_t i = 0; i < count; i += Vector::kWidth, next += Vector::kWidth * kBits / 8) {
    simd::pack<kBits>(next, toField(Vector::load(&words[i])));
  }
}

template <std::size_t kBits, class Word, std::size_t kN, class Map = Unchanged>
void decodeFirst(std::size_t count, std::array<Word, kN>& words, Bytes in,
                 const Map& fromField = {}) {
  using Vector = simd::Lanes<Word>;
  const std::uint8_t* next = in.first(count * kBits / 8).data();
  for (std::size_t i = 0; i < count; i += Vector::kWidth, next += Vector::kWidth * kBits / 8) {
    fromField(simd::unpack<Word, kBits>(next)).store(&words[i]);
  }
}

PQCPP_END_BACKEND
