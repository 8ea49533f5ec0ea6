// HAETAE's kernels at the edges that no seed reaches, against their formulas in big integers.
#include <cryptopp/integer.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <random>
#include <vector>

#include "kpqc/haetae/encoding.h"
#include "kpqc/haetae/hyperball.h"
#include "kpqc/haetae/key_bound.h"
#include "test/support/backend_test.h"

PQCPP_BEGIN_BACKEND(pqcpp::haetae)
namespace {

using CryptoPP::Integer;
using Buffer = std::vector<std::uint8_t>;

Integer big(std::uint64_t word) { return {Integer::POSITIVE, word}; }
Integer big(DoubleWord number) { return (big(number.high) << 64) + big(number.low); }
Integer two(std::size_t exponent) { return Integer::Power2(exponent); }

struct Candidate {
  Integer uniform, coin, fraction;

  [[nodiscard]] Integer x() const {
    std::uint64_t below = 0;
    for (const DoubleWord threshold : kThresholds) below += big(threshold) < uniform ? 1 : 0;
    return big(below);
  }
  [[nodiscard]] Integer y() const { return (x() << 72) + fraction; }

  [[nodiscard]] Integer probability() const {
    const Integer e = ((y().Squared() >> 76) - (x().Squared() << 68) + two(28)) >> 29;
    Integer value("55868746");
    for (const char* c : {"-743564434", "6953427278", "-55833338892", "390932311155",
                          "-2345623661771", "11728123872951", "-46912496106200", "140737488354861",
                          "-281474976710650", "281474976710657"}) {
      value = (value * e + two(48) - 1) / two(48) + Integer(c);  // That division rounds down.
    }
    return value;
  }
};

/// Puts the candidate first in a run, before others that are all dropped.
void checkCandidate(const Candidate& candidate, bool isKept) {
  Buffer stream(Candidates::kBytes);  // Zero, under an even coin.
  const Integer bytes = candidate.uniform + (Integer(31) << 83) + (candidate.coin << 88) +
                        (candidate.fraction << 136);
  for (std::size_t i = 0; i < Candidates::kBytesEach; ++i) stream[i] = bytes.GetByte(i);
  std::array<std::uint64_t, 2> out{};
  Samples samples{out, {}};
  std::make_unique<Candidates>()->sample(samples, stream);
  ASSERT_EQ(samples.unfilled.size(), isKept ? 1U : 2U);
  EXPECT_TRUE(big(samples.sumOfSquares) == (isKept ? candidate.y().Squared() >> 76 : Integer()));
  EXPECT_TRUE(!isKept || big(out[0]) == (candidate.y() + two(15)) >> 16);
}

BACKEND_TEST(HaetaeGaussian, DecidesExactlyAtEveryThresholdAndProbability) {
  std::mt19937_64 random(1);
  for (const DoubleWord threshold : kThresholds) {
    for (const Integer& uniform : {big(threshold), big(threshold) + 1}) {
      Candidate candidate{uniform, 0,
                          random() % 4 == 0 ? two(72) - 1 : big({random() % 256, random()})};
      const Integer probability = candidate.probability();
      candidate.coin = (probability - 1) >> 1 << 1;
      checkCandidate(candidate, true);
      candidate.coin += 1;
      checkCandidate(candidate, true);
      candidate.coin += 1;
      checkCandidate(candidate, false);
    }
  }
}

BACKEND_TEST(HaetaeGaussian, KeepsHalfOfTheZeros) {
  checkCandidate({0, 1, two(15) - 1}, true);
  checkCandidate({0, 0, two(15) - 1}, false);
  checkCandidate({0, 0, two(15)}, true);
}

BACKEND_TEST(HaetaeGaussian, TheTableIsTheDistribution) {
  double total = 0;
  for (int x = 0; x < 400; ++x) total += std::exp(-x * x / 512.0);
  for (std::size_t x = 0; x < kThresholds.size(); ++x) {
    double tail = 0;
    for (std::size_t more = 400; more > x; --more)
      tail += std::exp(static_cast<double>(more * more) / -512);
    const DoubleWord above = minus({1U << 19, 0}, kThresholds[x]);
    const double expected = std::ldexp(tail / total, 83);
    // The table may be off by a unit for each probability in the tail, and two for its cut.
    const auto units = static_cast<double>(kThresholds.size() - x + 2);
    EXPECT_NEAR(std::ldexp(static_cast<double>(above.high), 64) + static_cast<double>(above.low),
                expected, units + expected * 1e-9)
        << x;
  }
}

Integer product(const Integer& a, const Integer& b) { return (a * b + two(75) + two(47)) >> 76; }

BACKEND_TEST(HaetaeHyperball, ScalesWithEveryRounding) {
  std::mt19937_64 random(1);
  for (const Parameters& p : {kLevel2, kLevel3, kLevel5}) {
    for (int round = 0; round < 10; ++round) {
      const std::uint64_t mean = (p.k + p.l) * kN << (76 - 64);
      const DoubleWord sum{mean * 3 / 4 + random() % (mean / 2), random()};
      const Integer half = (big(sum) + 1) >> 1;
      Integer root = big(p.guessTimesThreeHalves) - product(half, big(p.guessCubed));
      for (int step = 0; step < 6; ++step)
        root = product(root, two(75) * 3 - product(half, root.Squared() >> 76));
      const Integer factor = ((root * big(p.radius) << 15) + two(27)) >> 28;
      ASSERT_TRUE(big(scaleToSphere(sum, p)) == factor);

      // Samples on both sides of where the result steps up.
      std::array<std::uint64_t, kN> samples;
      for (std::size_t i = 0; i < kN; ++i) {
        const Integer step = (big(2 * (random() % (1U << 24)) + 1) << 122) / factor;
        samples[i] = step.GetBits(32, 32) << 32 | step.GetBits(0, 32);
        samples[i] += i % 2;
      }
      std::array scaled = samples;
      scaleSamples(scaled, scaleToSphere(sum, p));
      for (std::size_t i = 0; i < kN; ++i)
        ASSERT_TRUE(big(scaled[i]) == (product(big(samples[i]) << 16, factor) + two(62)) >> 63)
            << i;
    }
  }
}

BACKEND_TEST(HaetaeNorm, IsExactAtItsBoundAndDoesNotWrap) {
  Poly poly{};
  std::fill_n(poly.begin(), 100, -16'777'215);
  SquaredNorm norm;
  norm.add(poly);
  constexpr std::uint64_t kExact = std::uint64_t{100} * 16'777'215 * 16'777'215;
  EXPECT_TRUE(norm.ifWithin(kExact).declassify());
  EXPECT_FALSE(norm.ifWithin(kExact - 1).declassify());

  // Each of these sums to 2^64 exactly.
  for (const auto& [count, value] :
       {std::pair{4, std::numeric_limits<std::int32_t>::min()}, {256, 1 << 28}}) {
    poly = {};
    std::fill_n(poly.begin(), count, value);
    SquaredNorm wrapping;
    wrapping.add(poly);
    EXPECT_FALSE(wrapping.ifWithin(inFixedPoint(kLevel5.b0Squared)).declassify()) << count;
  }
}

BACKEND_TEST(HaetaeRounding, HighBitsAreRightForEveryResidue) {
  for (const Parameters& p : {kLevel2, kLevel5}) {
    for (std::int32_t half = 0; half < kQ; ++half) {
      for (const std::int32_t parity : {0, 1}) {
        const std::int32_t w = (2 * half + parity * kQ) % (2 * kQ);
        const Vector computed =
            doubledWithParity(Vector::splat(half - 9 * kQ), Vector::splat(-parity));
        const std::int32_t high = (w + p.alpha / 2) / p.alpha % ((2 * kQ - 2) / p.alpha);
        ASSERT_EQ(orOfLanes((computed ^ Vector::splat(w)) |
                            (highBits(computed, p) ^ Vector::splat(high))),
                  0U)
            << w;
      }
    }
  }
}

BACKEND_TEST(HaetaeKeyBound, TheRootsAreRoundedToTheNearest) {
  for (std::size_t j = 0; j < kN; ++j) {
    const std::complex root = std::polar(65536.0, -std::numbers::pi * static_cast<double>(j) / kN);
    EXPECT_EQ(kRoots.real[j], std::lround(root.real()));
    EXPECT_EQ(kRoots.imaginary[j], std::lround(root.imag()));
  }
}

BACKEND_TEST(HaetaeKeyBound, TiesAllTakeTheLowWeight) {
  std::array<Poly, 1> secrets{};
  secrets[0][0] = 2;  // Its power is 4 everywhere, and 5 with the secret's first polynomial.
  const auto measure = std::make_unique<KeyMeasure>();
  EXPECT_EQ(measure->of(secrets, kLevel2), 5U * 5 * (256 % 58));
  EXPECT_EQ(measure->of(secrets, kLevel3), 5U * 4 * (256 % 80));
}

BACKEND_TEST(HaetaeKeyBound, TheLargestSecretsDoNotWrap) {
  std::vector<Poly> secrets(kMaxL - 1 + kMaxK);
  for (Poly& secret : secrets) secret.fill(2);
  for (const Parameters& p : {kLevel2, kLevel3, kLevel5})
    EXPECT_GT(std::make_unique<KeyMeasure>()->of(secrets, p), p.keyBound);
}

BACKEND_TEST(HaetaeSecrets, EveryByteGivesItsDigitsOrIsDropped) {
  Buffer bytes(256);
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<std::uint8_t>(i * 37);
  for (std::size_t start = 0; start < bytes.size(); start += 32) {
    Poly poly;
    TernaryReader reader;
    reader.into(poly);
    std::vector<std::int32_t> digits;
    for (std::size_t i = start; true; i = (i + 1) % 256) {
      for (int place = 1; place < 243 && bytes[i] < 243; place *= 3)
        digits.push_back((bytes[i] / place + 1) % 3 - 1);
      const bool wantsMore = reader.read({&bytes[i], 1});
      ASSERT_EQ(wantsMore, digits.size() < kN);
      if (!wantsMore) break;
    }
    EXPECT_TRUE(std::equal(poly.begin(), poly.end(), digits.begin()));
  }
}

/// The coder's definition, with real divisions.
Buffer plainlyEncoded(const rans::Alphabet& alphabet, const std::vector<std::int32_t>& symbols) {
  Buffer reversed;
  std::uint32_t x = 1U << 23;
  for (std::size_t i = symbols.size(); i-- > 0;) {
    const auto symbol = static_cast<std::size_t>(symbols[i]);
    const std::uint32_t f = alphabet.symbols[symbol].frequency;
    for (; x >= f << 21; x >>= 8) reversed.push_back(static_cast<std::uint8_t>(x));
    x = x / f * 1024 + x % f;
    for (std::size_t before = 0; before < symbol; ++before) x += alphabet.symbols[before].frequency;
  }
  for (int shift = 24; shift >= 0; shift -= 8)
    reversed.push_back(static_cast<std::uint8_t>(x >> shift));
  return {reversed.rbegin(), reversed.rend()};
}

bool decodesTo(const rans::Alphabet& alphabet, const Buffer& stream,
               const std::vector<std::int32_t>& symbols) {
  auto decoder = rans::Decoder::open(alphabet, stream);
  if (!decoder) return false;
  std::vector<std::int32_t> decoded(symbols.size());
  for (std::int32_t& symbol : decoded) symbol = decoder->next();
  return decoder->isComplete() && decoded == symbols;
}

BACKEND_TEST(HaetaeRans, CodesRareSymbolsAndOnlyWholeStreams) {
  std::mt19937 random(1);
  for (const Code* code :
       {&kCodes2.z, &kCodes2.hint, &kCodes3.z, &kCodes3.hint, &kCodes5.z, &kCodes5.hint}) {
    const rans::Alphabet& alphabet = code->alphabet;
    std::vector<std::int32_t> symbols(300);
    for (std::int32_t& symbol : symbols)
      symbol = static_cast<std::int32_t>(random() % alphabet.size);
    const Buffer stream = plainlyEncoded(alphabet, symbols);

    for (const std::size_t missing : {0U, 1U}) {
      Buffer room(stream.size() - missing);
      rans::Encoder encoder(alphabet, room);
      EXPECT_FALSE(encoder.putBefore(-1));
      EXPECT_FALSE(encoder.putBefore(static_cast<std::int32_t>(alphabet.size)));
      bool fits = true;
      for (std::size_t i = symbols.size(); fits && i-- > 0;) fits = encoder.putBefore(symbols[i]);
      ASSERT_EQ(fits, missing == 0);
      EXPECT_TRUE(!fits || std::ranges::equal(encoder.finish(), stream));
    }

    EXPECT_TRUE(decodesTo(alphabet, stream, symbols));
    for (Buffer cut = stream; !cut.empty();) {
      cut.pop_back();
      ASSERT_FALSE(decodesTo(alphabet, Buffer(cut), symbols)) << cut.size();
    }
    Buffer longer = stream;
    longer.push_back(0);
    EXPECT_FALSE(decodesTo(alphabet, longer, symbols));
  }
}

BACKEND_TEST(HaetaeRans, AStreamBeginsAndEndsInRange) {
  const rans::Alphabet& alphabet = kCodes2.z.alphabet;
  EXPECT_FALSE(rans::Decoder::open(alphabet, Buffer{0xFF, 0xFF, 0x7F, 0}));
  EXPECT_TRUE(rans::Decoder::open(alphabet, Buffer{0xFF, 0xFF, 0xFF, 0x7F}));
  EXPECT_FALSE(rans::Decoder::open(alphabet, Buffer{0, 0, 0, 0x80}));
  EXPECT_TRUE(decodesTo(alphabet, {0, 0, 0x80, 0}, {}));
  EXPECT_FALSE(decodesTo(alphabet, {1, 0, 0x80, 0}, {}));

  // The rarest symbol takes ten bits, so from the first state it leaves one byte behind: a zero.
  // Without that byte the stream must fail, although the decoder reads zeros past its end.
  Buffer stream = plainlyEncoded(alphabet, {0});
  ASSERT_EQ(stream.size(), 5U);
  ASSERT_EQ(stream.back(), 0);
  stream.pop_back();
  EXPECT_FALSE(decodesTo(alphabet, stream, {0}));
}

BACKEND_TEST(HaetaeEncoding, RefusesWhatASignatureCannotHold) {
  const Parameters& p = kLevel2;
  const auto parts = std::make_unique<SignatureParts>();
  const auto decoded = std::make_unique<SignatureParts>();
  Buffer signature(p.signatureBytes);
  const auto encodesWith = [&](std::int32_t z, std::int32_t hint) {
    parts->z1[p.l - 1].back() = z;
    parts->hints[p.k - 1].back() = hint;
    if (!encodeSignature(signature, *parts, p)) return false;
    EXPECT_TRUE(decodeSignature(*decoded, signature, p));
    EXPECT_TRUE(decoded->z1 == parts->z1 && decoded->hints == parts->hints);
    return true;
  };
  EXPECT_TRUE(encodesWith(6 * 256 + 127, 6));
  EXPECT_TRUE(encodesWith(-6 * 256 - 128, -6));
  EXPECT_FALSE(encodesWith(6 * 256 + 128, 0));
  EXPECT_FALSE(encodesWith(-6 * 256 - 129, 0));
  EXPECT_FALSE(encodesWith(0, 7));
  EXPECT_FALSE(encodesWith(0, -7));

  // Each stream's length fits its byte, but together they are too long.
  std::fill_n(parts->z1[0].begin(), 100, 6 * 256);
  EXPECT_TRUE(encodesWith(0, 0));
  std::fill_n(parts->hints[0].begin(), 100, 6);
  EXPECT_FALSE(encodesWith(0, 0));

  // Nothing but the likeliest symbols is shorter than this set's lengths can say.
  signature.resize(kLevel5.signatureBytes);
  EXPECT_FALSE(encodeSignature(signature, *std::make_unique<SignatureParts>(), kLevel5));
}

}  // namespace
PQCPP_END_BACKEND
