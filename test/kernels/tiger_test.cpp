// TiGER's error correction and sampler, in the cases that known answers do not reach.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

#include "common/keccak/sponge.h"
#include "kpqc/tiger/message.h"
#include "kpqc/tiger/sparse.h"
#include "test/support/backend_test.h"

PQCPP_BEGIN_BACKEND(pqcpp::tiger)
namespace {

struct PlainSample {
  Poly f{};
  int blocks = 0;
};

PlainSample plainSample(Bytes seed, std::size_t weight, std::size_t n) {
  PlainSample sample;
  std::vector<std::uint8_t> block(seed.begin(), seed.end());
  std::vector<bool> isBarred(n);
  for (std::size_t terms = 0; terms < weight; ++sample.blocks) {
    const std::vector<std::uint8_t> previous = block;
    block.resize(3 * weight);
    keccak::hash(keccak::kShake256, block, {previous});
    for (std::size_t i = 0; i < 3 * weight / 2 - 1 && terms < weight; ++i) {
      const std::size_t word = 256U * block[2 * i] + block[2 * i + 1];
      const std::size_t position = word / 4 % n;
      if (isBarred[position]) continue;
      isBarred[position] = word / 2 % 2 == 1;
      sample.f[position] =
          static_cast<std::int16_t>(sample.f[position] + (isBarred[position] ? 1 : -1));
      ++terms;
    }
  }
  return sample;
}

}  // namespace

BACKEND_TEST(Tiger, TheCodeCorrectsHalfAsManyErrorsAsItHasRegisters) {
  std::mt19937 random(1);
  for (const ParameterSet& set : kTigerSets) {
    const Parameters& p = set.parameters;
    std::vector<std::size_t> places(p.n() / 4 + (p.logN == 9 ? 91 : 234));
    std::iota(places.begin(), places.end(), 0);
    for (int trial = 0; trial < 200; ++trial) {
      std::vector<std::uint8_t> message(p.messageBytes());
      for (std::uint8_t& byte : message) byte = static_cast<std::uint8_t>(random());
      Poly f;
      encodeMessage(f, message, p);
      std::shuffle(places.begin(), places.end(), random);
      for (std::size_t i = 0; i < p.code.size() / 2; ++i) {
        f[places[i]] ^= kHalfQ;
        f[p.n() / 2 + places[i]] ^= kHalfQ;
      }
      std::vector<std::uint8_t> decoded(message.size());
      decodeMessage(decoded, f, p);
      ASSERT_EQ(decoded, message) << set.info.name << ", trial " << trial;
    }
  }
}

/// In so short a ring, many candidates are passed over.
BACKEND_TEST(Tiger, TheSamplerGoesOnIntoASecondBlock) {
  constexpr std::size_t kWeight = 70;
  constexpr std::size_t kShort = 64;
  int secondBlocks = 0;
  for (std::uint8_t number = 0; number < 50; ++number) {
    const Seed seed{number};
    const PlainSample wanted = plainSample(seed, kWeight, kShort);
    ASSERT_LE(wanted.blocks, 2);
    secondBlocks += wanted.blocks - 1;
    Sparse list;
    list.sample(seed, kWeight, kShort);
    Poly f;
    list.expand(f, kShort, 1, -1);
    ASSERT_EQ(f, wanted.f) << int{number};
  }
  EXPECT_GT(secondBlocks, 5);
}

PQCPP_END_BACKEND
