// Compiling one source for several back ends.
//
// CMake compiles such a source once for each back end, with baseline flags and PQCPP_TARGET_<NAME>
// defined. Its code, and that of the headers it shares, stands after the #includes and between
//
//     PQCPP_BEGIN_BACKEND(pqcpp::name)   and   PQCPP_END_BACKEND
//
// which enable the back end's instructions and open an inline namespace of its own. So the linker
// can never hand a function with wider instructions to a caller from another back end.
//
// GCC 12 misses the target on friends defined inside a class, and does not inline a lambda into a
// template from outside the region (std::for_each, say). Use free functions and unroll().
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "common/base/backend.h"
#include "common/base/compiler.h"
#include "common/base/footprint.h"

#if defined(PQCPP_TARGET_AVX2)
#define PQCPP_THIS_BACKEND kAvx2
#define PQCPP_HAS_AVX2
#define PQCPP_BEGIN_BACKEND(name)           \
  PQCPP_PUSH_TARGET("avx2,bmi,bmi2,popcnt") \
  namespace name {                          \
  inline namespace avx2 {
#define PQCPP_END_BACKEND \
  }                       \
  }                       \
  PQCPP_POP_TARGET
#elif defined(PQCPP_TARGET_AVX512)
#define PQCPP_THIS_BACKEND kAvx512
#define PQCPP_HAS_AVX2
// clang-format off
#define PQCPP_BEGIN_BACKEND(name) \
  PQCPP_PUSH_TARGET("avx2,bmi,bmi2,popcnt,aes,pclmul,avx512f,avx512vl,avx512bw,avx512dq,avx512vbmi,avx512vbmi2,avx512ifma,gfni,vaes,vpclmulqdq") \
  namespace name { \
  inline namespace avx512 {
// clang-format on
#define PQCPP_END_BACKEND \
  }                       \
  }                       \
  PQCPP_POP_TARGET
#elif defined(PQCPP_TARGET_NEON)  // Part of every AArch64 CPU, and so of the baseline.
#define PQCPP_THIS_BACKEND kNeon
#define PQCPP_BEGIN_BACKEND(name) \
  namespace name {                \
  inline namespace neon {
#define PQCPP_END_BACKEND \
  }                       \
  }
#elif defined(PQCPP_TARGET_M4)  // Thumb-2 with the DSP extension, which the baseline must have.
#define PQCPP_THIS_BACKEND kM4
#define PQCPP_BEGIN_BACKEND(name) \
  namespace name {                \
  inline namespace m4 {
#define PQCPP_END_BACKEND \
  }                       \
  }
#elif defined(PQCPP_TARGET_PORTABLE)
#define PQCPP_THIS_BACKEND kPortable
#define PQCPP_BEGIN_BACKEND(name) \
  namespace name {                \
  inline namespace portable {
#define PQCPP_END_BACKEND \
  }                       \
  }
#elif defined(PQCPP_TARGET_WIDE)
#define PQCPP_THIS_BACKEND kWide
#define PQCPP_BEGIN_BACKEND(name) \
  namespace name {                \
  inline namespace wide {
#define PQCPP_END_BACKEND \
  }                       \
  }
#else
#error "Add this source with pqcpp_backend_sources()"
#endif

PQCPP_BEGIN_BACKEND(pqcpp::simd)

inline constexpr Backend kThisBackend = Backend::PQCPP_THIS_BACKEND;

template <class Body, std::size_t... kIndex>
PQCPP_INLINE void unrollOver(const Body& body, std::index_sequence<kIndex...> /*indices*/) {
  (body(std::integral_constant<std::size_t, kIndex>{}), ...);
}

/// Calls body(0) ... body(kCount - 1), each index being a compile-time constant.
template <std::size_t kCount, class Body>
PQCPP_INLINE void unroll(const Body& body) {
  unrollOver(body, std::make_index_sequence<kCount>{});
}

PQCPP_END_BACKEND

// cmake/Backends.cmake gives the reason. It caches its answer, which new flags can make wrong.
#if defined(__GNUC__) && !defined(__clang__) && !defined(__SSE2__) && !defined(__ARM_NEON) && \
    !defined(PQCPP_NOT_VECTORISED)
#error "GCC must not vectorise for this CPU: configure afresh, with the CPU in CMAKE_CXX_FLAGS"
#endif
