// Products, and their reduction (Montgomery, "Modular multiplication without trial division").
// Numbers have `count` limbs, wide ones twice as many, and R is 2^(count kLimbBits).
#pragma once

#include <cstddef>
#include <type_traits>

#include "common/base/compiler.h"
#include "common/curves/limbs.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::mp)

/// addRow(), with as many limbs as possible in the Blocks of simd/fastest_montgomery.h.
template <class Blocks>
PQCPP_INLINE constexpr Limb addRowIn(Limb* r, const Limb* a, Limb factor, std::size_t count) {
  std::size_t done = 0;
  Limb carry = 0;
  if constexpr (!std::is_void_v<Blocks>) {
    for (; done + Blocks::kLimbs <= count; done += Blocks::kLimbs)
      carry = Blocks::addRow(r + done, a + done, factor, carry);
  }
  return addRow(r + done, a + done, factor, count - done, carry);
}

/// wide = a b
template <class Blocks>
PQCPP_INLINE constexpr void multiplyWide(Limb* wide, const Limb* a, const Limb* b,
                                         std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) wide[i] = 0;
  for (std::size_t i = 0; i < count; ++i)
    wide[count + i] = addRowIn<Blocks>(wide + i, a, b[i], count);
}

/// r = wide / R mod m, for wide below m R, which it overwrites. `factor` is negatedInverse(m[0]).
template <class Blocks>
PQCPP_INLINE constexpr void reduceWide(Limb* r, Limb* wide, const Limb* m, Limb factor,
                                       std::size_t count) {
  // Each multiple of m clears a limb, where its carry then waits to be added `count` limbs higher.
  for (std::size_t i = 0; i < count; ++i)
    wide[i] = addRowIn<Blocks>(wide + i, m, wide[i] * factor, count);
  addModulo(r, wide, wide + count, m, count);
}

PQCPP_END_BACKEND
