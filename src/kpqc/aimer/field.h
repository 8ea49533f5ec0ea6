// Products in GF(2^n), for n = 128, 192 or 256. All operands may be secret.
#pragma once

#include <cstddef>
#include <span>

#include "common/base/backend.h"
#include "common/simd/target.h"
#include "kpqc/aimer/elements.h"

PQCPP_BEGIN_BACKEND(pqcpp::aimer)

class Field {
 public:
  /// One factor, times each of many elements.
  struct Term {
    Element factor;
    Slices elements;
  };

  explicit Field(std::size_t n, BlockInstructions instructions = cpuCarryless());

  [[nodiscard]] Element product(const Element& a, const Element& b) const {
    return kernels_.powerTimes(a, 0, b);
  }

  /// a^(2^e).
  [[nodiscard]] Element frobenius(const Element& a, std::size_t e) const {
    return kernels_.powerTimes(a, e, kOne);
  }

  /// 1 / a, or 0 for 0.
  [[nodiscard]] Element inverse(const Element& a) const;

  /// Adds the terms to `sum`, element by element.
  void addProducts(Slices sum, std::span<const Term> terms) const {
    kernels_.addProducts(sum, terms);
  }

  /// For one n and one kind of instruction.
  struct Kernels {
    Element (*powerTimes)(const Element& a, std::size_t e, const Element& b);  ///< a^(2^e) b
    void (*addProducts)(Slices sum, std::span<const Term> terms);
  };

 private:
  std::size_t n_;
  Kernels kernels_;
};

PQCPP_END_BACKEND
