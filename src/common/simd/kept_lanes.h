// Shuffle tables that move the lanes chosen by an 8-bit mask to the front of a register.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace pqcpp::simd {

/// Row m lists the units of each lane whose bit is set in m, a lane being kUnits units long.
template <std::size_t kUnits, std::size_t kLanes = 8>
consteval auto keptLaneTable() {
  std::array<std::array<std::uint8_t, kLanes * kUnits>, std::size_t{1} << kLanes> table{};
  for (std::size_t mask = 0; mask < table.size(); ++mask) {
    std::size_t filled = 0;
    for (std::size_t unit = 0; unit < kLanes * kUnits; ++unit) {
      if ((mask >> (unit / kUnits) & 1) != 0)
        table[mask][filled++] = static_cast<std::uint8_t>(unit);
    }
  }
  return table;
}

alignas(16) inline constexpr auto kKeptLanes = keptLaneTable<1>();
alignas(16) inline constexpr auto kKeptPairs = keptLaneTable<2>();

}  // namespace pqcpp::simd
