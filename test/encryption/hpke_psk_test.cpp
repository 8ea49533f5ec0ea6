// HPKE's PSK mode, and the limits of its one-stage KDFs.
#include <cryptopp/shake.h>

#include <optional>

#include "test/encryption/pump.h"

namespace pqcpp::test {
namespace {

namespace HPKE = PQC::HPKE;
using CryptoPP::InvalidCiphertext;
using CryptoPP::PK_DecryptorFilter;
using CryptoPP::PK_EncryptorFilter;
using HPKE::KDF;
using HPKE::PreSharedKey;

constexpr std::string_view kText = "pqcpp";
constexpr std::string_view kInfo = "info";
constexpr std::string_view kId = "psk-id";

class HpkePsk : public testing::Test {
 protected:
  SeededRng rng;
  const PQC::XWing::PrivateKey key = PQC::XWing::PrivateKey::FromSeed(countingBytes(32));
  const PQC::XWing::PublicKey publicKey{key};
  const PreSharedKey psk{countingBytes(40), kId};
};

TEST_F(HpkePsk, MatchesCirclInBothDirections) {
  const Buffer theirs = fromHex(fixture("hpke-psk.hex"));
  const HPKE::Decryptor decryptor(key, {}, kInfo, psk);
  EXPECT_EQ(pumped(PK_DecryptorFilter(rng, decryptor), theirs), kText);
  FixedRng same(countingBytes(64));
  EXPECT_EQ(pumped(PK_EncryptorFilter(same, HPKE::Encryptor(decryptor)), kText), textOf(theirs));
}

TEST_F(HpkePsk, AMessageOpensOnlyWithTheSameKeyAndIdentifier) {
  const std::vector<std::optional<PreSharedKey>> choices{
      std::nullopt, psk, PreSharedKey(countingBytes(41), kId), PreSharedKey(psk.Key(), kInfo)};
  for (const KDF kdf : {KDF::HKDF_SHA384, KDF::TurboSHAKE128}) {
    for (const auto& senders : choices) {
      HPKE::Sender sender(rng, publicKey, {kdf}, kInfo, senders);
      const auto sealed = sender.Seal(kText);
      const Buffer whole = concat({sender.EncapsulatedKey(), sealed});
      for (const auto& receivers : choices) {
        Buffer opened(kText.size());
        const HPKE::Decryptor decryptor(key, {kdf}, kInfo, receivers);
        const HPKE::Receiver receiver(key, sender.EncapsulatedKey(), {kdf}, kInfo, receivers);
        EXPECT_EQ(decryptor.Decrypt(rng, whole.data(), whole.size(), opened.data()).isValidCoding,
                  &senders == &receivers);
        EXPECT_EQ(receiver.Export({}, 32) == sender.Export({}, 32), &senders == &receivers);
      }
    }
  }
}

TEST_F(HpkePsk, EveryConstructorPassesItOn) {
  CryptoPP::StringSource privateFile(textOf(saved(key)), true);
  CryptoPP::StringSource publicFile(textOf(saved(publicKey)), true);
  const HPKE::Decryptor loaded(privateFile, {}, kInfo, psk);
  for (const HPKE::Encryptor& encryptor :
       {HPKE::Encryptor(publicKey, {}, kInfo, psk), HPKE::Encryptor(key, {}, kInfo, psk),
        HPKE::Encryptor(publicFile, {}, kInfo, psk)}) {
    const std::string sealed = pumped(PK_EncryptorFilter(rng, encryptor), kText);
    EXPECT_EQ(pumped(PK_DecryptorFilter(rng, loaded), sealed), kText);
    EXPECT_THROW(pumped(PK_DecryptorFilter(rng, HPKE::Decryptor(key, {}, kInfo)), sealed),
                 InvalidCiphertext);
  }
  const HPKE::Decryptor generated(rng, key.GetScheme(), {}, kInfo, psk);
  const HPKE::Encryptor encryptor(generated.GetKey(), {}, kInfo, psk);
  EXPECT_EQ(
      pumped(PK_DecryptorFilter(rng, generated), pumped(PK_EncryptorFilter(rng, encryptor), kText)),
      kText);
}

// No published vector has a pre-shared key and a one-stage KDF, so this follows the draft's text.
TEST_F(HpkePsk, TheOneStageScheduleIsTheDrafts) {
  const auto prefixed = [](PQC::ByteView bytes) {
    return concat({Buffer{0, static_cast<std::uint8_t>(bytes.size())}, bytes});
  };
  const auto derive = [&](const Buffer& ikm, std::string_view label, const Buffer& context,
                          std::uint8_t length) {
    return digest(CryptoPP::SHAKE256(length),
                  concat({ikm, std::string_view("HPKE-v1HPKE"), fromHex("647a00110003"),
                          prefixed(label), Buffer{0, length}, context}));
  };
  const auto [enc, shared] = PQC::Encapsulator(publicKey).Encapsulate(rng);
  const Buffer secret = derive(concat({prefixed(psk.Key()), prefixed(shared)}), "secret",
                               concat({Buffer{1}, prefixed(kId), prefixed(kInfo)}), 32 + 12 + 64);
  EXPECT_EQ(copyOf(HPKE::Receiver(key, enc, {KDF::SHAKE256}, kInfo, psk).Export(kText, 50)),
            derive(copyOf({&secret[44], 64}), "sec", copyOf(kText), 50));
}

TEST_F(HpkePsk, BadInputsAreNamed) {
  const auto expectRefused = [](const std::function<void()>& call, const char* cause) {
    EXPECT_TRUE(throwsWith<InvalidArgument>(call, {"HPKE", cause}));
  };
  expectRefused([] { PreSharedKey({}, kId); }, "at least 32 random bytes, but has 0");
  expectRefused([] { PreSharedKey(Buffer(31), kId); }, "but has 31");
  expectRefused([] { PreSharedKey(Buffer(32), {}); }, "identifier must not be empty");

  const Buffer most(65'535);
  const Buffer over(65'536);
  const HPKE::Suite shake{KDF::SHAKE128};
  expectRefused([&] { HPKE::Sender(rng, publicKey, shake, over); }, "info may have at most 65535");
  expectRefused([&] { HPKE::Encryptor(key, shake, {}, PreSharedKey(over, kId)); }, "key may");
  expectRefused([&] { HPKE::Decryptor(key, shake, {}, PreSharedKey(most, over)); }, "identifier");
  EXPECT_NO_THROW(HPKE::Sender(rng, publicKey, {}, over, PreSharedKey(over, over)));
  const HPKE::Sender sender(rng, publicKey, shake, most, PreSharedKey(most, most));
  EXPECT_EQ(sender.Export(over, 65'535).size(), 65'535U);
  expectRefused([&] { static_cast<void>(sender.Export({}, 65'536)); }, "at most 65535");
}

}  // namespace
}  // namespace pqcpp::test
