// Multiplication in GF(2)[X] / (X^n - 1), with its memory.
#pragma once

#include "common/base/backend.h"
#include "common/gf2/ring.h"
#include "common/simd/target.h"
#include "hqc/parameters.h"
#include "hqc/vector.h"

PQCPP_BEGIN_BACKEND(pqcpp::hqc)

class Ring {
 public:
  explicit Ring(const Parameters& p, BlockInstructions instructions = cpuCarryless())
      : shape_(p.shape), instructions_(instructions), scratch_(gf2::scratchBytes(shape_)) {}

  /// sum += a b
  void addProduct(Vector& sum, const Vector& a, const Vector& b) {
    gf2::addProduct(shape_, sum.bytes(), a.bytes(), b.bytes(), scratch_.bytes(), instructions_);
  }

 private:
  gf2::Shape shape_;
  BlockInstructions instructions_;
  Buffer<gf2::scratchBytes(kLargest.shape)> scratch_;
};

PQCPP_END_BACKEND
