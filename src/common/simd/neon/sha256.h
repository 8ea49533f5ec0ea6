// The SHA-256 instructions of Armv8, for a build whose baseline may lack them. ../sha_lanes.h
// states the contract, and sha3.h says why they are spelled in assembly.
#pragma once

#include <arm_neon.h>

#include <cstddef>
#include <cstdint>

#include "common/simd/neon/sha_lanes.h"
#include "common/simd/target.h"

#if defined(__GNUC__) && !defined(__ARM_FEATURE_SHA2)
#define PQCPP_SHA2(text) ".arch_extension sha2\n\t" text
#endif

PQCPP_BEGIN_BACKEND(pqcpp::simd)

using Sha256Quad = FourWords;

PQCPP_INLINE Sha256Quad nextQuad(Sha256Quad a, Sha256Quad b, Sha256Quad c, Sha256Quad d) {
#if defined(PQCPP_SHA2)
  __asm__ volatile(PQCPP_SHA2("sha256su0 %0.4s, %1.4s") : "+w"(a.raw) : "w"(b.raw));
  __asm__ volatile(PQCPP_SHA2("sha256su1 %0.4s, %1.4s, %2.4s")
                   : "+w"(a.raw)
                   : "w"(c.raw), "w"(d.raw));
  return a;
#else
  return {vsha256su1q_u32(vsha256su0q_u32(a.raw, b.raw), c.raw, d.raw)};
#endif
}

struct Sha256State {
  Sha256Quad abcd;
  Sha256Quad efgh;

  PQCPP_INLINE static Sha256State load(const std::uint8_t* in) {
    return {Sha256Quad::load(in), Sha256Quad::load(in + 16)};
  }

  template <std::size_t kHalf>
  [[nodiscard]] PQCPP_INLINE Sha256Quad half() const {
    return kHalf == 0 ? abcd : efgh;
  }

  PQCPP_INLINE Sha256State operator+(Sha256State b) const { return {abcd + b.abcd, efgh + b.efgh}; }
};

PQCPP_INLINE Sha256State fourRounds(Sha256State state, Sha256Quad sums) {
  const uint32x4_t abcd = state.abcd.raw;
#if defined(PQCPP_SHA2)
  __asm__ volatile(PQCPP_SHA2("sha256h %q0, %q1, %2.4s")
                   : "+w"(state.abcd.raw)
                   : "w"(state.efgh.raw), "w"(sums.raw));
  __asm__ volatile(PQCPP_SHA2("sha256h2 %q0, %q1, %2.4s")
                   : "+w"(state.efgh.raw)
                   : "w"(abcd), "w"(sums.raw));
  return state;
#else
  return {{vsha256hq_u32(abcd, state.efgh.raw, sums.raw)},
          {vsha256h2q_u32(state.efgh.raw, abcd, sums.raw)}};
#endif
}

PQCPP_END_BACKEND

#undef PQCPP_SHA2
