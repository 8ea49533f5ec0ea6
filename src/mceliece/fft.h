// Evaluating a polynomial at every element of the field, and the transpose of that linear map.
//
// Both use the order that the Benes network starts from: point number i is the element whose bits
// are those of i reversed. It has lane i % 256 of slice i / 256.
#pragma once

#include <span>

#include "common/simd/target.h"
#include "mceliece/field.h"

PQCPP_BEGIN_BACKEND(pqcpp::mceliece)

/// The degree is below q / 32. `values` has field.blocks() slices.
void evaluateEverywhere(Field field, std::span<Slice> values, const Slice& polynomial);

/// Lane j of `sums`, for j < q / 32, becomes the sum of value(x) x^j over all x. The other lanes
/// become zero. Overwrites the values.
void sumPowers(Field field, Slice& sums, std::span<Slice> values);

PQCPP_END_BACKEND
