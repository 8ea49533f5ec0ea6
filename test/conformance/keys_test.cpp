// What the keys of every scheme must do, on every back end.
#include <algorithm>
#include <type_traits>
#include <variant>

#include "kat/acvp.h"
#include "kat/digests.h"
#include "kat/stateful.h"
#include "test/support/quirks.h"
#include "test/support/support.h"

namespace pqcpp::test {
namespace {

using PQC::SchemeKind;

class Keys : public SchemeTest {
 protected:
  const bool isBroken = scheme.Status() == PQC::SchemeStatus::Broken;
  const PQC::LoadOptions allowed = PQC::LoadOptions().AllowBroken(isBroken);

  /// Calls check(privateKey, publicKey) with a new pair of the run-time classes of this kind.
  template <class Check>
  void withKeys(const Check& check) {
    if (scheme.Kind() == SchemeKind::KEM) return withKeysOf<SchemeKind::KEM>(check);
    withKeysOf<SchemeKind::Signature>(check);
  }

  template <SchemeKind kKind, class Check>
  void withKeysOf(const Check& check) {
    PQC::RuntimePrivateKey<kKind> privateKey(rng, scheme);
    PQC::RuntimePublicKey<kKind> publicKey(privateKey);
    check(privateKey, publicKey);
  }
};
PQCPP_TEST_SCHEMES(Keys, SchemeKind::KEM, SchemeKind::Signature);

TEST_P(Keys, SurviveEveryForm) {
  withKeys([&]<class Private, class Public>(Private& privateKey, Public& publicKey) {
    const Private expanded = Private::FromBytes(scheme, privateKey.ToBytes());
    EXPECT_TRUE(privateKey.HasSeed());
    EXPECT_FALSE(expanded.HasSeed());
    EXPECT_TRUE(throwsWith<InvalidMaterial>([&] { static_cast<void>(expanded.ToSeed()); },
                                            {scheme.Name(), "seed"}));

    for (const Private& original :
         {privateKey, expanded, Private::FromSeed(scheme, privateKey.ToSeed())}) {
      Private loaded;
      load(loaded, saved(original), allowed);
      EXPECT_EQ(loaded.GetScheme(), scheme);
      EXPECT_TRUE(loaded.Validate(CryptoPP::NullRNG(), 1));
      EXPECT_TRUE(loaded == privateKey);
      EXPECT_EQ(copyOf(loaded.ToBytes()), copyOf(privateKey.ToBytes()));
      const bool hasPublicHalf = loaded.HasSeed() || privateBytesGivePublicKey(scheme);
      EXPECT_EQ(loaded.Validate(CryptoPP::NullRNG(), 3), hasPublicHalf);
      if (hasPublicHalf) {
        EXPECT_EQ(saved(Public(loaded)), saved(publicKey));
      }
      EXPECT_EQ(saved(Private::FromPEM(original.ToPEM(), allowed)), saved(original));
    }
    Public loaded;
    load(loaded, saved(publicKey), allowed);
    EXPECT_EQ(copyOf(loaded.ToBytes()), copyOf(publicKey.ToBytes()));
    EXPECT_EQ(saved(Public::FromPEM(publicKey.ToPEM(), allowed)), saved(publicKey));
  });
}

TEST_P(Keys, ADamagedKeyIsRefusedFailsValidationOrStillWorks) {
  withKeys([&]<class Private, class Public>(Private& privateKey, Public& publicKey) {
    const std::size_t places = isSlow(scheme) ? 3 : 8;
    for (std::size_t place = 1; place <= places; ++place) {
      Buffer bytes = copyOf(privateKey.ToBytes());
      bytes[bytes.size() * place / places - 1] ^= 4;
      Private damaged;
      try {
        damaged = Private::FromBytes(scheme, bytes);
      } catch (const InvalidMaterial&) {
        continue;
      }
      if (!damaged.Validate(CryptoPP::NullRNG(), 2)) continue;
      // A private key that is only seeds has become that of another pair.
      const bool isSeed = bytes.size() == scheme.SeedLength() || quirksOf(scheme).keyHoldsBareSeed;
      const Public own = isSeed ? Public(damaged) : publicKey;
      if constexpr (std::is_same_v<Private, PQC::SigningKey>) {
        EXPECT_TRUE(PQC::Verifier(own).Verify({}, PQC::Signer(damaged).Sign(rng, {}))) << place;
      } else {
        const auto sent = PQC::Encapsulator(Public(damaged)).Encapsulate(rng);
        EXPECT_EQ(PQC::Decapsulator(damaged).Decapsulate(sent.ciphertext), sent.sharedSecret);
      }
    }
  });
}

class KeyMisuse : public Keys {};
PQCPP_TEST_ADAPTER(KeyMisuse, SchemeKind::KEM, SchemeKind::Signature);

TEST_P(KeyMisuse, OnlyABrokenSchemeNeedsTheOptIn) {
  const auto expectGated = [&]<class Error>(std::type_identity<Error>,
                                            const std::function<void()>& reach) {
    if (!isBroken) return reach();
    EXPECT_TRUE(throwsWith<Error>(reach, {scheme.Family(), "broken", "Allow"}));
  };
  constexpr std::type_identity<InvalidArgument> kByName;
  constexpr std::type_identity<InvalidMaterial> kByFile;
  expectGated(kByName, [&] { PQC::Scheme::Find(scheme.Name()); });
  expectGated(kByName, [&] { PQC::Scheme::Find(scheme.Family(), scheme.Level()); });
  EXPECT_EQ(PQC::Scheme::Find(scheme.Family(), scheme.Level(), PQC::BrokenSchemes::Allow).Family(),
            scheme.Family());
  withKeys([&]<class Private, class Public>(Private& privateKey, Public& publicKey) {
    const auto password = PQC::LoadOptions().Password(scheme.Name());
    const std::string encrypted = privateKey.ToPEM(PQC::SaveOptions().Password(scheme.Name(), 1));
    expectGated(kByFile, [&] { static_cast<void>(Private::FromPEM(encrypted, password)); });
    expectGated(kByFile, [&] { load(privateKey, saved(privateKey)); });
    expectGated(kByFile, [&] { load(publicKey, saved(publicKey)); });
    expectGated(kByFile, [&] { static_cast<void>(PQC::LoadKey(publicKey.ToPEM())); });
    EXPECT_TRUE(
        std::holds_alternative<Private>(PQC::LoadKey(encrypted, password.AllowBroken(isBroken))));
  });
}

TEST_P(KeyMisuse, AFailedLoadChangesNothing) {
  withKeys([&](PQC::PrivateKeyBase& privateKey, PQC::PublicKeyBase& publicKey) {
    for (CryptoPP::CryptoMaterial* key :
         std::initializer_list<CryptoPP::CryptoMaterial*>{&privateKey, &publicKey}) {
      const Buffer whole = saved(*key);
      for (std::size_t length = 0; length < whole.size(); length += 1 + length / 24) {
        ASSERT_THROW(load(*key, {whole.data(), length}), BERDecodeErr) << length;
      }
      EXPECT_EQ(saved(*key), whole);
    }
    EXPECT_TRUE(throwsWith<BERDecodeErr>([&] { load(privateKey, saved(publicKey)); },
                                         {"expected a private key"}));
    EXPECT_TRUE(throwsWith<BERDecodeErr>([&] { load(publicKey, saved(privateKey)); },
                                         {"expected a public key"}));
  });
}

TEST_P(KeyMisuse, AFailedGenerationChangesNothing) {
  withKeys([&](PQC::PrivateKeyBase& privateKey, PQC::PublicKeyBase& /*publicKey*/) {
    const Buffer before = saved(privateKey);
    FailingRng failing(0);
    EXPECT_THROW(privateKey.GenerateRandom(failing), FailingRng::Failure);
    EXPECT_TRUE(throwsWith<InvalidArgument>([&] { privateKey.GenerateRandom(CryptoPP::NullRNG()); },
                                            {scheme.Name(), "NullRNG"}));
    EXPECT_EQ(saved(privateKey), before);
    privateKey.GenerateRandomWithKeySize(rng, 3072);
    EXPECT_NE(saved(privateKey), before);
    EXPECT_EQ(privateKey.GetScheme(), scheme);
  });
}

TEST_P(KeyMisuse, ASeedOfAnotherLengthIsRefused) {
  withKeys([&]<class Private>(Private& /*privateKey*/, PQC::PublicKeyBase& /*publicKey*/) {
    for (const std::size_t length :
         {std::size_t{0}, scheme.SeedLength() - 1, scheme.SeedLength() + 1}) {
      EXPECT_TRUE(throwsWith<InvalidArgument>(
          [&] { static_cast<void>(Private::FromSeed(scheme, Buffer(length))); },
          {scheme.Name(), "seed"}));
    }
  });
}

// ctest makes its known-answer tests from the digests, so a scheme without any would go unchecked.
TEST(Registry, EverySchemeHasDigestsAndItsOwnNameAndOid) {
  const std::vector<PQC::Scheme> all = PQC::Scheme::All();
  for (const PQC::Scheme& scheme : all) {
    EXPECT_TRUE(!kat::statefulCasesOf(scheme).empty() || kat::acvpCasesOf(scheme).size() >= 2 ||
                kat::digestsOf(scheme).front().records == 1)
        << scheme.Name();
    EXPECT_EQ(PQC::Scheme::Find(scheme.Name(), PQC::BrokenSchemes::Allow), scheme);
    EXPECT_EQ(std::ranges::count(all, scheme.AlgorithmID(), &PQC::Scheme::AlgorithmID), 1)
        << scheme.Name();
  }
}

}  // namespace
}  // namespace pqcpp::test
