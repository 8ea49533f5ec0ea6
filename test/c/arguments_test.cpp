// What the C interface does with its arguments, whatever the scheme.
#include <set>
#include <string>

#include "test/c/caller.h"

namespace pqcpp::test {
namespace {

TEST(Sets, AreThoseOfTheCppApi) {
  for (const PQC::Scheme& scheme : PQC::Scheme::All()) {
    SCOPED_TRACE(scheme.Name());
    const Caller c(scheme.Name(), CryptoPP::NullRNG());
    EXPECT_EQ(c.verifier != nullptr,
              isInCores(scheme) && scheme.Kind() == PQC::SchemeKind::Signature);
    EXPECT_EQ(c.scheme != nullptr, isInCores(scheme) && !scheme.Has(PQC::SchemeFeature::Stateful));
    if (c.scheme == nullptr) continue;
    EXPECT_EQ(c.pk.size(), scheme.PublicKeyLength());
    EXPECT_EQ(c.sk.size(), scheme.PrivateKeyLength());
    EXPECT_EQ(c.ct.size(), scheme.CiphertextLength());
    EXPECT_EQ(c.ss.size(), scheme.SharedSecretLength());
    EXPECT_EQ(pqcpp_seed_bytes(c.scheme), scheme.SeedLength());
    EXPECT_EQ(pqcpp_signature_bytes(c.scheme), scheme.SignatureLength());
  }
}

TEST(Sets, AreFoundHoweverTheyAreTyped) {
  for (const char* name : {"ML-KEM-768", "mlkem768", "ml_kem_768"})
    EXPECT_EQ(pqcpp_find_scheme(name), pqcpp_ml_kem_768());
  for (const char* name : {"", "ML-KEM", "ML-KEM-7680", "HSS", "\xFF"})
    EXPECT_EQ(pqcpp_find_scheme(name), nullptr);
  EXPECT_EQ(pqcpp_find_scheme(nullptr), nullptr);
  EXPECT_EQ(pqcpp_find_verifier("ML-KEM-768"), nullptr);
}

TEST(Sets, AreOfTheHeadersVersion) { EXPECT_EQ(pqcpp_version(), PQCPP_VERSION); }

TEST(Sets, OfStatusesAndTextsMatch) {
  std::set<std::string> texts;
  for (pqcpp_status status = PQCPP_OK; status <= PQCPP_NO_CONTEXT + 1; ++status)
    EXPECT_TRUE(texts.insert(pqcpp_status_text(status)).second) << status;
  EXPECT_STREQ(pqcpp_status_text(-1), pqcpp_status_text(PQCPP_NO_CONTEXT + 1));
}

class Arguments : public testing::Test {
 protected:
  void SetUp() override {
    if (kem.scheme == nullptr || dsa.scheme == nullptr) GTEST_SKIP();
    ASSERT_EQ(kem.keypair(), PQCPP_OK);
    ASSERT_EQ(kem.encapsulate(), PQCPP_OK);
    ASSERT_EQ(dsa.keypair(), PQCPP_OK);
    ASSERT_EQ(dsa.sign(message), PQCPP_OK);
  }

  SeededRng rng;
  Caller kem{"ML-KEM-768", rng};
  Caller dsa{"ML-DSA-65", rng};
  const Buffer message = countingBytes(100);
};

/// One byte more or less in `buffer` is refused, and nothing is written.
void expectExactLength(Caller& c, Buffer& buffer, pqcpp_status refusal,
                       const std::function<pqcpp_status()>& call) {
  const Buffer kept = buffer;
  for (const std::size_t length : {kept.size() - 1, kept.size() + 1, std::size_t{0}}) {
    buffer.resize(length);
    const Buffer before = concat({c.pk, c.sk, c.ct, c.ss});
    EXPECT_EQ(call(), refusal);
    EXPECT_TRUE(concat({c.pk, c.sk, c.ct, c.ss}) == before && isAll(c.memory, 0xFF));
  }
  buffer = kept;
}

TEST_F(Arguments, HaveExactLengths) {
  Buffer seed(64);
  const auto keypair = [&] { return kem.keypair(); };
  const auto fromSeed = [&] { return kem.keypairFrom(seed); };
  const auto encapsulate = [&] { return kem.encapsulate(); };
  const auto decapsulate = [&] { return kem.decapsulate(); };
  using Calls = std::initializer_list<std::function<pqcpp_status()>>;
  const auto expect = [](Caller& c, Buffer& buffer, pqcpp_status refusal, Calls calls) {
    for (const auto& call : calls) expectExactLength(c, buffer, refusal, call);
  };
  expect(kem, kem.pk, PQCPP_PUBLIC_KEY_LENGTH, {keypair, fromSeed, encapsulate});
  expect(kem, kem.sk, PQCPP_PRIVATE_KEY_LENGTH, {keypair, fromSeed, decapsulate});
  expect(kem, kem.ct, PQCPP_CIPHERTEXT_LENGTH, {encapsulate, decapsulate});
  expect(kem, kem.ss, PQCPP_SECRET_LENGTH, {encapsulate, decapsulate});
  expect(kem, seed, PQCPP_SEED_LENGTH, {fromSeed});
  expect(dsa, dsa.pk, PQCPP_PUBLIC_KEY_LENGTH, {[&] { return dsa.verify(message); }});
  expect(dsa, dsa.sk, PQCPP_PRIVATE_KEY_LENGTH,
         {[&] { return dsa.sign(message); }, [&] { return dsa.beginSigning(); }});
}

TEST_F(Arguments, HaveRoomForTheSignature) {
  const Buffer kept = dsa.signature;
  for (const std::size_t length : {kept.size() - 1, kept.size() + 1}) {
    dsa.signature.resize(length);
    EXPECT_EQ(dsa.verify(message), PQCPP_REJECTED);
    dsa.signature = kept;
  }
  Buffer room(kept.size() + 9, 0xFF);
  const auto sign = [&](std::size_t* length) {
    return pqcpp_sign(dsa.with(pqcpp_sign_workspace(dsa.scheme)), dsa.scheme, room.data(), length,
                      SIZED(message), nullptr, 0, SIZED(dsa.sk), 0);
  };
  std::size_t length = kept.size() - 1;
  EXPECT_EQ(sign(&length), PQCPP_SIGNATURE_ROOM);
  EXPECT_EQ(length, 0U);
  EXPECT_EQ(sign(nullptr), PQCPP_NULL_POINTER);
  ASSERT_EQ(dsa.beginSigning(), PQCPP_OK);
  length = kept.size() - 1;
  EXPECT_EQ(pqcpp_sign_finish(&dsa.env, room.data(), &length), PQCPP_SIGNATURE_ROOM);
  EXPECT_TRUE(isAll(room, 0xFF));
  length = room.size();
  EXPECT_EQ(sign(&length), PQCPP_OK);
  EXPECT_EQ(length, 3309U);
}

TEST_F(Arguments, HaveAllTheWorkspace) {
  kem.withheld = dsa.withheld = 1;
  for (const pqcpp_status status : {kem.keypair(), kem.encapsulate(), kem.decapsulate(),
                                    dsa.verify(message), dsa.sign(message), dsa.beginSigning()})
    EXPECT_EQ(status, PQCPP_SMALL_WORKSPACE);
  kem.with(1 << 20)->workspace = nullptr;
  EXPECT_EQ(pqcpp_keypair(&kem.env, kem.scheme, SIZED(kem.pk), SIZED(kem.sk)),
            PQCPP_SMALL_WORKSPACE);
  dsa.with(1 << 20)->workspace = nullptr;
  EXPECT_EQ(pqcpp_verify(&dsa.env, dsa.verifier, SIZED(dsa.signature), SIZED(message), nullptr, 0,
                         SIZED(dsa.pk)),
            PQCPP_SMALL_WORKSPACE);
}

TEST_F(Arguments, NameAFittingScheme) {
  EXPECT_EQ(dsa.encapsulate(), PQCPP_WRONG_KIND);
  EXPECT_EQ(dsa.decapsulate(), PQCPP_WRONG_KIND);
  EXPECT_EQ(kem.sign(message), PQCPP_WRONG_KIND);
  EXPECT_EQ(kem.beginSigning(), PQCPP_WRONG_KIND);
  Caller none("none", rng);
  for (const pqcpp_status status :
       {none.keypair(), none.keypairFrom({}), none.encapsulate(), none.decapsulate(),
        none.sign(message), none.beginSigning(), none.verify(message), none.beginVerifying()})
    EXPECT_EQ(status, PQCPP_NO_SCHEME);
}

TEST_F(Arguments, AreNullOnlyIfEmpty) {
  pqcpp_env* const env = dsa.with(1 << 20);
  EXPECT_EQ(pqcpp_keypair(nullptr, kem.scheme, SIZED(kem.pk), SIZED(kem.sk)), PQCPP_NULL_POINTER);
  EXPECT_EQ(pqcpp_keypair(env, kem.scheme, nullptr, kem.pk.size(), SIZED(kem.sk)),
            PQCPP_NULL_POINTER);
  EXPECT_EQ(
      pqcpp_decapsulate(env, kem.scheme, SIZED(kem.ss), SIZED(kem.ct), nullptr, kem.sk.size()),
      PQCPP_NULL_POINTER);
  EXPECT_EQ(
      pqcpp_verify(env, dsa.verifier, SIZED(dsa.signature), nullptr, 1, nullptr, 0, SIZED(dsa.pk)),
      PQCPP_NULL_POINTER);
  EXPECT_EQ(pqcpp_verify_finish(nullptr), PQCPP_NULL_POINTER);
  EXPECT_EQ(dsa.sign({}), PQCPP_OK);
  EXPECT_EQ(dsa.verify({}), PQCPP_OK);
}

TEST_F(Arguments, DoNotOverlap) {
  pqcpp_env* const env = kem.with(1 << 20);
  const Buffer before = concat({kem.pk, kem.sk, kem.ct});
  std::uint8_t* const endOfWorkspace = &kem.memory[kem.memory.size() - 32];
  EXPECT_EQ(pqcpp_keypair(env, kem.scheme, kem.sk.data(), kem.pk.size(), SIZED(kem.sk)),
            PQCPP_OVERLAP);
  EXPECT_EQ(pqcpp_encapsulate(env, kem.scheme, kem.pk.data(), kem.ct.size(), SIZED(kem.ss),
                              SIZED(kem.pk)),
            PQCPP_OVERLAP);
  EXPECT_EQ(pqcpp_decapsulate(env, kem.scheme, kem.ct.data(), 32, SIZED(kem.ct), SIZED(kem.sk)),
            PQCPP_OVERLAP);
  EXPECT_EQ(pqcpp_decapsulate(env, kem.scheme, endOfWorkspace, 32, SIZED(kem.ct), SIZED(kem.sk)),
            PQCPP_OVERLAP);
  EXPECT_EQ(pqcpp_verify(env, dsa.verifier, SIZED(dsa.signature), endOfWorkspace, 32, nullptr, 0,
                         SIZED(dsa.pk)),
            PQCPP_OVERLAP);
  EXPECT_TRUE(concat({kem.pk, kem.sk, kem.ct}) == before && isAll(kem.memory, 0xFF));
}

TEST_F(Arguments, AskForWhatTheSchemeHas) {
  dsa.context.resize(256);
  for (const pqcpp_status status : {dsa.verify(message), dsa.sign(message), dsa.beginSigning()})
    EXPECT_EQ(status, PQCPP_CONTEXT_LENGTH);
  Caller round3("Dilithium2", rng);
  round3.context.resize(1);
  for (const pqcpp_status status :
       {round3.verify(message), round3.sign(message), round3.beginSigning()})
    EXPECT_EQ(status, PQCPP_NO_CONTEXT);
  round3.flags = 2;
  EXPECT_EQ(round3.sign(message), PQCPP_BAD_FLAGS);
  if (Caller falcon("Falcon-512", rng); falcon.scheme != nullptr) {
    falcon.flags = PQCPP_DETERMINISTIC;
    EXPECT_EQ(falcon.sign(message), PQCPP_BAD_FLAGS);
  }
}

TEST_F(Arguments, NeedAGeneratorUnlessTheyAreDeterministic) {
  dsa.env.random = nullptr;
  for (const auto sign : {&Caller::sign, &Caller::signInPieces}) {
    dsa.flags = 0;
    EXPECT_EQ((dsa.*sign)(message), PQCPP_NO_RANDOMNESS);
    EXPECT_TRUE(isAll(dsa.signature, 0) && dsa.signatureLength == 0);
    dsa.flags = PQCPP_DETERMINISTIC;
    EXPECT_EQ((dsa.*sign)(message), PQCPP_OK);
    Buffer expected(3309);
    PQC::Scheme::Find("ML-DSA-65")
        .Signature(expected, message, dsa.sk, PQC::SignatureOptions().Deterministic());
    EXPECT_TRUE(dsa.signature == expected);
  }
}

TEST_F(Arguments, ThatAreMalformedGiveTheReasonAndZeros) {
  kem.pk[0] = kem.pk[1] = 0xFF;  // A coefficient of 4095.
  EXPECT_EQ(kem.encapsulate(), PQCPP_MALFORMED);
  EXPECT_STRNE(kem.env.detail, "");
  EXPECT_TRUE(isAll(kem.ct, 0) && isAll(kem.ss, 0));
  dsa.sk[128] = 0xFF;  // Two coefficients of s1 that are out of range.
  EXPECT_EQ(dsa.signInPieces(message), PQCPP_MALFORMED);
  EXPECT_STRNE(dsa.env.detail, "");
  EXPECT_EQ(dsa.env.signing, nullptr);
}

TEST_F(Arguments, ThatFailEndTheMessage) {
  ASSERT_EQ(dsa.beginVerifying(), PQCPP_OK);
  EXPECT_EQ(pqcpp_verify_update(&dsa.env, SIZED(message)), PQCPP_OK);
  EXPECT_EQ(pqcpp_verify_update(&dsa.env, nullptr, 1), PQCPP_NULL_POINTER);
  EXPECT_EQ(pqcpp_verify_finish(&dsa.env), PQCPP_NO_MESSAGE);

  ASSERT_EQ(dsa.beginVerifying(), PQCPP_OK);
  EXPECT_EQ(pqcpp_verify_begin(&dsa.env, dsa.verifier, nullptr, 0, nullptr, 0, nullptr, 0),
            PQCPP_PUBLIC_KEY_LENGTH);
  EXPECT_EQ(pqcpp_verify_update(&dsa.env, SIZED(message)), PQCPP_NO_MESSAGE);

  EXPECT_EQ(dsa.verifyInPieces(message), PQCPP_OK);
  EXPECT_EQ(pqcpp_verify_finish(&dsa.env), PQCPP_NO_MESSAGE);
  EXPECT_EQ(dsa.signInPieces(message), PQCPP_OK);
  EXPECT_EQ(dsa.finishSigning({}), PQCPP_NO_MESSAGE);
}

TEST_F(Arguments, ThatEndASigningWipeItsWorkspace) {
  const auto bytesLeft = [&] {
    return std::ranges::count_if(dsa.memory,
                                 [](std::uint8_t byte) { return byte != 0 && byte != 0xFF; });
  };
  const std::initializer_list<std::function<void()>> endings{
      [&] { pqcpp_cancel(&dsa.env); }, [&] { EXPECT_EQ(dsa.finishSigning(message), PQCPP_OK); },
      [&] { EXPECT_EQ(pqcpp_sign_update(&dsa.env, nullptr, 1), PQCPP_NULL_POINTER); },
      [&] { EXPECT_EQ(pqcpp_verify_finish(&dsa.env), PQCPP_NO_MESSAGE); },
      [&] {
        EXPECT_EQ(pqcpp_keypair(&dsa.env, nullptr, nullptr, 0, nullptr, 0), PQCPP_NO_SCHEME);
      }};
  for (const auto& end : endings) {
    ASSERT_EQ(dsa.beginSigning(), PQCPP_OK);
    EXPECT_GT(bytesLeft(), 32);
    end();
    EXPECT_EQ(bytesLeft(), 0);
  }
}

TEST_F(Arguments, ThatChangeBetweenTwoReadingsAreNotSigned) {
  Caller slh("SLH-DSA-SHA2-128f", rng);
  if (slh.scheme == nullptr) GTEST_SKIP();
  ASSERT_EQ(slh.keypair(), PQCPP_OK);
  ASSERT_EQ(slh.beginSigning(), PQCPP_OK);
  EXPECT_EQ(slh.finishSigning(message), PQCPP_READ_AGAIN);
  EXPECT_TRUE(isAll(slh.signature, 0xFF) && slh.signatureLength == slh.signature.size());
  EXPECT_EQ(slh.finishSigning(countingBytes(101)), PQCPP_MESSAGE_CHANGED);
  EXPECT_TRUE(isAll(slh.signature, 0) && slh.signatureLength == 0);
}

}  // namespace
}  // namespace pqcpp::test
