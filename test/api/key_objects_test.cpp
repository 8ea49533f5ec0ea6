// How key objects behave: typed and untyped, empty, copied and moved.
#include <cryptopp/queue.h>

#include "test/support/support.h"

namespace pqcpp::test {
namespace {

using Kem = PQC::MLKEM768;

const Kem::PrivateKey kMadeBeforeMain(PQC::SystemRNG());

TEST(KeyObjects, ATypedKeyRefusesAnotherSchemeByEveryRoute) {
  const PQC::Kyber768::PrivateKey other(PQC::SystemRNG());  // It has the same sizes.
  Kem::PrivateKey key = kMadeBeforeMain;
  Kem::PublicKey publicKey(key);
  Kem::Decapsulator decapsulator(key);
  PQC::DecapsulationKey& untyped = key;
  for (const auto& route : std::initializer_list<std::function<void()>>{
           [&] { load(key, saved(other)); }, [&] { key.AssignFrom(other); },
           [&] { untyped = other; }, [&] { key = Kem::PrivateKey::FromPEM(other.ToPEM()); },
           [&] { key = Kem::PrivateKey(other); }, [&] { other.MakePublicKey(publicKey); },
           [&] { load(publicKey, saved(PQC::EncapsulationKey(other))); },
           [&] { load(decapsulator.AccessMaterial(), saved(other)); }}) {
    EXPECT_TRUE(throwsWith<InvalidMaterial>(route, {"ML-KEM-768", "Kyber768"}));
  }
  EXPECT_EQ(saved(key), saved(kMadeBeforeMain));
  EXPECT_EQ(saved(publicKey), saved(Kem::PublicKey(key)));

  PQC::DecapsulationKey copy = key;  // This one is not typed.
  copy = other;
  EXPECT_EQ(copy.AlgorithmName(), "Kyber768");
}

TEST(KeyObjects, AKeyOfTheOtherKindIsRefused) {
  PQC::SigningKey key;
  EXPECT_TRUE(throwsWith<InvalidMaterial>([&] { load(key, saved(kMadeBeforeMain)); },
                                          {"ML-KEM-768", "signature scheme", "KEM"}));
}

TEST(KeyObjects, TheWrongKindIsNamedBeforeAnyOtherFault) {
  const PQC::Scheme scheme = Kem::GetScheme();
  const Buffer shortSeed = der(
      0x30,
      {Buffer{2, 1, 0}, der(0x30, {fromHex("0609608648016503040402")}), der(4, {der(0x80, {})})});
  PQC::SigningKey key;
  for (const auto& route : std::initializer_list<std::function<void()>>{
           [&] { load(key, shortSeed); },
           [&] { static_cast<void>(PQC::SigningKey::FromSeed(scheme, {})); },
           [&] { static_cast<void>(PQC::SigningKey::FromBytes(scheme, {})); },
           [&] { static_cast<void>(PQC::VerifyingKey::FromBytes(scheme, {})); }}) {
    EXPECT_TRUE(throwsWith<InvalidMaterial>(route, {"this is a KEM"}));
  }
  EXPECT_TRUE(throwsWith<InvalidArgument>([&] { static_cast<void>(scheme.SignedMessageLength(0)); },
                                          {"needs a signature scheme"}));
}

TEST(KeyObjects, OnlyAKeyIsAssigned) {
  EXPECT_THROW(Kem::PublicKey().AssignFrom(CryptoPP::g_nullNameValuePairs), InvalidArgument);
  EXPECT_THROW(Kem::PrivateKey().AssignFrom(Kem::PublicKey(kMadeBeforeMain)), InvalidArgument);
}

TEST(KeyObjects, AnEmptyKeySaysSo) {
  Kem::PrivateKey typed;
  PQC::DecapsulationKey untyped;
  EXPECT_FALSE(typed.Validate(CryptoPP::NullRNG(), 0));
  EXPECT_EQ(typed.AlgorithmName(), "ML-KEM-768");
  EXPECT_EQ(untyped.AlgorithmName(), "unknown");
  for (const auto& use : std::initializer_list<std::function<void()>>{
           [&] { saved(typed); }, [&] { saved(untyped); },
           [&] { static_cast<void>(typed.ToBytes()); },
           [&] { static_cast<void>(Kem::PublicKey(typed)); },
           [&] { static_cast<void>(Kem::Encapsulator().Encapsulate(PQC::SystemRNG())); },
           [&] { static_cast<void>(PQC::Decapsulator().Decapsulate(Buffer(1088))); }}) {
    EXPECT_TRUE(throwsWith<InvalidMaterial>(use, {"the key is empty"}));
  }
  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [&] { untyped.GenerateRandomWithKeySize(PQC::SystemRNG(), 768); }, {"no scheme"}));
  typed.GenerateRandom(PQC::SystemRNG());
  EXPECT_TRUE(typed.Validate(CryptoPP::NullRNG(), 3));
}

TEST(KeyObjects, OperationsKeepTheirOwnCopy) {
  Kem::PrivateKey key = kMadeBeforeMain;
  const Kem::Decapsulator decapsulator(key);
  const Kem::PrivateKey moved = std::move(key);
  const Kem::PublicKey publicKey(key);  // NOLINT(bugprone-use-after-move)
  const auto sent = Kem::Encapsulator(publicKey).Encapsulate(PQC::SystemRNG());
  key.GenerateRandom(PQC::SystemRNG());
  EXPECT_EQ(copyOf(decapsulator.Decapsulate(sent.ciphertext)), copyOf(sent.sharedSecret));
  EXPECT_EQ(saved(moved), saved(kMadeBeforeMain));
}

TEST(KeyObjects, LoadLeavesWhatFollowsInTheStream) {
  CryptoPP::ByteQueue queue;
  kMadeBeforeMain.Save(queue);
  Kem::PublicKey(kMadeBeforeMain).Save(queue);
  const Kem::Decapsulator decapsulator(queue);
  const PQC::Encapsulator encapsulator(queue);
  EXPECT_TRUE(queue.IsEmpty());
  const auto sent = encapsulator.Encapsulate(PQC::SystemRNG());
  EXPECT_EQ(copyOf(decapsulator.Decapsulate(sent.ciphertext)), copyOf(sent.sharedSecret));
}

TEST(KeyObjects, TheInnerEncodingsOfCryptoppWork) {
  CryptoPP::ByteQueue queue;
  Kem::PrivateKey privateKey;
  kMadeBeforeMain.DEREncodePrivateKey(queue);
  privateKey.BERDecodePrivateKey(queue, false, 66);
  Kem::PublicKey publicKey;
  Kem::PublicKey(privateKey).DEREncodePublicKey(queue);
  publicKey.BERDecodePublicKey(queue, false, Kem::PUBLICKEYBYTES);
  EXPECT_EQ(saved(publicKey), saved(Kem::PublicKey(kMadeBeforeMain)));
}

}  // namespace
}  // namespace pqcpp::test
