// Inverses modulo any prime, by division steps. Only the length decides a branch or an address.
#pragma once

#include <cstddef>

#include "common/curves/limbs.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::mp)

inline constexpr std::size_t kMaxInverseBytes = 66;

/// r = 1/x mod m for x below m, or zero for zero. Each has the limbs for m's `bytes`.
void invertModulo(Limb* r, const Limb* x, const Limb* m, std::size_t bytes);

PQCPP_END_BACKEND
