// What is particular to HAETAE: the key checks, and signatures that are encoded wrongly.
#include <algorithm>

#include "test/support/fields.h"
#include "test/support/support.h"
#include "test/support/typed.h"

namespace pqcpp::test {
namespace {

class Haetae : public SchemeTest {
 protected:
  const Signed good{scheme, rng};
  const bool isRounded = scheme.Level() != 5;
  const std::size_t k = isRounded ? static_cast<std::size_t>(scheme.Level()) : 4;
  const std::size_t l = k == 2 ? 4 : k + 3;
  const std::size_t publicBits = isRounded ? 15 : 16;
  const std::size_t s2Bits = isRounded ? 3 : 2;
  const std::size_t s1At = good.pk.size();
  const std::size_t s2At = s1At + 64 * (l - 1);
  const std::size_t lengthsAt = 32 + 256 * l;
  const std::size_t shortestZ = k == 2 ? 132 : k == 3 ? 376 : 501;
  const std::size_t shortestHints = k == 2 ? 7 : k == 3 ? 127 : 358;

  /// Both on import and in the byte call.
  [[nodiscard]] testing::AssertionResult isRefused(const Buffer& sk, const char* why) const {
    Buffer room(scheme.SignatureLength());
    const auto onImport = throwsWith<InvalidMaterial>(
        [&] { static_cast<void>(PQC::SigningKey::FromBytes(scheme, sk)); }, {scheme.Name(), why});
    if (!onImport) return onImport;
    return throwsWith<InvalidMaterial>([&] { scheme.Signature(room, good.message, sk); }, {why});
  }

  [[nodiscard]] bool verifies(const Buffer& signature) const {
    return scheme.Verify(signature, good.message, good.pk);
  }
};
PQCPP_TEST_SCHEMES(Haetae, "HAETAE");

TEST(HaetaeTypes, MatchTheSubmittersSizes) {
  using enum PQC::SchemeStatus;
  expectSignatureScheme<PQC::HAETAE2>(
      {"HAETAE2", 2, Draft, kProjectArc + ".16.1", 992, 1408, 1474});
  expectSignatureScheme<PQC::HAETAE3>(
      {"HAETAE3", 3, Draft, kProjectArc + ".16.2", 1472, 2112, 2349});
  expectSignatureScheme<PQC::HAETAE5>(
      {"HAETAE5", 5, Draft, kProjectArc + ".16.3", 2080, 2752, 2948});
}

TEST_P(Haetae, HasAContextButNoPreHash) {
  EXPECT_TRUE(scheme.Has(PQC::SchemeFeature::Context));
  EXPECT_FALSE(scheme.Has(PQC::SchemeFeature::PreHash));
}

TEST_P(Haetae, DeterministicSigningTakesZerosForItsRandomBytes) {
  const auto key = PQC::SigningKey::FromBytes(scheme, good.sk);
  const PQC::Signer deterministic(key, PQC::SignatureOptions().Deterministic());
  FixedRng zeros(Buffer(32));
  EXPECT_EQ(copyOf(deterministic.Sign(CryptoPP::NullRNG(), good.message)),
            copyOf(PQC::Signer(key).Sign(zeros, good.message)));
}

TEST_P(Haetae, APublicCoefficientOutOfRangeIsRefused) {
  const int highest = isRounded ? 32256 : 64512;
  for (std::size_t i = 0; i < 256 * k; i += 31) {
    Buffer pk = good.pk;
    writeField(&pk[32], publicBits, i, highest);
    ASSERT_FALSE(pk != good.pk && scheme.Verify(good.signature, good.message, pk));
    writeField(&pk[32], publicBits, i, highest + 1);
    ASSERT_TRUE(throwsWith<InvalidMaterial>(
        [&] { static_cast<void>(PQC::VerifyingKey::FromBytes(scheme, pk)); },
        {scheme.Name(), "public key", "outside its range"}));
    Buffer sk = good.sk;
    std::ranges::copy(pk, sk.begin());
    ASSERT_TRUE(isRefused(sk, "outside its range"));
  }
}

TEST_P(Haetae, ASecretCoefficientOutOfRangeIsRefused) {
  for (std::size_t i = 0; i < 256 * (l - 1); i += 37) {
    Buffer sk = good.sk;
    writeField(&sk[s1At], 2, i, 3);
    ASSERT_TRUE(isRefused(sk, "outside its range")) << i;
  }
  for (std::size_t i = 0; i < 256 * k; i += 37) {
    Buffer sk = good.sk;
    writeField(&sk[s2At], s2Bits, i, isRounded ? 5 + static_cast<int>(i % 3) : 3);
    ASSERT_TRUE(isRefused(sk, "outside its range")) << i;
  }
}

TEST_P(Haetae, TheSecretsMustGiveThePublicKey) {
  const Signed other(scheme, rng);
  // Some bytes of rho, of each end of the public vector, of s1, and of the end of s2.
  for (const std::size_t start :
       {std::size_t{0}, std::size_t{32}, s1At - 6, s1At, good.sk.size() - 38}) {
    Buffer sk = good.sk;
    std::copy_n(&other.sk[start], 6, &sk[start]);
    ASSERT_TRUE(isRefused(sk, "do not give its public key")) << start;
  }
}

TEST(Haetae5Keys, MustMeetTheBound) {
  // s1 = 0, and s2 = 1 + X + ... + X^255 = 2 / (1 - X) in every row. So A0 is 4 / (X - 1).
  const auto power = [](std::int64_t base, std::int64_t exponent) {
    std::int64_t result = 1;
    for (; exponent != 0; exponent /= 2, base = base * base % 64513)
      result = exponent % 2 == 0 ? result : result * base % 64513;
    return result;
  };
  Buffer sk(PQC::HAETAE5::SECRETKEYBYTES);
  for (std::size_t i = 0; i < 1024; ++i) {
    std::int64_t reversed = 0;
    for (std::size_t bit = 0; bit < 8; ++bit) reversed += (i >> bit & 1) != 0 ? 128 >> bit : 0;
    const std::int64_t root = power(426, 2 * reversed + 1);
    writeField(&sk[32], 16, i, static_cast<int>(4 * power(root - 1, 64511) % 64513));
  }
  std::fill_n(&sk[PQC::HAETAE5::PUBLICKEYBYTES], 6 * 64, 0x55);  // A field is 1 less a coefficient.
  EXPECT_TRUE(throwsWith<InvalidMaterial>(
      [&] { static_cast<void>(PQC::SigningKey::FromBytes(PQC::HAETAE5::GetScheme(), sk)); },
      {"HAETAE5", "over the bound"}));
}

TEST_P(Haetae, NoOtherPairOfStreamLengthsVerifies) {
  ASSERT_TRUE(verifies(good.signature));
  for (int change = 1; change < 256; ++change) {
    for (const auto& [z, hints] : {std::pair{change, 0}, {0, change}, {change, -change}}) {
      Buffer forged = good.signature;
      forged[lengthsAt] = static_cast<std::uint8_t>(forged[lengthsAt] + z);
      forged[lengthsAt + 1] = static_cast<std::uint8_t>(forged[lengthsAt + 1] + hints);
      ASSERT_FALSE(verifies(forged)) << z << ", " << hints;
    }
  }
}

TEST_P(Haetae, AStreamMayNotBeFollowedByAnything) {
  const std::size_t zEnd = lengthsAt + 2 + shortestZ + good.signature[lengthsAt];
  const std::size_t end = zEnd + shortestHints + good.signature[lengthsAt + 1];
  ASSERT_LT(end, good.signature.size()) << "this signature has no fill";
  for (std::size_t i = end; i < good.signature.size(); ++i) {
    Buffer forged = good.signature;
    forged[i] = 1;
    ASSERT_FALSE(verifies(forged)) << i;
  }
  // A byte of the fill moves to the end of the first stream, where no symbol needs it.
  Buffer forged = good.signature;
  std::rotate(forged.begin() + static_cast<std::ptrdiff_t>(zEnd), forged.end() - 1, forged.end());
  ++forged[lengthsAt];
  EXPECT_FALSE(verifies(forged));
}

}  // namespace
}  // namespace pqcpp::test
