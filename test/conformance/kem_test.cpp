// What every KEM must do, on every back end.
#include <algorithm>
#include <optional>
#include <set>

#include "test/support/quirks.h"
#include "test/support/sampling.h"
#include "test/support/small_stack.h"
#include "test/support/support.h"

namespace pqcpp::test {
namespace {

class Kem : public SchemeTest {
 protected:
  const Exchange good{scheme, rng};
  const PQC::Encapsulator encapsulator{PQC::EncapsulationKey::FromBytes(scheme, good.pk)};
  const PQC::Decapsulator decapsulator{PQC::DecapsulationKey::FromBytes(scheme, good.sk)};
};
PQCPP_TEST_SCHEMES(Kem, PQC::SchemeKind::KEM);

bool isZero(const Buffer& bytes) { return bytes == Buffer(bytes.size()); }

/// The secret, or nothing if the ciphertext is rejected explicitly.
std::optional<Buffer> unlessRejected(const std::function<Buffer()>& decapsulate) {
  try {
    return decapsulate();
  } catch (const CryptoPP::InvalidCiphertext&) {
    return std::nullopt;
  }
}

TEST_P(Kem, ObjectsGiveTheBytesOfTheByteCalls) {
  SeededRng same;
  const PQC::DecapsulationKey privateKey(same, scheme);
  const PQC::EncapsulationKey publicKey(privateKey);
  const auto [ciphertext, secret] = PQC::Encapsulator(publicKey).Encapsulate(same);
  EXPECT_EQ(copyOf(publicKey.ToBytes()), good.pk);
  EXPECT_EQ(copyOf(privateKey.ToBytes()), good.sk);
  EXPECT_EQ(copyOf(ciphertext), good.ct);
  EXPECT_EQ(copyOf(secret), good.ss);
  EXPECT_EQ(copyOf(PQC::Decapsulator(privateKey).Decapsulate(ciphertext)), good.ss);
  EXPECT_EQ(decapsulated(scheme, good.ct, good.sk), good.ss);
  EXPECT_EQ(encapsulator.AlgorithmName(), scheme.Name());
  EXPECT_EQ(decapsulator.AlgorithmProvider(), scheme.Backend());
}

TEST_P(Kem, ThePublicHalfOfAnImportedKeyGivesThoseBytesToo) {
  SeededRng first;
  SeededRng second;
  Exchange e = good;
  scheme.KemEnc(e.ct, e.ss, good.pk, first);
  const auto [ciphertext, secret] = PQC::Encapsulator(decapsulator).Encapsulate(second);
  EXPECT_EQ(copyOf(ciphertext), e.ct);
  EXPECT_EQ(copyOf(secret), e.ss);
}

TEST_P(Kem, WrongLengthsAreNamedAndNothingIsWritten) {
  using Member = Buffer Exchange::*;
  const std::vector<std::pair<Member, std::string>> buffers{{&Exchange::pk, "public key"},
                                                            {&Exchange::sk, "private key"},
                                                            {&Exchange::ct, "ciphertext"},
                                                            {&Exchange::ss, "shared secret"}};
  Exchange e = good;
  const std::vector<std::pair<std::vector<Member>, std::function<void()>>> calls{
      {{&Exchange::pk, &Exchange::sk}, [&] { scheme.KemKeypair(e.pk, e.sk); }},
      {{&Exchange::ct, &Exchange::ss, &Exchange::pk}, [&] { scheme.KemEnc(e.ct, e.ss, e.pk); }},
      {{&Exchange::ss, &Exchange::ct, &Exchange::sk}, [&] { scheme.KemDec(e.ss, e.ct, e.sk); }},
      {{&Exchange::ct, &Exchange::ss}, [&] { encapsulator.Encapsulate(rng, e.ct, e.ss); }},
      {{&Exchange::ct, &Exchange::ss}, [&] { decapsulator.Decapsulate(e.ct, e.ss); }},
      {{&Exchange::pk}, [&] { static_cast<void>(PQC::EncapsulationKey::FromBytes(scheme, e.pk)); }},
      {{&Exchange::sk},
       [&] { static_cast<void>(PQC::DecapsulationKey::FromBytes(scheme, e.sk)); }}};
  for (const auto& [member, role] : buffers) {
    const std::size_t right = (good.*member).size();
    for (const std::size_t wrong : {std::size_t{0}, right - 1, right + 1}) {
      e = good;
      e.*member = Buffer(wrong, 7);
      const Exchange before = e;
      for (const auto& [used, call] : calls) {
        if (std::ranges::count(used, member) == 0) continue;
        EXPECT_TRUE(throwsWith<InvalidArgument>(
            call, {scheme.Name(), role, std::to_string(right), std::to_string(wrong)}));
        EXPECT_TRUE(e == before);
      }
    }
  }
}

TEST_P(Kem, OverlappingBuffersAreRefused) {
  Exchange e = good;
  Buffer both(e.pk.size() + e.sk.size() - 1);
  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [&] { scheme.KemKeypair({both.data(), e.pk.size()}, {&both[e.pk.size() - 1], e.sk.size()}); },
      {"overlaps"}));
  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [&] { scheme.KemEnc(e.ct, {e.pk.data(), e.ss.size()}, e.pk); }, {"overlaps"}));
  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [&] { scheme.KemDec({e.ct.data(), e.ss.size()}, e.ct, e.sk); }, {"overlaps"}));
  EXPECT_TRUE(e == good);
}

TEST_P(Kem, BuffersNeedNoAlignmentAndMayTouch) {
  const Buffer wanted = concat({good.pk, good.sk, good.ct, good.ss, good.ss});
  for (std::size_t offset = 1; offset < 32; offset += stride(scheme)) {
    Buffer arena(offset + wanted.size());
    const PQC::MutableByteView pk(&arena[offset], good.pk.size());
    const PQC::MutableByteView sk(pk.end(), good.sk.size());
    const PQC::MutableByteView ct(sk.end(), good.ct.size());
    const PQC::MutableByteView ss(ct.end(), good.ss.size());
    SeededRng same;
    scheme.KemKeypair(pk, sk, same);
    scheme.KemEnc(ct, ss, pk, same);
    scheme.KemDec({ss.end(), ss.size()}, ct, sk);
    ASSERT_EQ(arena, concat({Buffer(offset), wanted}));
  }
}

TEST_P(Kem, EveryCorruptedByteGivesAnotherSecretOrAnError) {
  const std::optional<std::size_t> narrowByte = quirksOf(scheme).narrowByte;
  const Quirks::Range point = quirksOf(scheme).point;
  std::set<Buffer> secrets{good.ss};
  // A long ciphertext takes milliseconds on the portable back end. Both ends of it are tried whole.
  const auto step = [&](std::size_t i) {
    const bool isInner = i >= 64 && i + 128 < good.ct.size();
    return stride() * (good.ct.size() > 4000 && isInner ? 29 : 1);
  };
  for (std::size_t i = 0; i < good.ct.size(); i += step(i)) {
    Buffer forged = good.ct;
    forged[i] ^= static_cast<std::uint8_t>(1U << rng.below(i == narrowByte ? 3 : 8));
    if (point.has(i)) {
      ASSERT_TRUE(throwsWith<InvalidMaterial>(
          [&] { static_cast<void>(decapsulator.Decapsulate(forged)); }, {scheme.Name(), "point"}));
      continue;
    }
    const auto secret = unlessRejected([&] { return copyOf(decapsulator.Decapsulate(forged)); });
    ASSERT_EQ(!secret, scheme.Has(PQC::SchemeFeature::ExplicitRejection)) << "byte " << i;
    ASSERT_TRUE(!secret || secrets.insert(*secret).second) << "byte " << i;
    if (i % 16 == 0) {
      ASSERT_EQ(unlessRejected([&] { return decapsulated(scheme, forged, good.sk); }), secret)
          << "byte " << i;
    }
  }
}

TEST_P(Kem, AFailingGeneratorLeavesZeros) {
  const auto failEachRequest = [&](const std::function<void(Exchange&, FailingRng&)>& call,
                                   Buffer Exchange::* first, Buffer Exchange::* second) {
    for (std::size_t successes = 0;; ++successes) {
      Exchange e = good;
      FailingRng failing(successes);
      try {
        call(e, failing);
        ASSERT_GT(successes, 0U);
        return;
      } catch (const FailingRng::Failure&) {
        ASSERT_TRUE(isZero(e.*first) && isZero(e.*second));
      }
    }
  };
  failEachRequest([&](Exchange& e, FailingRng& r) { scheme.KemKeypair(e.pk, e.sk, r); },
                  &Exchange::pk, &Exchange::sk);
  failEachRequest([&](Exchange& e, FailingRng& r) { scheme.KemEnc(e.ct, e.ss, e.pk, r); },
                  &Exchange::ct, &Exchange::ss);
  failEachRequest([&](Exchange& e, FailingRng& r) { encapsulator.Encapsulate(r, e.ct, e.ss); },
                  &Exchange::ct, &Exchange::ss);
}

TEST_P(Kem, NullRngIsRefusedWhereRandomnessIsNeeded) {
  Exchange e = good;
  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [&] { encapsulator.Encapsulate(CryptoPP::NullRNG(), e.ct, e.ss); },
      {scheme.Name(), "NullRNG"}));
  scheme.KemDec(e.ss, good.ct, good.sk, CryptoPP::NullRNG());
  EXPECT_EQ(e.ss, good.ss);
}

TEST_P(Kem, OneKeyServesManyThreads) {
  onThreads(4, [&](std::uint32_t /*index*/) {
    for (std::uint32_t i = 0; i < 25; i += stride()) {
      const auto [ciphertext, secret] = encapsulator.Encapsulate(PQC::SystemRNG());
      EXPECT_EQ(copyOf(decapsulator.Decapsulate(ciphertext)), copyOf(secret));
      EXPECT_EQ(copyOf(PQC::Decapsulator(decapsulator).Decapsulate(good.ct)), good.ss);
    }
  });
}

TEST_P(Kem, ThreadsMayRaceForTheFirstUseOfAKey) {
  const PQC::Decapsulator unused(rng, scheme);
  const PQC::Encapsulator unusedToo(unused);
  onThreads(4, [&](std::uint32_t /*index*/) {
    const auto [ciphertext, secret] = unusedToo.Encapsulate(PQC::SystemRNG());
    EXPECT_EQ(copyOf(unused.Decapsulate(ciphertext)), copyOf(secret));
  });
}

TEST_P(Kem, RunsOnASmallStack) {
  runOnSmallStack([&] {
    const Exchange e(scheme, rng);
    EXPECT_EQ(decapsulated(scheme, e.ct, e.sk), e.ss);
    const auto key = PQC::DecapsulationKey::FromBytes(scheme, e.sk);
    const auto [ciphertext, secret] =
        PQC::Encapsulator(PQC::EncapsulationKey(key)).Encapsulate(rng);
    EXPECT_EQ(copyOf(PQC::Decapsulator(key).Decapsulate(ciphertext)), copyOf(secret));
  });
}

TEST_P(Kem, AgreesWithThePortableBackendOverManySeeds) {
  const PQC::Scheme portable = scheme.WithBackend("portable");
  for (std::uint32_t seed = 0; seed < 100; seed += stride(scheme)) {
    SeededRng first(seed);
    SeededRng second(seed);
    Exchange e(scheme, first);
    ASSERT_EQ(decapsulated(scheme, e.ct, e.sk), e.ss) << "seed " << seed;
    if (scheme.Backend() == "portable") continue;
    ASSERT_TRUE(e == Exchange(portable, second)) << "seed " << seed;
    const std::size_t place = first.below(e.ct.size());
    if (quirksOf(scheme).point.has(place)) continue;
    e.ct[place] ^= 1;
    ASSERT_EQ(unlessRejected([&] { return decapsulated(scheme, e.ct, e.sk); }),
              unlessRejected([&] { return decapsulated(portable, e.ct, e.sk); }))
        << "seed " << seed;
  }
}

}  // namespace
}  // namespace pqcpp::test
