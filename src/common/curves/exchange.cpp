#include "common/curves/exchange.h"

#include "common/base/stack_eraser.h"
#include "common/curves/x25519.h"

PQCPP_BEGIN_BACKEND(pqcpp::x25519)
namespace {

void agree(MutableBytes ownPoint, MutableBytes secret, Bytes scalar, Bytes point) {
  const StackEraser eraser(Frames::kDeep);
  multiplyBaseAnd(ownPoint, secret, scalar, point);
}

constexpr Exchange kExchange{agree};

}  // namespace
PQCPP_END_BACKEND

template <>
const pqcpp::x25519::Exchange&
pqcpp::operationsOf<pqcpp::x25519::Exchange, pqcpp::simd::kThisBackend>() {
  return x25519::kExchange;
}
