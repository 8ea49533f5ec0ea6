// What is particular to NTRU+: explicit rejection, each of its tests alone, and the key checks.
#include <algorithm>

#include "test/support/cyclotomic.h"
#include "test/support/fields.h"
#include "test/support/sampling.h"
#include "test/support/support.h"
#include "test/support/typed.h"

namespace pqcpp::test {
namespace {

constexpr std::int64_t kQ = 3457;

/// With a model of encapsulation, whose steps a test can depart from.
class NtruPlusCore : public SchemeTest {
 protected:
  [[nodiscard]] Numbers transform(const Numbers& f) const {
    Numbers result(n);
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t j = n + i % d; j >= d; j -= d)
        result[i] = (result[i] * roots[i / d] + f[j - d] + kQ) % kQ;
    }
    return result;
  }

  [[nodiscard]] Numbers cbd1(const Buffer& noise) const {
    Numbers f = unpacked(noise, 1);
    for (std::size_t i = 0; i < n; ++i) f[i] -= f[n + i];
    f.resize(n);
    return f;
  }

  /// K, and then the noise of r.
  [[nodiscard]] Buffer derived() const {
    return shake256Of(32 + n / 4, {Buffer{2}, message, shake256Of(32, {Buffer{0}, good.pk})});
  }

  [[nodiscard]] Numbers honestR() const {
    const Buffer bytes = derived();
    return cbd1({bytes.begin() + 32, bytes.end()});
  }

  [[nodiscard]] Numbers encodedMessage(const Numbers& r) const {
    Buffer pad = shake256Of(n / 4, {Buffer{1}, packed(transform(r), 12)});
    for (std::size_t i = 0; i < n / 8; ++i) pad[i] ^= message[i];
    return cbd1(pad);
  }

  /// h r + m
  [[nodiscard]] Buffer encrypted(const Numbers& r, const Numbers& m) const {
    const Numbers h = unpacked(good.pk, 12);
    const Numbers rHat = transform(r);
    Numbers c = transform(m);
    for (std::size_t i = 0; i < n; ++i) {
      const std::size_t leaf = i / d * d;
      for (std::size_t j = 0; j < d; ++j) {
        std::int64_t& sum = c[leaf + (i + j) % d];
        sum = (sum + h[i] * rHat[leaf + j] * (i % d + j >= d ? roots[i / d] : 1)) % kQ;
      }
    }
    return packed(c, 12);
  }

  /// By both interfaces, and with nothing but zeros left in the caller's buffer.
  [[nodiscard]] testing::AssertionResult isRejected(const Buffer& ciphertext,
                                                    const std::string& words) const {
    using CryptoPP::InvalidCiphertext;
    Buffer secret(32, 7);
    const auto byBytes = throwsWith<InvalidCiphertext>(
        [&] { scheme.KemDec(secret, ciphertext, good.sk); }, {scheme.Name(), words});
    if (!byBytes) return byBytes;
    if (secret != Buffer(32)) return testing::AssertionFailure() << "the buffer is not wiped";
    return throwsWith<InvalidCiphertext>(
        [&] { static_cast<void>(decapsulator.Decapsulate(ciphertext)); }, {scheme.Name(), words});
  }

  const Exchange good{scheme, rng};
  const PQC::Decapsulator decapsulator{PQC::DecapsulationKey::FromBytes(scheme, good.sk)};
  const std::size_t n = good.pk.size() * 2 / 3;
  const std::size_t d = n == 864 ? 3 : 4;
  const Numbers roots =
      n == 768 ? leafRoots(22, kQ, {3, 2, 2, 2, 2, 2}) : leafRoots(9, kQ, {3, 3, 2, 2, 2, 2});
  const Buffer message = rng.bytes(n / 8);
};
PQCPP_TEST_SCHEMES(NtruPlusCore, "NTRU+");

TEST(NtruPlusTypes, MatchTheSpecification) {
  using enum PQC::SchemeStatus;
  expectKem<PQC::NTRUPlus768>({"NTRU+768", 1, Draft, kProjectArc + ".15.1", 1152, 2336, 1152});
  expectKem<PQC::NTRUPlus864>({"NTRU+864", 3, Draft, kProjectArc + ".15.2", 1296, 2624, 1296});
  expectKem<PQC::NTRUPlus1152>({"NTRU+1152", 5, Draft, kProjectArc + ".15.3", 1728, 3488, 1728});
  EXPECT_TRUE(PQC::NTRUPlus768::GetScheme().Has(PQC::SchemeFeature::ExplicitRejection));
}

TEST_P(NtruPlusCore, TheModelsCiphertextGivesTheModelsSecret) {
  const Buffer ciphertext = encrypted(honestR(), encodedMessage(honestR()));
  Buffer secret = derived();
  secret.resize(32);
  EXPECT_EQ(decapsulated(scheme, ciphertext, good.sk), secret);
}

TEST_P(NtruPlusCore, AnotherRIsRejectedThoughTheMessageDecodes) {
  Numbers r = honestR();
  r.back() = r.back() == 0 ? 1 : 0;
  EXPECT_TRUE(isRejected(encrypted(r, encodedMessage(r)), "not valid for this key"));
}

/// Negating a coefficient keeps its parity, and so the message and r.
TEST_P(NtruPlusCore, AnInvalidEncodingIsRejectedThoughRIsRight) {
  const Numbers r = honestR();
  for (const std::int64_t sign : {1, -1}) {
    Numbers first = encodedMessage(r);
    Numbers last = first;
    *std::ranges::find(first, sign) = -sign;
    *std::find(last.rbegin(), last.rend(), sign) = -sign;
    EXPECT_TRUE(isRejected(encrypted(r, first), "not valid for this key"));
    EXPECT_TRUE(isRejected(encrypted(r, last), "not valid for this key"));
  }
}

TEST_P(NtruPlusCore, AGWithoutAnInverseIsDrawnAgain) {
  if (n != 864) GTEST_SKIP() << "the sets share this code, and such a seed is one in 10^8";
  const Buffer singular = seedPart(145'251'964);
  const Numbers g = transform(cbd1(shake256Of(n / 4, {singular})));
  ASSERT_NE(std::search_n(g.begin(), g.end(), 3, 0), g.end());
  const Buffer first = rng.bytes(32);
  const Buffer second = rng.bytes(32);
  FixedRng source(concat({first, singular, second}));
  const PQC::DecapsulationKey key(source, scheme);
  EXPECT_EQ(copyOf(key.ToSeed()), concat({first, second}));
  EXPECT_EQ(copyOf(key.ToBytes()),
            copyOf(PQC::DecapsulationKey::FromSeed(scheme, key.ToSeed()).ToBytes()));
  EXPECT_TRUE(throwsWith<InvalidMaterial>(
      [&] {
        static_cast<void>(PQC::DecapsulationKey::FromSeed(scheme, concat({first, singular})));
      },
      {"give no key"}));
}

TEST_P(NtruPlusCore, AValueOfQOrMoreIsRefusedAtEveryPosition) {
  const Numbers c = unpacked(good.ct, 12);
  for (std::size_t i = 0; i < n; i += stride()) {
    Exchange e = good;
    writeField(e.ct.data(), 12, i, static_cast<int>(c[i] + kQ < 4096 ? c[i] + kQ : kQ));
    ASSERT_TRUE(isRejected(e.ct, "q or more")) << i;
    writeField(e.pk.data(), 12, i, i % 2 == 0 ? kQ : 4095);
    ASSERT_TRUE(throwsWith<InvalidMaterial>([&] { scheme.KemEnc(e.ct, e.ss, e.pk, rng); },
                                            {"public key", "q or more"}));
    writeField(e.sk.data(), 12, i % 2 * n + i, kQ);
    ASSERT_TRUE(throwsWith<InvalidMaterial>([&] { scheme.KemDec(e.ss, good.ct, e.sk); },
                                            {"private key", "q or more"}));
  }
}

TEST_P(NtruPlusCore, AnImportedKeyMustBeOneThatKeyGenerationCanGive) {
  const auto with = [&](std::size_t offset, const Buffer& part) {
    Buffer key = good.sk;
    std::ranges::copy(part, &key[offset]);
    return key;
  };
  const std::size_t polyBytes = good.pk.size();
  EXPECT_TRUE(importFails(scheme, with(0, Buffer(2, 0xFF)), "q or more"));
  EXPECT_TRUE(importFails(scheme, with(polyBytes, Buffer(6)), "not invertible"));
  EXPECT_TRUE(importFails(scheme, with(2 * polyBytes + 28, Buffer(4)), "hash check"));

  Buffer another = Exchange(scheme, rng).sk;  // This f is small, and its g is not.
  another.resize(polyBytes);
  EXPECT_TRUE(importFails(scheme, with(0, another), "does not belong"));
  Numbers negated = unpacked({good.sk.data(), polyBytes}, 12);  // -g is small, but -f is -1 mod 3.
  for (std::int64_t& x : negated) x = (kQ - x) % kQ;
  EXPECT_TRUE(importFails(scheme, with(0, packed(negated, 12)), "does not belong"));
}

}  // namespace
}  // namespace pqcpp::test
