// brainpoolP256r1 (RFC 5639, section 3.4).
#include "common/curves/curve.h"
#include "common/curves/prime/domain.h"
#include "common/curves/prime/group.h"

namespace pqcpp::ec {

struct BrainpoolP256r1 {
  static constexpr const Curve& kCurve = kBrainpoolP256r1;
  static constexpr auto kP =
      hex<32>("A9FB57DBA1EEA9BC3E660A909D838D726E3BF623D52620282013481D1F6E5377");
  static constexpr auto kN =
      hex<32>("A9FB57DBA1EEA9BC3E660A909D838D718C397AA3B561A6F7901E0E82974856A7");
  static constexpr auto kB =
      hex<32>("26DC5C6CE94A4B44F330B5D9BBD77CBF958416295CF7E1CE6BCCDC18FF8C07B6");
  static constexpr auto kGx =
      hex<32>("8BD2AEB9CB7E57CB2C4B482FFC81B7AFB9DE27E1E3BD23C23A4453BD9ACE3262");
  static constexpr auto kGy =
      hex<32>("547EF835C3DAC4FD97F8461A14611DC9C27745132DED8E545C1D54C72F046997");
  static constexpr auto kZ =
      hex<32>("3E2D4BD9597B58639AE7AA669CAB9837CF5CF20A2C852D10F655668DFC150EF0");
};

template <>
const Operations& compiledFor<BrainpoolP256r1, simd::kThisBackend>() {
  return fastestGroup<BrainpoolP256r1>();
}

}  // namespace pqcpp::ec
