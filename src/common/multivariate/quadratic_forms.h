// Quadratic forms in n variables, and linear changes of those variables.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/multivariate/field.h"
#include "common/multivariate/vectors.h"
#include "common/simd/octets.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::multivariate)

/// A view of the coefficients of x_i x_j for i <= j, by i and then by j. Each is a vector of
/// `width` bytes, with an element for each form.
class QuadraticForms {
 public:
  QuadraticForms(std::size_t n, std::size_t width, MutableBytes bytes)
      : n_(n), width_(width), bytes_(bytes) {}

  /// The coefficient of x_i x_j, in either order.
  [[nodiscard]] std::uint8_t* at(std::size_t i, std::size_t j) const {
    const std::size_t row = std::min(i, j);
    return &bytes_[(row * n_ - row * (row + 1) / 2 + std::max(i, j)) * width_];
  }

  /// Substitutes a + M b for some variables a, which begin at index `a`, b being all the variables
  /// after them. This is its own inverse. `m` is M by columns, and `operands` is scratch with an
  /// entry for each of a.
  void shear(std::size_t a, std::span<const Multiplier> m,
             std::span<simd::SplitOctets> operands) const {
    const std::size_t size = operands.size();
    const std::size_t b = a + size;

    // For each b_j, adds the sum over first <= k < end of M_kj Q(a_k, x) to Q(b_j, x).
    const auto addTerms = [&](std::size_t x, std::size_t first, std::size_t end) {
      forEachWindow(width_, [&](auto window) PQCPP_INLINE_LAMBDA {
        for (std::size_t k = first; k < end; ++k) operands[k] = split(window.read(at(a + k, x)));
        for (std::size_t j = 0; b + j < n_; ++j) {
          window.addTo(at(b + j, x), dot(&m[j * size + first], &operands[first], end - first));
        }
      });
    };

    // In blocks, with c for the variables before a, ' for a transpose, and Q_aa triangular:
    for (std::size_t c = 0; c < a; ++c) addTerms(c, 0, size);          // Q_cb += Q_ca M
    for (std::size_t i = 0; i < size; ++i) addTerms(a + i, i, size);   // Q_ab += Q_aa M
    for (std::size_t j = b; j < n_; ++j) addTerms(j, 0, size);         // Q_bb += M' Q_ab
    for (std::size_t i = 0; i < size; ++i) addTerms(a + i, 0, i + 1);  // Q_ab += Q_aa' M
  }

 private:
  std::size_t n_;
  std::size_t width_;
  MutableBytes bytes_;
};

PQCPP_END_BACKEND
