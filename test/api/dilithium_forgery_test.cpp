// Signatures that are right in every way but one, so that a single check stands in each one's way.
//
// Under a public key whose t1 is zero, verification does not depend on the challenge. So this file
// can sign for any z and hints that it likes, with the formulas of FIPS 204 and none of pqcpp's.
#include <cryptopp/aes.h>
#include <cryptopp/shake.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "test/support/support.h"

namespace pqcpp::test {
namespace {

using Poly = std::array<std::int64_t, 256>;
constexpr std::int64_t kQ = 8380417;

struct Table1 {
  std::size_t k, l, omega, zBits;
  std::int64_t gamma2, beta;
};

std::int64_t mod(std::int64_t x, std::int64_t m) { return (x % m + m) % m; }

std::int64_t power(std::int64_t base, std::int64_t exponent) {
  if (exponent == 0) return 1;
  return power(base * base % kQ, exponent / 2) * (exponent % 2 == 0 ? 1 : base) % kQ;
}

Buffer packed(const Poly& f, std::size_t bits) {
  Buffer bytes(32 * bits);
  for (std::size_t i = 0; i < 256 * bits; ++i)
    bytes[i / 8] |= static_cast<std::uint8_t>((f[i / bits] >> (i % bits) & 1) << (i % 8));
  return bytes;
}

/// What entry (row, column) of A is sampled from, for rho = 0.
Buffer matrixStream(std::size_t row, std::size_t column, bool usesAes) {
  const Buffer rho(32);
  const Buffer nonce{static_cast<std::uint8_t>(column), static_cast<std::uint8_t>(row)};
  if (!usesAes) return digest(CryptoPP::SHAKE128(1200), concat({rho, nonce}));
  const CryptoPP::AES::Encryption cipher(rho.data(), rho.size());
  Buffer stream;
  for (std::uint8_t count = 0; count < 75; ++count) {
    Buffer block = concat({nonce, Buffer(13), Buffer{count}});
    cipher.ProcessBlock(block.data());
    stream = concat({stream, block});
  }
  return stream;
}

/// That entry, interpolated from its values at the roots of X^256 + 1.
Poly matrixEntry(const Buffer& stream) {
  Poly f{};
  for (std::size_t next = 0, found = 0; found < 256; next += 3) {
    const std::int64_t value =
        stream.at(next) | stream.at(next + 1) << 8 | (stream.at(next + 2) & 0x7F) << 16;
    if (value >= kQ) continue;
    std::int64_t reversed = 0;
    for (std::size_t bit = 0; bit < 8; ++bit)
      reversed = 2 * reversed + ((found >> bit) % 2 == 0 ? 0 : 1);
    const std::int64_t inverseRoot = power(1753, 511 - 2 * reversed);
    std::int64_t term = value * power(256, kQ - 2) % kQ;
    for (std::int64_t& coefficient : f)
      coefficient = (coefficient + std::exchange(term, term * inverseRoot % kQ)) % kQ;
    ++found;
  }
  return f;
}

class Forgery : public SchemeTest {
 protected:
  const Table1 p = scheme.Level() == 2   ? Table1{4, 4, 80, 18, (kQ - 1) / 88, 78}
                   : scheme.Level() == 3 ? Table1{6, 5, 55, 20, (kQ - 1) / 32, 196}
                                         : Table1{8, 7, 75, 20, (kQ - 1) / 32, 120};
  const std::int64_t gamma1 = std::int64_t{1} << (p.zBits - 1);
  const Buffer pk = Buffer(scheme.PublicKeyLength());
  const Buffer message{1, 2, 3};

  /// The one non-zero coefficient of z.
  struct Term {
    std::size_t column = 0, degree = 0;
    std::int64_t value = 0;
  };

  /// Algorithms 36 and 40.
  [[nodiscard]] std::int64_t useHint(bool hint, std::int64_t r) const {
    const std::int64_t low = mod(r + p.gamma2 - 1, 2 * p.gamma2) - p.gamma2 + 1;
    const bool wraps = r - low == kQ - 1;
    const std::int64_t step = !hint ? 0 : low - (wraps ? 1 : 0) > 0 ? 1 : -1;
    return mod((r - low) / (2 * p.gamma2) + step, (kQ - 1) / (2 * p.gamma2));
  }

  /// The hint field is `positions`, padded to omega bytes, and then `ends`. The commitment is the
  /// one that a verifier without checks would compute from that field.
  [[nodiscard]] Buffer forge(const Term& z, Buffer positions, const Buffer& ends) const {
    positions.resize(p.omega);
    const Buffer hints = concat({positions, ends});
    Buffer w1;
    for (std::size_t row = 0, next = 0; row < p.k; ++row) {
      const Poly a =
          z.value == 0
              ? Poly{}
              : matrixEntry(matrixStream(row, z.column, scheme.Family() == "Dilithium-AES"));
      std::array<bool, 256> hint{};
      for (; next < ends[row]; ++next) hint[hints[next]] = true;
      Poly high;
      for (std::size_t i = 0; i < 256; ++i) {
        high[i] = useHint(hint[i],
                          mod((i < z.degree ? -z.value : z.value) * a[(i - z.degree) % 256], kQ));
      }
      w1 = concat({w1, packed(high, scheme.Level() == 2 ? 6 : 4)});
    }

    const bool isRound3 = scheme.Family() != "ML-DSA";
    const Buffer tr = digest(CryptoPP::SHAKE256(isRound3 ? 32 : 64), pk);
    const Buffer mu =
        digest(CryptoPP::SHAKE256(64), concat({tr, Buffer(isRound3 ? 0 : 2), message}));
    const std::size_t commitmentBytes =
        scheme.SignatureLength() - 32 * p.zBits * p.l - hints.size();
    Buffer signature =
        digest(CryptoPP::SHAKE256(static_cast<unsigned>(commitmentBytes)), concat({mu, w1}));
    for (std::size_t column = 0; column < p.l; ++column) {
      Poly fields;
      fields.fill(gamma1);
      if (column == z.column) fields[z.degree] -= z.value;
      signature = concat({signature, packed(fields, p.zBits)});
    }
    return concat({signature, hints});
  }

  [[nodiscard]] bool accepts(const Buffer& signature) const {
    return scheme.Verify(signature, message, pk);
  }
  [[nodiscard]] Buffer allEndingAt(std::size_t end) const {
    return Buffer(p.k, static_cast<std::uint8_t>(end));
  }
};
PQCPP_TEST_SCHEMES(Forgery, "ML-DSA", "Dilithium", "Dilithium-AES");

TEST_P(Forgery, WrongLength) {
  const Buffer signature = forge({}, {}, allEndingAt(0));  // It ends in zeros, wherever it is cut.
  EXPECT_TRUE(accepts(signature));
  EXPECT_FALSE(accepts(concat({signature, Buffer{0}})));
  EXPECT_FALSE(accepts({signature.begin(), signature.end() - 1}));
}

TEST_P(Forgery, ZAtTheBound) {
  for (const auto& [column, degree] : {std::pair<std::size_t, std::size_t>{0, 0}, {p.l - 1, 255}}) {
    for (const std::int64_t sign : {1, -1}) {
      EXPECT_TRUE(
          accepts(forge({column, degree, sign * (gamma1 - p.beta - 1)}, {}, allEndingAt(0))));
      EXPECT_FALSE(accepts(forge({column, degree, sign * (gamma1 - p.beta)}, {}, allEndingAt(0))));
    }
  }
}

TEST_P(Forgery, RepeatedHints) {
  EXPECT_TRUE(accepts(forge({}, {5, 9}, allEndingAt(2))));
  EXPECT_FALSE(accepts(forge({}, {5, 5, 9}, allEndingAt(3))));
  EXPECT_FALSE(accepts(forge({}, {5, 9, 9}, allEndingAt(3))));
}

TEST_P(Forgery, UnorderedHints) {
  Buffer ends = allEndingAt(2);
  EXPECT_FALSE(accepts(forge({}, {9, 5}, ends)));
  ends[0] = 1;  // In two rows, the same bytes are in order.
  EXPECT_TRUE(accepts(forge({}, {9, 5}, ends)));
}

TEST_P(Forgery, RowsThatEndBeforeTheyBegin) {
  Buffer ends = allEndingAt(1);  // A last position of zero could pass for padding.
  EXPECT_TRUE(accepts(forge({}, {0}, ends)));
  ends.back() = 0;
  EXPECT_FALSE(accepts(forge({}, {0}, ends)));
  ends = allEndingAt(2);
  ends[1] = 0;
  EXPECT_FALSE(accepts(forge({}, {5, 9}, ends)));
}

TEST_P(Forgery, TooManyHints) {
  // Row 0 has omega - 1 hints. The last row has position 0, and then reads row 0's end as another.
  Buffer positions(p.omega - 1);
  std::iota(positions.begin(), positions.end(), std::uint8_t{0});
  Buffer ends = allEndingAt(p.omega - 1);
  ++ends.back();
  EXPECT_TRUE(accepts(forge({}, positions, ends)));
  ++ends.back();
  EXPECT_FALSE(accepts(forge({}, positions, ends)));
}

TEST_P(Forgery, NonZeroHintPadding) {
  for (const std::size_t position : {std::size_t{1}, p.omega - 1}) {
    Buffer positions(p.omega);
    EXPECT_TRUE(accepts(forge({}, positions, allEndingAt(1))));
    positions[position] = 1;
    EXPECT_FALSE(accepts(forge({}, positions, allEndingAt(1))));
  }
}

}  // namespace
}  // namespace pqcpp::test
