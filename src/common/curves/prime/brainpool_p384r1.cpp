// brainpoolP384r1 (RFC 5639, section 3.6).
#include "common/curves/curve.h"
#include "common/curves/prime/domain.h"
#include "common/curves/prime/group.h"

namespace pqcpp::ec {

struct BrainpoolP384r1 {
  static constexpr const Curve& kCurve = kBrainpoolP384r1;
  static constexpr auto kP = hex<48>(
      "8CB91E82A3386D280F5D6F7E50E641DF152F7109ED5456B4"
      "12B1DA197FB71123ACD3A729901D1A71874700133107EC53");
  static constexpr auto kN = hex<48>(
      "8CB91E82A3386D280F5D6F7E50E641DF152F7109ED5456B3"
      "1F166E6CAC0425A7CF3AB6AF6B7FC3103B883202E9046565");
  static constexpr auto kB = hex<48>(
      "04A8C7DD22CE28268B39B55416F0447C2FB77DE107DCD2A6"
      "2E880EA53EEB62D57CB4390295DBC9943AB78696FA504C11");
  static constexpr auto kGx = hex<48>(
      "1D1C64F068CF45FFA2A63A81B7C13F6B8847A3E77EF14FE3"
      "DB7FCAFE0CBD10E8E826E03436D646AAEF87B2E247D4AF1E");
  static constexpr auto kGy = hex<48>(
      "8ABE1D7520F9C2A45CB1EB8E95CFD55262B70B29FEEC5864"
      "E19C054FF99129280E4646217791811142820341263C5315");
  static constexpr auto kZ = hex<48>(
      "41DFE8DD399331F7166A66076734A89CD0D2BCDB7D068E44"
      "E1F378F41ECBAE97D2D63DBC87BCCDDCCC5DA39E8589291C");
};

template <>
const Operations& compiledFor<BrainpoolP384r1, simd::kThisBackend>() {
  return fastestGroup<BrainpoolP384r1>();
}

}  // namespace pqcpp::ec
