// Choosing multi-limb arithmetic by the CPU.
//
//   FastestBlocks                  adds a row of a product, a few limbs at a time; or is void
//   FastestMontgomery<P, Plain>    Plain, or a faster class with its interface for the prime P: see
//                                  curves/prime/arithmetic.h
//   runOnFastestBlocks(kernel)     calls kernel.operator()<Blocks>(), with void if the CPU needs it
//
// On x86-64, the first two are for a caller that has asked cpuHasAdx().
#pragma once

#include <type_traits>

#include "common/base/backend.h"
#include "common/base/compiler.h"
#include "common/simd/target.h"

#if defined(PQCPP_HAS_AVX2) && defined(__GNUC__)
#include "common/simd/avx2/montgomery.h"
#endif

PQCPP_BEGIN_BACKEND(pqcpp::simd)

#if defined(PQCPP_HAS_AVX2) && defined(__GNUC__)

using FastestBlocks = adx::Blocks;

template <class P, class Plain>
using FastestMontgomery =
    std::conditional_t<P::kCount == 4 || P::kCount == 6, adx::Montgomery<P>, Plain>;

#else

using FastestBlocks = void;

template <class P, class Plain>
using FastestMontgomery = Plain;

#endif

template <class Kernel>
PQCPP_INLINE void runOnFastestBlocks(const Kernel& kernel) {
  if (!std::is_void_v<FastestBlocks> && cpuHasAdx())
    return kernel.template operator()<FastestBlocks>();
  kernel.template operator()<void>();
}

PQCPP_END_BACKEND
