// Which instructions this CPU has for multiplying polynomials over GF(2).
#pragma once

#include <cstdint>

namespace pqcpp {

/// A CPU that has one of these has those before it too.
enum class Carryless : std::uint8_t {
  kSoftware,  ///< Only the back end's own instructions.
  kNarrow,    ///< PCLMULQDQ or PMULL: one product of two 64-bit words.
  kWide,      ///< VPCLMULQDQ: two at once.
};

/// The best that the AVX2 or the NEON back end may use.
Carryless cpuCarryless();

}  // namespace pqcpp
