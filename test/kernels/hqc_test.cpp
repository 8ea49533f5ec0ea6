// HQC's kernels against the definitions, one bit or one byte at a time.
#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <random>
#include <vector>

#include "common/base/backend.h"
#include "hqc/field.h"
#include "hqc/reed_muller.h"
#include "hqc/reed_solomon.h"
#include "hqc/ring.h"
#include "hqc/sampling.h"
#include "test/support/backend_test.h"

PQCPP_BEGIN_BACKEND(pqcpp::hqc)
namespace {

using String = std::vector<std::uint8_t>;
using Positions = std::vector<std::size_t>;

String randomString(std::size_t size, std::mt19937& random) {
  String bytes(size);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
  return bytes;
}

/// That many different numbers below `limit`.
Positions randomPositions(std::size_t count, std::size_t limit, std::mt19937& random) {
  Positions positions;
  while (positions.size() < count) {
    const std::size_t position = random() % limit;
    if (std::ranges::count(positions, position) == 0) positions.push_back(position);
  }
  return positions;
}

bool bitOf(Bytes bits, std::size_t i) { return (bits[i / 8] >> i % 8 & 1) != 0; }
void flip(MutableBytes bits, std::size_t i) {
  bits[i / 8] ^= static_cast<std::uint8_t>(1 << i % 8);
}

String withBits(const Parameters& p, const Positions& positions) {
  String bits(p.paddedBytes());
  for (const std::size_t position : positions) flip(bits, position);
  return bits;
}

String contents(const Vector& vector) { return {vector.bytes().begin(), vector.bytes().end()}; }

String contents(const Parameters& p, const Support& support) {
  Vector vector(p);
  std::ranges::fill(vector.bytes(), std::uint8_t{0xFF});
  support.writeTo(vector.bytes());
  return contents(vector);
}

/// Checks sum + a b, in both orders, with every instruction that this CPU has.
void expectProduct(const Parameters& p, Bytes sum, Bytes a, Bytes b, const String& wanted) {
  Vector left(p);
  Vector right(p);
  Vector result(p);
  left.assign(a);
  right.assign(b);
  for (const BlockInstructions instructions :
       {BlockInstructions::kSoftware, BlockInstructions::kNarrow, BlockInstructions::kWide}) {
    if (instructions > cpuCarryless()) break;
    const auto ring = std::make_unique<Ring>(p, instructions);
    for (const bool swapped : {false, true}) {
      result.assign(sum);
      ring->addProduct(result, swapped ? right : left, swapped ? left : right);
      EXPECT_TRUE(contents(result) == wanted)
          << "n = " << p.n << ", instructions " << static_cast<int>(instructions);
    }
  }
}

/// What an edition's specification says of its two codes.
struct Codes {
  int modulus, alpha;
  std::size_t complementedRows;

  [[nodiscard]] int product(int a, int b) const {
    int sum = 0;
    for (; b != 0; b >>= 1, a = a << 1 ^ (a >= 128 ? modulus : 0)) sum ^= b % 2 * a;
    return sum;
  }
};

Codes codesOf(const Edition* edition) {
  return edition == &kEdition51 ? Codes{0x11B, 3, 0b111} : Codes{0x11D, 2, 0};
}

String reedMullerCodeword(const Parameters& p, std::size_t symbol) {
  String codeword(p.n2 / 8);
  for (std::size_t j = 0; j < p.n2; ++j) {
    const std::size_t column = (128 + j % 128) ^ codesOf(p.edition).complementedRows;
    if (std::popcount(symbol & column) % 2 != 0) flip(codeword, j);
  }
  return codeword;
}

}  // namespace

BACKEND_TEST(Hqc, ProductsAreSumsOfRotations) {
  std::mt19937 random(1);
  for (const ParameterSet& set : kHqcSets) {
    const Parameters& p = set.parameters;
    const String dense = randomString(p.vectorBytes(), random);
    Positions sparse = randomPositions(p.wr, p.n - 1, random);
    sparse.push_back(p.n - 1);
    const Positions addend = randomPositions(p.wr, p.n, random);
    String wanted = withBits(p, addend);
    for (std::size_t i = 0; i < p.n; ++i) {
      if (!bitOf(dense, i)) continue;
      for (const std::size_t j : sparse) flip(wanted, i + j < p.n ? i + j : i + j - p.n);
    }
    expectProduct(p, withBits(p, addend), dense, withBits(p, sparse), wanted);
  }
}

// Every coefficient is then a sum of n ones. Full words are the worst case of the portable product.
BACKEND_TEST(Hqc, TheVectorOfOnesIsItsOwnSquare) {
  for (const ParameterSet& set : kHqcSets) {
    Positions all(set.parameters.n);
    std::iota(all.begin(), all.end(), 0U);
    const String ones = withBits(set.parameters, all);
    expectProduct(set.parameters, {}, ones, ones, ones);
  }
}

BACKEND_TEST(Hqc, ASupportReachesEveryPosition) {
  for (const ParameterSet& set : kHqcSets) {
    const Parameters& p = set.parameters;
    for (std::size_t first = 0; first < p.n; first += p.wr) {
      Positions positions(std::min(p.wr, p.n - first));
      std::iota(positions.begin(), positions.end(), first);
      Support support;
      support.reset(positions.size());
      for (std::size_t i = 0; i < positions.size(); ++i) {
        support.set(i, static_cast<std::uint32_t>(positions[i]));
      }
      ASSERT_TRUE(contents(p, support) == withBits(p, positions)) << "from " << first;
    }
  }
}

BACKEND_TEST(Hqc, NoiseKeepsItsWeightWhenDrawsCollide) {
  std::mt19937 random(2);
  for (const ParameterSet& set : kHqcSets) {
    const Parameters& p = set.parameters;
    // Small draws collide with each other and with the slots' own numbers.
    for (const std::uint32_t mask : {0U, 0x000F'FFFFU, 0x00FF'FFFFU, 0xFFFF'FFFFU}) {
      for (const std::uint32_t high : {0U, ~mask}) {
        String coins(4 * p.wr);
        Positions wanted;
        for (std::size_t i = p.wr; i-- > 0;) {
          const std::uint64_t draw = (random() & mask) | high;
          storeLittleEndian<4>(&coins[4 * i], draw);
          const std::size_t position = i + static_cast<std::size_t>(draw * (p.n - i) >> 32);
          wanted.push_back(std::ranges::count(wanted, position) == 0 ? position : i);
        }
        Support support;
        sampleWithoutRejection({&support, 1}, p, coins);
        ASSERT_TRUE(contents(p, support) == withBits(p, wanted)) << "mask " << mask;
      }
    }
  }
}

BACKEND_TEST(Hqc, KeySamplingSkipsRepeatsAndLargeCandidates) {
  constexpr std::array<std::size_t, 3> kLimits{16'767'881, 16'742'417, 16'772'367};
  std::mt19937 random(3);
  for (std::size_t set = 0; set < kHqcSets.size(); ++set) {
    const Parameters& p = kHqcSets[set].parameters;
    const std::size_t limit = kLimits[set % kLimits.size()];
    std::array<Positions, 2> wanted;
    String stream;
    for (Positions& positions : wanted) {
      while (positions.size() < p.w) {
        const std::size_t repeat = positions.empty() ? 0 : positions[random() % positions.size()];
        const std::array<std::size_t, 8> choices{
            limit - 1, limit, 0xFF'FFFF, limit - p.n, repeat, repeat + p.n, random() % limit, 0};
        const std::size_t candidate = choices[random() % choices.size()];
        stream.resize(stream.size() + 3);
        storeLittleEndian<3>(&stream[stream.size() - 3], candidate);
        if (candidate < limit && std::ranges::count(positions, candidate % p.n) == 0) {
          positions.push_back(candidate % p.n);
        }
      }
    }
    std::array<Support, 2> supports;
    RejectionSampler sampler(p);
    sampler.start(supports);
    for (Bytes rest = stream; !rest.empty();) {
      const bool wantsMore = sampler.read(take(rest, std::min<std::size_t>(rest.size(), 136)));
      ASSERT_EQ(wantsMore, !rest.empty());
    }
    EXPECT_TRUE(contents(p, supports[0]) == withBits(p, wanted[0]));
    EXPECT_TRUE(contents(p, supports[1]) == withBits(p, wanted[1]));
  }
}

BACKEND_TEST(Hqc, EveryFieldProductAndInverseIsRight) {
  using field::Elements;
  std::array<field::Element, 256> all;
  std::array<field::Element, 256> result;
  std::iota(all.begin(), all.end(), field::Element{0});
  for (const Edition* edition : {&kEdition2025, &kEdition51}) {
    const field::Arithmetic gf(edition->field);
    const Codes codes = codesOf(edition);
    for (const field::Element a : all) {
      for (std::size_t b = 0; b < 256; b += field::kWidth) {
        gf.mul(Elements::splat(a), Elements::load(&all[b])).store(&result[b]);
      }
      for (std::size_t b = 0; b < 256; ++b) ASSERT_EQ(result[b], codes.product(a, all[b]));
      gf.inverse(Elements::splat(a)).store(result.data());
      ASSERT_EQ(codes.product(a, result[0]), a == 0 ? 0 : 1);
    }
  }
}

BACKEND_TEST(Hqc, ReedSolomonCorrectsUpToItsLimit) {
  std::mt19937 random(4);
  for (const ParameterSet& set : kHqcSets) {
    const Parameters& p = set.parameters;
    const Codes codes = codesOf(p.edition);
    for (std::size_t trial = 0; trial < 30 * (p.delta() + 1); ++trial) {
      const String message = randomString(p.k, random);
      String word(p.n1);
      reed_solomon::encode(word, p, message);
      ASSERT_TRUE(std::ranges::equal(Bytes(word).last(p.k), message));
      int root = codes.alpha;
      for (std::size_t i = 0; i < 2 * p.delta(); ++i, root = codes.product(root, codes.alpha)) {
        int value = 0;
        for (std::size_t j = p.n1; j-- > 0;) value = codes.product(value, root) ^ word[j];
        ASSERT_EQ(value, 0) << "root " << i + 1;
      }

      // Equal errors make syndromes vanish more often than random ones do.
      const std::size_t errors = trial % (p.delta() + 1);
      const std::uint32_t values = random() % 2 == 0 ? 1 : 255;
      for (const std::size_t i : randomPositions(errors, p.n1, random)) {
        word[i] ^= static_cast<std::uint8_t>(1 + random() % values);
      }
      String decoded(p.k);
      reed_solomon::decode(decoded, p, word);
      ASSERT_EQ(decoded, message) << errors << " errors";
    }
  }
}

BACKEND_TEST(Hqc, ReedMullerCorrectsUpToItsLimit) {
  std::mt19937 random(5);
  String symbols(256);
  std::iota(symbols.begin(), symbols.end(), std::uint8_t{0});
  for (const ParameterSet& set : kHqcSets) {
    const Parameters& p = set.parameters;
    String received(256 * p.n2 / 8);
    reed_muller::addCodewords(received, p, symbols);
    for (MutableBytes rest = received; const std::uint8_t symbol : symbols) {
      const MutableBytes codeword = take(rest, p.n2 / 8);
      ASSERT_TRUE(std::ranges::equal(codeword, reedMullerCodeword(p, symbol)));
      // The minimum distance is n2 / 2.
      for (const std::size_t j : randomPositions(p.n2 / 4 - 1, p.n2, random)) flip(codeword, j);
    }
    String decoded(256);
    reed_muller::Decoder(p).decode(decoded, received);
    EXPECT_EQ(decoded, symbols);
  }
}

BACKEND_TEST(Hqc, ReedMullerFindsTheNearestCodewordOfAnyWord) {
  std::mt19937 random(6);
  for (const ParameterSet& set : kHqcSets) {
    const Parameters& p = set.parameters;
    const String received = randomString(p.codewordBytes(), random);
    String wanted(p.n1);
    std::vector<int> nearest(p.n1, static_cast<int>(p.n2));
    for (std::size_t rank = 0; rank < 256; ++rank) {  // In the order that breaks ties.
      const std::uint8_t symbol = std::rotr(static_cast<std::uint8_t>(rank), 1);
      const String codeword = reedMullerCodeword(p, symbol);
      for (std::size_t i = 0; i < p.n1; ++i) {
        int distance = 0;
        for (std::size_t j = 0; j < codeword.size(); ++j) {
          distance += std::popcount<std::uint8_t>(codeword[j] ^ received[i * codeword.size() + j]);
        }
        if (distance < nearest[i]) wanted[i] = symbol;
        nearest[i] = std::min(nearest[i], distance);
      }
    }
    String decoded(p.n1);
    reed_muller::Decoder(p).decode(decoded, received);
    EXPECT_EQ(decoded, wanted);
  }
}

PQCPP_END_BACKEND
