// What is particular to MQ-Sign: signing's retries, and the checks of its keys.
#include <cryptopp/sha.h>

#include <algorithm>

#include "test/support/support.h"
#include "test/support/typed.h"

namespace pqcpp::test {
namespace {

using Lines = PQC::MQLR_256_72_46;
using Random = PQC::MQRR_256_72_46;

template <class Typed>
void expectSet(const std::string& name, int level, int number, std::size_t publicKey,
               std::size_t privateKey, std::size_t signature) {
  const Facts facts{name,
                    level,
                    PQC::SchemeStatus::Legacy,
                    kProjectArc + ".19." + std::to_string(number),
                    publicKey,
                    privateKey,
                    signature};
  if (level == 1) return expectSignatureScheme<Typed>(facts);
  expectCommonFacts<Typed>(facts);
  EXPECT_EQ(std::pair(Typed::SIGNATUREBYTES, Typed::GetScheme().SignatureLength()),
            std::pair(signature, signature));
}

TEST(MqSignTypes, MatchTheSubmittersSizes) {
  expectSet<PQC::MQLR_256_72_46>("MQLR-256-72-46", 1, 1, 322967, 160881, 150);
  expectSet<PQC::MQLR_256_112_72>("MQLR-256-112-72", 3, 2, 1225441, 601249, 216);
  expectSet<PQC::MQLR_256_148_96>("MQLR-256-148-96", 5, 3, 2869441, 1400113, 276);
  expectSet<PQC::MQRR_256_72_46>("MQRR-256-72-46", 1, 4, 323031, 276649, 150);
  expectSet<PQC::MQRR_256_112_72>("MQRR-256-112-72", 3, 5, 1225505, 1044385, 216);
  expectSet<PQC::MQRR_256_148_96>("MQRR-256-148-96", 5, 6, 2869505, 2436769, 276);
}

// The digests are of the signatures that the submitters' code gives for the seed 00 01 02 ..., with
// random bytes that are zero but for the first. In each set's first case the top left quarter of R
// is singular at first, and in its second only R itself.
TEST(MqSign, RetriesGiveTheSubmittersSignatures) {
  using Cases = std::vector<std::pair<std::uint8_t, std::string_view>>;
  const auto expectSignatures = [](const PQC::Scheme& scheme, const Cases& cases) {
    const auto key = PQC::SigningKey::FromSeed(scheme, countingBytes(32));
    for (const std::string& backend : PQC::AvailableBackends()) {
      for (const auto& [first, expected] : cases) {
        FixedRng rng(concat({Buffer{first}, Buffer(31)}));
        Buffer signature(scheme.SignatureLength());
        scheme.WithBackend(backend).Signature(signature, std::string_view("retry"), key.ToBytes(),
                                              rng);
        EXPECT_EQ(digest(CryptoPP::SHA256(), signature), fromHex(expected))
            << scheme.Name() << ' ' << backend;
      }
    }
  };
  expectSignatures(Lines::GetScheme(),
                   {{34, "2a3eec935b460406676545f60921529a96cbde83b811ffe340b186bbfe722878"},
                    {218, "03767e2d875af4bf1ea8a81aa1efe6683cc3c1f23dcb276fa09d2964fe921811"}});
  expectSignatures(Random::GetScheme(),
                   {{45, "9eb64844af4aedb2615b79f368169874ff397a8a6ca7685c996ba5504c27f2e1"},
                    {15, "2f0a7ef3e011d1682ddba847ef7bb5b772995f01f58d6291ee477f09093a136b"}});
}

Buffer flipped(Buffer bytes, std::size_t position) {
  bytes.at(position) ^= 1;
  return bytes;
}

TEST(MqSign, EveryByteOfASignatureAndEveryEquationCounts) {
  SeededRng rng;
  const PQC::Scheme scheme = Lines::GetScheme();
  const Signed good(scheme, rng);
  for (std::size_t at = 0; at < good.signature.size(); ++at)
    ASSERT_FALSE(scheme.Verify(flipped(good.signature, at), good.message, good.pk)) << at;
  ASSERT_NE(good.signature[0], 0);  // So a change to the coefficient of z_0^2 shows.
  for (std::size_t equation = 0; equation < 46; ++equation)
    ASSERT_FALSE(scheme.Verify(good.signature, good.message, flipped(good.pk, equation)))
        << equation;
}

TEST(MqSign, AnImportedPrivateKeyMustFollowFromItsSeed) {
  SeededRng rng;
  for (const auto& [scheme, trailer] :
       {std::pair(Lines::GetScheme(), 1U), std::pair(Random::GetScheme(), 65U)}) {
    const Buffer sk = Signed(scheme, rng).sk;
    const std::size_t mapsEnd = sk.size() - trailer;
    for (const std::size_t at :
         std::vector<std::size_t>{0, 32, 32 + 72 * 46, mapsEnd - 1, mapsEnd, sk.size() - 1}) {
      const PQC::Scheme& set = scheme;
      EXPECT_TRUE(throwsWith<InvalidMaterial>(
          [&] { static_cast<void>(PQC::SigningKey::FromBytes(set, flipped(sk, at))); },
          {set.Name(), at < mapsEnd ? "do not follow from the seed" : "does not end as"}))
          << at;
    }
  }
}

TEST(MqSign, APublicKeyEndsInZero) {
  SeededRng rng;
  for (const PQC::Scheme& scheme : {Lines::GetScheme(), Random::GetScheme()}) {
    const Signed good(scheme, rng);
    const Buffer pk = flipped(good.pk, good.pk.size() - 1);
    EXPECT_TRUE(throwsWith<InvalidMaterial>(
        [&] { static_cast<void>(PQC::VerifyingKey::FromBytes(scheme, pk)); }, {"last byte"}));
    EXPECT_TRUE(throwsWith<InvalidMaterial>(
        [&] { static_cast<void>(scheme.Verify(good.signature, good.message, pk)); },
        {"last byte"}));
  }
}

TEST(MqSign, AnMqrrKeyHoldsTheHashOfItsMapAndSignaturesAreBoundToIt) {
  SeededRng rng;
  const Signed good(Random::GetScheme(), rng);
  const std::size_t ph = good.pk.size() - 65;
  for (const std::size_t at : {std::size_t{0}, ph - 1, ph, ph + 63}) {
    EXPECT_TRUE(throwsWith<InvalidMaterial>(
        [&] { static_cast<void>(Random::PublicKey::FromBytes(flipped(good.pk, at))); },
        {"not that of its map"}))
        << at;
  }
  EXPECT_FALSE(Random::GetScheme().Verify(good.signature, good.message, flipped(good.pk, ph + 63)));
}

TEST(MqSign, AKeyWhoseSystemsAreAlwaysSingularIsAnError) {
  SeededRng rng;
  const PQC::Scheme scheme = Lines::GetScheme();
  Signed s(scheme, rng);
  std::ranges::fill(s.sk, 0);
  EXPECT_TRUE(throwsWith<InvalidMaterial>([&] { scheme.Signature(s.signature, s.message, s.sk); },
                                          {scheme.Name(), "gives no signature"}));
  EXPECT_EQ(s.signature, Buffer(s.signature.size()));
}

}  // namespace
}  // namespace pqcpp::test
