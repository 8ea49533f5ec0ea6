// What is particular to ML-DSA and Dilithium: the options and the private-key checks.
#include <cryptopp/shake.h>

#include <sstream>

#include "test/support/fields.h"
#include "test/support/support.h"
#include "test/support/typed.h"

namespace pqcpp::test {
namespace {

using PQC::PreHashFunction;
using PQC::SignatureOptions;

TEST(DilithiumTypes, MatchTheSpecifications) {
  using enum PQC::SchemeStatus;
  expectSignatureScheme<PQC::MLDSA44>(
      {"ML-DSA-44", 2, Standard, "2.16.840.1.101.3.4.3.17", 1312, 2560, 2420});
  expectSignatureScheme<PQC::MLDSA65>(
      {"ML-DSA-65", 3, Standard, "2.16.840.1.101.3.4.3.18", 1952, 4032, 3309});
  expectSignatureScheme<PQC::MLDSA87>(
      {"ML-DSA-87", 5, Standard, "2.16.840.1.101.3.4.3.19", 2592, 4896, 4627});
  expectSignatureScheme<PQC::Dilithium2>(
      {"Dilithium2", 2, Legacy, kProjectArc + ".2.1", 1312, 2528, 2420});
  expectSignatureScheme<PQC::Dilithium3>(
      {"Dilithium3", 3, Legacy, kProjectArc + ".2.2", 1952, 4000, 3293});
  expectSignatureScheme<PQC::Dilithium5>(
      {"Dilithium5", 5, Legacy, kProjectArc + ".2.3", 2592, 4864, 4595});
  expectSignatureScheme<PQC::Dilithium2AES>(
      {"Dilithium2-AES", 2, Legacy, kProjectArc + ".2.4", 1312, 2528, 2420});
  expectSignatureScheme<PQC::Dilithium3AES>(
      {"Dilithium3-AES", 3, Legacy, kProjectArc + ".2.5", 1952, 4000, 3293});
  expectSignatureScheme<PQC::Dilithium5AES>(
      {"Dilithium5-AES", 5, Legacy, kProjectArc + ".2.6", 2592, 4864, 4595});
  EXPECT_EQ(PQC::Scheme::Find("Dilithium", 3).Name(), "Dilithium3");
  EXPECT_EQ(PQC::Scheme::Find("Dilithium-AES", 3).Name(), "Dilithium3-AES");
}

class MlDsaOptions : public testing::Test {
 protected:
  using Dsa = PQC::MLDSA44;
  SeededRng rng;
  const Dsa::PrivateKey key{rng};
  const Dsa::PublicKey publicKey{key};
  const Buffer message = rng.bytes(300);
};

TEST_F(MlDsaOptions, EachSeparatesItsSignaturesFromTheOthers) {
  const SignatureOptions none;
  const std::vector<SignatureOptions> all{
      none,
      none.Context("a"),
      none.Context(Buffer{'a', 0}),
      none.Context(CryptoPP::SecByteBlock(nullptr, 255)),
      none.PreHash(PreHashFunction::SHA256),
      none.PreHash(PreHashFunction::SHA512_256),
      none.PreHash(PreHashFunction::SHA256).Context(std::string("a"))};
  for (const SignatureOptions& used : all) {
    const Dsa::Signer signer(key, used);
    const auto signature = signer.Sign(rng, message);
    EXPECT_TRUE(Dsa::Verifier(signer).Verify(message, signature));
    for (const SignatureOptions& tried : all) {
      EXPECT_EQ(Dsa::Verifier(publicKey, tried).Verify(message, signature), &tried == &used);
      EXPECT_EQ(Dsa::Verify(signature, message, publicKey.ToBytes(), tried), &tried == &used);
    }
  }
}

TEST_F(MlDsaOptions, AContextHasAtMost255BytesAndMayBeEmptyOrNull) {
  const auto signature = Dsa::Signer(key).Sign(rng, message);
  for (const auto& empty : {SignatureOptions().Context(""), SignatureOptions().Context(nullptr),
                            SignatureOptions().Context({nullptr, 0})}) {
    EXPECT_TRUE(Dsa::Verifier(publicKey, empty).Verify(message, signature));
  }
  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [] { static_cast<void>(SignatureOptions().Context(Buffer(256))); }, {"255", "256"}));
}

TEST_F(MlDsaOptions, APreHashFunctionMustBeOneOfTheList) {
  const auto options = SignatureOptions().PreHash(static_cast<PreHashFunction>(99));
  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [&] { static_cast<void>(Dsa::Signer(key, options).Sign(rng, message)); }, {"99"}));
}

TEST_F(MlDsaOptions, DeterministicIsHedgedWithZeros) {
  const Dsa::Signer deterministic(key, SignatureOptions().Deterministic());
  FixedRng zeros{Buffer(32)};
  EXPECT_FALSE(deterministic.IsProbabilistic());
  EXPECT_EQ(copyOf(deterministic.Sign(CryptoPP::NullRNG(), message)),
            copyOf(Dsa::Signer(key).Sign(zeros, message)));
}

TEST_F(MlDsaOptions, ExternalMuIsThatOfFips204) {
  const Dsa::Verifier verifier(publicKey, SignatureOptions().Context("ctx"));
  const Buffer tr = digest(CryptoPP::SHAKE256(64), copyOf(publicKey.ToBytes()));
  const Buffer mu =
      digest(CryptoPP::SHAKE256(64), concat({tr, Buffer{0, 3, 'c', 't', 'x'}, message}));
  std::istringstream stream({message.begin(), message.end()});
  EXPECT_EQ(copyOf(verifier.ComputeMu(message)), mu);
  EXPECT_EQ(copyOf(verifier.ComputeMu(stream)), mu);

  const auto signature = Dsa::Signer(key).SignMu(rng, mu);
  EXPECT_TRUE(verifier.Verify(message, signature));
  EXPECT_TRUE(verifier.VerifyMu(mu, signature));
  EXPECT_FALSE(verifier.VerifyMu(tr, signature));
  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [&] { static_cast<void>(Dsa::Signer(key).SignMu(rng, message)); }, {"64", "300"}));
  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [&] { static_cast<void>(verifier.VerifyMu(message, signature)); }, {"64", "300"}));
}

TEST_F(MlDsaOptions, DilithiumHasNoneOfThem) {
  const PQC::Dilithium2::PrivateKey old(rng);
  const auto context = SignatureOptions().Context("a");
  PQC::Signer reloaded(key, context);
  reloaded.AccessKey() = old;
  Buffer signature(2420);
  for (const auto& use : std::initializer_list<std::function<void()>>{
           [&] { static_cast<void>(PQC::Signer(old, context)); },
           [&] { static_cast<void>(PQC::Verifier(PQC::VerifyingKey(old), context)); },
           [&] { static_cast<void>(reloaded.Sign(rng, message)); },
           [&] { PQC::Dilithium2::Signature(signature, message, old.ToBytes(), context); }}) {
    EXPECT_TRUE(throwsWith<InvalidArgument>(use, {"Dilithium2", "no context"}));
  }
  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [&] {
        static_cast<void>(PQC::Signer(old, SignatureOptions().PreHash(PreHashFunction::SHA256)));
      },
      {"no pre-hash"}));
  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [&] { static_cast<void>(PQC::Signer(old).SignMu(rng, Buffer(64))); }, {"no external mu"}));
}

class DilithiumKeys : public SchemeTest {
 protected:
  const Signed good{scheme, rng};
  const std::size_t k = (good.pk.size() - 32) / 320;
  const std::size_t sStart = scheme.Family() == "ML-DSA" ? 128 : 96;
  const std::size_t t0Start = good.sk.size() - 416 * k;

  [[nodiscard]] testing::AssertionResult isRefused(const Buffer& sk,
                                                   const std::string& cause) const {
    return throwsWith<InvalidMaterial>(
        [&] { static_cast<void>(PQC::SigningKey::FromBytes(scheme, sk)); }, {scheme.Name(), cause});
  }
};
PQCPP_TEST_SCHEMES(DilithiumKeys, "ML-DSA", "Dilithium", "Dilithium-AES");

TEST_P(DilithiumKeys, ASecretJustOutOfRangeNeverSigns) {
  const bool etaIs4 = scheme.Level() == 3;
  const std::size_t bytesPerEight = etaIs4 ? 4 : 3;
  for (std::size_t i = sStart; i < t0Start; i += 13 * bytesPerEight) {
    Signed s = good;
    s.sk[i] = etaIs4 ? 9 : 5;  // The field 2 eta + 1.
    ASSERT_TRUE(isRefused(s.sk, "outside its range")) << i;
    ASSERT_TRUE(throwsWith<InvalidMaterial>([&] { scheme.Signature(s.signature, s.message, s.sk); },
                                            {"outside its range"}))
        << i;
    ASSERT_EQ(s.signature, Buffer(s.signature.size()));
  }
}

// With every coefficient of t0 at an extreme, nearly every attempt at level 2 needs too many hints.
TEST(DilithiumDamage, SigningGivesUp) {
  SeededRng rng;
  const PQC::Scheme scheme = PQC::MLDSA44::GetScheme();
  Signed s(scheme, rng);
  for (std::size_t i = 0; i < 4 * 256; ++i)
    writeField(&s.sk[s.sk.size() - 4 * 416], 13, i, rng.below(2) == 0 ? 0 : 8191);
  EXPECT_TRUE(throwsWith<InvalidMaterial>(
      [&] {
        for (int i = 0; i < 30; ++i) scheme.Signature(s.signature, s.message, s.sk, rng);
      },
      {"gives no signature"}));
}

TEST_P(DilithiumKeys, AnImportedKeyMustBeConsistent) {
  for (const auto& [position, cause] :
       std::initializer_list<std::pair<std::size_t, const char*>>{{0, "t0"},
                                                                  {64, "tr"},
                                                                  {sStart - 1, "tr"},
                                                                  {t0Start, "t0"},
                                                                  {good.sk.size() - 1, "t0"}}) {
    Buffer altered = good.sk;
    altered[position] ^= 1;
    EXPECT_TRUE(isRefused(altered, std::string("'s ") + cause)) << position;
  }
}

}  // namespace
}  // namespace pqcpp::test
