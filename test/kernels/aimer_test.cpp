// AIMer's field and linear maps against arithmetic on single bits, with every kind of instruction.
#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include "core/arena.h"
#include "kpqc/aimer/elements.h"
#include "kpqc/aimer/field.h"
#include "kpqc/aimer/linear_map.h"
#include "test/support/backend_test.h"

PQCPP_BEGIN_BACKEND(pqcpp::aimer)
namespace {

constexpr std::array<std::size_t, 3> kDegrees{128, 192, 256};

alignas(Arena::kAlignment) ByteArray<100'000> memory;

bool hasBit(const Element& a, std::size_t i) { return (a.words[i / 64] >> i % 64) % 2 == 1; }
void flipBit(Element& a, std::size_t i) { a.words[i / 64] ^= std::uint64_t{1} << i % 64; }

Element schoolbookProduct(std::size_t n, const Element& a, const Element& b) {
  const auto modulus = n == 256 ? std::array{10U, 5U, 2U, 0U} : std::array{7U, 2U, 1U, 0U};
  Element product;
  for (std::size_t i = n; i-- > 0;) {
    const bool overflows = hasBit(product, n - 1);
    for (std::size_t w = n / 64; w-- > 0;)
      product.words[w] = product.words[w] << 1 | (w == 0 ? 0 : product.words[w - 1] >> 63);
    for (const unsigned term : modulus) {
      if (overflows) flipBit(product, term);
    }
    if (hasBit(a, i)) product = product + b;
  }
  return product;
}

/// Zero, one, the highest power, all ones, and then random elements.
std::vector<Element> samples(std::size_t n, std::size_t count, std::uint32_t seed) {
  std::mt19937_64 random(seed);
  std::vector<Element> all(count);
  flipBit(all[1], 0);
  flipBit(all[2], n - 1);
  for (std::size_t i = 3; i < count; ++i) {
    for (std::size_t w = 0; w < n / 64; ++w) all[i].words[w] = i == 3 ? ~0ULL : random();
  }
  return all;
}

Slices slicesOf(Arena& arena, std::size_t n, const std::vector<Element>& elements) {
  const Slices slices(arena, n, elements.size());
  slices.clear();
  for (std::size_t i = 0; i < elements.size(); ++i) slices.add(i, elements[i]);
  return slices;
}

std::vector<BlockInstructions> instructionsOfThisCpu() {
  std::vector<BlockInstructions> all;
  for (const auto kind :
       {BlockInstructions::kSoftware, BlockInstructions::kNarrow, BlockInstructions::kWide}) {
    if (kind <= cpuCarryless()) all.push_back(kind);
  }
  return all;
}

}  // namespace

BACKEND_TEST(Aimer, ProductsPowersAndInversesAreRight) {
  for (const BlockInstructions instructions : instructionsOfThisCpu()) {
    for (const std::size_t n : kDegrees) {
      const Field field(n, instructions);
      const std::vector<Element> all = samples(n, 8, 1);
      EXPECT_EQ(field.inverse({}).words, Element{}.words);
      for (const Element& a : all) {
        for (const Element& b : all)
          ASSERT_EQ(field.product(a, b).words, schoolbookProduct(n, a, b).words) << n;
        ASSERT_EQ(field.frobenius(a, 1).words, schoolbookProduct(n, a, a).words) << n;
        ASSERT_EQ(field.frobenius(a, n).words, a.words) << n;
        if (a.words == Element{}.words) continue;
        ASSERT_EQ(schoolbookProduct(n, a, field.inverse(a)).words, kOne.words) << n;
      }
    }
  }
}

BACKEND_TEST(Aimer, SumsOfProductsAreRightInEveryLane) {
  for (const BlockInstructions instructions : instructionsOfThisCpu()) {
    for (const std::size_t n : kDegrees) {
      Arena arena(memory);
      const std::vector<Element> x = samples(n, 16, 2);
      const std::vector<Element> y = samples(n, 16, 3);
      const Slices sum = slicesOf(arena, n, y);
      const std::array<Field::Term, 2> terms{
          {{x[3], slicesOf(arena, n, x)}, {x[4], slicesOf(arena, n, y)}}};
      Field(n, instructions).addProducts(sum, terms);
      for (std::size_t i = 0; i < x.size(); ++i) {
        const Element expected =
            y[i] + schoolbookProduct(n, x[3], x[i]) + schoolbookProduct(n, x[4], y[i]);
        ASSERT_EQ(sum.part(i, 1).sum().words, expected.words) << n << ' ' << i;
      }
    }
  }
}

BACKEND_TEST(Aimer, ALinearMapAddsTheRowsThatItsInputChooses) {
  for (const std::size_t n : kDegrees) {
    Arena arena(memory);
    const std::vector<Element> rows = samples(n, n, 4);
    const std::vector<Element> x = samples(n, 128, 5);
    LinearMap map(arena, n);
    map.assign(slicesOf(arena, n, rows));
    const Slices sum = slicesOf(arena, n, x);
    map.addImages(sum, slicesOf(arena, n, x));
    for (std::size_t i = 0; i < x.size(); ++i) {
      Element expected = x[i];
      for (std::size_t k = 0; k < n; ++k) {
        if (hasBit(x[i], k)) expected = expected + rows[k];
      }
      ASSERT_EQ(sum.part(i, 1).sum().words, expected.words) << n << ' ' << i;
    }
  }
}

PQCPP_END_BACKEND
