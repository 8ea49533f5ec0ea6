// Lanes for AES and GHASH on AArch64. ../aes.h states the contract.
//
// A Raspberry Pi 3 or 4 lacks the AES instructions, which are spelled in assembly for the reason
// that sha3.h gives.
#pragma once

#include <arm_neon.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/simd/neon/bits.h"
#include "common/simd/neon/carryless.h"
#include "common/simd/target.h"

#if defined(__ARM_FEATURE_AES)
#define PQCPP_AES(text) text
#else
#define PQCPP_AES(text) ".arch_extension aes\n\t" text
#endif

PQCPP_BEGIN_BACKEND(pqcpp::simd)

template <int kCount>
PQCPP_INLINE BitRegister rotateRows(BitRegister a) {
  if constexpr (kCount == 2) {
    return {vreinterpretq_u64_u32(vrev64q_u32(vreinterpretq_u32_u64(a.raw)))};
  } else {
    return {vsriq_n_u64(vshlq_n_u64(a.raw, 64 - 16 * kCount), a.raw, 16 * kCount)};
  }
}

/// Each lane's shift to the left; a negative one goes to the right.
template <int kStep>
inline constexpr std::array<std::int16_t, 4> kRowShifts{0, -kStep, -(2 * kStep % 16),
                                                        -(3 * kStep % 16)};

template <int kStep>
PQCPP_INLINE BitRegister skewRows(BitRegister a) {
  const int16x4_t shifts = vld1_s16(kRowShifts<kStep>.data());
  const int16x8_t down = vcombine_s16(shifts, shifts);
  const int16x8_t up = vaddq_s16(down, vdupq_n_s16(16));
  const uint16x8_t rows = vreinterpretq_u16_u64(a.raw);
  return {vreinterpretq_u64_u16(vorrq_u16(vshlq_u16(rows, down), vshlq_u16(rows, up)))};
}

template <bool kUsesPmull>
PQCPP_INLINE PolynomialBlock<kUsesPmull> reverseBytes(PolynomialBlock<kUsesPmull> a) {
  const uint8x16_t words = vrev64q_u8(a.raw);
  return {vextq_u8(words, words, 8)};
}

template <bool kUsesPmull>
PQCPP_INLINE PolynomialBlock<kUsesPmull> foldBlocks(PolynomialBlock<kUsesPmull> a) {
  return a;
}

template <class Blocks>
struct AesInstructions {
  PQCPP_INLINE static Blocks roundKey(const std::uint8_t* in) { return Blocks::load(in); }

  PQCPP_INLINE static Blocks begin(Blocks state, Blocks /*key*/) { return state; }

  /// One statement keeps the pair adjacent, so that the CPU fuses it.
  PQCPP_INLINE static Blocks round(Blocks state, Blocks old, Blocks /*key*/) {
#if defined(__GNUC__)
    __asm__ volatile(PQCPP_AES("aese %0.16b, %1.16b\n\taesmc %0.16b, %0.16b")
                     : "+w"(state.raw)
                     : "w"(old.raw));
    return state;
#else
    return {vaesmcq_u8(vaeseq_u8(state.raw, old.raw))};
#endif
  }

  PQCPP_INLINE static Blocks last(Blocks state, Blocks old, Blocks key) {
#if defined(__GNUC__)
    __asm__ volatile(PQCPP_AES("aese %0.16b, %1.16b") : "+w"(state.raw) : "w"(old.raw));
    return state ^ key;
#else
    return Blocks{vaeseq_u8(state.raw, old.raw)} ^ key;
#endif
  }

  PQCPP_INLINE static Blocks wholeRound(Blocks state, Blocks key) {
    return round(state, Blocks{vdupq_n_u8(0)}, key) ^ key;
  }

  PQCPP_INLINE static Blocks gather(const std::uint8_t* in, std::size_t /*stride*/) {
    return Blocks::load(in);
  }

  PQCPP_INLINE static void scatter(std::uint8_t* out, std::size_t /*stride*/, Blocks a) {
    a.store(out);
  }

  PQCPP_INLINE static void interleave(Blocks& a, Blocks& b) {
    const uint32x4_t x = vreinterpretq_u32_u8(a.raw);
    const uint32x4_t y = vreinterpretq_u32_u8(b.raw);
    a.raw = vreinterpretq_u8_u32(vzip1q_u32(x, y));
    b.raw = vreinterpretq_u8_u32(vzip2q_u32(x, y));
  }

  /// With the word in all four columns, ShiftRows changes nothing.
  template <bool kRotates>
  PQCPP_INLINE static Blocks subLastWord(Blocks a) {
    const uint32x4_t order = vdupq_n_u32(kRotates ? 0x0C0F'0E0D : 0x0F0E'0D0C);
    const Blocks zero{vdupq_n_u8(0)};
    return last(Blocks{vqtbl1q_u8(a.raw, vreinterpretq_u8_u32(order))}, zero, zero);
  }

  PQCPP_INLINE static Blocks runningSums(Blocks a) {
    a = a ^ Blocks { vextq_u8(vdupq_n_u8(0), a.raw, 12) };
    return a ^ Blocks { vextq_u8(vdupq_n_u8(0), a.raw, 8) };
  }

  class Counters {
   public:
    PQCPP_INLINE Counters(std::uint64_t front, std::uint64_t back)
        : words_(vcombine_u32(vcreate_u32(front), vcreate_u32(back))) {}

    PQCPP_INLINE Blocks next() {
      const uint8x16_t toBigEndian =
          vcombine_u8(vcreate_u8(0x0706'0504'0302'0100), vcreate_u8(0x0C0D'0E0F'0B0A'0908));
      const Blocks block{vqtbl1q_u8(vreinterpretq_u8_u32(words_), toBigEndian)};
      words_ = vaddq_u32(words_, vsetq_lane_u32(1, vdupq_n_u32(0), 3));
      return block;
    }

   private:
    uint32x4_t words_;
  };
};

PQCPP_END_BACKEND

#undef PQCPP_AES
