// Proves that avx_containment.py can fail: the target is enabled outside the back end's namespace.
#include <array>
#include <cstddef>

#include "common/compiler.h"

PQCPP_PUSH_TARGET("avx2")
void plantedAvx(std::array<float, 8>& values) {
  for (std::size_t i = 0; i < values.size(); ++i) values[i] *= values[i];
}
PQCPP_POP_TARGET
