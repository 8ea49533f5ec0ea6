// What operations allocate, how deep their stack goes, and what they leave behind in both.
#include <cryptopp/base64.h>
#include <cryptopp/scrypt.h>
#include <cryptopp/xed25519.h>

#include <algorithm>
#include <cstring>
#include <sstream>

#include "test/support/heap.h"
#include "test/support/quirks.h"
#include "test/support/small_stack.h"
#include "test/support/support.h"

namespace pqcpp::test {
namespace {

class MemoryTest : public SchemeTest {
 protected:
  void SetUp() override {
    if (!framesAreAsShipped() || !canWatchHeap())
      GTEST_SKIP() << "needs glibc and an optimised build without sanitizers";
  }
};

/// Whether any 16 bytes of `secret` that start at a multiple of 16 are in `memory`.
bool holdsPartOf(const Buffer& memory, const Buffer& secret) {
  const std::string_view haystack(reinterpret_cast<const char*>(memory.data()), memory.size());
  for (std::size_t i = 0; i + 16 <= secret.size(); i += 16) {
    if (haystack.find(reinterpret_cast<const char*>(&secret[i]), 0, 16) != std::string_view::npos)
      return true;
  }
  return false;
}

/// Runs `operation`, and then looks for each secret on its stack and in what it freed.
testing::AssertionResult leavesNoTrace(const std::function<void()>& operation,
                                       std::initializer_list<const Buffer*> secrets) {
  // The first call of a shared library's function makes the loader save every register on the
  // stack.
  const Buffer freed = watchHeap(operation).freed;
  const Buffer stack = runOnSmallStack(operation);
  for (const Buffer* secret : secrets) {
    if (holdsPartOf(stack, *secret))
      return testing::AssertionFailure()
             << "a secret of " << secret->size() << " bytes is on the stack";
    if (holdsPartOf(freed, *secret))
      return testing::AssertionFailure()
             << "a secret of " << secret->size() << " bytes is in the heap";
  }
  return testing::AssertionSuccess();
}

Buffer partOf(const Buffer& bytes, Quirks::Range range) {
  if (range.offset + range.size > bytes.size())
    throw std::out_of_range("this set needs a file in test/quirks");
  return copyOf({&bytes[range.offset], range.size});
}

/// Each run of the result draws the same random bytes.
std::function<void()> seeded(const std::function<void(SeededRng&)>& call) {
  return [call] {
    SeededRng same;
    call(same);
  };
}

TEST(MemoryProbes, SeeWhatIsPlanted) {
  if (!framesAreAsShipped() || !canWatchHeap()) GTEST_SKIP();
  const Buffer secret = SeededRng().bytes(32);
  const auto onStack = [&] {
    std::array<std::uint8_t, 40'000> frame{};
    std::ranges::copy(secret, frame.begin());
  };
  const auto onHeap = [&] { return Buffer(secret).size(); };
  EXPECT_GT(runOnSmallStack(onStack).size(), 39'000U);
  EXPECT_EQ(watchHeap(onHeap).allocations, 1U);
  EXPECT_EQ(watchHeap([] { return CryptoPP::AlignedSecByteBlock(64).size(); }).allocations, 1U);
  const auto oneAfterAnother = [] {
    for (const std::size_t size : {3000U, 5000U, 4000U}) static_cast<void>(Buffer(size));
  };
  EXPECT_NEAR(static_cast<double>(watchHeap(oneAfterAnother).peakBytes), 5000, 32);
  EXPECT_FALSE(leavesNoTrace(onStack, {&secret}));
  EXPECT_FALSE(leavesNoTrace(onHeap, {&secret}));
}

class SmallKem : public MemoryTest {};
INSTANTIATE_TEST_SUITE_P(, SmallKem, testing::ValuesIn(schemesWhere([](const PQC::Scheme& scheme) {
                           return quirksOf(scheme).stackBytes.has_value();
                         })),
                         nameOfParameter);

TEST_P(SmallKem, ByteCallsAllocateNothingAndFitTheirStack) {
  Exchange e(scheme);
  const auto exchange = [&] {
    scheme.KemKeypair(e.pk, e.sk);
    scheme.KemEnc(e.ct, e.ss, e.pk);
    scheme.KemDec(e.ss, e.ct, e.sk);
  };
  EXPECT_EQ(watchHeap(exchange).allocations, 0U);
  const std::size_t depth = runOnSmallStack(exchange).size();
  EXPECT_LE(depth, quirksOf(scheme).stackBytes.value());
  std::cout << "stack: " << depth << " bytes\n";
}

class SaberMemory : public MemoryTest {};
PQCPP_TEST_SCHEMES(SaberMemory, "Saber");

TEST_P(SaberMemory, ByteCallsAllocateNothing) {
  Exchange e(scheme);
  const auto exchange = [&] {
    scheme.KemKeypair(e.pk, e.sk);
    scheme.KemEnc(e.ct, e.ss, e.pk);
    scheme.KemDec(e.ss, e.ct, e.sk);
  };
  EXPECT_EQ(watchHeap(exchange).allocations, 0U);
}

class StackErasure : public MemoryTest {};
PQCPP_TEST_SCHEMES(StackErasure, PQC::SchemeKind::KEM, PQC::SchemeKind::Signature);

/// Spilled registers match no pattern, so this checks that no frame went deeper than the eraser.
/// A later eraser, from a frame a little higher, leaves its own calls within what the first erased.
void expectErased(const std::function<void()>& operation, std::ptrdiff_t laterErasers = 0) {
  operation();
  const Buffer stack = runOnSmallStack(operation);
  constexpr std::ptrdiff_t kErasersOwnCalls = 64;
  ASSERT_GT(stack.size(), 4096U);
  EXPECT_GE(
      std::count(stack.begin() + kErasersOwnCalls, stack.begin() + kErasersOwnCalls + 4000, 0),
      4000 - laterErasers * kErasersOwnCalls);
}

TEST(SystemGenerator, ErasesTheStackAfterALongRequest) {
  if (!framesAreAsShipped()) GTEST_SKIP();
  Buffer out(5000);
  expectErased([&] { PQC::SystemRNG().GenerateBlock(out.data(), out.size()); });
}

// Not with the system's generator, whose own eraser would reach below the operation's.
TEST_P(StackErasure, ReachesBelowEveryFrame) {
  if (scheme.Kind() == PQC::SchemeKind::KEM) {
    Exchange e(scheme);
    expectErased([&] { scheme.KemKeypair(e.pk, e.sk, rng); });
    // Each of a prime curve's two multiplications has an eraser.
    const std::ptrdiff_t later = quirksOf(scheme).point.size != 0 ? 1 : 0;
    expectErased([&] { scheme.KemEnc(e.ct, e.ss, e.pk, rng); }, later);
    expectErased([&] { scheme.KemDec(e.ss, e.ct, e.sk); }, later);
  } else {
    Signed s(scheme, rng);
    // A composite's curve or RSA has an eraser below the operation's.
    const std::ptrdiff_t later = scheme.Family() == "Composite-ML-DSA" ? 1 : 0;
    expectErased([&] { scheme.Keypair(s.pk, s.sk, rng); }, later);
    s.signature.resize(scheme.SignatureLength());
    expectErased([&] { scheme.Signature(s.signature, s.message, s.sk, rng); }, later);
  }
}

class SignatureMemory : public MemoryTest {};
PQCPP_TEST_SCHEMES(SignatureMemory, PQC::SchemeKind::Signature);

TEST_P(SignatureMemory, NoSeedOrPrivateKeyIsLeftBehind) {
  Signed s(scheme, rng);
  const Buffer seed = SeededRng().bytes(scheme.SeedLength());
  const Quirks quirks = quirksOf(scheme);
  const Buffer secretSeed = partOf(seed, {0, quirks.secretSeedBytes});
  const Buffer front = partOf(s.sk, quirks.firstSecret);
  const Buffer middle = partOf(s.sk, quirks.secondSecret);
  EXPECT_TRUE(leavesNoTrace(
      [&] {
        SeededRng same;
        scheme.Keypair(s.pk, s.sk, same);
      },
      {&secretSeed, &middle, &front}));
  s.signature.resize(scheme.SignatureLength());
  EXPECT_TRUE(
      leavesNoTrace([&] { scheme.Signature(s.signature, s.message, s.sk); }, {&middle, &front}));
  EXPECT_TRUE(leavesNoTrace(
      [&] {
        const PQC::Signer signer(PQC::SigningKey::FromSeed(scheme, seed));
        static_cast<void>(signer.Sign(rng, s.message));
        std::istringstream stream("a message");
        static_cast<void>(signer.SignStream(rng, stream));
        static_cast<void>(PQC::SigningKey::FromBytes(scheme, s.sk));
      },
      {&secretSeed, &middle, &front}));
}

class KemMemory : public MemoryTest {};
PQCPP_TEST_SCHEMES(KemMemory, PQC::SchemeKind::KEM);

TEST_P(KemMemory, NoSeedPrivateKeyOrSharedSecretIsLeftBehind) {
  Exchange e(scheme, rng);
  const Buffer drawn = SeededRng().bytes(scheme.SeedLength());
  const Buffer front = partOf(e.sk, quirksOf(scheme).firstSecret);
  const Buffer back = partOf(e.sk, quirksOf(scheme).secondSecret);
  EXPECT_TRUE(leavesNoTrace(seeded([&](SeededRng& r) { scheme.KemKeypair(e.pk, e.sk, r); }),
                            {&drawn, &front, &back}));
  EXPECT_TRUE(leavesNoTrace(seeded([&](SeededRng& r) { scheme.KemEnc(e.ct, e.ss, e.pk, r); }),
                            {&drawn, &e.ss}));
  EXPECT_TRUE(
      leavesNoTrace([&] { scheme.KemDec(e.ss, e.ct, e.sk); }, {&drawn, &e.ss, &front, &back}));
  EXPECT_TRUE(leavesNoTrace(seeded([&](SeededRng& r) {
                              const PQC::Decapsulator decapsulator{
                                  PQC::DecapsulationKey(r, scheme)};
                              static_cast<void>(decapsulator.Decapsulate(e.ct));
                              static_cast<void>(PQC::DecapsulationKey::FromBytes(scheme, e.sk));
                            }),
                            {&drawn, &e.ss, &front, &back}));
}

class EncryptionMemory : public MemoryTest {
 protected:
  const PQC::DecapsulationKey key{rng, scheme};
  const Buffer seed = copyOf(key.ToSeed());
  const Buffer message = SeededRng(2).bytes(100);
};
INSTANTIATE_TEST_SUITE_P(, EncryptionMemory, testing::ValuesIn(xWingIfBuilt()), nameOfParameter);

TEST_P(EncryptionMemory, HpkeLeavesNoSecretBehind) {
  namespace HPKE = PQC::HPKE;
  const PQC::EncapsulationKey publicKey(key);
  SeededRng first;
  const Buffer shared = copyOf(PQC::Encapsulator(publicKey).Encapsulate(first).sharedSecret);
  for (const HPKE::KDF kdf :
       {HPKE::KDF::HKDF_SHA256, HPKE::KDF::HKDF_SHA512, HPKE::KDF::TurboSHAKE128}) {
    for (const HPKE::AEAD aead : {HPKE::AEAD::AES256_GCM, HPKE::AEAD::ChaCha20_Poly1305}) {
      Buffer exported(64);
      const auto exchange = [&](SeededRng& r) {
        const HPKE::PreSharedKey psk(message, std::string_view("id"));
        HPKE::Sender sender(r, publicKey, {kdf, aead}, {}, psk);
        HPKE::Receiver receiver(key, sender.EncapsulatedKey(), {kdf, aead}, {}, psk);
        static_cast<void>(receiver.Open(sender.Seal(message)));
        std::ranges::copy(receiver.Export({}, exported.size()), exported.begin());
      };
      EXPECT_TRUE(leavesNoTrace(seeded(exchange), {&seed, &shared, &message, &exported}));
    }
  }
  const Buffer derived = copyOf(HPKE::DeriveKey(scheme, message).ToSeed());
  EXPECT_TRUE(leavesNoTrace([&] { static_cast<void>(HPKE::DeriveKey(scheme, message)); },
                            {&message, &derived}));
}

TEST_P(EncryptionMemory, AgeLeavesNoSecretBehind) {
  namespace Age = PQC::Age;
  const std::string text = Age::Identity(key).ToString();
  const Buffer identity = copyOf(text.substr(text.size() - 48));
  const Buffer fileKey = SeededRng().bytes(16);
  const auto roundTrip = [&](SeededRng& r) {
    const std::vector<Age::Identity> identities = Age::Identity::ListFromText(text);
    Age::EncryptionFilter(r, {Age::Recipient(identities.front())},
                          new Age::DecryptionFilter(identities, new CryptoPP::BitBucket))
        .PutMessageEnd(message.data(), message.size());
  };
  EXPECT_TRUE(leavesNoTrace(seeded(roundTrip), {&seed, &identity, &fileKey, &message}));
}

TEST_P(EncryptionMemory, AnAgePassphraseLeavesNoSecretBehind) {
  namespace Age = PQC::Age;
  const Buffer passphrase = SeededRng(3).bytes(48);
  SeededRng first;
  const Buffer fileKey = first.bytes(16);
  const Buffer salt = concat({std::string("age-encryption.org/v1/scrypt"), first.bytes(16)});
  Buffer wrapKey(32);
  CryptoPP::Scrypt().DeriveKey(wrapKey.data(), wrapKey.size(), passphrase.data(), passphrase.size(),
                               salt.data(), salt.size(), 4, 8, 1);
  const auto roundTrip = [&](SeededRng& r) {
    const Age::Passphrase both(passphrase, 2);
    Age::EncryptionFilter(r, both, new Age::DecryptionFilter(both, new CryptoPP::BitBucket))
        .PutMessageEnd(message.data(), message.size());
  };
  EXPECT_TRUE(leavesNoTrace(seeded(roundTrip), {&passphrase, &wrapKey, &fileKey, &message}));
}

TEST_P(EncryptionMemory, AnX25519IdentityLeavesNoSecretBehind) {
  namespace Age = PQC::Age;
  const std::string text = readFile(PQCPP_FIXTURES "/../encryption/fixtures/x25519-identity.txt");
  const Buffer file = copyOf(readFile(PQCPP_FIXTURES "/../encryption/fixtures/x25519.age"));
  const Buffer identity = copyOf(text.substr(text.size() - 49, 48));
  const Buffer scalar = copyOf(Age::Keyring().AddText(text).GetX25519Identities()[0].GetScalar());
  Buffer share;
  const std::size_t argument = std::string_view("age-encryption.org/v1\n-> X25519 ").size();
  const CryptoPP::ArraySource decoding(
      &file[argument], 43, true, new CryptoPP::Base64Decoder(new CryptoPP::VectorSink(share)));
  Buffer shared(32);
  ASSERT_TRUE(CryptoPP::x25519().Agree(shared.data(), scalar.data(), share.data()));
  const auto decrypt = [&] {
    Age::DecryptionFilter(Age::Keyring().AddText(text), new CryptoPP::BitBucket)
        .PutMessageEnd(file.data(), file.size());
  };
  EXPECT_TRUE(leavesNoTrace(decrypt, {&identity, &scalar, &shared}));
}

TEST_P(EncryptionMemory, KeyFilesLeaveNoSecretBehind) {
  const std::string password = "a password that is longer than 32 bytes";
  const Buffer passwordBytes = copyOf(password);
  const std::string pem = key.ToPEM();
  EXPECT_TRUE(leavesNoTrace([&] { static_cast<void>(PQC::LoadKey(pem)); }, {&seed}));
  const auto roundTrip = [&](SeededRng& r) {
    static_cast<void>(PQC::LoadKey(key.ToPEM(PQC::SaveOptions().Password(password, 2), r),
                                   PQC::LoadOptions().Password(password)));
  };
  EXPECT_TRUE(leavesNoTrace(seeded(roundTrip), {&seed, &passwordBytes}));
}

}  // namespace
}  // namespace pqcpp::test
