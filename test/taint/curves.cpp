// Runs the prime curves and a 2048-bit power under Valgrind, with every scalar, noise byte, modulus
// and exponent marked as uninitialised.
#include <valgrind/memcheck.h>

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <stdexcept>
#include <vector>

#include "common/curves/curve.h"
#include "common/curves/modulus.h"
#include "common/simd/target.h"

namespace pqcpp {
namespace {

using Buffer = std::vector<std::uint8_t>;

Buffer secret(std::size_t size) {
  Buffer bytes(size, 0xA7);
  VALGRIND_MAKE_MEM_UNDEFINED(bytes.data(), size);
  return bytes;
}

void requireStillSecret(Bytes bytes) {
  Buffer undefinedBits(bytes.size());
  if (VALGRIND_GET_VBITS(bytes.data(), undefinedBits.data(), bytes.size()) != 1)
    throw std::runtime_error("this must run under Valgrind");
  if (std::ranges::count(undefinedBits, 0) != 0)
    throw std::runtime_error("a secret has lost its mark");
}

void checkCurve(const ec::Curve& curve) {
  const ec::Operations& operations = curve.on(simd::kThisBackend);
  Buffer scalar(curve.bytes);
  operations.reduceToScalar(scalar, secret(curve.bytes + 8));
  requireStillSecret(scalar);

  Buffer point(curve.pointBytes());
  Buffer shared(curve.bytes);
  operations.derivePoint(point, scalar);
  if (operations.agree(shared, scalar, point) != ec::PointFault::kNone)
    throw std::runtime_error("a derived point was refused");
  requireStillSecret(shared);

  const Buffer digest(std::min<std::size_t>(curve.bytes, 64), 1);
  Buffer signature(curve.signatureBytes());
  operations.sign(signature, scalar, digest, secret(32));
  if (!operations.verify(signature, point, digest))
    throw std::runtime_error("a signature was refused");
}

void checkModulus() {
  Buffer value = secret(mp::kMaxModulusBytes);
  const mp::Modulus m(value);
  m.toBytes(value, m.power(m.subtract(m.fromBytes(secret(500)), m.one()), secret(4)));
  Buffer recombined(2 * value.size());
  mp::multiplyAdd(recombined, value, value, value);
  requireStillSecret(recombined);
}

}  // namespace
}  // namespace pqcpp

int main() {
  using namespace pqcpp;
  if (!cpuRuns(simd::kThisBackend)) {
    std::cout << "Skipped: this CPU lacks the back end\n";
    return 0;
  }
  try {
    for (const ec::Curve& curve :
         {ec::kP256, ec::kP384, ec::kP521, ec::kBrainpoolP256r1, ec::kBrainpoolP384r1})
      checkCurve(curve);
    checkModulus();
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
