// Each scheme through the C interface, against official answers and against the C++ API.
#include <cryptopp/sha.h>

#include <algorithm>
#include <string>

#include "kat/digests.h"
#include "kat/generate.h"
#include "kat/generator.h"
#include "kat/memory_store.h"
#include "kat/stateful.h"
#include "test/c/caller.h"
#include "test/support/quirks.h"
#include "test/support/small_stack.h"

namespace pqcpp::test {
namespace {

using PQC::Scheme;
using PQC::SchemeFeature;
using PQC::SchemeKind;

bool holdsPartOf(const Buffer& memory, PQC::ByteView secret) {
  const std::string_view haystack(reinterpret_cast<const char*>(memory.data()), memory.size());
  for (std::size_t i = 0; i + 16 <= secret.size(); i += 16) {
    const char* const part = reinterpret_cast<const char*>(secret.data() + i);
    if (haystack.find(part, 0, 16) != std::string_view::npos) return true;
  }
  return false;
}

void expectSuccessWithoutTrace(const Scheme& scheme, const Caller& c, pqcpp_status status) {
  EXPECT_EQ(status, PQCPP_OK) << c.env.detail;
  const Quirks quirks = quirksOf(scheme);
  for (const Quirks::Range range : {quirks.firstSecret, quirks.secondSecret})
    EXPECT_FALSE(holdsPartOf(c.memory, {&c.sk.at(range.offset), range.size}));
  if (!isAll(c.ss, 0)) {
    EXPECT_FALSE(holdsPartOf(c.memory, c.ss));
  }
}

void compareKem(const Scheme& scheme) {
  SeededRng forCpp, forC;
  const Exchange expected(scheme, forCpp);
  Caller c(scheme.Name(), forC);
  expectSuccessWithoutTrace(scheme, c, c.keypair());
  expectSuccessWithoutTrace(scheme, c, c.encapsulate());
  EXPECT_TRUE(c.pk == expected.pk && c.sk == expected.sk && c.ct == expected.ct);
  EXPECT_EQ(c.ss, expected.ss);
  std::ranges::fill(c.ss, 0);
  expectSuccessWithoutTrace(scheme, c, c.decapsulate());
  EXPECT_EQ(c.ss, expected.ss);

  c.ct.at(c.ct.size() / 2) ^= 1;
  const pqcpp_status status = c.decapsulate();
  if (scheme.Has(SchemeFeature::ExplicitRejection)) {
    EXPECT_EQ(status, PQCPP_REJECTED);
    EXPECT_TRUE(isAll(c.ss, 0));
  } else {
    EXPECT_EQ(c.ss, decapsulated(scheme, c.ct, c.sk));
  }
}

void expectVerifiesThatAlone(Caller& c, Buffer message) {
  EXPECT_EQ(c.verify(message), PQCPP_OK);
  EXPECT_EQ(c.verifyInPieces(message), PQCPP_OK);
  message.push_back(0);
  EXPECT_EQ(c.verifyInPieces(message), PQCPP_REJECTED);
  message.pop_back();
  for (const std::size_t length : {c.signature.size() / 2, std::size_t{3}, std::size_t{0}}) {
    c.signature = copyOf({c.signature.data(), length});
    EXPECT_EQ(c.verify(message), PQCPP_REJECTED);
  }
}

void compareSignatures(const Scheme& scheme) {
  SeededRng forCpp, forC;
  const Buffer message = countingBytes(300);
  Caller c(scheme.Name(), forC);
  Buffer pk(c.pk.size()), sk(c.sk.size()), expected(scheme.SignatureLength());
  scheme.Keypair(pk, sk, forCpp);
  expectSuccessWithoutTrace(scheme, c, c.keypair());
  EXPECT_TRUE(c.pk == pk && c.sk == sk);

  if (scheme.Has(SchemeFeature::Context)) c.context = countingBytes(255);
  const auto options = PQC::SignatureOptions().Context(c.context);
  const SeededRng beforeSigning = forC;
  expected.resize(scheme.Signature(expected, message, sk, options, forCpp));
  expectSuccessWithoutTrace(scheme, c, c.sign(message));
  EXPECT_TRUE(c.signature == expected);
  forC = beforeSigning;
  expectSuccessWithoutTrace(scheme, c, c.signInPieces(message));
  EXPECT_TRUE(c.signature == expected);

  if (!c.context.empty()) {
    c.context.back() ^= 1;
    EXPECT_EQ(c.verify(message), PQCPP_REJECTED);
    c.context.back() ^= 1;
  }
  expectVerifiesThatAlone(c, message);
}

/// Calls test(scheme) for each wanted one that makes its keys in C. Skips if there is none.
void forEach(const std::function<bool(const Scheme&)>& wanted,
             const std::function<void(const Scheme&)>& test) {
  bool hasRun = false;
  for (const Scheme& scheme : Scheme::All()) {
    if (!isInCores(scheme) || scheme.Has(SchemeFeature::Stateful) || !wanted(scheme)) continue;
    SCOPED_TRACE(scheme.Name());
    test(scheme);
    hasRun = true;
  }
  if (!hasRun) GTEST_SKIP();
}

bool isQuick(const Scheme& scheme) { return !isSlow(scheme); }
bool isUsual(const Scheme& scheme) { return isQuick(scheme) || scheme.IsRepresentative(); }

void compare(const Scheme& scheme) {
  scheme.Kind() == SchemeKind::KEM ? compareKem(scheme) : compareSignatures(scheme);
}

TEST(Schemes, AgreeWithTheCppApi) { forEach(isUsual, compare); }
TEST(Schemes, DISABLED_CostlyOnesAgreeToo) { forEach(std::not_fn(isUsual), compare); }

template <SchemeKind kKind>
void compareKeysOfSeed(const Scheme& scheme) {
  SeededRng rng;
  const PQC::RuntimePrivateKey<kKind> key(rng, scheme);  // Not every seed gives a key.
  Caller c(scheme.Name(), CryptoPP::NullRNG());
  expectSuccessWithoutTrace(scheme, c, c.keypairFrom(copyOf(key.ToSeed())));
  EXPECT_TRUE(c.sk == copyOf(key.ToBytes()));
  EXPECT_TRUE(c.pk == copyOf(PQC::RuntimePublicKey<kKind>(key).ToBytes()));
}

TEST(Schemes, MakeTheKeysOfASeed) {
  forEach(isQuick, [](const Scheme& scheme) {
    if (scheme.Kind() == SchemeKind::KEM) return compareKeysOfSeed<SchemeKind::KEM>(scheme);
    compareKeysOfSeed<SchemeKind::Signature>(scheme);
  });
}

/// The first record of an official response file, from C calls alone.
std::string firstRecord(const Scheme& scheme) {
  kat::Record record = kat::StandardRequests(scheme).next();
  const kat::Generator generator = kat::generatorFor(scheme, record.bytes("seed", 48));
  Caller c(scheme.Name(), *generator);
  EXPECT_EQ(c.keypair(), PQCPP_OK);
  record.addBytes("pk", c.pk);
  record.addBytes("sk", copyOf({c.sk.data(), kat::recordedPrivateKeyBytes(scheme)}));
  if (scheme.Kind() == SchemeKind::KEM) {
    EXPECT_EQ(c.encapsulate(), PQCPP_OK);
    record.addBytes("ct", c.ct);
    record.addBytes("ss", c.ss);
  } else {
    const Buffer message = record.bytes("msg", 33);
    EXPECT_EQ(c.signInPieces(message), PQCPP_OK);
    record.addNumber("smlen", c.signature.size() + message.size());
    record.addBytes("sm", concat({c.signature, message}));
  }
  return record.text();
}

TEST(Schemes, GiveTheOfficialFirstRecord) {
  const auto wanted = [](const Scheme& scheme) {
    return isQuick(scheme) && (scheme.Kind() == SchemeKind::KEM || scheme.Family() == "ML-DSA" ||
                               scheme.Family() == "Dilithium");
  };
  forEach(wanted, [](const Scheme& scheme) {
    const kat::Digest official = kat::digestsOf(scheme).front();
    ASSERT_EQ(official.records, 1U);
    EXPECT_EQ(digest(CryptoPP::SHA256(), copyOf(firstRecord(scheme))), fromHex(official.sha256));
  });
}

TEST(Schemes, WithStateVerifyTheirKnownAnswers) {
  for (const Scheme& scheme : Scheme::All()) {
    std::vector<kat::StatefulCase> cases = kat::statefulCasesOf(scheme);
    // XMSS's lowest tree takes seconds to build, so test_ctypes.py has a stored signature for it.
    if (scheme.Name() != "HSS") cases.resize(scheme.Name() == "XMSSMT" ? 2 : 0);
    for (const kat::StatefulCase& known : cases) {
      SCOPED_TRACE(known.parameters);
      FixedRng seeds(fromHex(known.seeds));
      const kat::ThrowawayKey key(seeds, scheme, known.parameters);
      key.store->state.next = known.index;
      const Buffer message = fromHex(known.message);
      Caller c(scheme.Name(), CryptoPP::NullRNG());
      c.pk = copyOf(key.signer.GetPublicKey().ToBytes());
      c.signature = copyOf(key.sign(message));
      ASSERT_EQ(digest(CryptoPP::SHA256(), concat({c.pk, c.signature})), fromHex(known.sha256));
      if (scheme.Name() == "HSS") {
        Caller small = c;
        small.verifier = pqcpp_hss_sha256_verifier();
        EXPECT_EQ(small.verify(message),
                  known.parameters.starts_with("LMS_SHA256") ? PQCPP_OK : PQCPP_MALFORMED);
      }
      expectVerifiesThatAlone(c, message);
      c.pk.pop_back();
      EXPECT_EQ(c.verify(message), PQCPP_MALFORMED);
      EXPECT_TRUE(std::string_view(c.env.detail).starts_with("the public key"));
    }
  }
}

TEST(Schemes, LeaveZerosAndNoSecretIfTheGeneratorFails) {
  forEach(isQuick, [](const Scheme& scheme) {
    FailingRng failing(0);
    Caller c(scheme.Name(), failing);
    std::ranges::fill(c.pk, 0xFF);
    std::ranges::fill(c.sk, 0xFF);
    EXPECT_EQ(c.keypair(), PQCPP_NO_RANDOMNESS);
    EXPECT_TRUE(isAll(c.pk, 0) && isAll(c.sk, 0));
    EXPECT_FALSE(holdsPartOf(c.memory, SeededRng().bytes(16)));
    if (scheme.Kind() != SchemeKind::KEM) return;
    SeededRng working;
    scheme.KemKeypair(c.pk, c.sk, working);
    std::ranges::fill(c.ct, 0xFF);
    std::ranges::fill(c.ss, 0xFF);
    EXPECT_EQ(c.encapsulate(), PQCPP_NO_RANDOMNESS);
    EXPECT_TRUE(isAll(c.ct, 0) && isAll(c.ss, 0));
  });
}

TEST(Schemes, EraseTheStack) {
  if (!framesAreAsShipped()) GTEST_SKIP();
  forEach([](const Scheme& scheme) { return scheme.Family() == "ML-KEM"; },
          [](const Scheme& scheme) {
            SeededRng rng;
            Caller c(scheme.Name(), rng);
            ASSERT_EQ(c.keypair(), PQCPP_OK);
            ASSERT_EQ(c.encapsulate(), PQCPP_OK);
            const Buffer stack = runOnSmallStack([&] { EXPECT_EQ(c.decapsulate(), PQCPP_OK); });
            ASSERT_GT(stack.size(), 4096U);
            EXPECT_TRUE(isAll(Buffer(stack.begin() + 64, stack.begin() + 4096),
                              0));  // As in memory_test.cpp.
            EXPECT_FALSE(holdsPartOf(stack, c.ss));
          });
}

}  // namespace
}  // namespace pqcpp::test
