// Each allocation fails in turn. An operation must then throw, leak nothing, and leave no output.
#include "test/support/heap.h"
#include "test/support/quirks.h"
#include "test/support/support.h"

namespace pqcpp::test {
namespace {

class AllocationFailure : public SchemeTest {
 protected:
  void SetUp() override {
    if (!canWatchHeap()) GTEST_SKIP() << "needs glibc and a build without sanitizers";
  }

  /// `operation` fills `outputs`, or changes an object, for which `isIntact` is then asked.
  void failEach(
      const std::function<void(SeededRng&)>& operation, std::initializer_list<Buffer*> outputs,
      const std::function<bool()>& isIntact = [] { return true; }) const {
    SeededRng once;
    operation(once);  // What is built on first use is no leak.
    for (std::size_t index = 0;; index += 1 + index / denseRun) {
      for (Buffer* output : outputs) output->assign(output->size(), 0);
      SeededRng same;
      const FailedRun run = failAllocation(index, [&] { operation(same); });
      if (!run.reached) return;
      ASSERT_TRUE(run.threw) << "allocation " << index;
      ASSERT_EQ(run.leaked, 0) << "allocation " << index;
      ASSERT_TRUE(isIntact()) << "allocation " << index;
      for (const Buffer* output : outputs) ASSERT_EQ(*output, Buffer(output->size())) << index;
    }
  }

  std::size_t denseRun = isSlow(scheme) ? 4 : 64;  ///< After each, the failures lie further apart.

  template <PQC::SchemeKind kKind>
  void checkKeyFiles() {
    using Private = PQC::RuntimePrivateKey<kKind>;
    const auto options = PQC::LoadOptions().AllowBroken().Password(scheme.Name());
    const auto protection = PQC::SaveOptions().Password(scheme.Name(), 1);
    const Private kept(rng, scheme);
    const Buffer other = saved(Private(rng, scheme), protection);
    Private key = kept;
    failEach(
        [&](SeededRng& /*same*/) {
          load(key, other, options);
          key = kept;
        },
        {}, [&] { return key.ToBytes() == kept.ToBytes(); });
    failEach(
        [&](SeededRng& same) {
          static_cast<void>(PQC::LoadKey(kept.ToPEM(protection, same), options));
        },
        {});
  }
};
PQCPP_TEST_ADAPTER(AllocationFailure, PQC::SchemeKind::KEM, PQC::SchemeKind::Signature);

TEST_P(AllocationFailure, InTheOperations) {
  if (scheme.Kind() == PQC::SchemeKind::KEM) {
    const Exchange good(scheme, rng);
    Exchange e = good;
    failEach([&](SeededRng& same) { scheme.KemKeypair(e.pk, e.sk, same); }, {&e.pk, &e.sk});
    failEach([&](SeededRng& same) { scheme.KemEnc(e.ct, e.ss, good.pk, same); }, {&e.ct, &e.ss});
    failEach([&](SeededRng& /*same*/) { scheme.KemDec(e.ss, good.ct, good.sk); }, {&e.ss});
    failEach(
        [&](SeededRng& same) {
          PQC::Encapsulator(PQC::EncapsulationKey::FromBytes(scheme, good.pk))
              .Encapsulate(same, e.ct, e.ss);
        },
        {&e.ct, &e.ss});
    // A generated key is expanded within its first use.
    failEach(
        [&](SeededRng& same) {
          const PQC::DecapsulationKey key(same, scheme);
          static_cast<void>(PQC::Encapsulator(key).Encapsulate(same));
          PQC::Decapsulator(key).Decapsulate(good.ct, e.ss);
        },
        {&e.ss});
  } else {
    const Signed good(scheme, rng);
    Signed s = good;
    s.signature.resize(scheme.SignatureLength());
    failEach([&](SeededRng& same) { scheme.Signature(s.signature, good.message, good.sk, same); },
             {&s.signature});
    if (quirksOf(scheme).usesCryptoppInteger) return;
    failEach([&](SeededRng& same) { scheme.Keypair(s.pk, s.sk, same); }, {&s.pk, &s.sk});
    failEach(
        [&](SeededRng& /*same*/) {
          static_cast<void>(scheme.Verify(good.signature, good.message, good.pk));
        },
        {});
    const PQC::Signer signer{PQC::SigningKey(rng, scheme)};
    failEach(
        [&](SeededRng& same) {
          static_cast<void>(
              PQC::Verifier(signer).Verify(good.message, signer.Sign(same, good.message)));
        },
        {});
  }
}

TEST_P(AllocationFailure, InKeyFiles) {
  if (scheme.Backend() != PQC::Scheme::All().front().Backend())
    GTEST_SKIP() << "files load on the default back end";
  if (scheme.Kind() == PQC::SchemeKind::KEM) return checkKeyFiles<PQC::SchemeKind::KEM>();
  checkKeyFiles<PQC::SchemeKind::Signature>();
}

class EncryptionWithoutMemory : public AllocationFailure {
 protected:
  EncryptionWithoutMemory() { denseRun = SIZE_MAX; }

  const PQC::DecapsulationKey key{rng, scheme};
  const Buffer message = countingBytes(100);
};
INSTANTIATE_TEST_SUITE_P(, EncryptionWithoutMemory, testing::ValuesIn(xWingIfBuilt()),
                         nameOfParameter);

void send(CryptoPP::BufferedTransformation& filter, PQC::ByteView input) {
  filter.PutMessageEnd(input.data(), input.size());
}

TEST_P(EncryptionWithoutMemory, Hpke) {
  namespace HPKE = PQC::HPKE;
  for (const HPKE::AEAD aead : {HPKE::AEAD::AES128_GCM, HPKE::AEAD::ChaCha20_Poly1305}) {
    const HPKE::Suite suite{HPKE::KDF::HKDF_SHA256, aead};
    HPKE::Decryptor decryptor(key, suite, message);
    const HPKE::Encryptor encryptor(decryptor);
    Buffer sealed(encryptor.CiphertextLength(message.size()));
    Buffer opened(message.size());
    const auto decrypts = [&] {
      return decryptor.Decrypt(rng, sealed.data(), sealed.size(), opened.data()).isValidCoding;
    };
    failEach(
        [&](SeededRng& same) {
          encryptor.Encrypt(same, message.data(), message.size(), sealed.data());
        },
        {&sealed});
    failEach([&](SeededRng& /*same*/) { decrypts(); }, {&opened});
    ASSERT_EQ(opened, message);

    const HPKE::Decryptor kept = decryptor;
    failEach(
        [&](SeededRng& /*same*/) {
          decryptor = HPKE::Decryptor(key, suite, sealed);
          decryptor = kept;
        },
        {}, decrypts);
    failEach(
        [&](SeededRng& same) {
          const std::unique_ptr<CryptoPP::BufferedTransformation> both(
              encryptor.CreateEncryptionFilter(
                  same, decryptor.CreateDecryptionFilter(same, new CryptoPP::BitBucket)));
          send(*both, message);
        },
        {});
    failEach(
        [&](SeededRng& same) {
          HPKE::Sender sender(same, encryptor.GetKey(), suite);
          HPKE::Receiver receiver(key, sender.EncapsulatedKey(), suite);
          static_cast<void>(receiver.Export(receiver.Open(sender.Seal(message)), 64));
        },
        {});
  }
}

TEST_P(EncryptionWithoutMemory, Age) {
  namespace Age = PQC::Age;
  for (const Age::Format format : {Age::Format::Binary, Age::Format::Armored}) {
    failEach(
        [&](SeededRng& same) {
          const auto identities = Age::Identity::ListFromText(Age::Identity(key).ToString());
          const auto recipients =
              Age::Recipient::ListFromText(Age::Recipient(identities.front()).ToString());
          // Crypto++'s Attach() would leak its argument, as it first makes a default attachment.
          Age::DecryptionFilter reader(identities);
          reader.Detach(new CryptoPP::BitBucket);
          Age::EncryptionFilter writer(same, recipients, nullptr, format);
          writer.Detach(new CryptoPP::Redirector(reader));
          send(writer, message);
        },
        {});
  }
}

TEST(AllocationProbe, SeesWhatIsPlanted) {
  if (!canWatchHeap()) GTEST_SKIP();
  Buffer* lost = nullptr;
  const FailedRun leaking = failAllocation(1, [&] {
    lost = new Buffer;
    lost->resize(8);
  });
  EXPECT_TRUE(leaking.reached && leaking.threw);
  EXPECT_EQ(leaking.leaked, 1);
  delete lost;
  const FailedRun swallowing = failAllocation(0, [] { delete new (std::nothrow) Buffer; });
  EXPECT_TRUE(swallowing.reached && !swallowing.threw);
}

}  // namespace
}  // namespace pqcpp::test
