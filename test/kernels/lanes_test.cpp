// The lane operations whose results a back end could get subtly wrong, against plain integers.
#include "common/simd/lanes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <numeric>
#include <random>
#include <span>
#include <vector>

#include "common/lattice/packing.h"
#include "common/lattice/sampling.h"
#include "test/support/backend_test.h"

PQCPP_BEGIN_BACKEND(pqcpp::test)
namespace {

template <class Word>
using Array = std::array<Word, simd::Lanes<Word>::kWidth>;

template <class Word>
Array<Word> wordsOf(simd::Lanes<Word> lanes) {
  Array<Word> words;
  lanes.store(words.data());
  return words;
}

/// Every 16-bit word; or both ends of the 32-bit range and a spread between them.
template <class Word, Word kQ>
void checkReduction() {
  using Vector = simd::Lanes<Word>;
  using Reducer = simd::Reducer<Word, kQ>;
  using Form = simd::ConstantForm<Word>;
  constexpr simd::Modulus<Word> kModulus(kQ);
  constexpr std::int64_t kLowest = std::numeric_limits<Word>::min();
  std::mt19937 random(1);
  for (std::int64_t start = 0; start < 1 << 16;
       start += static_cast<std::int64_t>(Vector::kWidth)) {
    Array<Word> in;
    for (std::size_t i = 0; i < in.size(); ++i) {
      const std::int64_t index = start + static_cast<std::int64_t>(i);
      const std::int64_t edge = std::array<std::int64_t, 3>{
          0, 0xFFFF, static_cast<std::int64_t>(random() % 0x10000)}[i % 3];
      in[i] = static_cast<Word>(kLowest + (sizeof(Word) == 2 ? index : index << 16 | edge));
    }
    const std::int64_t c = static_cast<std::int64_t>(random()) % kQ;
    const Vector x = Vector::load(in.data());
    const auto small = wordsOf(Reducer::shrink(x));
    const auto canonical = wordsOf(Reducer::canonical(x));
    const auto product =
        wordsOf(mulPrepared(x, simd::splat<Vector>(Form::prepare(c, kModulus)), Vector::splat(kQ)));
    for (std::size_t i = 0; i < in.size(); ++i) {
      ASSERT_LE(std::abs(small[i]), Reducer::kBound) << in[i];
      ASSERT_EQ(canonical[i], (std::int64_t{in[i]} % kQ + kQ) % kQ) << in[i];
      ASSERT_EQ((product[i] - in[i] * c) % kQ, 0) << in[i] << " * " << c;
      ASSERT_LE(std::abs(product[i]), Form::productBound(std::abs(std::int64_t{in[i]}), kQ));
    }
  }
}

/// Both ends of the range, then random words.
template <class Word>
void checkElementwise() {
  using Vector = simd::Lanes<Word>;
  using Limits = std::numeric_limits<Word>;
  constexpr std::array<Word, 4> kEdges{Limits::min(), -1, 0, Limits::max()};
  std::mt19937 random(4);
  for (std::size_t round = 0; round < 200; ++round) {
    Array<Word> a;
    Array<Word> b;
    for (std::size_t i = 0; i < a.size(); ++i) {
      a[i] = round < 4 ? kEdges[round] : static_cast<Word>(random());
      b[i] = round < 8 ? kEdges[i % 4] : static_cast<Word>(random());
    }
    const Vector x = Vector::load(a.data());
    const Vector y = Vector::load(b.data());
    for (std::size_t i = 0; i < a.size(); ++i) {
      const std::int64_t left = a[i];
      const std::int64_t right = b[i];
      const auto laneOf = [i](Vector lanes) { return std::int64_t{wordsOf(lanes)[i]}; };
      const auto wrapped = [](std::int64_t n) { return std::int64_t{static_cast<Word>(n)}; };
      ASSERT_EQ(laneOf(x + y), wrapped(left + right));
      ASSERT_EQ(laneOf(x - y), wrapped(left - right));
      ASSERT_EQ(laneOf((x | y) ^ (x & y)), left ^ right);
      ASSERT_EQ(laneOf(mulLow(x, y)), wrapped(left * right));
      ASSERT_EQ(laneOf(mulHigh(x, y)), left * right >> simd::kWordBits<Word>);
      ASSERT_EQ(laneOf(simd::shiftLeft<3>(x)), wrapped(left * 8));
      ASSERT_EQ(laneOf(greater(simd::shiftRight<1>(x), simd::shiftRight<2>(y))),
                left >> 1 > right >> 2 ? -1 : 0);
    }
  }
}

/// Lane i of a || b starts as the number i.
template <class Word>
void checkMoves() {
  using Vector = simd::Lanes<Word>;
  constexpr std::size_t kWidth = Vector::kWidth;
  const auto numbersAfter = [](const auto& move) {
    std::array<Word, 2 * kWidth> words;
    std::iota(words.begin(), words.end(), Word{0});
    Vector a = Vector::load(words.data());
    Vector b = Vector::load(&words[kWidth]);
    move(a, b);
    a.store(words.data());
    b.store(&words[kWidth]);
    return std::vector<std::size_t>(words.begin(), words.end());
  };
  const auto parted = numbersAfter([](Vector& a, Vector& b) { deinterleave(a, b); });
  const auto merged = numbersAfter([](Vector& a, Vector& b) { interleave(a, b); });
  for (std::size_t i = 0; i < 2 * kWidth; ++i) {
    ASSERT_EQ(parted[i], i < kWidth ? 2 * i : 2 * (i - kWidth) + 1);
    ASSERT_EQ(merged[parted[i]], i);
  }
  simd::unroll<std::countr_zero(kWidth)>([&](auto level) {
    constexpr std::size_t kBlock = std::size_t{1} << level;
    const auto swapped = numbersAfter([](Vector& a, Vector& b) { simd::swapBlocks<kBlock>(a, b); });
    for (std::size_t i = 0; i < kWidth; ++i) {
      const bool isOdd = i / kBlock % 2 == 1;
      ASSERT_EQ(swapped[i], isOdd ? kWidth + i - kBlock : i);
      ASSERT_EQ(swapped[kWidth + i], isOdd ? kWidth + i : i + kBlock);
    }
  });
}

int bitOf(const std::vector<std::uint8_t>& bytes, std::size_t i) {
  return bytes[i / 8] >> (i % 8) & 1;
}

std::vector<std::uint8_t> randomBytes(std::size_t size) {
  std::mt19937 random(2);
  std::vector<std::uint8_t> bytes(size);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
  return bytes;
}

/// The buffers have the exact size, so that AddressSanitizer sees an access past them.
template <class Word, std::size_t kBits>
void checkPacking() {
  constexpr std::size_t kN = 256;
  const auto bytes = randomBytes(kN * kBits / 8);
  std::array<Word, kN> wanted{};
  for (std::size_t i = 0; i < kN * kBits; ++i)
    wanted[i / kBits] |= static_cast<Word>(bitOf(bytes, i) << (i % kBits));
  std::array<Word, kN> words;
  packing::decode<kBits>(words, bytes);
  EXPECT_EQ(words, wanted) << kBits << " bits";
  std::vector<std::uint8_t> again(bytes.size());
  packing::encode<kBits>(again, wanted);
  EXPECT_EQ(again, bytes) << kBits << " bits";
}

template <class Word>
void checkStoreKept() {
  using Vector = simd::Lanes<Word>;
  for (std::uint32_t choice = 0; choice < 1U << std::min<std::size_t>(Vector::kWidth, 16);
       ++choice) {
    // Every choice of the first 16 lanes. An odd factor gives any others every choice too.
    const std::uint32_t mask = choice | (Vector::kWidth > 16 ? choice * 0x9E37U << 16 : 0);
    Array<Word> values;
    Array<Word> keep;
    std::vector<Word> wanted;
    for (std::size_t i = 0; i < Vector::kWidth; ++i) {
      values[i] = static_cast<Word>(0x0101'0101 * (i + 1) + 1);
      keep[i] = (mask >> i) % 2 == 0 ? 0 : -1;
      if (keep[i] != 0) wanted.push_back(values[i]);
    }
    std::vector<Word> kept(Vector::kWidth);
    kept.resize(storeKept(kept.data(), Vector::load(values.data()), Vector::load(keep.data())));
    ASSERT_EQ(kept, wanted);
    ASSERT_EQ(orOfLanes(Vector::load(keep.data())) == 0, mask == 0);
  }
}

template <int kEta>
void checkBinomial() {
  constexpr auto kHalf = static_cast<std::size_t>(kEta);
  const auto bytes = randomBytes(256 * kHalf);
  std::array<std::int16_t, 1024> samples;
  sampling::centredBinomial<kEta>(samples, bytes);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    int wanted = 0;
    for (std::size_t j = 2 * i * kHalf; j < (2 * i + 1) * kHalf; ++j)
      wanted += bitOf(bytes, j) - bitOf(bytes, j + kHalf);
    ASSERT_EQ(samples[i], wanted);
  }
}

}  // namespace

BACKEND_TEST(Lanes, ReduceAndMultiplyWithinTheirBounds) {
  checkReduction<std::int16_t, 3329>();
  checkReduction<std::int16_t, 7681>();
  checkReduction<std::int16_t, 10753>();
  checkReduction<std::int16_t, 12289>();
  checkReduction<std::int32_t, 8380417>();
  checkReduction<std::int32_t, 64513>();
}

BACKEND_TEST(Lanes, ComputeAsIntegersDo) {
  checkElementwise<std::int16_t>();
  checkElementwise<std::int32_t>();
}

BACKEND_TEST(Lanes, MoveBetweenTwoVectors) {
  checkMoves<std::int16_t>();
  checkMoves<std::int32_t>();
}

BACKEND_TEST(Lanes, PackEveryWidth) {
  simd::unroll<14>([](auto i) { checkPacking<std::int16_t, i + 1>(); });
  simd::unroll<23>([](auto i) { checkPacking<std::int32_t, i + 2>(); });
}

BACKEND_TEST(Lanes, StoreEveryChoiceOfLanes) {
  checkStoreKept<std::int16_t>();
  checkStoreKept<std::int32_t>();
}

BACKEND_TEST(Sampling, BinomialCountsBits) {
  simd::unroll<4>([](auto i) { checkBinomial<i + 2>(); });
}

// A real stream needs a fourth block about once in a hundred, and a fifth practically never.
BACKEND_TEST(Sampling, UniformReadsAsManyBlocksAsItNeeds) {
  using Ring = ntt::Ring<std::int16_t, 3329, 256, 2, 17>;
  std::mt19937 random(3);
  for (std::uint32_t rejectedInTen = 0; rejectedInTen < 10; ++rejectedInTen) {
    ntt::Spectrum<Ring> spectrum;
    sampling::UniformReader<Ring, 12> reader;
    reader.into(spectrum);
    std::vector<std::int16_t> wanted;
    for (bool more = true; more;) {
      std::array<std::int16_t, 128> fields{};  // Whole vectors, of which a block takes 112 fields.
      for (std::int16_t& field : std::span(fields).first(112)) {
        field = static_cast<std::int16_t>(random() % 10 < rejectedInTen ? 3329 + random() % 3
                                                                        : 3328 - random() % 100);
        if (field < 3329 && wanted.size() < Ring::kN) wanted.push_back(field);
      }
      ByteArray<192> block;
      packing::encode<12>(block, fields);
      more = reader.read(Bytes(block).first(168));
      ASSERT_EQ(more, wanted.size() < Ring::kN);
    }
    ntt::Words<Ring> words;
    ntt::toStandardOrder(words, spectrum);
    ASSERT_EQ(std::vector<std::int16_t>(words.begin(), words.end()), wanted);
  }
}

PQCPP_END_BACKEND
