// The SHA-256 instructions of x86. ../sha_lanes.h states the contract.
//
// The back end's target leaves them out, since many CPUs with AVX2 lack them. So they are spelled
// in assembly, which is volatile so that none is moved ahead of the test of the CPU. They have no
// VEX form: keep 256-bit vectors out of a function that uses them, or Intel's CPUs stall.
#pragma once

#include <immintrin.h>

#include <cstddef>
#include <cstdint>

#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

struct Sha256Quad {
  __m128i raw;

  PQCPP_INLINE static Sha256Quad fromWords(const std::uint32_t* in) {
    return {_mm_loadu_si128(reinterpret_cast<const __m128i*>(in))};
  }
  PQCPP_INLINE static Sha256Quad load(const std::uint8_t* in) {
    return {byteSwapped(_mm_loadu_si128(reinterpret_cast<const __m128i*>(in)))};
  }
  PQCPP_INLINE void store(std::uint8_t* out) const {
    _mm_storeu_si128(reinterpret_cast<__m128i*>(out), byteSwapped(raw));
  }

  PQCPP_INLINE Sha256Quad operator+(Sha256Quad b) const { return {_mm_add_epi32(raw, b.raw)}; }

 private:
  PQCPP_INLINE static __m128i byteSwapped(__m128i words) {
    return _mm_shuffle_epi8(words, _mm_set_epi64x(0x0C0D'0E0F'0809'0A0B, 0x0405'0607'0001'0203));
  }
};

PQCPP_INLINE Sha256Quad nextQuad(Sha256Quad a, Sha256Quad b, Sha256Quad c, Sha256Quad d) {
  const __m128i sevenBack = _mm_alignr_epi8(d.raw, c.raw, 4);
#if defined(__GNUC__)
  __asm__ volatile("sha256msg1 {%1, %0|%0, %1}" : "+x"(a.raw) : "x"(b.raw));
  a.raw = _mm_add_epi32(a.raw, sevenBack);
  __asm__ volatile("sha256msg2 {%1, %0|%0, %1}" : "+x"(a.raw) : "x"(d.raw));
  return a;
#else
  return {
      _mm_sha256msg2_epu32(_mm_add_epi32(_mm_sha256msg1_epu32(a.raw, b.raw), sevenBack), d.raw)};
#endif
}

/// The working variables, named from the highest lane down.
struct Sha256State {
  __m128i abef;
  __m128i cdgh;

  PQCPP_INLINE static Sha256State load(const std::uint8_t* in) {
    const __m128i cdab = swappedInPairs(Sha256Quad::load(in).raw);
    const __m128i ghef = swappedInPairs(Sha256Quad::load(in + 16).raw);
    return {_mm_unpacklo_epi64(ghef, cdab), _mm_unpackhi_epi64(ghef, cdab)};
  }

  template <std::size_t kHalf>
  [[nodiscard]] PQCPP_INLINE Sha256Quad half() const {
    return {swappedInPairs(kHalf == 0 ? _mm_unpackhi_epi64(abef, cdgh)
                                      : _mm_unpacklo_epi64(abef, cdgh))};
  }

  PQCPP_INLINE Sha256State operator+(Sha256State b) const {
    return {_mm_add_epi32(abef, b.abef), _mm_add_epi32(cdgh, b.cdgh)};
  }

 private:
  PQCPP_INLINE static __m128i swappedInPairs(__m128i words) {
    return _mm_shuffle_epi32(words, 0b10'11'00'01);
  }
};

/// Returns the new a, b, e and f. The old ones become c, d, g and h.
PQCPP_INLINE __m128i twoRounds(__m128i abef, __m128i cdgh, __m128i sums) {
#if defined(__GNUC__)
  __asm__ volatile("sha256rnds2 {%2, %1, %0|%0, %1, %2}" : "+x"(cdgh) : "x"(abef), "Yz"(sums));
  return cdgh;
#else
  return _mm_sha256rnds2_epu32(cdgh, abef, sums);
#endif
}

PQCPP_INLINE Sha256State fourRounds(Sha256State state, Sha256Quad sums) {
  const __m128i middle = twoRounds(state.abef, state.cdgh, sums.raw);
  return {twoRounds(middle, state.abef, _mm_unpackhi_epi64(sums.raw, sums.raw)), middle};
}

PQCPP_END_BACKEND
