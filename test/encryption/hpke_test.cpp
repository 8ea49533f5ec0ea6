// HPKE: its contexts, and its encryptor and decryptor in the place of ECIES.
#include <cryptopp/algparam.h>
#include <cryptopp/argnames.h>

#include <limits>
#include <memory>
#include <sstream>
#include <type_traits>
#include <utility>

#include "test/encryption/pump.h"
#include "test/support/child.h"
#include "test/support/sampling.h"
#include "test/support/small_stack.h"

namespace pqcpp::test {
namespace {

namespace HPKE = PQC::HPKE;
namespace Name = CryptoPP::Name;
using CryptoPP::InvalidCiphertext;
using CryptoPP::NullRNG;
using CryptoPP::PK_DecryptorFilter;
using CryptoPP::PK_EncryptorFilter;
using HPKE::AEAD;
using HPKE::KDF;

constexpr std::string_view kText = "pqcpp";
constexpr std::string_view kInfo = "info";
constexpr std::string_view kAad = "aad";

static_assert(!std::is_copy_constructible_v<HPKE::Sender> &&
              std::is_move_assignable_v<HPKE::Sender>);

class Hpke : public testing::TestWithParam<AEAD> {
 protected:
  SeededRng rng;
  const HPKE::Suite suite{KDF::HKDF_SHA256, GetParam()};
  const PQC::XWing::PrivateKey key{rng};
  const PQC::XWing::PublicKey publicKey{key};
  const HPKE::Decryptor decryptor{key, suite, kInfo};
  const HPKE::Encryptor encryptor{decryptor};

  Buffer encrypted(PQC::ByteView plaintext,
                   const CryptoPP::NameValuePairs& parameters = CryptoPP::g_nullNameValuePairs) {
    Buffer ciphertext(encryptor.CiphertextLength(plaintext.size()));
    SeededRng same;
    encryptor.Encrypt(same, plaintext.data(), plaintext.size(), ciphertext.data(), parameters);
    return ciphertext;
  }

  static bool isRefused(const HPKE::Decryptor& by, const Buffer& ciphertext) {
    Buffer plaintext(by.MaxPlaintextLength(ciphertext.size()));
    return !by.Decrypt(NullRNG(), ciphertext.data(), ciphertext.size(), plaintext.data())
                .isValidCoding &&
           plaintext == Buffer(plaintext.size());
  }
};
INSTANTIATE_TEST_SUITE_P(, Hpke,
                         testing::Values(AEAD::AES128_GCM, AEAD::AES256_GCM,
                                         AEAD::ChaCha20_Poly1305));

TEST_P(Hpke, TheCallsTheFiltersAndTheContextsAgree) {
  for (const std::size_t length : {0U, 1U, 64U, 16'383U, 16'384U, 16'385U, 50'000U}) {
    const Buffer plaintext = rng.bytes(length);
    const Buffer ciphertext = encrypted(plaintext);
    SeededRng same;
    HPKE::Sender sender(same, publicKey, suite, kInfo);
    EXPECT_EQ(concat({sender.EncapsulatedKey(), sender.Seal(plaintext)}), ciphertext);

    Buffer opened(decryptor.MaxPlaintextLength(ciphertext.size()));
    EXPECT_EQ(decryptor.Decrypt(NullRNG(), ciphertext.data(), ciphertext.size(), opened.data()),
              CryptoPP::DecodingResult(length));
    EXPECT_EQ(opened, plaintext);
    for (const std::size_t piece : {std::size_t{333}, SIZE_MAX}) {
      SeededRng again;
      EXPECT_EQ(pumped(PK_EncryptorFilter(again, encryptor), plaintext, piece), textOf(ciphertext));
      EXPECT_EQ(pumped(PK_DecryptorFilter(NullRNG(), decryptor), ciphertext, piece),
                textOf(plaintext));
    }
  }
}

TEST_P(Hpke, TheEncryptionFilterStreamsAndStartsEachMessageAfresh) {
  std::string first;
  PK_EncryptorFilter filter(rng, encryptor, new CryptoPP::StringSink(first));
  const Buffer plaintext = rng.bytes(100'000);
  filter.Put(plaintext.data(), plaintext.size());
  EXPECT_GT(first.size(), 80'000U);
  filter.MessageEnd();
  std::string second;
  pump(filter, plaintext, second);
  EXPECT_NE(first.substr(0, 32), second.substr(0, 32));
  for (const std::string& ciphertext : {first, second})
    EXPECT_EQ(pumped(PK_DecryptorFilter(rng, decryptor), ciphertext), textOf(plaintext));
}

TEST_P(Hpke, EveryAlteredCutOrExtendedCiphertextIsRefusedAndNothingIsReleased) {
  const Buffer good = encrypted(rng.bytes(40));
  ASSERT_FALSE(isRefused(decryptor, good));
  for (std::size_t i = 0; i < good.size(); i += i < 1080 ? 40 : stride()) {
    Buffer altered = good;
    altered[i] ^= static_cast<std::uint8_t>(1U << rng.below(8));
    ASSERT_TRUE(isRefused(decryptor, altered)) << i;
    ASSERT_TRUE(isRefused(decryptor, copyOf({good.data(), i}))) << i;
  }
  for (const auto& [bad, cause] : {std::pair(concat({good, Buffer(1)}), "fails authentication"),
                                   std::pair(Buffer(1135), "at least 1136")}) {
    PK_DecryptorFilter filter(rng, decryptor);
    std::string released;
    const auto decrypt = [&, input = bad] { pump(filter, input, released); };
    EXPECT_TRUE(throwsWith<InvalidCiphertext>(decrypt, {"X-Wing", cause}));
    EXPECT_EQ(released, "");
  }
}

TEST_P(Hpke, AFilterTakesTheMessageAfterOneThatFailed) {
  const Buffer good = encrypted(kText);
  std::string output;
  PK_DecryptorFilter decrypting(NullRNG(), decryptor);
  EXPECT_THROW(pump(decrypting, concat({good, Buffer(1)}), output), InvalidCiphertext);
  pump(decrypting, good, output);
  EXPECT_EQ(output, kText);

  // The rest of a message must not pass for a whole one.
  struct FailsOnce : SeededRng {
    bool hasFailed = false;
    void GenerateBlock(CryptoPP::byte* out, std::size_t size) override {
      if (!std::exchange(hasFailed, true)) throw FailingRng::Failure();
      SeededRng::GenerateBlock(out, size);
    }
  } failsOnce;
  PK_EncryptorFilter encrypting(failsOnce, encryptor);
  output.clear();
  EXPECT_THROW(pump(encrypting, kInfo, output), FailingRng::Failure);
  EXPECT_THROW(encrypting.MessageEnd(), FailingRng::Failure);
  pump(encrypting, kText, output);
  EXPECT_EQ(output, textOf(good));
}

#if defined(__unix__)
TEST_P(Hpke, AChildProcessSealsNothingThatItsParentBegan) {
  HPKE::Sender sender(rng, publicKey, suite);
  HPKE::Receiver receiver(key, sender.EncapsulatedKey(), suite);
  PK_EncryptorFilter begun(rng, encryptor);
  PK_EncryptorFilter idle(rng, encryptor);
  PQC::Age::EncryptionFilter file(rng, {PQC::Age::Recipient(publicKey)});
  begun.Put(1);
  file.Put(1);
  const auto sealed = sender.Seal(kText);
  const auto refuses = [](const std::function<void()>& use) {
    return holdsInChild(
        [&] { return static_cast<bool>(throwsWith<CryptoPP::Exception>(use, {"fork()"})); });
  };
  EXPECT_TRUE(refuses([&] { static_cast<void>(sender.Seal(kText)); }));
  EXPECT_TRUE(refuses([&] { begun.MessageEnd(); }));
  EXPECT_TRUE(refuses([&] { file.Put(2); }));
  EXPECT_FALSE(refuses([&] { idle.MessageEnd(); }));
  EXPECT_TRUE(holdsInChild([&] { return textOf(receiver.Open(sealed)) == kText; }));
  EXPECT_EQ(textOf(receiver.Open(sealed)), kText);
  EXPECT_EQ(textOf(receiver.Open(sender.Seal(kInfo))), kInfo);
}
#endif

TEST_P(Hpke, AnotherKeySuiteOrInfoIsRefused) {
  const Buffer good = encrypted(kText);
  EXPECT_TRUE(isRefused(HPKE::Decryptor(PQC::XWing::PrivateKey(rng), suite, kInfo), good));
  EXPECT_TRUE(isRefused(HPKE::Decryptor(key, {KDF::HKDF_SHA384, suite.aead}, kInfo), good));
  EXPECT_TRUE(isRefused(HPKE::Decryptor(key, suite), good));
}

TEST_P(Hpke, TheParametersOfEciesAreAssociatedDataAndInfo) {
  const auto parameters = [] {
    using CryptoPP::ConstByteArrayParameter;
    return CryptoPP::MakeParameters(Name::EncodingParameters(), ConstByteArrayParameter("aad"))(
        Name::KeyDerivationParameters(), ConstByteArrayParameter("pqcpp"));
  };
  EXPECT_TRUE(encryptor.ParameterSupported(Name::EncodingParameters()));
  EXPECT_FALSE(decryptor.ParameterSupported(Name::IV()));
  const Buffer ciphertext = encrypted(kText, parameters());
  HPKE::Receiver receiver(key, {ciphertext.data(), 1120}, suite, kText);
  EXPECT_EQ(textOf(receiver.Open({&ciphertext[1120], 21}, kAad)), kText);

  const std::unique_ptr<CryptoPP::BufferedTransformation> filter(
      decryptor.CreateDecryptionFilter(rng, nullptr, parameters()));
  EXPECT_EQ(pumped(std::move(*filter), ciphertext), kText);
}

TEST_P(Hpke, MessagesOpenOnlyInOrderAndAFailureLosesNone) {
  HPKE::Sender sender(rng, publicKey, suite);
  HPKE::Receiver receiver(key, sender.EncapsulatedKey(), suite);
  const auto first = sender.Seal(kText, kAad);
  const auto second = sender.Seal({});
  const auto refuses = [&](PQC::ByteView ciphertext, PQC::ByteView aad, const char* cause) {
    return throwsWith<InvalidCiphertext>([&] { static_cast<void>(receiver.Open(ciphertext, aad)); },
                                         {cause});
  };
  EXPECT_TRUE(refuses(second, {}, "message 1 fails"));
  EXPECT_TRUE(refuses(first, {}, "message 1 fails"));
  EXPECT_TRUE(refuses(Buffer(15), {}, "shorter"));
  EXPECT_EQ(textOf(receiver.Open(first, kAad)), kText);
  EXPECT_TRUE(refuses(first, kAad, "message 2 fails"));
  EXPECT_TRUE(receiver.Open(second).empty());
}

TEST_P(Hpke, OneEncryptorServesManyThreadsAndASmallStack) {
  const auto roundTrip = [&](std::uint32_t /*index*/) {
    const std::string sealed = pumped(PK_EncryptorFilter(PQC::SystemRNG(), encryptor), kText);
    EXPECT_EQ(pumped(PK_DecryptorFilter(NullRNG(), decryptor), sealed), kText);
  };
  onThreads(4, roundTrip);
  runOnSmallStack([&] { roundTrip(0); });
}

TEST_P(Hpke, AFailingGeneratorLeavesZerosAndEncryptionRefusesOverlap) {
  Buffer buffer(1140, 7);
  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [&] { encryptor.Encrypt(rng, buffer.data(), 4, buffer.data()); }, {"overlaps"}));
  EXPECT_EQ(buffer, Buffer(1140, 7));
  FailingRng failing(0);
  EXPECT_THROW(encryptor.Encrypt(failing, Buffer(4).data(), 4, buffer.data()), FailingRng::Failure);
  EXPECT_EQ(buffer, Buffer(1140));
}

TEST_P(Hpke, DecryptionWorksInPlaceAndAFailureKeepsTheCiphertext) {
  for (const std::size_t length : {1U, 100U, 5000U}) {
    const Buffer plaintext = rng.bytes(length);
    const Buffer good = concat({Buffer(7), encrypted(plaintext), Buffer(length)});
    const std::size_t sealedBytes = encryptor.CiphertextLength(length);
    // Before the ciphertext, at its start, around the sealed message's, and over its tag.
    for (const std::size_t at : {0U, 7U, 1126U, 1127U, 1128U, 1140U}) {
      Buffer buffer = good;
      const auto decrypt = [&] {
        return decryptor.Decrypt(NullRNG(), &buffer[7], sealedBytes, &buffer[at]);
      };
      buffer[6 + sealedBytes] ^= 1;
      EXPECT_FALSE(decrypt().isValidCoding);
      buffer[6 + sealedBytes] ^= 1;
      EXPECT_EQ(buffer, good);
      EXPECT_EQ(decrypt(), CryptoPP::DecodingResult(length));
      EXPECT_EQ(copyOf({&buffer[at], length}), plaintext) << at;
    }
  }
}

// The lengths are pretended, so a call that goes on to the message crashes.
TEST_P(Hpke, AMessageOverTheCiphersLimitIsRefusedUnread) {
  const std::uint64_t limit =
      GetParam() == AEAD::ChaCha20_Poly1305 ? 274'877'906'880 : 68'719'476'704;
  if (limit >= std::numeric_limits<std::size_t>::max()) GTEST_SKIP() << "no buffer is that long";
  const auto length = static_cast<std::size_t>(limit + 1);
  Buffer front = encrypted({});
  const auto beyond = reinterpret_cast<std::uintptr_t>(front.data()) + 2 * length;
  auto* const other = reinterpret_cast<std::uint8_t*>(beyond);
  EXPECT_TRUE(
      throwsWith<InvalidArgument>([&] { encryptor.Encrypt(rng, other, length, front.data()); },
                                  {"at most " + std::to_string(limit)}));
  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [&] { static_cast<void>(HPKE::Sender(rng, publicKey, suite).Seal({other, length})); },
      {"at most " + std::to_string(limit)}));
  EXPECT_FALSE(decryptor.Decrypt(rng, front.data(), front.size() + length, other).isValidCoding);
}

TEST(HpkeMisuse, IsNamed) {
  SeededRng rng;
  const PQC::MLKEM512::PrivateKey key(rng);
  const PQC::EncapsulationKey publicKey(key);
  const HPKE::Suite exportOnly{KDF::HKDF_SHA256, AEAD::ExportOnly};
  HPKE::Sender sender(rng, publicKey, exportOnly);
  const auto expectRefused = [](const std::function<void()>& call, const char* cause) {
    EXPECT_TRUE(throwsWith<InvalidArgument>(call, {"HPKE", cause}));
  };
  expectRefused([&] { HPKE::Decryptor{PQC::Kyber512::PrivateKey(rng)}; }, "is of Kyber512");
  expectRefused([&] { HPKE::Decryptor{PQC::X25519MLKEM768::PrivateKey(rng)}; }, "ML-KEM, X-Wing");
  expectRefused([&] { HPKE::Decryptor(key, {KDF{20}}); }, "KDF with the identifier 20");
  expectRefused([&] { HPKE::Decryptor(key, {KDF::HKDF_SHA256, AEAD{9}}); },
                "AEAD with the identifier 9");
  expectRefused([&] { HPKE::Encryptor(publicKey, exportOnly); }, "no cipher");
  expectRefused([&] { static_cast<void>(sender.Seal(kText)); }, "no cipher");
  expectRefused([&] { static_cast<void>(sender.Export({}, 8161)); }, "at most 8160");
  expectRefused([&] { static_cast<void>(HPKE::DeriveKey(key.GetScheme(), Buffer(31))); }, "32");
  EXPECT_EQ(sender.Export({}, 8160).size(), 8160U);
  EXPECT_TRUE(
      throwsWith<InvalidCiphertext>([&] { HPKE::Receiver(key, Buffer(767)); }, {"768", "767"}));
  EXPECT_TRUE(
      throwsWith<InvalidArgument>([&] { HPKE::Sender(NullRNG(), publicKey); }, {"NullRNG"}));
  EXPECT_THROW(static_cast<void>(HPKE::Encryptor().CiphertextLength(1)), InvalidMaterial);
  EXPECT_EQ(HPKE::Encryptor(publicKey).CiphertextLength(SIZE_MAX), 0U);
  std::uint8_t byte = 0;
  EXPECT_THROW(HPKE::Encryptor(publicKey).Encrypt(rng, &byte, SIZE_MAX, &byte),
               CryptoPP::PK_Encryptor::InvalidPlaintextLength);
  const HPKE::Sender heir = std::move(sender);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  expectRefused([&] { static_cast<void>(sender.Export({}, 1)); }, "moved from");
}

TEST(HpkeMisuse, APointOffItsCurveIsAnInvalidCiphertext) {
  SeededRng rng;
  const HPKE::Decryptor decryptor(rng, PQC::MLKEM768P256::GetScheme());
  Buffer sealed = copyOf(pumped(PK_EncryptorFilter(rng, HPKE::Encryptor(decryptor)), kText));
  sealed[1152] ^= 1;
  Buffer opened(kText.size());
  EXPECT_FALSE(decryptor.Decrypt(rng, sealed.data(), sealed.size(), opened.data()).isValidCoding);
  EXPECT_TRUE(throwsWith<InvalidCiphertext>(
      [&] { pumped(PK_DecryptorFilter(rng, decryptor), sealed); }, {"MLKEM768-P256", "curve"}));
  EXPECT_TRUE(throwsWith<InvalidCiphertext>(
      [&] { HPKE::Receiver(decryptor.GetKey(), {sealed.data(), 1153}); }, {"curve"}));
}

TEST(HpkeFixtures, WhatPqcppWroteWithTheDefaultSuiteStillOpens) {
  HPKE::Decryptor decryptor;
  load(decryptor.AccessKey(), saved(PQC::XWing::PrivateKey::FromSeed(countingBytes(32))));
  EXPECT_EQ(decryptor.AlgorithmName(), "HPKE(X-Wing, HKDF-SHA256, ChaCha20Poly1305)");
  EXPECT_EQ(pumped(PK_DecryptorFilter(NullRNG(), decryptor), fromHex(fixture("hpke.hex"))), kText);
}

TEST(HpkeFixtures, ContextsMatchGosAcrossTheCarryOfTheSequenceNumber) {
  std::istringstream file(fixture("hpke-go.txt"));
  std::size_t contexts = 0;
  for (std::string name, randomness, enc, exported; file >> name; ++contexts) {
    std::uint16_t kdf = 0;
    std::uint16_t aead = 0;
    file >> kdf >> aead >> randomness >> enc >> exported;
    const HPKE::Suite suite{KDF{kdf}, AEAD{aead}};
    const auto key = HPKE::DeriveKey(PQC::Scheme::Find(name), countingBytes(64));
    FixedRng rng(fromHex(randomness));
    HPKE::Sender sender(rng, PQC::EncapsulationKey(key), suite, kInfo);
    HPKE::Receiver receiver(key, fromHex(enc), suite, kInfo);
    EXPECT_EQ(copyOf(receiver.Export(std::string_view("context"), 100)), fromHex(exported));
    for (int sequence = 0; sequence <= 256 && suite.aead != AEAD::ExportOnly; ++sequence) {
      const Buffer sealed = copyOf(sender.Seal(kText, kAad));
      ASSERT_EQ(textOf(receiver.Open(sealed, kAad)), kText);
      if (std::string theirs; (sequence == 0 || sequence >= 255) && file >> theirs) {
        EXPECT_EQ(sealed, fromHex(theirs)) << name << ' ' << sequence;
      }
    }
  }
  EXPECT_EQ(contexts, 4U);
}

}  // namespace
}  // namespace pqcpp::test
