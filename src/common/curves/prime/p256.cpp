// P-256 (SP 800-186, section 3.2.1.3).
#include "common/curves/curve.h"
#include "common/curves/prime/domain.h"
#include "common/curves/prime/group.h"

namespace pqcpp::ec {

struct P256 {
  static constexpr const Curve& kCurve = kP256;
  static constexpr auto kP =
      hex<32>("FFFFFFFF00000001000000000000000000000000FFFFFFFFFFFFFFFFFFFFFFFF");
  static constexpr auto kN =
      hex<32>("FFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551");
  static constexpr auto kB =
      hex<32>("5AC635D8AA3A93E7B3EBBD55769886BC651D06B0CC53B0F63BCE3C3E27D2604B");
  static constexpr auto kGx =
      hex<32>("6B17D1F2E12C4247F8BCE6E563A440F277037D812DEB33A0F4A13945D898C296");
  static constexpr auto kGy =
      hex<32>("4FE342E2FE1A7F9B8EE7EB4A7C0F9E162BCE33576B315ECECBB6406837BF51F5");
  static constexpr auto kZ = hex<32>("1");
};

template <>
const Operations& compiledFor<P256, simd::kThisBackend>() {
  return fastestGroup<P256>();
}

}  // namespace pqcpp::ec
