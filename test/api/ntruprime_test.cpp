// What is particular to sntrup761: drawing g again, the key checks and the rejection secret.
#include <cryptopp/sha.h>

#include <algorithm>

#include "test/support/fields.h"
#include "test/support/support.h"
#include "test/support/typed.h"

namespace pqcpp::test {
namespace {

// Where the parts of a private key begin.
constexpr std::size_t kInverse = 191, kPublicKey = 382, kRho = 1540, kCache = 1731;

class NtruPrime : public SchemeTest {
 protected:
  const Exchange good{scheme, rng};
};
PQCPP_TEST_SCHEMES(NtruPrime, "sntrup");

Buffer hashWith(std::uint8_t number, PQC::ByteView input) {
  Buffer output = digest(CryptoPP::SHA512(), concat({Buffer{number}, input}));
  output.resize(32);
  return output;
}

/// The words that give the factor of degree 19 of x^761 - x - 1 modulo 3.
Buffer coinsOfANonUnit() {
  const std::vector<int> factor{-1, -1, 0, -1, -1, -1, 1,  -1, 1, -1,
                                0,  -1, 1, 1,  1,  1,  -1, 0,  1, 1};
  Buffer coins(4 * 761);
  for (std::size_t i = 0; i < 761; ++i)
    coins[4 * i + 3] = static_cast<std::uint8_t>(0x20 + 0x18 * (i < factor.size() ? factor[i] : 0));
  return coins;
}

TEST(NtruPrimeTypes, MatchTheSpecification) {
  expectKem<PQC::Sntrup761>(
      {"sntrup761", 2, PQC::SchemeStatus::Legacy, kProjectArc + ".12.1", 1158, 1763, 1039});
}

TEST_P(NtruPrime, AGWithoutAnInverseIsDrawnAgainAndLeftOutOfTheSeed) {
  const Buffer seed = SeededRng().bytes(scheme.SeedLength());
  FixedRng forBytes(concat({coinsOfANonUnit(), seed}));
  Exchange e(scheme);
  scheme.KemKeypair(e.pk, e.sk, forBytes);
  EXPECT_EQ(e.sk, good.sk);
  FixedRng forObject(concat({coinsOfANonUnit(), coinsOfANonUnit(), seed}));
  EXPECT_EQ(copyOf(PQC::DecapsulationKey(forObject, scheme).ToSeed()), seed);
}

TEST_P(NtruPrime, ASeedWithSuchAGAndAGeneratorOfNoOtherAreErrors) {
  Buffer bytes = concat({coinsOfANonUnit(), Buffer(3044 + 191)});
  EXPECT_TRUE(throwsWith<InvalidMaterial>(
      [&] { static_cast<void>(PQC::DecapsulationKey::FromSeed(scheme, bytes)); }, {"no key"}));
  bytes.clear();
  for (int i = 0; i < 16; ++i) bytes = concat({bytes, coinsOfANonUnit()});
  FixedRng stuck(bytes);
  Exchange e = good;
  EXPECT_TRUE(
      throwsWith<InvalidMaterial>([&] { scheme.KemKeypair(e.pk, e.sk, stuck); }, {"stuck"}));
  EXPECT_EQ(e.sk, Buffer(e.sk.size()));
}

TEST_P(NtruPrime, EveryCorruptedByteGivesTheExactRejectionSecret) {
  const Buffer hashOfRho = hashWith(3, {&good.sk[kRho], 191});
  for (std::size_t i = 0; i < good.ct.size(); ++i) {
    Buffer forged = good.ct;
    forged[i] ^= static_cast<std::uint8_t>(1U << i % 8);
    ASSERT_EQ(decapsulated(scheme, forged, good.sk), hashWith(0, concat({hashOfRho, forged}))) << i;
  }
}

TEST_P(NtruPrime, EachPartOfAnImportedKeyIsChecked) {
  const auto with = [&](std::size_t start, std::size_t index, int field) {
    Buffer altered = good.sk;
    writeField(&altered[start], 2, index, field);
    return altered;
  };
  const auto field = [&](std::size_t start) { return good.sk[start] & 3; };
  EXPECT_TRUE(importFails(scheme, with(0, 0, field(0) == 1 ? 0 : 1), "not short"));
  for (const std::size_t start : {std::size_t{0}, kInverse}) {
    EXPECT_TRUE(importFails(scheme, with(start, 760, 3), "encoding is invalid"));
    EXPECT_TRUE(importFails(scheme, with(start, 761, 1), "encoding is invalid"));
  }
  EXPECT_TRUE(importFails(scheme, with(kInverse, 0, (field(kInverse) + 1) % 3), "do not belong"));
  for (const std::size_t start : {kPublicKey, kCache})
    EXPECT_TRUE(importFails(scheme, with(start, 0, field(start) ^ 1), "hash check"));

  // This adds 3 to a coefficient of h, and so changes g by a multiple of 3.
  Buffer altered = good.sk;
  altered[kPublicKey] =
      static_cast<std::uint8_t>(altered[kPublicKey] + (altered[kPublicKey] < 128 ? 3 : -3));
  std::ranges::copy(hashWith(4, {&altered[kPublicKey], 1158}), &altered[kCache]);
  EXPECT_TRUE(importFails(scheme, altered, "do not belong"));
}

TEST(NtruPrimeFiles, AKeyUnderBouncyCastlesOidIsInPartsAndStaysSo) {
  SeededRng rng;
  const Exchange e(PQC::Sntrup761::GetScheme(), rng);
  const auto part = [&](std::size_t start, std::size_t end) {
    return der(4, {{&e.sk[start], end - start}});
  };
  const auto fileWith = [&](const Buffer& last) {
    const Buffer parts = der(0x30, {part(0, kInverse), part(kInverse, kPublicKey),
                                    part(kPublicKey, kRho), part(kRho, kCache), last});
    return der(0x30, {fromHex("020100300e060c2b0601040181b01a05070202"), der(4, {parts})});
  };
  const Buffer cache = part(kCache, e.sk.size());
  PQC::Sntrup761::PrivateKey key;
  load(key, fileWith(cache));
  EXPECT_EQ(copyOf(key.ToBytes()), e.sk);
  EXPECT_EQ(saved(key), fileWith(cache));
  for (const Buffer& last : {Buffer(), part(kCache, kCache + 31), concat({cache, cache})})
    EXPECT_THROW(load(key, fileWith(last)), BERDecodeErr);
}

}  // namespace
}  // namespace pqcpp::test
