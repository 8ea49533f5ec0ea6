// The prime curves' operations for openssl_curves.py, on the fastest back end. Bytes are in hex.
//
//     curve_calls CURVE point SCALAR
//     curve_calls CURVE agree SCALAR POINT
//     curve_calls CURVE sign SCALAR DIGEST NOISE
//     curve_calls CURVE verify SIGNATURE POINT DIGEST
#include <cstdio>
#include <string_view>
#include <vector>

#include "common/curves/curve.h"
#include "test/support/support.h"

namespace pqcpp {
namespace {

int call(const ec::Curve& curve, std::string_view operation, const std::vector<test::Buffer>& in) {
  const ec::Operations& operations = curve.on(kBackends.back());
  test::Buffer out;
  if (operation == "point") {
    out.resize(curve.pointBytes());
    operations.derivePoint(out, in.at(0));
  } else if (operation == "agree") {
    out.resize(curve.bytes);
    if (operations.agree(out, in.at(0), in.at(1)) != ec::PointFault::kNone) return 1;
  } else if (operation == "sign") {
    out.resize(curve.signatureBytes());
    operations.sign(out, in.at(0), in.at(1), in.at(2));
  } else if (!operations.verify(in.at(0), in.at(1), in.at(2))) {
    return 1;
  }
  for (const unsigned byte : out) std::printf("%02x", byte);
  return 0;
}

}  // namespace
}  // namespace pqcpp

int main(int count, char** arguments) {
  using namespace pqcpp;
  std::vector<test::Buffer> inputs;
  for (int i = 3; i < count; ++i) inputs.push_back(test::fromHex(arguments[i]));
  for (const ec::Curve& curve :
       {ec::kP256, ec::kP384, ec::kP521, ec::kBrainpoolP256r1, ec::kBrainpoolP384r1}) {
    if (count > 2 && curve.name == arguments[1]) return call(curve, arguments[2], inputs);
  }
  return 2;
}
