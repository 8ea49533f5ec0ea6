// What is particular to SMAUG-T: the key checks, the rejection secret and Bouncy Castle's files.
#include <cryptopp/shake.h>

#include <algorithm>
#include <variant>

#include "test/support/fields.h"
#include "test/support/support.h"
#include "test/support/typed.h"

namespace pqcpp::test {
namespace {

int readField(const std::uint8_t* bytes, std::size_t width, std::size_t index) {
  int value = 0;
  for (std::size_t bit = 0, place = width * index; bit < width; ++bit, ++place)
    value |= (bytes[place / 8] >> place % 8 & 1) << bit;
  return value;
}

class SmaugTCore : public SchemeTest {
 protected:
  const Exchange good{scheme, rng};
  const std::size_t secretBytes = good.sk.size() - good.pk.size() - 32;
  const std::size_t rank = secretBytes / 64;
  const std::size_t logQ = (good.pk.size() - 32) / rank / 32;
};
PQCPP_TEST_SCHEMES(SmaugTCore, "SMAUG-T");

TEST(SmaugTTypes, MatchTheSpecification) {
  using enum PQC::SchemeStatus;
  expectKem<PQC::SMAUGT1>({"SMAUG-T1", 1, Draft, kProjectArc + ".14.1", 672, 832, 672});
  expectKem<PQC::SMAUGT3>({"SMAUG-T3", 3, Draft, kProjectArc + ".14.2", 1088, 1312, 992});
  expectKem<PQC::SMAUGT5>({"SMAUG-T5", 5, Draft, kProjectArc + ".14.3", 1440, 1728, 1376});
  expectKem<PQC::TiMER>({"TiMER", 1, Draft, kProjectArc + ".14.4", 672, 832, 608});
  EXPECT_EQ(PQC::Scheme::Find("SMAUG-T", 1).Name(), "SMAUG-T1");
}

TEST_P(SmaugTCore, EveryCorruptedByteGivesTheExactRejectionSecret) {
  const PQC::ByteView d(&good.sk[secretBytes], 32);
  for (std::size_t i = 0; i < good.ct.size(); ++i) {
    Buffer forged = good.ct;
    forged[i] ^= 1;
    const Buffer g = digest(CryptoPP::SHAKE256(64), concat({d, sha3With256(forged)}));
    ASSERT_EQ(decapsulated(scheme, forged, good.sk), Buffer(g.begin() + 32, g.end())) << i;
  }
}

TEST_P(SmaugTCore, AMalformedSecretIsRefusedAtEveryPosition) {
  for (std::size_t i = 0; i < rank * 256; ++i) {
    const bool isZero = readField(good.sk.data(), 2, i) == 1;
    for (const auto& [field, words] : {std::pair(3, "out of range"), {isZero ? 0 : 1, "weight"}}) {
      Exchange e = good;
      writeField(e.sk.data(), 2, i, field);
      ASSERT_TRUE(throwsWith<InvalidMaterial>([&] { scheme.KemDec(e.ss, e.ct, e.sk); },
                                              {scheme.Name(), words}))
          << i;
      if (i % 64 != 0) continue;
      ASSERT_TRUE(importFails(scheme, e.sk, words)) << i;
    }
  }
}

TEST_P(SmaugTCore, AnImportedSecretVectorMustBelongToItsPublicKey) {
  Buffer another = good.sk;
  std::copy_n(Exchange(scheme, rng).sk.begin(), secretBytes, another.begin());
  EXPECT_TRUE(importFails(scheme, another, "does not belong"));

  Buffer otherMatrix = good.sk;
  otherMatrix[secretBytes + 32] ^= 1;
  EXPECT_TRUE(importFails(scheme, otherMatrix, "does not belong"));
}

TEST_P(SmaugTCore, ExactlyTheNoiseFromMinusThreeToThreeIsAccepted) {
  for (const std::size_t i : {std::size_t{0}, std::size_t{300}, rank * 256 - 1}) {
    int accepted = 0;
    for (int change = -8; change <= 8; ++change) {
      Buffer altered = good.sk;
      std::uint8_t* const b = &altered[secretBytes + 64];
      writeField(b, logQ, i, readField(b, logQ, i) + change);
      accepted += importFails(scheme, altered, "does not belong") ? 0 : 1;
    }
    EXPECT_EQ(accepted, 7) << i;
  }
}

TEST(SmaugTFiles, BouncyCastleWrapsBothKeysInOctetStrings) {
  std::uint8_t number = 0;
  for (const char* name : {"SMAUG-T1", "SMAUG-T3", "SMAUG-T5", "TiMER"}) {
    SeededRng rng;
    const Exchange e(PQC::Scheme::Find(name), rng);
    const Buffer oid = concat({fromHex("2B0601040181B01A050B"), Buffer{++number}});
    const Buffer algorithm = der(0x30, {der(6, {oid})});
    const auto spki = [&](const Buffer& bits) {
      return der(0x30, {algorithm, der(3, {Buffer{0}, bits})});
    };

    const Buffer privateFile = der(0x30, {Buffer{2, 1, 0}, algorithm, der(4, {der(4, {e.sk})})});
    const auto privateKey = std::get<PQC::DecapsulationKey>(PQC::LoadKey(privateFile));
    EXPECT_EQ(privateKey.AlgorithmName(), name);
    EXPECT_EQ(saved(privateKey), privateFile);

    const Buffer wrapped = der(4, {e.pk});
    EXPECT_EQ(saved(PQC::EncapsulationKey(privateKey)), spki(wrapped));
    auto publicKey = std::get<PQC::EncapsulationKey>(PQC::LoadKey(spki(wrapped)));
    EXPECT_EQ(copyOf(publicKey.ToBytes()), e.pk);

    CryptoPP::ByteQueue field;
    publicKey.DEREncodePublicKey(field);
    ASSERT_EQ(field.CurrentSize(), wrapped.size());
    publicKey.BERDecodePublicKey(field, false, wrapped.size());
    EXPECT_EQ(saved(publicKey), spki(wrapped));

    for (const Buffer& bits : {e.pk, concat({wrapped, Buffer{0}})}) {
      EXPECT_TRUE(throwsWith<BERDecodeErr>([&] { static_cast<void>(PQC::LoadKey(spki(bits))); },
                                           {"OCTET STRING"}));
    }
    EXPECT_TRUE(throwsWith<BERDecodeErr>(
        [&] { static_cast<void>(PQC::LoadKey(spki(der(4, {Buffer(31)})))); }, {name, "31"}));
  }
}

}  // namespace
}  // namespace pqcpp::test
