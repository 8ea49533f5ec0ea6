// A map of GF(2^n) that is linear over GF(2), applied to many secret elements at once.
//
// Its matrix is cut into squares of 8 by 8 bits. With the same byte of many elements in one vector,
// each square is a simd::ByteMap.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/simd/octets.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "kpqc/aimer/elements.h"

PQCPP_BEGIN_BACKEND(pqcpp::aimer)

class LinearMap {
 public:
  /// addImages() takes a multiple of this many elements.
  static constexpr std::size_t kStep = simd::Octets::kWidth;

  LinearMap() = default;
  LinearMap(Arena& work, std::size_t n)
      : squares_(work.take<simd::ByteMap>(n * n / 64)), words_(n / 64) {}

  static constexpr std::size_t bytesTaken(std::size_t n) {
    return Arena::bytesFor<simd::ByteMap>(n * n / 64);
  }

  /// Becomes the map that sends X^i to element i of `rows`.
  void assign(Slices rows) {
    simd::ByteMap* square = squares_.data();
    for (std::size_t w = 0; w < words_; ++w) {
      for (std::size_t i = 0; i < rows.size(); i += 8) {
        for (const std::uint64_t images : transposedBytes(rows.at(w, i), 8))
          *square++ = simd::ByteMap::fromImages(images);
      }
    }
  }

  /// Adds the image of each element of `x` to its counterpart in `sum`.
  PQCPP_NOINLINE void addImages(Slices sum, Slices x) const {
    alignas(Octets) ByteArray<kMaxElementBytes * kStep> inputBytes;
    alignas(Octets) ByteArray<8 * kStep> outputBytes;
    for (std::size_t first = 0; first < x.size(); first += kStep) {
      for (std::size_t w = 0; w < words_; ++w)
        transposeVectors</*kAdds=*/false>(&inputBytes[8 * w * kStep], x.at(w, first));

      const simd::ByteMap* square = squares_.data();
      for (std::size_t w = 0; w < words_; ++w) {
        std::array<Octets, 8> sums{};
        for (std::size_t byte = 0; byte < 8 * words_; ++byte, square += 8) {
          const simd::SplitOctets input = split(Octets::load(&inputBytes[byte * kStep]));
          simd::unroll<8>([&](auto k)
                              PQCPP_INLINE_LAMBDA { sums[k] = sums[k] ^ apply(square[k], input); });
        }
        simd::unroll<8>([&](auto k)
                            PQCPP_INLINE_LAMBDA { sums[k].store(&outputBytes[k * kStep]); });
        transposeVectors</*kAdds=*/true>(sum.at(w, first), outputBytes.data());
      }
    }
  }

 private:
  using Octets = simd::Octets;

  /// Of eight words that lie `stride` apart: byte j of result k is byte k of word j.
  PQCPP_INLINE static std::array<std::uint64_t, 8> transposedBytes(const std::uint8_t* in,
                                                                   std::size_t stride) {
    std::array<std::uint64_t, 8> words;
    simd::unroll<8>([&](auto j)
                        PQCPP_INLINE_LAMBDA { words[j] = loadLittleEndian(in + j * stride); });
    simd::unroll<3>([&](auto level) PQCPP_INLINE_LAMBDA {
      constexpr std::size_t kBytes = std::size_t{1} << level;
      constexpr std::uint64_t kEvenRuns =
          ~std::uint64_t{0} / ((std::uint64_t{1} << 8 * kBytes) + 1);
      simd::unroll<8>([&](auto j) PQCPP_INLINE_LAMBDA {
        if constexpr ((j & kBytes) == 0) {
          const std::uint64_t difference = (words[j] >> 8 * kBytes ^ words[j + kBytes]) & kEvenRuns;
          words[j] ^= difference << 8 * kBytes;
          words[j + kBytes] ^= difference;
        }
      });
    });
    return words;
  }

  /// Turns eight vectors of words into one vector for each byte of those words, or back.
  template <bool kAdds>
  PQCPP_INLINE static void transposeVectors(std::uint8_t* out, const std::uint8_t* in) {
    PQCPP_INDEPENDENT_LOOP
    for (std::size_t at = 0; at < kStep; at += 8) {
      const std::array<std::uint64_t, 8> words = transposedBytes(in + at, kStep);
      simd::unroll<8>([&](auto k) PQCPP_INLINE_LAMBDA {
        std::uint8_t* const target = out + k * kStep + at;
        storeLittleEndian(target, kAdds ? loadLittleEndian(target) ^ words[k] : words[k]);
      });
    }
  }

  /// By word of the output, then by byte of the input, then by byte of that word.
  std::span<simd::ByteMap> squares_;
  std::size_t words_ = 0;
};

PQCPP_END_BACKEND
