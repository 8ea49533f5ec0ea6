// sntrup761's products against the schoolbook's, and its decoding against the specification's.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <random>
#include <vector>

#include "ntruprime/keys.h"
#include "test/support/backend_test.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntruprime)
namespace {

using Numbers = std::vector<std::uint32_t>;

/// The first two patterns make every sum as large as it can be.
Poly patterned(int pattern, int low, int high, std::mt19937& random) {
  Poly f{};
  for (std::size_t i = 0; i < kP; ++i) {
    const int drawn = low + static_cast<int>(random() >> 1) % (high - low + 1);
    const int extreme = drawn % 2 == 0 ? low : high;
    f[i] = static_cast<std::int16_t>(
        std::array{low, high, extreme, drawn}[static_cast<std::size_t>(pattern)]);
  }
  return f;
}

std::vector<int> schoolbook(const Poly& a, const Poly& b) {
  std::vector<int> c(2 * kP);
  for (std::size_t i = 0; i < kP; ++i) {
    for (std::size_t j = 0; j < kP; ++j) c[i + j] += a[i] * b[j];
  }
  for (std::size_t i = 0; i + 1 < kP; ++i) c[i] += c[kP + i], c[i + 1] += c[kP + i];
  c.resize(kP);
  return c;
}

void expectCongruent(const Poly& f, const std::vector<int>& wanted, int modulus) {
  for (std::size_t i = 0; i < kP; ++i) ASSERT_EQ((f[i] - wanted[i]) % modulus, 0) << i;
}

void expectConstant(const std::vector<int>& product, int constant, int modulus) {
  Poly wanted{};
  wanted[0] = static_cast<std::int16_t>(constant);
  expectCongruent(wanted, product, modulus);
}

/// Decode(S, M), with division.
Numbers decoded(Bytes in, const Numbers& radices) {
  if (radices.size() == 1) return {(in[0] + 256U * in[1]) % radices[0]};
  Numbers low;
  Numbers scales;
  Numbers joined;
  for (std::size_t i = 0; i + 1 < radices.size(); i += 2) {
    low.push_back(0), scales.push_back(1), joined.push_back(radices[i] * radices[i + 1]);
    for (; joined.back() >= 16384;
         scales.back() *= 256, joined.back() = (joined.back() + 255) / 256)
      low.back() += take(in, 1)[0] * scales.back();
  }
  if (radices.size() % 2 != 0) joined.push_back(radices.back());
  const Numbers high = decoded(in, joined);
  Numbers digits;
  for (std::size_t i = 0; i < low.size(); ++i) {
    const std::uint32_t sum = low[i] + scales[i] * high[i];
    digits.insert(digits.end(), {sum % radices[2 * i], sum / radices[2 * i] % radices[2 * i + 1]});
  }
  if (radices.size() % 2 != 0) digits.push_back(high.back());
  return digits;
}

template <std::uint32_t kRadix>
void checkDigits(std::mt19937& random) {
  using Code = MixedRadix<kRadix>;
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<std::uint8_t> bytes(Code::kBytes);
    // Large bytes are what no encoding gives.
    for (std::uint8_t& byte : bytes)
      byte = static_cast<std::uint8_t>(static_cast<int>(random() % 200) < trial ? random() : 0xFF);
    Poly digits;
    Code::decode(digits, bytes);
    ASSERT_EQ(Numbers(digits.begin(), digits.begin() + kP), decoded(bytes, Numbers(kP, kRadix)));
    digits = patterned(trial % 4, 0, kRadix - 1, random);
    const Numbers wanted(digits.begin(), digits.begin() + kP);
    Code::encode(bytes, digits);
    ASSERT_EQ(decoded(bytes, Numbers(kP, kRadix)), wanted);
  }
}

}  // namespace

BACKEND_TEST(NtruPrime, ProductsAreRightForTheLargestFactors) {
  std::mt19937 random(1);
  const auto w = std::make_unique<KeyPairSpace>();
  for (int patterns = 0; patterns < 16; ++patterns) {
    const Poly big = patterned(patterns / 4, -kHalfQ, kHalfQ, random);
    const Poly other = patterned(patterns % 4, -500, 500, random);
    w->multiplier.prepare(w->factor, other);
    w->multiplier.multiply(w->poly, big, w->factor);
    expectCongruent(w->poly, schoolbook(big, other), kQ);

    const Poly a = patterned(patterns / 4, -1, 1, random);
    const Poly b = patterned(patterns % 4, -1, 1, random);
    w->multiplier.prepare(w->factor, b);
    w->multiplier.multiply(w->poly, a, w->factor);
    reduceModulo3(w->poly);
    expectCongruent(w->poly, schoolbook(a, b), 3);
  }
}

BACKEND_TEST(NtruPrime, InversesAreRightAlsoWhereDegreesFallByMuch) {
  std::mt19937 random(2);
  const auto w = std::make_unique<KeyPairSpace>();
  for (const std::size_t length : {1U, 2U, 18U, 380U, 760U, 761U}) {
    for (const bool isAtTheTop : {false, true}) {
      Poly a = patterned(3, -1, 1, random);
      a[0] = 1;
      std::fill(a.begin() + static_cast<std::ptrdiff_t>(length), a.end(), 0);
      if (isAtTheTop) std::reverse(a.begin(), a.begin() + kP);
      ASSERT_TRUE(w->modulo3.invert(w->poly, a).declassify());
      expectConstant(schoolbook(a, w->poly), 1, 3);
      w->moduloQ.invertTriple(w->poly, a);
      expectConstant(schoolbook(a, w->poly), -1530, kQ);  // 3 * -1530 is 1 - q.
    }
  }
  EXPECT_FALSE(w->modulo3.invert(w->poly, Poly{}).declassify());
}

BACKEND_TEST(NtruPrime, AnyBytesDecodeAsTheSpecificationSays) {
  std::mt19937 random(3);
  checkDigits<kQ>(random);
  checkDigits<1531>(random);
}

PQCPP_END_BACKEND
