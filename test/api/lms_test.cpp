// HSS outside its signer: parameters, public keys and verification.
#include "test/support/hash_based.h"

namespace pqcpp::test {
namespace {

PQC::Scheme hss() { return PQC::HSS::GetScheme(); }

class Hss : public SchemeTest {};
PQCPP_TEST_SCHEMES(Hss, "LMS");

TEST_P(Hss, EveryFieldOfMixedLevelsCounts) {
  const SignedOnce made(scheme, "H5/W2,SHAKE256-192/H5/W1,SHA256/H5/W4", 1234);
  expectEveryFieldCounts(made);
  expectStreamsAndOpens(made);
}

TEST(HssParameters, AreReadAsPeopleWriteThem) {
  for (const char* text : {"H5/W1", " h5 / w1\r\n", "H5W1", "SHA-256/H5/W1", "hss-h5-w1",
                           "LMS_SHA256_M32_H5, LMOTS_SHA256_N32_W1"}) {
    EXPECT_EQ(nameOfParameters(hss(), text), "H5/W1") << text;
  }
  EXPECT_EQ(nameOfParameters(hss(), "sha256/192 h5/w1, h5/w2"), "SHA256-192/H5/W1,H5/W2");
  EXPECT_EQ(nameOfParameters(hss(), "LMS_SHAKE_M32_H5/LMOTS_SHAKE_N32_W1,SHA256/H5/W1"),
            "SHAKE256/H5/W1,SHA256/H5/W1");
}

TEST(HssParameters, AnErrorNamesItsCause) {
  for (const char* text : {"H6/W4", "H50/W4", "W4", "H5/W1,", "10/4"})
    EXPECT_TRUE(refusesParameters(hss(), text, "needs a height")) << text;
  for (const char* text : {"H5", "H5/W3", "H5/W16"})
    EXPECT_TRUE(refusesParameters(hss(), text, "needs a width")) << text;
  for (const char* text : {"SHA512/H5/W1", "SHA256-128/H5/W1", "SHAKE128/H5/W1"})
    EXPECT_TRUE(refusesParameters(hss(), text, "the hash must be")) << text;
  EXPECT_TRUE(refusesParameters(hss(), "LMS_SHA256_M32_H5/LMOTS_SHAKE_N32_W1", "the same hash"));
  EXPECT_TRUE(refusesParameters(hss(), "H5/W1 H5/W1", "a comma"));
  std::string nine = "H5/W1";
  for (int level = 1; level < 9; ++level) nine += ",H5/W1";
  EXPECT_TRUE(refusesParameters(hss(), nine, "at most 8 levels"));
}

TEST(HssKeys, AMalformedOneIsRefusedWithItsCause) {
  const auto key = [](std::uint8_t levels, std::uint8_t lms, std::uint8_t lmOts, std::size_t rest) {
    return concat({Buffer{0, 0, 0, levels, 0, 0, 0, lms, 0, 0, 0, lmOts}, Buffer(rest)});
  };
  EXPECT_FALSE(hss().Verify({}, {}, key(8, 24, 16, 40)));
  for (const Buffer& bad : {Buffer(), key(0, 5, 1, 48), key(9, 5, 1, 48)})
    EXPECT_TRUE(refusesKey(hss(), bad, "levels from 1 to 8"));
  for (const Buffer& bad : {key(1, 4, 1, 48), key(1, 5, 0, 48), key(1, 25, 17, 48),
                            key(1, 10, 1, 48), key(1, 5, 9, 48)}) {
    EXPECT_TRUE(refusesKey(hss(), bad, "type codes"));
  }
  EXPECT_TRUE(refusesKey(hss(), Buffer{0, 0, 0, 1, 0}, "too short"));
  EXPECT_TRUE(refusesKey(hss(), key(1, 5, 1, 47), "too short"));
  EXPECT_TRUE(refusesKey(hss(), key(1, 5, 1, 49), "too long"));
  EXPECT_TRUE(refusesKey(hss(), key(5, 1, 0, 44), "bare LMS"));
}

TEST(HssKeys, OnlyAStatefulSignerHasPrivateOnes) { expectNoOrdinaryPrivateKey(hss()); }

TEST(HssVerifier, TakesOneLevelInFiltersAndFiles) {
  const SignedOnce made(hss(), "SHA256-192/H5/W4", 31);
  EXPECT_EQ(made.signature.size(), 4U + 12 + 24 * (51 + 1 + 5));
  expectFiltersWork(made);
  expectNoSwapOfSignatures(made, 12);
  expectKeyFiles<PQC::HSS>(made, "2a864886f70d0109100311");
}

TEST(HssVerifier, AFilterTakesLevelsThatAreAlikeAndCallsNoOthersFalse) {
  using Filter = CryptoPP::SignatureVerificationFilter;
  const auto verdictOf = [](const SignedOnce& made, const Buffer& message, bool atBegin) {
    Filter filter(made.verifier, nullptr,
                  atBegin ? Filter::SIGNATURE_AT_BEGIN : Filter::SIGNATURE_AT_END);
    const Buffer input =
        atBegin ? concat({made.signature, message}) : concat({message, made.signature});
    filter.PutMessageEnd(input.data(), input.size());
    return filter.GetLastResult();
  };
  const SignedOnce alike(hss(), "H5/W2,H5/W2");
  for (const bool atBegin : {true, false}) {
    EXPECT_TRUE(verdictOf(alike, alike.message, atBegin));
    EXPECT_FALSE(verdictOf(alike, {1}, atBegin));
    for (const char* parameters : {"H5/W1,H5/W2", "H5/W2,H5/W1"}) {
      const SignedOnce unlike(hss(), parameters);
      EXPECT_TRUE(throwsWith<CryptoPP::InvalidDataFormat>(
          [&] { verdictOf(unlike, unlike.message, atBegin); }, {"levels", "VerifyStream()"}));
    }
  }
}

TEST(HssVerifier, ChecksEachCountAndTypeCode) {
  const SignedOnce made(hss(), "H5/W4,H5/W4", 33);
  constexpr std::size_t kLmsBytes = 12 + 32 * (67 + 1 + 5);
  constexpr std::size_t kKeyBelow = 4 + kLmsBytes;
  std::vector<std::size_t> words{0, kKeyBelow, kKeyBelow + 4};
  for (const std::size_t start : {std::size_t{4}, kKeyBelow + 56})
    words.insert(words.end(), {start, start + 4, start + 8 + 32 * 68});
  for (const std::size_t word : words) {
    for (const unsigned bit : {0U, 1U, 5U, 31U}) {
      Buffer changed = made.signature;
      changed[word + 3 - bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
      EXPECT_FALSE(made.accepts(changed)) << word << ' ' << bit;
    }
  }

  // The top level alone is a valid signature of the key below, but only under a key of one level.
  const Buffer top = concat({Buffer(4), {&made.signature[4], kLmsBytes}});
  const PQC::ByteView keyBelow(&made.signature[kKeyBelow], 56);
  Buffer oneLevel = made.publicKey;
  oneLevel[3] = 1;
  EXPECT_TRUE(hss().Verify(top, keyBelow, oneLevel));
  EXPECT_FALSE(hss().Verify(top, keyBelow, made.publicKey));
}

}  // namespace
}  // namespace pqcpp::test
