// Emulated doubles, and this back end's, against the compiler's own arithmetic.
#include "common/simd/doubles.h"

#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <random>

#include "common/simd/emulated_double.h"
#include "test/support/backend_test.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)
namespace {

std::uint64_t bitsOf(double x) { return std::bit_cast<std::uint64_t>(x); }

/// Favours runs of zeros and ones, and near exponents, which give ties, carries and cancellation.
double awkwardDouble(std::mt19937_64& random) {
  const std::uint64_t sign = random() << 63;
  if (random() % 32 == 0) return std::bit_cast<double>(sign);
  const std::uint64_t run = ~std::uint64_t{0} >> (12 + random() % 52);
  const std::array<std::uint64_t, 5> fractions{random(), random() & ~run, random() | run, run,
                                               ~run};
  const std::uint64_t spread = random() % 2 == 0 ? 2 : 70;
  const std::uint64_t exponent = 1023 - spread + random() % (2 * spread);
  return std::bit_cast<double>(sign | exponent << 52 |
                               fractions[static_cast<std::size_t>(random() % 5)] << 12 >> 12);
}

template <class Number>
void checkAgainstTheCompiler() {
  if (FLT_EVAL_METHOD != 0) GTEST_SKIP() << "this compiler's doubles round twice";
  std::mt19937_64 random(1);
  for (int i = 0; i < 100'000; ++i) {
    const double a = awkwardDouble(random);
    const double b = awkwardDouble(random);
    const auto x = Number::fromBits(bitsOf(a));
    const auto y = Number::fromBits(bitsOf(b));
    ASSERT_EQ((x + y).bits(), bitsOf(a + b)) << a << " + " << b;
    ASSERT_EQ((x - y).bits(), bitsOf(a - b)) << a << " - " << b;
    ASSERT_EQ((x * y).bits(), bitsOf(a * b)) << a << " * " << b;
    ASSERT_EQ(squareRoot(a < 0 ? -x : x).bits(), bitsOf(std::sqrt(a < 0 ? -a : a))) << a;
    if (a != 0) {
      ASSERT_EQ(reciprocal(x).bits(), bitsOf(1 / a)) << a;
    }
    if (std::abs(a) < 0x1p51) {
      ASSERT_EQ(std::bit_cast<double>(roundDown(x).bits()), std::floor(a)) << a;
    }
    if (std::abs(a) < 0x1p63) {
      ASSERT_EQ(truncate(x), static_cast<std::int64_t>(a)) << a;
    }
    const std::int32_t integer = static_cast<std::int32_t>(random()) >> (i % 32);
    ASSERT_EQ(Number::fromInteger(integer).bits(), bitsOf(integer)) << integer;
  }
}

}  // namespace

BACKEND_TEST(Doubles, EmulationRoundsAsIeee754Does) { checkAgainstTheCompiler<EmulatedDouble>(); }

BACKEND_TEST(Doubles, ThisBackEndRoundsAsIeee754Does) { checkAgainstTheCompiler<Double>(); }

BACKEND_TEST(Doubles, ProductsAreRoundedBeforeTheyAreAdded) {
  // (1 + 2^-30)^2 = 1 + 2^-29 + 2^-60, and only a fused operation would keep the last term.
  const Doubles x = Doubles::splat(Double::fromBits(opaque(bitsOf(1 + 0x1p-30))));
  std::array<Double, Doubles::kWidth> lanes;
  (x * x - Doubles::splat(Double::constant(1))).store(lanes.data());
  for (const Double lane : lanes) EXPECT_EQ(lane.bits(), bitsOf(0x1p-29));
}

BACKEND_TEST(Doubles, HalvesRoundToEven) {
  EXPECT_EQ(roundToInteger(Double::constant(2.5)), 2);
  EXPECT_EQ(roundToInteger(Double::constant(3.5)), 4);
  EXPECT_EQ(roundToInteger(Double::constant(-0.5)), 0);
  EXPECT_EQ(roundToInteger(Double::constant(-2147483646.75)), -2147483647);
}

PQCPP_END_BACKEND
