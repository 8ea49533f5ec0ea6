// Products, and their reduction (Montgomery, "Modular multiplication without trial division").
// Numbers have `count` limbs, wide ones twice as many, and R is 2^(count kLimbBits).
#pragma once

#include <cstddef>

#include "common/base/compiler.h"
#include "common/curves/limbs.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::mp)

/// wide = a b
PQCPP_INLINE constexpr void multiplyWide(Limb* wide, const Limb* a, const Limb* b,
                                         std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) wide[i] = 0;
  for (std::size_t i = 0; i < count; ++i) wide[count + i] = addRow(wide + i, a, b[i], count);
}

/// r = wide / R mod m, for wide below m R, which it overwrites. `factor` is negatedInverse(m[0]).
PQCPP_INLINE constexpr void reduceWide(Limb* r, Limb* wide, const Limb* m, Limb factor,
                                       std::size_t count) {
  // Each multiple of m clears a limb, where its carry then waits to be added `count` limbs higher.
  for (std::size_t i = 0; i < count; ++i) wide[i] = addRow(wide + i, m, wide[i] * factor, count);
  addModulo(r, wide, wide + count, m, count);
}

PQCPP_END_BACKEND
