// Portable lanes: without vectors, Keccak states run one at a time.
#pragma once

#include "common/simd/target.h"
#include "common/simd/word64.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

using Words64 = Word64;

PQCPP_END_BACKEND
