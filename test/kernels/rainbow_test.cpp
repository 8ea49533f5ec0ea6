// Rainbow's fields, sums and elimination against schoolbook arithmetic.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <random>
#include <vector>

#include "common/multivariate/field.h"
#include "common/multivariate/linear_system.h"
#include "common/multivariate/vectors.h"
#include "rainbow/parameters.h"
#include "test/support/backend_test.h"

PQCPP_BEGIN_BACKEND(pqcpp::rainbow)
namespace {

using namespace multivariate;  // NOLINT(google-build-using-namespace)
using Buffer = std::vector<std::uint8_t>;

/// (a0 + a1 t)(b0 + b1 t), where t^2 is t + 1, t + x or t + xy.
unsigned times(unsigned a, unsigned b, unsigned bits = 8) {
  if (bits == 1) return a & b;
  const unsigned half = bits / 2;
  const unsigned base = 1U << half;
  const unsigned top = times(a / base, b / base, half);
  const unsigned constant = times(top, bits == 2 ? 1 : bits == 4 ? 2 : 8, half);
  return (times(a % base, b % base, half) ^ constant) +
         base * (times(a % base, b / base, half) ^ times(a / base, b % base, half) ^ top);
}

/// An element times a byte of a vector.
std::uint8_t scaled(const Level& p, unsigned a, unsigned byte) {
  return static_cast<std::uint8_t>(
      p.fieldBits == 8 ? times(a, byte) : times(a, byte % 16, 4) + 16 * times(a, byte / 16, 4));
}

Buffer product(const Level& p, const Buffer& matrix, const Buffer& x, std::size_t height) {
  Buffer sum(height);
  for (std::size_t i = 0; i < matrix.size(); ++i)
    sum[i % height] ^= scaled(p, Field(p.fieldBits).get(x.data(), i / height), matrix[i]);
  return sum;
}

Buffer randomBytes(std::mt19937& random, std::size_t size) {
  Buffer bytes(size);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
  return bytes;
}

}  // namespace

BACKEND_TEST(Rainbow, EveryProductAndInverseIsRight) {
  Buffer all(256);
  for (unsigned byte = 0; byte < 256; ++byte) all[byte] = static_cast<std::uint8_t>(byte);
  for (const Level& p : {kLevelI, kLevelIII}) {
    const Field field(p.fieldBits);
    for (unsigned a = 0; a >> p.fieldBits == 0; ++a) {
      ASSERT_EQ(times(a, field.inverse(all[a])), a == 0 ? 0U : 1U) << a;
      Buffer sum(256);
      addMultiple(sum, field.prepare(all[a]), all);
      for (unsigned byte = 0; byte < 256; ++byte) ASSERT_EQ(sum[byte], scaled(p, a, byte)) << a;
    }
  }
}

BACKEND_TEST(Rainbow, SumsOfEveryLengthTouchEachByteOnce) {
  std::mt19937 random(1);
  for (const Level& p : {kLevelI, kLevelIII}) {
    for (std::size_t height = 16; height <= 100; ++height) {
      const Buffer matrix = randomBytes(random, 2 * height);
      const Buffer x = randomBytes(random, 2);
      std::array<Multiplier, 2> factors;
      Field(p.fieldBits).prepare(factors, x);
      Buffer guarded(height + 2);
      const MutableBytes sum = MutableBytes(guarded).subspan(1, height);
      addProduct(sum, matrix, factors);
      ASSERT_EQ(Buffer(sum.begin(), sum.end()), product(p, matrix, x, height)) << height;
      addTallProduct(sum, matrix, factors);
      ASSERT_EQ(guarded, Buffer(height + 2)) << height;
    }
  }
}

BACKEND_TEST(Rainbow, EliminationFindsFarPivotsAndEverySingularity) {
  std::mt19937 random(2);
  const auto system = std::make_unique<LinearSystem<kLargest.o2>>();
  for (const Level& p : {kLevelI, kLevelIII, kLevelV}) {
    const Field field(p.fieldBits);
    for (const std::size_t size : {p.o1, p.o2}) {
      // Zero above the antidiagonal and not on it, so each pivot is in the last column left.
      const std::size_t height = p.bytes(size);
      Buffer a(size * height);
      for (std::size_t j = 0; j < size; ++j) {
        for (std::size_t i = size - 1 - j; i < size; ++i)
          field.add(&a[j * height], i,
                    static_cast<Element>(1 + random() % ((1U << p.fieldBits) - 1)));
      }
      const Buffer x = randomBytes(random, height);
      Buffer solution(height);
      ASSERT_TRUE(system->eliminate(field, size, a).declassify());
      system->solve(field, solution, product(p, a, x, height));
      EXPECT_EQ(solution, x);

      for (std::size_t j = 0; j < size; ++j) {
        Buffer singular = a;
        for (std::size_t i = 0; i < height; ++i)
          singular[j * height + i] = scaled(p, 7, a[(j + 5) % size * height + i]);
        ASSERT_FALSE(system->eliminate(field, size, singular).declassify()) << j;
      }
    }
  }
}

BACKEND_TEST(Rainbow, EliminationCanAlsoRequireAnInvertibleCorner) {
  constexpr std::size_t kSize = 46;
  constexpr std::size_t kCorner = 23;
  const auto system = std::make_unique<LinearSystem<kSize + 18>>();
  const Field field(8);
  for (std::size_t i = 0; i < kSize; ++i) {
    for (const std::size_t j : {std::size_t{0}, kCorner - 1, kCorner, kSize - 1}) {
      Buffer a(kSize * kSize);  // The identity, with the columns i and j exchanged.
      for (std::size_t k = 0; k < kSize; ++k) a[k * kSize + (k == i ? j : k == j ? i : k)] = 1;
      ASSERT_TRUE(system->eliminate(field, kSize, a).declassify());
      ASSERT_EQ(system->eliminate(field, kSize, a, kCorner).declassify(),
                (i < kCorner) == (j < kCorner))
          << i << ' ' << j;
    }
  }
}

PQCPP_END_BACKEND
