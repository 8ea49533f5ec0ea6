// Each curve's field arithmetic on limbs, against Crypto++'s integers.
#include "common/curves/prime/arithmetic.h"
#include "common/curves/prime/domains.h"
#include "test/support/backend_test.h"
#include "test/support/integers.h"

PQCPP_BEGIN_BACKEND(pqcpp::ec)
namespace {

using CryptoPP::Integer;
using test::Buffer;

/// The operations on bytes, so that the test itself is compiled once.
struct Results {
  Buffer sum, difference, product, square;
};

template <class Domain>
Results resultsOf(Bytes aBytes, Bytes bBytes) {
  using P = Prime<Domain>;
  using Arithmetic = FastestArithmetic<P>;
  const auto bytesOf = [](const P::Limbs& x) {
    Buffer bytes(P::kBytes);
    mp::encode(bytes, x);
    return bytes;
  };
  const auto a = P::limbsOf(aBytes);
  const auto b = P::limbsOf(bBytes);
  return {bytesOf(Arithmetic::add(a, b)), bytesOf(Arithmetic::subtract(a, b)),
          bytesOf(Arithmetic::multiply(a, b)), bytesOf(Arithmetic::square(a))};
}

void check(Bytes prime, Results (*compute)(Bytes, Bytes)) {
  const Integer p = test::integerOf(prime);
  const Integer overR = Integer::Power2(mp::limbsFor(prime.size()) * mp::kLimbBits).InverseMod(p);
  const auto bytesOf = [&](const Integer& x) { return test::bytesOf(x % p, prime.size()); };
  const auto values = test::awkwardValuesBelow(p, 60);
  for (const Integer& a : values) {
    for (const Integer& b : values) {
      const Results results = compute(bytesOf(a), bytesOf(b));
      ASSERT_EQ(results.sum, bytesOf(a + b)) << a << b << p;
      ASSERT_EQ(results.difference, bytesOf(a - b)) << a << b << p;
      ASSERT_EQ(results.product, bytesOf(a * b * overR)) << a << b << p;
      ASSERT_EQ(results.square, bytesOf(a * a * overR)) << a << p;
    }
  }
}

BACKEND_TEST(PrimeField, CarriesRunTheirCourse) {
  if (simd::kThisBackend == Backend::kAvx2 && !cpuHasAdx()) GTEST_SKIP() << "this CPU lacks ADX";
  check(P256::kP, resultsOf<P256>);
  check(P384::kP, resultsOf<P384>);
  check(P521::kP, resultsOf<P521>);
  check(BrainpoolP256r1::kP, resultsOf<BrainpoolP256r1>);
  check(BrainpoolP384r1::kP, resultsOf<BrainpoolP384r1>);
}

}  // namespace
PQCPP_END_BACKEND
