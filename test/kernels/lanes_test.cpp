// The lane operations whose results a back end could get subtly wrong, against plain integers.
#include "common/simd/lanes.h"

#include <array>
#include <cstdint>
#include <limits>
#include <random>
#include <vector>

#include "common/packing.h"
#include "common/sampling.h"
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
  for (std::size_t mask = 0; mask < std::size_t{1} << Vector::kWidth; ++mask) {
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
}

BACKEND_TEST(Lanes, PackEveryWidth) {
  simd::unroll<13>([](auto i) { checkPacking<std::int16_t, i + 1>(); });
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
  using Ring = ntt::Ring<std::int16_t, 3329, 256, ntt::Wrap::kNegacyclic, 2, 17>;
  std::mt19937 random(3);
  for (std::uint32_t rejectedInTen = 0; rejectedInTen < 10; ++rejectedInTen) {
    ntt::Spectrum<Ring> spectrum;
    sampling::UniformReader<Ring, 12> reader;
    reader.into(spectrum);
    std::vector<std::int16_t> wanted;
    for (bool more = true; more;) {
      std::array<std::int16_t, 112> fields;
      for (std::int16_t& field : fields) {
        field = static_cast<std::int16_t>(random() % 10 < rejectedInTen ? 3329 + random() % 3
                                                                        : 3328 - random() % 100);
        if (field < 3329 && wanted.size() < Ring::kN) wanted.push_back(field);
      }
      ByteArray<168> block;
      packing::encode<12>(block, fields);
      more = reader.read(block);
      ASSERT_EQ(more, wanted.size() < Ring::kN);
    }
    ntt::Words<Ring> words;
    ntt::toStandardOrder(words, spectrum);
    ASSERT_EQ(std::vector<std::int16_t>(words.begin(), words.end()), wanted);
  }
}

PQCPP_END_BACKEND
