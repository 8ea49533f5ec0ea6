// NEON lanes: 128 single bits. ../bits.h states the contract.
#pragma once

#include <arm_neon.h>

#include <cstddef>
#include <cstdint>

#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

struct BitRegister {
  static constexpr std::size_t kWords = 2;
  uint64x2_t raw;

  PQCPP_INLINE static BitRegister load(const std::uint64_t* in) { return {vld1q_u64(in)}; }
  PQCPP_INLINE static BitRegister loadBytes(const std::uint8_t* in) {
    return {vreinterpretq_u64_u8(vld1q_u8(in))};
  }
  PQCPP_INLINE static BitRegister splat(std::uint64_t word) { return {vdupq_n_u64(word)}; }
  PQCPP_INLINE void store(std::uint64_t* out) const { vst1q_u64(out, raw); }

  PQCPP_INLINE BitRegister operator^(BitRegister b) const { return {veorq_u64(raw, b.raw)}; }
  PQCPP_INLINE BitRegister operator&(BitRegister b) const { return {vandq_u64(raw, b.raw)}; }
  PQCPP_INLINE BitRegister operator|(BitRegister b) const { return {vorrq_u64(raw, b.raw)}; }
  PQCPP_INLINE BitRegister operator<<(int count) const {
    return {vshlq_u64(raw, vdupq_n_s64(count))};
  }
  PQCPP_INLINE BitRegister operator>>(int count) const { return *this << -count; }
};

PQCPP_INLINE BitRegister spreadLowBits(BitRegister a) { return {vtstq_u64(a.raw, vdupq_n_u64(1))}; }

PQCPP_INLINE BitRegister nextWords(BitRegister a, BitRegister following) {
  return {vextq_u64(a.raw, following.raw, 1)};
}

template <std::size_t kBlock>
PQCPP_INLINE void swapWords(BitRegister& a, BitRegister& b) {
  const uint64x2_t x = a.raw;
  a.raw = vtrn1q_u64(x, b.raw);
  b.raw = vtrn2q_u64(x, b.raw);
}

class MaskStream {
 public:
  PQCPP_INLINE explicit MaskStream(std::uint32_t bits)
      : bits_(vreinterpretq_s32_u32(vdupq_n_u32(bits))) {}

  PQCPP_INLINE BitRegister next() {
    const int32x4_t mask = vshrq_n_s32(bits_, 31);
    const uint32x4_t bits = vreinterpretq_u32_s32(bits_);
    bits_ = vreinterpretq_s32_u32(vaddq_u32(bits, bits));
    return {vreinterpretq_u64_s32(mask)};
  }

 private:
  int32x4_t bits_;
};

PQCPP_END_BACKEND
