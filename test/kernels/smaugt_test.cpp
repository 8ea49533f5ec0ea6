// SMAUG-T's samplers and D2 against plain statements of them, on inputs that seeds rarely give.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <optional>
#include <random>
#include <string_view>

#include "kpqc/smaugt/message.h"
#include "kpqc/smaugt/sampling.h"
#include "test/support/backend_test.h"

PQCPP_BEGIN_BACKEND(pqcpp::smaugt)
namespace {

using Coefficients = std::array<std::int16_t, kN>;
using WeightStream = ByteArray<FixedWeight::kBytes>;

/// A term lists the bits of x that it wants set, and those with a prime that it wants clear.
bool anyTermHolds(unsigned x, std::initializer_list<std::string_view> terms) {
  for (const std::string_view term : terms) {
    bool holds = true;
    for (std::size_t i = 0; i < term.size(); ++i) {
      if (term[i] == '\'') continue;
      const bool wantsClear = term.substr(i + 1).starts_with('\'');
      holds = holds && ((x >> (term[i] - '0') & 1) == 0) == wantsClear;
    }
    if (holds) return true;
  }
  return false;
}

int plainGaussian(unsigned x) {
  const bool s0 = anyTermHolds(x, {"01234578'", "034568", "134568", "234568", "2'3'6'8", "1'3'6'8",
                                   "678'", "5'6'8", "4'6'8", "7'8"});
  const bool s1 = anyTermHolds(x, {"124578", "34578", "678"});
  return ((s0 ? 1 : 0) + (s1 ? 2 : 0)) * (x >> 9 == 0 ? 1 : -1);
}

std::optional<Coefficients> plainFixedWeight(const WeightStream& stream, unsigned weight) {
  const auto word = [&](std::size_t i) { return stream[2 * i] + 256U * stream[2 * i + 1]; };
  Coefficients s{};
  std::size_t spare = 256;
  unsigned zeros = 256 - weight;
  for (unsigned t = 0; t < 256; ++t) {
    unsigned product = word(t) * (256 - t);
    while (product % 65536 < 65536 % (256 - t)) {
      if (spare == 308) return std::nullopt;
      product = word(spare++) * (256 - t);
    }
    if (product / 65536 < zeros) {
      --zeros;
    } else {
      s[t] = (stream[616 + t / 128 * 16 + t % 16] >> (t / 16 % 8) & 1) == 1 ? 1 : -1;
    }
  }
  return s;
}

}  // namespace

BACKEND_TEST(SmaugT, TheGaussianIsTheSpecifiedFunctionOfTenBits) {
  for (unsigned first = 0; first < 1024; first += kN) {
    ByteArray<Gaussian::kBytes> stream{};
    for (unsigned t = 0; t < kN; ++t) {
      for (unsigned j = 0; j < 10; ++j)
        stream[t / 8 * 10 + j] |= static_cast<std::uint8_t>(((first + t) >> j & 1) << t % 8);
    }
    Poly e;
    Gaussian::sample(e, stream);
    for (unsigned t = 0; t < kN; ++t) ASSERT_EQ(e[t], plainGaussian(first + t)) << first + t;
  }
}

/// A word of zero is rejected wherever any is.
BACKEND_TEST(SmaugT, TheFixedWeightSamplerReplacesRejectedWordsUntilNoneIsSpare) {
  std::mt19937 random(1);
  int failures = 0;
  for (int zeroWords = 0; zeroWords < 100; ++zeroWords) {
    WeightStream stream;
    for (std::uint8_t& byte : stream) byte = static_cast<std::uint8_t>(random());
    for (int i = 0; i < zeroWords; ++i) std::fill_n(&stream[random() % 308 * 2], 2, 0);
    const std::optional<Coefficients> wanted = plainFixedWeight(stream, 88);
    Poly s;
    ASSERT_EQ(FixedWeight::sample(s, stream, 88), wanted.has_value()) << zeroWords;
    if (!wanted) {
      ++failures;
      continue;
    }
    ASSERT_EQ(static_cast<const Coefficients&>(s), *wanted) << zeroWords;
    ASSERT_EQ(std::ranges::count(s, 0), 256 - 88);
  }
  EXPECT_GT(failures, 10);
}

/// TiMER's p is 256, so these are all the pairs that decryption can give.
BACKEND_TEST(SmaugT, D2DecodesEveryPairOfCoefficients) {
  const auto distance = [](int x) { return std::abs(static_cast<std::int16_t>(256 * x - 32767)); };
  for (int first = 0; first < 256 * 256; first += 128) {
    Poly v;
    for (std::size_t t = 0; t < 128; ++t) {
      v[t] = static_cast<std::int16_t>(first / 256 * 256);
      v[128 + t] = static_cast<std::int16_t>((static_cast<std::size_t>(first) + t) * 256);
    }
    ByteArray<16> mu;
    decodeMessage(mu, v, kSmaugTSets[3].parameters);
    for (int t = 0; t < 128; ++t) {
      const bool isOne = distance(first / 256) + distance((first + t) % 256) < 32767;
      ASSERT_EQ(mu[static_cast<std::size_t>(t / 8)] >> t % 8 & 1, isOne ? 1 : 0) << first + t;
    }
  }
}

PQCPP_END_BACKEND
