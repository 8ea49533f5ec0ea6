// How a curve's source states its constants. A Domain is a structure with
//
//   kCurve       its entry in curve.h
//   kP, kN       the prime of the field, and the prime order of the group
//   kB           the curve is y^2 = x^3 + a x + b
//   kGx, kGy     the base point
//   kZ           a z with a z^4 = -3, which is 1 where a is -3
//
// (x, y) -> (x z^2, y z^3) maps the curve onto y^2 = x^3 - 3x + b z^6 (RFC 5639, section 2.2), so
// one set of formulas serves every curve.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/base/bytes.h"

namespace pqcpp::ec {

/// From upper-case hexadecimal digits.
template <std::size_t kSize>
consteval ByteArray<kSize> hex(std::string_view digits) {
  ByteArray<kSize> bytes{};
  for (std::size_t i = 0; i < digits.size(); ++i) {
    const char digit = digits[digits.size() - 1 - i];
    const int value = digit <= '9' ? digit - '0' : digit - 'A' + 10;
    bytes[kSize - 1 - i / 2] |= static_cast<std::uint8_t>(value << (4 * (i % 2)));
  }
  return bytes;
}

}  // namespace pqcpp::ec
