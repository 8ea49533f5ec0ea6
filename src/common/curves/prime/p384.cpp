// P-384 (SP 800-186, section 3.2.1.4).
#include "common/curves/curve.h"
#include "common/curves/prime/domain.h"
#include "common/curves/prime/group.h"

namespace pqcpp::ec {

struct P384 {
  static constexpr const Curve& kCurve = kP384;
  static constexpr auto kP = hex<48>(
      "FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF"
      "FFFFFFFFFFFFFFFEFFFFFFFF0000000000000000FFFFFFFF");
  static constexpr auto kN = hex<48>(
      "FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF"
      "C7634D81F4372DDF581A0DB248B0A77AECEC196ACCC52973");
  static constexpr auto kB = hex<48>(
      "B3312FA7E23EE7E4988E056BE3F82D19181D9C6EFE814112"
      "0314088F5013875AC656398D8A2ED19D2A85C8EDD3EC2AEF");
  static constexpr auto kGx = hex<48>(
      "AA87CA22BE8B05378EB1C71EF320AD746E1D3B628BA79B98"
      "59F741E082542A385502F25DBF55296C3A545E3872760AB7");
  static constexpr auto kGy = hex<48>(
      "3617DE4A96262C6F5D9E98BF9292DC29F8F41DBD289A147C"
      "E9DA3113B5F0B8C00A60B1CE1D7E819D7A431D7C90EA0E5F");
  static constexpr auto kZ = hex<48>("1");
};

template <>
const Operations& compiledFor<P384, simd::kThisBackend>() {
  return fastestGroup<P384>();
}

}  // namespace pqcpp::ec
