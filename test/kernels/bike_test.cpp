// BIKE's products, inverses and counters against plain loops, and its threshold against decimals.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <random>
#include <vector>

#include "bike/decoder.h"
#include "test/support/backend_test.h"

PQCPP_BEGIN_BACKEND(pqcpp::bike)
namespace {

using String = std::vector<std::uint8_t>;

struct Memory {
  alignas(Arena::kAlignment) ByteArray<256 << 10> bytes;
};

bool bitOf(const String& poly, std::size_t i) { return (poly[i / 8] >> i % 8 & 1) != 0; }
void flip(String& poly, std::size_t i) { poly[i / 8] ^= static_cast<std::uint8_t>(1U << i % 8); }

String randomPoly(const Parameters& p, std::mt19937& random) {
  String poly(p.shape.paddedBytes());
  for (std::uint8_t& byte : poly) byte = static_cast<std::uint8_t>(random());
  gf2::clearPadding(poly, p.r);
  return poly;
}

/// Both ends, the last words, and every shift within a word.
std::vector<std::size_t> awkwardPositions(const Parameters& p, std::mt19937& random) {
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < 17; ++i) positions.insert(positions.end(), {i, p.r - 1 - 5 * i});
  while (positions.size() < p.d) positions.push_back(random() % p.r);
  return positions;
}

}  // namespace

BACKEND_TEST(Bike, ProductsAreSumsOfRotationsWithEveryInstruction) {
  std::mt19937 random(1);
  for (const ParameterSet& set : kBikeSets) {
    const Parameters& p = set.parameters;
    const String dense = randomPoly(p, random);
    String sparse(dense.size());
    String wanted(dense.size());
    for (const std::size_t position : awkwardPositions(p, random)) {
      flip(sparse, position);
      for (std::size_t i = 0; i < p.r; ++i) {
        if (bitOf(dense, i)) flip(wanted, (i + position) % p.r);
      }
    }
    String scratch(gf2::scratchBytes(p.shape));
    for (const BlockInstructions instructions :
         {BlockInstructions::kSoftware, BlockInstructions::kNarrow, BlockInstructions::kWide}) {
      if (instructions > cpuCarryless()) break;
      String sum(dense.size());
      gf2::addProduct(p.shape, sum, dense, sparse, scratch, instructions);
      EXPECT_TRUE(sum == wanted) << p.r;
      gf2::addProduct(p.shape, sum, sparse, dense, scratch, instructions);
      EXPECT_TRUE(sum == String(sum.size())) << p.r;
    }
  }
}

BACKEND_TEST(Bike, ADensePolynomialTimesItsInverseIsOne) {
  std::mt19937 random(2);
  const auto memory = std::make_unique<Memory>();
  for (const ParameterSet& set : kBikeSets) {
    const Parameters& p = set.parameters;
    String a = randomPoly(p, random);
    if (weightOf(a) % 2 == 0) flip(a, 0);
    Arena arena(memory->bytes);
    const Ring ring(arena, p.shape);
    String product(a.size());
    ring.multiply(product, Inverter(arena, ring).invert(a, product), a);
    flip(product, 0);
    EXPECT_TRUE(product == String(a.size())) << p.r;
  }
}

BACKEND_TEST(Bike, CountersAreExactAtEveryThreshold) {
  std::mt19937 random(3);
  const auto memory = std::make_unique<Memory>();
  for (const ParameterSet& set : kBikeSets) {
    const Parameters& p = set.parameters;
    String syndrome = randomPoly(p, random);
    const std::vector<std::size_t> positions = awkwardPositions(p, random);
    KeySupport support;
    support.reset(p.d);
    for (std::size_t i = 0; i < p.d; ++i) {
      support.set(i, static_cast<std::uint32_t>(positions[i]));
      if (!bitOf(syndrome, positions[i])) flip(syndrome, positions[i]);  // Counter 0 is full.
    }
    std::vector<std::size_t> counts(p.r);
    for (const std::size_t position : positions) {
      for (std::size_t j = 0; j < p.r; ++j)
        counts[j] += bitOf(syndrome, (j + position) % p.r) ? 1U : 0U;
    }
    Arena arena(memory->bytes);
    Counters counters(arena, p);
    counters.setSyndrome(syndrome);
    counters.count(support);
    for (std::uint32_t threshold = 1; threshold < 256; ++threshold) {
      String found(syndrome.size(), 0xFF);
      counters.findAtLeast(found, threshold);
      for (std::size_t j = 0; j < p.r; ++j) {
        if (counts[j] >= threshold) flip(found, j);
      }
      ASSERT_TRUE(found == String(found.size())) << p.r << ' ' << threshold;
    }
  }
}

BACKEND_TEST(Bike, TheThresholdIsExactForEveryWeight) {
  // a and b in units of 10^-8, and the least.
  constexpr std::array<std::array<std::uint64_t, 3>, 3> kRules{
      {{697'220, 1'353'000'000, 36}, {526'500, 1'525'880'000, 52}, {402'312, 1'787'850'000, 69}}};
  for (std::size_t set = 0; set < kRules.size(); ++set) {
    const auto [a, b, least] = kRules[set];
    const Parameters& p = kBikeSets[set].parameters;
    for (std::uint32_t weight = 0; weight <= p.r; ++weight)
      ASSERT_EQ(thresholdFor(p.threshold, weight), std::max(least, (a * weight + b) / 100'000'000));
  }
}

PQCPP_END_BACKEND
