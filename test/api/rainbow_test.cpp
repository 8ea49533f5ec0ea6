// What is particular to Rainbow: its three kinds of key, their checks, and signing's retries.
#include <cryptopp/sha.h>

#include <algorithm>
#include <variant>

#include "test/support/support.h"
#include "test/support/typed.h"

namespace pqcpp::test {
namespace {

namespace Weak = PQC::Weak;

PQC::Scheme rainbow(const std::string& set) {
  return PQC::Scheme::Find("Rainbow-" + set, PQC::BrokenSchemes::Allow);
}

template <class Typed>
void expectSet(const std::string& set, int level, int number, std::size_t publicKey,
               std::size_t privateKey, std::size_t signature) {
  const Facts facts{"Rainbow-" + set,
                    level,
                    PQC::SchemeStatus::Broken,
                    kProjectArc + ".7." + std::to_string(number),
                    publicKey,
                    privateKey,
                    signature};
  if (level == 1) return expectSignatureScheme<Typed>(facts);
  expectCommonFacts<Typed>(facts);
  EXPECT_EQ(std::pair(Typed::SIGNATUREBYTES, Typed::GetScheme().SignatureLength()),
            std::pair(signature, signature));
}

TEST(RainbowTypes, MatchTheSpecification) {
  expectSet<Weak::RainbowIClassic>("I-Classic", 1, 1, 161600, 103648, 66);
  expectSet<Weak::RainbowICircumzenithal>("I-Circumzenithal", 1, 2, 60192, 103648, 66);
  expectSet<Weak::RainbowICompressed>("I-Compressed", 1, 3, 60192, 64, 66);
  expectSet<Weak::RainbowIIIClassic>("III-Classic", 3, 4, 882080, 626048, 164);
  expectSet<Weak::RainbowIIICircumzenithal>("III-Circumzenithal", 3, 5, 264608, 626048, 164);
  expectSet<Weak::RainbowIIICompressed>("III-Compressed", 3, 6, 264608, 64, 164);
  expectSet<Weak::RainbowVClassic>("V-Classic", 5, 7, 1930600, 1408736, 212);
  expectSet<Weak::RainbowVCircumzenithal>("V-Circumzenithal", 5, 8, 536136, 1408736, 212);
  expectSet<Weak::RainbowVCompressed>("V-Compressed", 5, 9, 536136, 64, 212);
}

// Each of these meets a singular system: in the first layer, the second, or at level I in both. The
// digests are of the signatures that the submitters' code gives for the seed 00 01 02 ...
TEST(Rainbow, RetriesGiveTheSubmittersSignatures) {
  using Cases = std::vector<std::pair<std::string_view, std::string_view>>;
  const auto expectSignatures = [](const std::string& set, const Cases& cases) {
    const auto key = PQC::SigningKey::FromSeed(rainbow(set), countingBytes(32));
    for (const std::string& backend : PQC::AvailableBackends()) {
      for (const auto& [message, expected] : cases) {
        Buffer signature(key.GetScheme().SignatureLength());
        key.GetScheme().WithBackend(backend).Signature(signature, message, key.ToBytes());
        EXPECT_EQ(digest(CryptoPP::SHA256(), signature), fromHex(expected))
            << set << ' ' << backend << ' ' << message;
      }
    }
  };
  expectSignatures("I-Classic",
                   {{"10", "135b2f14829366bdbced156fe9aed15b372000dc6aa3dee663393e373f284d30"},
                    {"37", "4275e0927be35b9de75566df32de79b06788dcb29545fecd79fece6fc9a67bb2"}});
  expectSignatures("III-Classic",
                   {{"326", "f16b06613bd4ec4221c8d699e14744d04b0daee8453fda06d4bbb0d785ffe9a0"},
                    {"953", "9b422387f632052a554c29414b54bb6115835434468e0179907d559188e6ebf9"}});
  expectSignatures("V-Classic",
                   {{"151", "1b3cf50ed903ebcb4f1c322cddc7eaa8813bd6b46d13129e05e2d44f979cd4ff"},
                    {"63", "c7470c312fb835564c3c79caf8297685d6bcadd68714472cb383616db83dacec"}});
}

TEST(Rainbow, EveryBitOfASignatureAndEveryEquationCounts) {
  SeededRng rng;
  const PQC::Scheme scheme = rainbow("I-Classic");
  const Signed good(scheme, rng);
  for (std::size_t bit = 0; bit < 8 * good.signature.size(); ++bit) {
    Buffer forged = good.signature;
    forged[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
    ASSERT_FALSE(scheme.Verify(forged, good.message, good.pk)) << bit;
  }
  ASSERT_NE(good.signature[0] % 16, 0);  // So a change to the coefficient of z_0^2 shows.
  for (std::size_t equation = 0; equation < 64; ++equation) {
    Buffer pk = good.pk;
    pk[equation / 2] ^= static_cast<std::uint8_t>(1U << equation % 2 * 4);
    ASSERT_FALSE(scheme.Verify(good.signature, good.message, pk)) << equation;
  }
}

TEST(Rainbow, AnImportedKeyMustFollowFromItsSeed) {
  const auto isRefused = [](const std::string& set, std::size_t position) {
    SeededRng rng;
    Buffer sk = Signed(rainbow(set), rng).sk;
    sk[position] ^= 1;
    return throwsWith<InvalidMaterial>(
        [&] { static_cast<void>(PQC::SigningKey::FromBytes(rainbow(set), sk)); },
        {set, "do not follow from the seed"});
  };
  constexpr std::size_t kCentralMap = 32 + 512 + 576 + 576 + 512;
  for (const std::size_t position : {std::size_t{0}, std::size_t{32}, kCentralMap - 1}) {
    EXPECT_TRUE(isRefused("I-Classic", position)) << position;
    EXPECT_TRUE(isRefused("I-Circumzenithal", position)) << position;
  }
  EXPECT_TRUE(isRefused("I-Classic", kCentralMap));
  EXPECT_TRUE(isRefused("I-Classic", Weak::RainbowIClassic::SECRETKEYBYTES - 1));
}

TEST(Rainbow, AKeyWhoseSystemsAreAlwaysSingularIsAnError) {
  SeededRng rng;
  const PQC::Scheme scheme = rainbow("I-Classic");
  const Signed good(scheme, rng);
  for (const std::size_t kept : {2208U, 31296U}) {  // Neither layer; only the first.
    Signed s = good;
    std::fill(&s.sk[kept], s.sk.data() + s.sk.size(), 0);
    EXPECT_TRUE(throwsWith<InvalidMaterial>([&] { scheme.Signature(s.signature, s.message, s.sk); },
                                            {scheme.Name(), "gives no signature"}));
    EXPECT_EQ(s.signature, Buffer(s.signature.size()));
  }
}

TEST(Rainbow, ACircumzenithalKeyWithoutItsSeedSignsButHasNoPublicHalf) {
  SeededRng rng;
  const PQC::Scheme scheme = rainbow("I-Circumzenithal");
  const Signed good(scheme, rng);
  const std::string file = PQC::SigningKey::FromBytes(scheme, good.sk).ToPEM();
  const auto key = std::get<PQC::SigningKey>(PQC::LoadKey(file, PQC::LoadOptions().AllowBroken()));
  EXPECT_EQ(copyOf(PQC::Signer(key).Sign(rng, good.message)), good.signature);
  EXPECT_TRUE(throwsWith<InvalidMaterial>([&] { static_cast<void>(PQC::VerifyingKey(key)); },
                                          {scheme.Name(), "does not determine its public key"}));
}

TEST(Rainbow, ATypedKeyIsItsOwnOptIn) {
  using Typed = Weak::RainbowICompressed;
  const Typed::PrivateKey key(PQC::SystemRNG());
  EXPECT_EQ(saved(Typed::PrivateKey::FromPEM(key.ToPEM())), saved(key));
  EXPECT_TRUE(throwsWith<InvalidMaterial>(
      [&] { static_cast<void>(PQC::SigningKey::FromPEM(key.ToPEM())); }, {"broken"}));
}

}  // namespace
}  // namespace pqcpp::test
