// The back ends, and which of them this CPU runs.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace pqcpp {

/// kWide is for one test alone: see simd/wide/register.h.
enum class Backend : std::uint8_t { kPortable, kAvx2, kAvx512, kNeon, kM4, kWide };
inline constexpr std::array<std::string_view, 6> kBackendNames{"portable", "avx2", "avx512",
                                                               "neon",     "m4",   "wide"};

constexpr std::string_view nameOf(Backend backend) {
  return kBackendNames[static_cast<std::size_t>(backend)];
}

/// The back end that may run this one's code for a family, or else itself.
constexpr Backend borrowerFrom(Backend backend) {
  return backend == Backend::kAvx2 ? Backend::kAvx512 : backend;
}

/// The back ends in this build, slowest first. The list is in cmake/Backends.cmake.
inline constexpr std::array kBackends{PQCPP_BUILT_BACKENDS};

/// A table of functions, through which code that is compiled once reaches a back end. Each back
/// end's unit specialises this.
template <class Operations, Backend kBackend>
const Operations& operationsOf();

/// `backend` is one of kBackends.
template <class Operations, std::size_t kIndex = 0>
const Operations& operationsFor(Backend backend) {
  if constexpr (kIndex + 1 < kBackends.size()) {
    if (backend != kBackends[kIndex]) return operationsFor<Operations, kIndex + 1>(backend);
  }
  return operationsOf<Operations, kBackends[kIndex]>();
}

/// Whether the CPU and the operating system support every instruction that `backend` uses.
bool cpuRuns(Backend backend);

/// Whether the CPU has the SHA-256 instructions, which every back end can do without.
bool cpuHasSha256();

/// Whether an x86-64 CPU has ADCX and ADOX, which the AVX2 back end can do without.
bool cpuHasAdx();

/// Whether an AArch64 CPU has the SHA-3 instructions, which the NEON back end can do without.
bool cpuHasSha3();

/// Instructions on blocks of 128 bits. A CPU that has one kind has those before it too.
enum class BlockInstructions : std::uint8_t {
  kSoftware,  ///< Only the back end's own.
  kNarrow,    ///< On one block.
  kWide,      ///< On as many as the back end's vectors hold.
};

/// For products of polynomials over GF(2): PCLMULQDQ or PMULL, and VPCLMULQDQ.
BlockInstructions cpuCarryless();

/// For AES: AES-NI or Armv8's AESE, and VAES.
BlockInstructions cpuAes();

}  // namespace pqcpp
