// Crypto++'s cpu.h does not know VPCLMULQDQ.
#include "common/carryless_support.h"

#include "common/backend.h"

#if defined(__x86_64__) || defined(_M_X64)
#include "common/simd/x86_features.h"
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace pqcpp {
namespace {

Carryless detect() {
#if defined(__x86_64__) || defined(_M_X64)
  constexpr unsigned kPclmulqdq = 1U << 1;
  constexpr unsigned kVpclmulqdq = 1U << 10;
  // AVX2 implies that leaf 7 exists, and that the system saves the wide registers.
  if (!cpuRuns(Backend::kAvx2) || (cpuidEcx(1) & kPclmulqdq) == 0) return Carryless::kSoftware;
  return (cpuidEcx(7) & kVpclmulqdq) != 0 ? Carryless::kWide : Carryless::kNarrow;
#elif defined(__aarch64__) && defined(__linux__)
  constexpr unsigned long kHwcapPmull = 1UL << 4;
  return (getauxval(AT_HWCAP) & kHwcapPmull) != 0 ? Carryless::kNarrow : Carryless::kSoftware;
#elif defined(__ARM_FEATURE_AES)  // The extension that PMULL is part of.
  return Carryless::kNarrow;
#else
  return Carryless::kSoftware;
#endif
}

}  // namespace

Carryless cpuCarryless() {
  static const Carryless found = detect();
  return found;
}

}  // namespace pqcpp
