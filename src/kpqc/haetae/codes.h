// The two entropy codes of each parameter set.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kpqc/haetae/parameters.h"
#include "kpqc/haetae/rans.h"

namespace pqcpp::haetae {

struct Code {
  /// A signature states a stream's length as its excess over this, in one byte.
  std::size_t shortest;
  rans::Alphabet alphabet;

  /// An alphabet stands for the values from minus this to this.
  [[nodiscard]] constexpr std::int32_t reach() const {
    return static_cast<std::int32_t>(alphabet.size / 2);
  }
};

struct Codes {
  Code z;     ///< For the high bits of z1, in ascending order.
  Code hint;  ///< From zero upward, and then the negative hints in ascending order.
};

inline constexpr Codes kCodes2{{132, {1, 1, 1, 5, 58, 246, 398, 247, 59, 5, 1, 1, 1}},
                               {7, {382, 246, 65, 7, 1, 1, 1, 1, 1, 1, 7, 65, 246}}};

inline constexpr Codes kCodes3{
    {376, {1, 1, 1, 1, 8, 37, 112, 216, 269, 216, 112, 38, 8, 1, 1, 1, 1}},
    {127, {266, 213, 113, 40, 9, 1, 1, 1, 1, 1, 1, 1, 1, 9, 40, 113, 213}}};

inline constexpr Codes kCodes5{
    {501, {1, 1, 1, 1, 2, 13, 48, 118, 204, 245, 204, 118, 48, 14, 2, 1, 1, 1, 1}},
    {358, {122, 117, 102, 81, 59, 39, 23, 13, 6, 3,  1,  1,  1,  1,  1,   1,  1,
           1,   1,   1,   1,  1,  1,  1,  3,  6, 13, 24, 39, 59, 81, 102, 118}}};

constexpr const Codes& codesOf(const Parameters& p) {
  if (p.category == 2) return kCodes2;
  return p.category == 3 ? kCodes3 : kCodes5;
}

}  // namespace pqcpp::haetae
