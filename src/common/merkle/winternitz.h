// The dimensions of a Winternitz one-time key, in LM-OTS and WOTS+ alike.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace pqcpp::merkle {

struct Winternitz {
  std::size_t n;          ///< The bytes of a node, and of what is signed.
  std::size_t digitBits;  ///< 1, 2, 4 or 8.

  /// The steps from a chain's secret start to its end.
  [[nodiscard]] constexpr std::uint32_t steps() const { return (1U << digitBits) - 1; }

  [[nodiscard]] constexpr std::size_t messageDigits() const { return digitsFor(8 * n); }
  [[nodiscard]] constexpr std::size_t checksumDigits() const {
    return digitsFor(static_cast<std::size_t>(std::bit_width(messageDigits() * steps())));
  }
  [[nodiscard]] constexpr std::size_t chains() const { return messageDigits() + checksumDigits(); }

 private:
  [[nodiscard]] constexpr std::size_t digitsFor(std::size_t bits) const {
    return (bits + digitBits - 1) >> std::countr_zero(digitBits);
  }
};

}  // namespace pqcpp::merkle
