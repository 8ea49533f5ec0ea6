// What a build says about the room that it has.
#pragma once

#include <cstddef>

namespace pqcpp {

/// A Cortex-M: no vectors or cache lines to align to, and RAM that is counted in kilobytes.
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
inline constexpr bool kIsMicrocontroller = true;
#else
inline constexpr bool kIsMicrocontroller = false;
#endif

/// The CMake option of that name: compute a value again rather than keep it. Results are the same.
#if defined(PQCPP_LOW_MEMORY)
inline constexpr bool kLowMemory = true;
#else
inline constexpr bool kLowMemory = false;
#endif

/// Key objects belong to the C++ API, and firmware has the C interface alone. There ML-KEM leaves
/// out its expanded keys.
inline constexpr bool kHasKeyObjects = !kIsMicrocontroller;

/// For arrays that lanes load. Nothing in an arena is aligned to more.
inline constexpr std::size_t kVectorAlignment = kIsMicrocontroller ? 16 : 64;

}  // namespace pqcpp
