// AES-256 in counter mode with AES-NI, and with VAES on two blocks at once (FIPS 197).
//
// They are spelled in assembly for the reason in carryless.h, whose block types these use.
#pragma once

#include <immintrin.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/bytes.h"
#include "common/simd/avx2/carryless.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

/// The last round has no MixColumns.
template <bool kIsLast, class Blocks>
PQCPP_INLINE Blocks aesRound(Blocks state, Blocks key) {
#if defined(__GNUC__)
  if constexpr (kIsLast) {
    __asm__ volatile("vaesenclast {%1, %0, %0|%0, %0, %1}" : "+x"(state.raw) : "x"(key.raw));
  } else {
    __asm__ volatile("vaesenc {%1, %0, %0|%0, %0, %1}" : "+x"(state.raw) : "x"(key.raw));
  }
  return state;
#else
  if constexpr (Blocks::kWidth == 1) {
    return {kIsLast ? _mm_aesenclast_si128(state.raw, key.raw)
                    : _mm_aesenc_si128(state.raw, key.raw)};
  } else {
    return {kIsLast ? _mm256_aesenclast_epi128(state.raw, key.raw)
                    : _mm256_aesenc_epi128(state.raw, key.raw)};
  }
#endif
}

/// Only for a CPU whose cpuAes() is not kSoftware. Its owner wipes it.
class AesCounterMode {
  static constexpr std::size_t kRounds = 14;

 public:
  /// Of keystream().
  static constexpr std::size_t kUnitBytes = 128;

  /// Algorithm 2, four words at a time.
  void setKey(Bytes key) {
    append(keys_[0], key.first(16));
    append(keys_[1], key.subspan(16, 16));
    for (std::size_t i = 2; i <= kRounds; ++i) {
      // With the last word in all four columns, a last round is SubWord and an addition.
      const __m128i last = _mm_set1_epi32(i % 2 == 0 ? 0x0C0F'0E0D : 0x0F0E'0D0C);  // RotWord
      const NarrowBlocks words{_mm_shuffle_epi8(roundKey<NarrowBlocks>(i - 1).raw, last)};
      const NarrowBlocks rcon{_mm_set1_epi32(i % 2 == 0 ? 1 << (i / 2 - 1) : 0)};
      __m128i sums = roundKey<NarrowBlocks>(i - 2).raw;
      sums = _mm_xor_si128(sums, _mm_slli_si128(sums, 4));
      sums = _mm_xor_si128(sums, _mm_slli_si128(sums, 8));
      (NarrowBlocks{sums} ^ aesRound<true>(words, rcon)).store(keys_[i].data());
    }
  }

  /// Fills `out`, a multiple of kUnitBytes, from block number `first` on. A counter is the two
  /// bytes of `nonce`, low byte first, then zeros, and that number in 32 bits, big-endian.
  /// WideBlocks needs VAES.
  template <class Blocks>
  void keystream(MutableBytes out, std::uint16_t nonce, std::uint32_t first) const {
    constexpr std::size_t kUnit = kUnitBytes / sizeof(Blocks);
    __m256i counters = _mm256_setr_epi32(nonce, 0, 0, static_cast<int>(first), nonce, 0, 0,
                                         static_cast<int>(first + 1));
    // Eight vectors in flight hide a round's latency.
    while (out.size() >= 8 * sizeof(Blocks)) encrypt<Blocks, 8>(out, counters);
    if (kUnit != 8 && !out.empty()) encrypt<Blocks, kUnit>(out, counters);
  }

 private:
  template <class Blocks>
  PQCPP_INLINE static Blocks front(__m256i both) {
    if constexpr (Blocks::kWidth == 1) {
      return {_mm256_castsi256_si128(both)};
    } else {
      return {both};
    }
  }

  template <class Blocks>
  [[nodiscard]] PQCPP_INLINE Blocks roundKey(std::size_t round) const {
    return front<Blocks>(_mm256_broadcastsi128_si256(NarrowBlocks::load(keys_[round].data()).raw));
  }

  template <class Blocks, std::size_t kCount>
  PQCPP_INLINE void encrypt(MutableBytes& out, __m256i& counters) const {
    const __m256i step = _mm256_broadcastsi128_si256(_mm_setr_epi32(0, 0, 0, Blocks::kWidth));
    const __m256i toBigEndian = _mm256_broadcastsi128_si256(
        _mm_setr_epi32(0x0302'0100, 0x0706'0504, 0x0B0A'0908, 0x0C0D'0E0F));
    std::array<Blocks, kCount> states;
    unroll<kCount>([&](auto i) PQCPP_INLINE_LAMBDA {
      states[i] = front<Blocks>(_mm256_shuffle_epi8(counters, toBigEndian)) ^ roundKey<Blocks>(0);
      counters = _mm256_add_epi32(counters, step);
    });
    for (std::size_t round = 1; round < kRounds; ++round) {
      const auto key = roundKey<Blocks>(round);
      unroll<kCount>([&](auto i)
                         PQCPP_INLINE_LAMBDA { states[i] = aesRound<false>(states[i], key); });
    }
    const auto key = roundKey<Blocks>(kRounds);
    unroll<kCount>([&](auto i) PQCPP_INLINE_LAMBDA {
      aesRound<true>(states[i], key).store(take(out, sizeof(Blocks)).data());
    });
  }

  std::array<ByteArray<16>, kRounds + 1> keys_;
};

PQCPP_END_BACKEND
