// What is particular to AIMer: contexts, the parts of a signature, and the checks of its keys.
#include <cryptopp/sha.h>
#include <cryptopp/shake.h>

#include <set>

#include "test/support/support.h"
#include "test/support/typed.h"

namespace pqcpp::test {
namespace {

using Small = PQC::AIMer128f;

template <class Typed>
void expectSet(const std::string& set, int level, int number, std::size_t publicKey,
               std::size_t privateKey, std::size_t signature) {
  expectSignatureScheme<Typed>({"AIMer-" + set, level, PQC::SchemeStatus::Draft,
                                kProjectArc + ".17." + std::to_string(number), publicKey,
                                privateKey, signature});
}

TEST(AimerTypes, MatchTheSubmittersSizes) {
  expectSet<PQC::AIMer128f>("128f", 1, 1, 32, 48, 6944);
  expectSet<PQC::AIMer128s>("128s", 1, 2, 32, 48, 4704);
  expectSet<PQC::AIMer192f>("192f", 3, 3, 48, 72, 15408);
  expectSet<PQC::AIMer192s>("192s", 3, 4, 48, 72, 10320);
  expectSet<PQC::AIMer256f>("256f", 5, 5, 64, 96, 31360);
  expectSet<PQC::AIMer256s>("256s", 5, 6, 64, 96, 20224);
}

// The known answers have no context. These are digests of the signatures that the submitters' code
// gives for the seed 00 01 02 ..., such a context, and zeros for rnd.
TEST(Aimer, ContextsGiveTheSubmittersSignatures) {
  const std::vector<std::pair<std::size_t, std::string_view>> cases{
      {0, "97af7673ba8aeb6035a27e72f239e22e97961dfb90c0010ff85909d14d00e170"},
      {1, "a5c414275c27d72fca7319fa583405d000b506c0c3de3c22c7a2187d7308866a"},
      {255, "77d43e15aca6d237f8b6aa522568f86976d68724e7ad4255ac556740066a1707"}};
  const auto key = Small::PrivateKey::FromSeed(countingBytes(32));
  const std::string_view message = "context";
  for (const auto& [length, expected] : cases) {
    const auto options = PQC::SignatureOptions().Context(countingBytes(length));
    const Buffer signature =
        copyOf(Small::Signer(key, options.Deterministic()).Sign(CryptoPP::NullRNG(), message));
    EXPECT_EQ(digest(CryptoPP::SHA256(), signature), fromHex(expected)) << length;
    FixedRng zeros{Buffer(16)};
    EXPECT_EQ(copyOf(Small::Signer(key, options).Sign(zeros, message)), signature) << length;
    EXPECT_EQ(Small::Verifier(Small::PublicKey(key)).Verify(message, signature), length == 0);
  }
}

// The last party takes the corrections and the constants, so verification differs if it is hidden.
TEST(Aimer, EveryElementOfAnOpeningCountsWhicheverPartyIsHidden) {
  constexpr std::size_t kElement = 16;
  constexpr std::size_t kOpenings = 5 * kElement;  // After the salt, h1 and h2.
  constexpr std::size_t kOpening = 13 * kElement;
  SeededRng rng;
  const PQC::Scheme scheme = Small::GetScheme();
  const Signed good(scheme, rng);
  const Buffer h2(&good.signature[3 * kElement], &good.signature[kOpenings]);
  const Buffer challenge = digest(CryptoPP::SHAKE128(33), h2);

  const auto expectEachCounts = [&](std::size_t first, std::size_t end) {
    for (std::size_t at = first; at < end; at += kElement) {
      Buffer forged = good.signature;
      forged[at + kElement - 1] ^= 0x80;
      EXPECT_FALSE(scheme.Verify(forged, good.message, good.pk)) << at;
    }
  };
  expectEachCounts(0, kOpenings);
  std::set<bool> kinds;
  for (std::size_t k = 0; k < challenge.size(); ++k) {
    if (kinds.insert(challenge[k] % 16 == 15).second || k + 1 == challenge.size())
      expectEachCounts(kOpenings + k * kOpening, kOpenings + (k + 1) * kOpening);
  }
  EXPECT_EQ(kinds.size(), 2U);
}

TEST(Aimer, ASecretThatIsNotThePublicKeysIsRefused) {
  SeededRng rng;
  const PQC::Scheme scheme = Small::GetScheme();
  const Signed good(scheme, rng);
  for (std::size_t position = 0; position < good.sk.size(); ++position) {
    Signed s = good;
    s.sk[position] ^= 1;
    for (const std::function<void()>& use : std::vector<std::function<void()>>{
             [&] { static_cast<void>(Small::PrivateKey::FromBytes(s.sk)); },
             [&] { scheme.Signature(s.signature, s.message, s.sk); }}) {
      EXPECT_TRUE(throwsWith<InvalidMaterial>(use, {scheme.Name(), "does not give the public key"}))
          << position;
    }
  }
}

/// At n = 128, the pt for which x_j = A_j(pt) + b_j is zero, by substitution in both factors.
Buffer ptWithZeroInput(const Buffer& iv, std::size_t j) {
  constexpr std::size_t kN = 128;
  const Buffer constants = digest(CryptoPP::SHAKE128((4 * kN + 3) * kN / 8), iv);
  const auto bit = [&](std::size_t element, std::size_t i) {
    return (constants[(element * kN + i) / 8] >> i % 8) % 2 == 1;
  };
  std::vector<bool> x(kN);
  for (std::size_t i = 0; i < kN; ++i) x[i] = bit(4 * kN + j, i);
  for (std::size_t i = 0; i < kN; ++i) {
    for (std::size_t k = i + 1; k < kN; ++k) x[k] = x[k] != (x[i] && bit(j * kN + i, k));
  }
  Buffer pt(kN / 8);
  for (std::size_t i = kN; i-- > 0;) {
    for (std::size_t k = 0; k < i; ++k) x[k] = x[k] != (x[i] && bit(j * kN + i, k));
    if (x[i]) pt[i / 8] |= static_cast<std::uint8_t>(1U << i % 8);
  }
  return pt;
}

TEST(Aimer, ASecretThatGivesAnSboxZeroIsNoKey) {
  const Buffer iv = countingBytes(16);
  for (const std::size_t j : {0U, 1U}) {
    const Buffer seed = concat({ptWithZeroInput(iv, j), iv});
    EXPECT_TRUE(throwsWith<InvalidMaterial>(
        [&] { static_cast<void>(Small::PrivateKey::FromSeed(seed)); }, {"the input zero"}));
    EXPECT_TRUE(throwsWith<InvalidMaterial>(
        [&] { static_cast<void>(Small::PrivateKey::FromBytes(concat({seed, Buffer(16)}))); },
        {"the input zero"}));
  }
}

}  // namespace
}  // namespace pqcpp::test
