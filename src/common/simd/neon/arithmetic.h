// NEON lanes: arithmetic. lanes.h states the contract.
#pragma once

#include <arm_neon.h>

#include <cstddef>
#include <cstdint>

#include "common/simd/modulus.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

template <class Word>
inline constexpr std::size_t kVectorsInFlight = 8;

template <class Word, std::size_t kCount = 8>
struct Lanes;

/// One register. Only the NTT uses four 32-bit lanes: four packed fields need not fill whole bytes.
template <class Word>
using NttLanes = Lanes<Word, 16 / sizeof(Word)>;

/// The Barrett form for a doubling high product that rounds: c, and c R / 2q. The companion is at
/// most R/4, so that product never saturates.
template <class Word>
struct ConstantForm {
  static constexpr Prepared<Word> prepare(std::int64_t c, Modulus<Word> modulus) {
    const Word factor = modulus.centre(c);
    return {factor, static_cast<Word>(modulus.scaledQuotient(factor, kWordBits<Word> - 1))};
  }

  /// The quotient is off by at most 1/2 for rounding, and by |a| / R for the companion's error.
  static constexpr std::int64_t productBound(std::int64_t bound, std::int64_t q) {
    return (bound * q >> kWordBits<Word>)+q / 2 + 1;
  }
};

template <class Word>
class ProductSum;

// Eight 16-bit lanes.

template <>
struct Lanes<std::int16_t, 8> {
  static constexpr std::size_t kWidth = 8;
  int16x8_t raw;

  PQCPP_INLINE static Lanes load(const std::int16_t* in) { return {vld1q_s16(in)}; }
  PQCPP_INLINE static Lanes splat(std::int16_t x) { return {vdupq_n_s16(x)}; }
  PQCPP_INLINE void store(std::int16_t* out) const { vst1q_s16(out, raw); }

  // Through unsigned lanes, since compilers take signed ones never to wrap.
  [[nodiscard]] PQCPP_INLINE uint16x8_t bits() const { return vreinterpretq_u16_s16(raw); }
  PQCPP_INLINE static Lanes ofBits(uint16x8_t bits) { return {vreinterpretq_s16_u16(bits)}; }

  PQCPP_INLINE Lanes operator+(Lanes b) const { return ofBits(vaddq_u16(bits(), b.bits())); }
  PQCPP_INLINE Lanes operator-(Lanes b) const { return ofBits(vsubq_u16(bits(), b.bits())); }
  PQCPP_INLINE Lanes operator&(Lanes b) const { return {vandq_s16(raw, b.raw)}; }
  PQCPP_INLINE Lanes operator|(Lanes b) const { return {vorrq_s16(raw, b.raw)}; }
  PQCPP_INLINE Lanes operator^(Lanes b) const { return {veorq_s16(raw, b.raw)}; }
};

using Lanes16 = Lanes<std::int16_t>;

PQCPP_INLINE Lanes16 highHalves(int32x4_t front, int32x4_t back) {
  return {vuzp2q_s16(vreinterpretq_s16_s32(front), vreinterpretq_s16_s32(back))};
}

PQCPP_INLINE Lanes16 greater(Lanes16 a, Lanes16 b) {
  return Lanes16::ofBits(vcgtq_s16(a.raw, b.raw));
}
PQCPP_INLINE Lanes16 mulLow(Lanes16 a, Lanes16 b) {
  return Lanes16::ofBits(vmulq_u16(a.bits(), b.bits()));
}
PQCPP_INLINE Lanes16 mulHigh(Lanes16 a, Lanes16 b) {
  return highHalves(vmull_s16(vget_low_s16(a.raw), vget_low_s16(b.raw)),
                    vmull_high_s16(a.raw, b.raw));
}
PQCPP_INLINE Lanes16 mulHighRounded(Lanes16 a, Lanes16 b) { return {vqrdmulhq_s16(a.raw, b.raw)}; }

template <int kCount>
PQCPP_INLINE Lanes16 shiftLeft(Lanes16 a) {
  return Lanes16::ofBits(vshlq_n_u16(a.bits(), kCount));
}

template <int kCount>
PQCPP_INLINE Lanes16 shiftRight(Lanes16 a) {
  if constexpr (kCount != 0) a.raw = vshrq_n_s16(a.raw, kCount);
  return a;
}

PQCPP_INLINE std::uint32_t orOfLanes(Lanes16 a) { return vmaxvq_u16(a.bits()); }

PQCPP_INLINE Lanes16 mulPrepared(Lanes16 a, Prepared<Lanes16> c, Lanes16 q) {
  const Lanes16 quotient = mulHighRounded(a, c.companion);
  return Lanes16::ofBits(vmlsq_u16(mulLow(a, c.factor).bits(), quotient.bits(), q.bits()));
}

template <>
class ProductSum<std::int16_t> {
 public:
  PQCPP_INLINE void add(Lanes16 a, Lanes16 b) {
    front_ = vmlal_s16(front_, vget_low_s16(a.raw), vget_low_s16(b.raw));
    back_ = vmlal_high_s16(back_, a.raw, b.raw);
  }

  PQCPP_INLINE void add(Lanes16 a, Lanes16 b, Lanes16 c, Lanes16 d) {
    add(a, b);
    add(c, d);
  }

  /// Subtracts the multiple of q that has the same low half.
  [[nodiscard]] PQCPP_INLINE Lanes16 divideByR(Modulus<std::int16_t> modulus) const {
    const Lanes16 low{vuzp1q_s16(vreinterpretq_s16_s32(front_), vreinterpretq_s16_s32(back_))};
    const int16x8_t multiple = mulLow(low, Lanes16::splat(modulus.inverse)).raw;
    const int16x8_t q = vdupq_n_s16(modulus.q);
    return highHalves(vmlsl_s16(front_, vget_low_s16(multiple), vget_low_s16(q)),
                      vmlsl_high_s16(back_, multiple, q));
  }

 private:
  int32x4_t front_;  // Lanes 0-3.
  int32x4_t back_;   // Lanes 4-7.
};

// Four 32-bit lanes.

template <>
struct Lanes<std::int32_t, 4> {
  static constexpr std::size_t kWidth = 4;
  int32x4_t raw;

  PQCPP_INLINE static Lanes load(const std::int32_t* in) { return {vld1q_s32(in)}; }
  PQCPP_INLINE static Lanes splat(std::int32_t x) { return {vdupq_n_s32(x)}; }
  PQCPP_INLINE void store(std::int32_t* out) const { vst1q_s32(out, raw); }

  [[nodiscard]] PQCPP_INLINE uint32x4_t bits() const { return vreinterpretq_u32_s32(raw); }
  PQCPP_INLINE static Lanes ofBits(uint32x4_t bits) { return {vreinterpretq_s32_u32(bits)}; }

  PQCPP_INLINE Lanes operator+(Lanes b) const { return ofBits(vaddq_u32(bits(), b.bits())); }
  PQCPP_INLINE Lanes operator-(Lanes b) const { return ofBits(vsubq_u32(bits(), b.bits())); }
  PQCPP_INLINE Lanes operator&(Lanes b) const { return {vandq_s32(raw, b.raw)}; }
  PQCPP_INLINE Lanes operator|(Lanes b) const { return {vorrq_s32(raw, b.raw)}; }
  PQCPP_INLINE Lanes operator^(Lanes b) const { return {veorq_s32(raw, b.raw)}; }
};

using Half32 = Lanes<std::int32_t, 4>;

PQCPP_INLINE Half32 highHalves(int64x2_t front, int64x2_t back) {
  return {vuzp2q_s32(vreinterpretq_s32_s64(front), vreinterpretq_s32_s64(back))};
}

PQCPP_INLINE Half32 greater(Half32 a, Half32 b) { return Half32::ofBits(vcgtq_s32(a.raw, b.raw)); }
PQCPP_INLINE Half32 mulLow(Half32 a, Half32 b) {
  return Half32::ofBits(vmulq_u32(a.bits(), b.bits()));
}
PQCPP_INLINE Half32 mulHigh(Half32 a, Half32 b) {
  return highHalves(vmull_s32(vget_low_s32(a.raw), vget_low_s32(b.raw)),
                    vmull_high_s32(a.raw, b.raw));
}

template <int kCount>
PQCPP_INLINE Half32 shiftLeft(Half32 a) {
  return Half32::ofBits(vshlq_n_u32(a.bits(), kCount));
}

template <int kCount>
PQCPP_INLINE Half32 shiftRight(Half32 a) {
  if constexpr (kCount != 0) a.raw = vshrq_n_s32(a.raw, kCount);
  return a;
}

PQCPP_INLINE std::uint32_t orOfLanes(Half32 a) { return vmaxvq_u32(a.bits()); }

PQCPP_INLINE Half32 mulPrepared(Half32 a, Prepared<Half32> c, Half32 q) {
  const Half32 quotient{vqrdmulhq_s32(a.raw, c.companion.raw)};
  return Half32::ofBits(vmlsq_u32(mulLow(a, c.factor).bits(), quotient.bits(), q.bits()));
}

template <>
class ProductSum<std::int32_t> {
 public:
  PQCPP_INLINE void add(Half32 a, Half32 b) {
    front_ = vmlal_s32(front_, vget_low_s32(a.raw), vget_low_s32(b.raw));
    back_ = vmlal_high_s32(back_, a.raw, b.raw);
  }

  PQCPP_INLINE void add(Half32 a, Half32 b, Half32 c, Half32 d) {
    add(a, b);
    add(c, d);
  }

  [[nodiscard]] PQCPP_INLINE Half32 divideByR(Modulus<std::int32_t> modulus) const {
    const Half32 low{vuzp1q_s32(vreinterpretq_s32_s64(front_), vreinterpretq_s32_s64(back_))};
    const int32x4_t multiple = mulLow(low, Half32::splat(modulus.inverse)).raw;
    const int32x4_t q = vdupq_n_s32(modulus.q);
    return highHalves(vmlsl_s32(front_, vget_low_s32(multiple), vget_low_s32(q)),
                      vmlsl_high_s32(back_, multiple, q));
  }

 private:
  int64x2_t front_;  // Lanes 0 and 1.
  int64x2_t back_;   // Lanes 2 and 3.
};

// Eight 32-bit lanes, in two registers.

template <>
struct Lanes<std::int32_t, 8> {
  static constexpr std::size_t kWidth = 8;
  Half32 front;
  Half32 back;

  PQCPP_INLINE static Lanes load(const std::int32_t* in) {
    return {Half32::load(in), Half32::load(in + 4)};
  }
  PQCPP_INLINE static Lanes splat(std::int32_t x) { return {Half32::splat(x), Half32::splat(x)}; }
  PQCPP_INLINE void store(std::int32_t* out) const {
    front.store(out);
    back.store(out + 4);
  }

  PQCPP_INLINE Lanes operator+(Lanes b) const { return {front + b.front, back + b.back}; }
  PQCPP_INLINE Lanes operator-(Lanes b) const { return {front - b.front, back - b.back}; }
  PQCPP_INLINE Lanes operator&(Lanes b) const { return {front & b.front, back & b.back}; }
  PQCPP_INLINE Lanes operator|(Lanes b) const { return {front | b.front, back | b.back}; }
  PQCPP_INLINE Lanes operator^(Lanes b) const { return {front ^ b.front, back ^ b.back}; }
};

using Lanes32 = Lanes<std::int32_t>;

PQCPP_INLINE Lanes32 greater(Lanes32 a, Lanes32 b) {
  return {greater(a.front, b.front), greater(a.back, b.back)};
}
PQCPP_INLINE Lanes32 mulLow(Lanes32 a, Lanes32 b) {
  return {mulLow(a.front, b.front), mulLow(a.back, b.back)};
}
PQCPP_INLINE Lanes32 mulHigh(Lanes32 a, Lanes32 b) {
  return {mulHigh(a.front, b.front), mulHigh(a.back, b.back)};
}

template <int kCount>
PQCPP_INLINE Lanes32 shiftLeft(Lanes32 a) {
  return {shiftLeft<kCount>(a.front), shiftLeft<kCount>(a.back)};
}

template <int kCount>
PQCPP_INLINE Lanes32 shiftRight(Lanes32 a) {
  return {shiftRight<kCount>(a.front), shiftRight<kCount>(a.back)};
}

PQCPP_INLINE std::uint32_t orOfLanes(Lanes32 a) { return orOfLanes(a.front | a.back); }

PQCPP_INLINE Lanes32 mulPrepared(Lanes32 a, Prepared<Lanes32> c, Lanes32 q) {
  return {mulPrepared(a.front, {c.factor.front, c.companion.front}, q.front),
          mulPrepared(a.back, {c.factor.back, c.companion.back}, q.back)};
}

PQCPP_END_BACKEND
