#include "common/keccak/xof.h"

#include "common/base/stack_eraser.h"
#include "common/keccak/sponge.h"

PQCPP_BEGIN_BACKEND(pqcpp::keccak)
namespace {

/// With that domain byte, TurboSHAKE is SHAKE with half the rounds.
constexpr std::uint8_t kTurboRounds = 12;

void derive(Xof xof, MutableBytes output, std::initializer_list<Bytes> inputs) {
  const StackEraser eraser;
  const bool is128 = xof == Xof::kShake128 || xof == Xof::kTurboShake128;
  const bool isTurbo = xof == Xof::kTurboShake128 || xof == Xof::kTurboShake256;
  Sponge sponge(is128 ? kShake128 : kShake256, isTurbo ? kTurboRounds : kRounds);
  for (const Bytes input : inputs) sponge.absorb(input);
  sponge.squeeze(output);
}

constexpr XofOperations kXofOperations{derive};

}  // namespace
PQCPP_END_BACKEND

template <>
const pqcpp::keccak::XofOperations&
pqcpp::operationsOf<pqcpp::keccak::XofOperations, pqcpp::simd::kThisBackend>() {
  return keccak::kXofOperations;
}
