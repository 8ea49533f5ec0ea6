// Reading an x86-64 CPU's feature flags.
#pragma once

#include <array>

#if defined(__GNUC__)
#include <cpuid.h>
#else
#include <intrin.h>
#endif

namespace pqcpp {

/// What CPUID leaves in ECX for subleaf 0 of a leaf that the CPU has.
inline unsigned cpuidEcx(unsigned leaf) {
  std::array<unsigned, 4> registers{};
#if defined(__GNUC__)
  __cpuid_count(leaf, 0, registers[0], registers[1], registers[2], registers[3]);
#else
  __cpuidex(reinterpret_cast<int*>(registers.data()), static_cast<int>(leaf), 0);
#endif
  return registers[2];
}

}  // namespace pqcpp
