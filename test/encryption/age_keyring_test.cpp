// Passphrases and X25519 identities for age files.
#include <cryptopp/base64.h>
#include <cryptopp/chachapoly.h>
#include <cryptopp/scrypt.h>

#include "test/encryption/pump.h"

namespace pqcpp::test {
namespace {

namespace Age = PQC::Age;
using std::string;

const string kText = "pqcpp";

string base64(PQC::ByteView bytes) {
  const string padded = pumped(CryptoPP::Base64Encoder(nullptr, false), bytes);
  return padded.substr(0, padded.find('='));
}

string sealed(const Age::Passphrase& passphrase) {
  return pumped(Age::EncryptionFilter(PQC::SystemRNG(), passphrase), kText);
}

string withWorkFactor(string file, const string& workFactor) {
  return file.replace(file.find(" 2\n") + 1, 1, workFactor);
}

TEST(AgePassphrase, TheStanzaIsTheSpecifications) {
  SeededRng rng;
  const Buffer fileKey = rng.bytes(16);
  const Buffer salt = rng.bytes(16);
  const Buffer labelled = concat({string("age-encryption.org/v1/scrypt"), salt});
  Buffer key(32);
  CryptoPP::Scrypt().DeriveKey(key.data(), key.size(), copyOf(kText).data(), kText.size(),
                               labelled.data(), labelled.size(), 32, 8, 1);
  CryptoPP::ChaCha20Poly1305::Encryption cipher;
  cipher.SetKeyWithIV(key.data(), key.size(), Buffer(12).data(), 12);
  const string body = pumped(CryptoPP::AuthenticatedEncryptionFilter(cipher), fileKey);

  SeededRng same;
  const string file = pumped(Age::EncryptionFilter(same, Age::Passphrase("pqcpp", 5)), kText);
  EXPECT_EQ(file.substr(0, file.find("--- ")),
            "age-encryption.org/v1\n-> scrypt " + base64(salt) + " 5\n" + base64(body) + "\n");
  EXPECT_EQ(pumped(Age::DecryptionFilter(Age::Passphrase(kText)), file), kText);
  EXPECT_TRUE(throwsWith<Age::NoMatchingIdentity>(
      [&] { pumped(Age::DecryptionFilter(Age::Passphrase("pqcpP")), file); }, {"is wrong"}));
}

TEST(AgePassphrase, IsAskedForOnlyByASoundFileThatNeedsIt) {
  const Age::Identity identity(PQC::SystemRNG());
  int asked = 0;
  Age::Keyring keys;
  keys.Add(identity).SetPassphraseSource([&] { return ++asked, Age::Passphrase(kText); });
  const auto open = [&](const string& file) { return pumped(Age::DecryptionFilter(keys), file); };
  const string file = sealed(Age::Passphrase(kText, 2));

  EXPECT_EQ(
      open(pumped(Age::EncryptionFilter(PQC::SystemRNG(), {Age::Recipient(identity)}), kText)),
      kText);
  EXPECT_TRUE(throwsWith<Age::WorkFactorTooHigh>([&] { open(withWorkFactor(file, "21")); },
                                                 {"21 (2 GiB", "limit of 20"}));
  for (const char* bad : {"0", "02", "+2", "2 2", "31", "4294967298"}) {
    EXPECT_TRUE(throwsWith<CryptoPP::InvalidCiphertext>([&] { open(withWorkFactor(file, bad)); },
                                                        {"from 1 to 30"}));
  }
  keys.SetMaxWorkFactor(1);
  EXPECT_THROW(open(file), Age::WorkFactorTooHigh);
  EXPECT_EQ(asked, 0);
  keys.SetMaxWorkFactor(2);
  EXPECT_EQ(open(file), kText);
  EXPECT_EQ(asked, 1);
}

TEST(AgePassphrase, MisuseIsNamed) {
  EXPECT_TRUE(throwsWith<InvalidArgument>([] { Age::Passphrase(""); }, {"empty"}));
  for (const unsigned workFactor : {0U, 21U})
    EXPECT_TRUE(
        throwsWith<InvalidArgument>([&] { Age::Passphrase("a", workFactor); }, {"1 to 20"}));
  EXPECT_THROW(Age::Keyring().SetMaxWorkFactor(31), InvalidArgument);
  EXPECT_THROW(Age::DecryptionFilter{Age::Keyring()}, InvalidArgument);
  EXPECT_THROW(Age::EncryptionFilter(CryptoPP::NullRNG(), Age::Passphrase("a")), InvalidArgument);
}

TEST(AgeKeyring, TakesBothTypesOfIdentityOrNothing) {
  const string both = fixture("x25519-identity.txt") + "AGE-PLUGIN-A-1\n" + fixture("identity.txt");
  Age::Keyring keys;
  EXPECT_TRUE(throwsWith<InvalidMaterial>([&] { keys.AddText(both + "AGE-SECRET-KEY-1QQ"); },
                                          {"line ", "cut short"}));
  EXPECT_EQ(keys.AddText("# none\n").IdentityCount(), 0U);
  EXPECT_EQ(keys.AddText(both).IdentityCount(), 2U);
  for (const char* name : {"x25519.age", "armored.age"})
    EXPECT_EQ(pumped(Age::DecryptionFilter(keys), fixture(name)), kText);
  EXPECT_TRUE(throwsWith<InvalidMaterial>(
      [&] {
        static_cast<void>(Age::X25519Identity::FromString(keys.GetIdentities()[0].ToString()));
      },
      {"expected an X25519 identity"}));
}

TEST(AgeFixtures, ThoseUnderAPassphraseStillOpen) {
  const Age::Passphrase passphrase("pqcpp");
  EXPECT_EQ(pumped(Age::DecryptionFilter(passphrase), fixture("passphrase.age")), kText);
  EXPECT_EQ(pumped(Age::DecryptionFilter(passphrase), fixture("protected-identity.age")),
            fixture("identity.txt"));
}

}  // namespace
}  // namespace pqcpp::test
