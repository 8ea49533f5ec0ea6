// Long loops take every case natively, and a sample where code runs many times slower.
#pragma once

#include <cstdint>
#include <cstdlib>

#include "test/support/small_stack.h"

namespace pqcpp::test {

/// 1, or 13 with sanitizers, without optimisation, or where PQCPP_SAMPLE_TESTS is set.
inline std::uint32_t stride() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no test changes the environment.
  return framesAreAsShipped() && std::getenv("PQCPP_SAMPLE_TESTS") == nullptr ? 1 : 13;
}

}  // namespace pqcpp::test
