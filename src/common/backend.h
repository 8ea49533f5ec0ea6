// The back ends, and which of them this CPU runs.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace pqcpp {

enum class Backend : std::uint8_t { kPortable, kAvx2, kNeon };
inline constexpr std::array<std::string_view, 3> kBackendNames{"portable", "avx2", "neon"};

constexpr std::string_view nameOf(Backend backend) {
  return kBackendNames[static_cast<std::size_t>(backend)];
}

/// The back ends in this build, slowest first. The list is in cmake/Backends.cmake.
inline constexpr std::array kBackends{PQCPP_BUILT_BACKENDS};

/// Whether the CPU and the operating system support every instruction that `backend` uses.
bool cpuRuns(Backend backend);

/// Whether the CPU has the SHA-256 instructions, which the AVX2 and NEON back ends can do without.
bool cpuHasSha256();

/// Whether an x86-64 CPU has AVX-512's instructions on 256 bits, which the AVX2 back end can do
/// without. False in a build with PQCPP_NO_AVX512 defined.
bool cpuHasAvx512();

/// Whether an AArch64 CPU has the SHA-3 instructions, which the NEON back end can do without.
bool cpuHasSha3();

/// Instructions for multiplying polynomials over GF(2). A CPU that has one has those before it too.
enum class Carryless : std::uint8_t {
  kSoftware,  ///< Only the back end's own instructions.
  kNarrow,    ///< PCLMULQDQ or PMULL: one product of two 64-bit words.
  kWide,      ///< VPCLMULQDQ: two at once.
};

/// The best that the AVX2 or the NEON back end may use.
Carryless cpuCarryless();

}  // namespace pqcpp
