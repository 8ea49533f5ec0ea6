// XMSS and XMSS^MT outside their signer: parameters, public keys and verification.
#include "test/support/hash_based.h"

namespace pqcpp::test {
namespace {

PQC::Scheme xmss() { return PQC::XMSS::GetScheme(); }
PQC::Scheme xmssMt() { return PQC::XMSSMT::GetScheme(); }

TEST(XmssParameters, AreReadAsPeopleWriteThem) {
  for (const char* text : {"XMSSMT-SHA2_20/4_192", " xmss^mt sha2-20/4-192\r\n"})
    EXPECT_EQ(nameOfParameters(xmssMt(), text), "SHA2_20/4_192") << text;
}

TEST(XmssParameters, AnErrorNamesItsCause) {
  for (const char* text : {"SHA2_11_256", "SHAKE_10_192", "SHA2_10_2560", "H10/W4"})
    EXPECT_TRUE(refusesParameters(xmss(), text, "as in SHA2_10_256")) << text;
  EXPECT_TRUE(refusesParameters(xmssMt(), "SHA2_20/3_256", "as in SHA2_20/2_256"));
  EXPECT_TRUE(refusesParameters(xmss(), "SHA2_20/2_256", "a set of XMSSMT"));
  EXPECT_TRUE(refusesParameters(xmssMt(), "XMSS-SHA2_10_256", "a set of XMSS,"));
}

Buffer blankKey(std::uint8_t code, std::size_t n) {
  return concat({Buffer{0, 0, 0, code}, Buffer(2 * n)});
}

std::size_t signatureLength(const PQC::Scheme& scheme, const Buffer& key) {
  return PQC::Verifier(PQC::VerifyingKey::FromBytes(scheme, key)).SignatureLength();
}

TEST(XmssKeys, TellTheLengthsOfRfc8391) {  // Tables 3 and 5.
  EXPECT_EQ(signatureLength(xmss(), blankKey(1, 32)), 2500U);
  EXPECT_EQ(signatureLength(xmss(), blankKey(2, 32)), 2692U);
  EXPECT_EQ(signatureLength(xmss(), blankKey(6, 64)), 9732U);
  EXPECT_EQ(signatureLength(xmssMt(), blankKey(1, 32)), 4963U);
  EXPECT_EQ(signatureLength(xmssMt(), blankKey(8, 32)), 27688U);
  EXPECT_EQ(signatureLength(xmssMt(), blankKey(16, 64)), 104520U);
}

TEST(XmssKeys, AMalformedOneIsRefusedWithItsCause) {
  EXPECT_FALSE(xmss().Verify({}, {}, blankKey(21, 24)));
  EXPECT_FALSE(xmssMt().Verify({}, {}, blankKey(56, 24)));
  for (const Buffer& bad : {Buffer(3), blankKey(0, 32), blankKey(22, 24)})
    EXPECT_TRUE(refusesKey(xmss(), bad, "number of a parameter set"));
  EXPECT_TRUE(refusesKey(xmssMt(), blankKey(57, 24), "number of a parameter set"));
  for (const std::size_t n : {24U, 64U}) EXPECT_TRUE(refusesKey(xmss(), blankKey(1, n), "length"));
}

TEST(XmssKeys, OnlyAStatefulSignerHasPrivateOnes) {
  expectNoOrdinaryPrivateKey(xmss());
  expectNoOrdinaryPrivateKey(xmssMt());
}

TEST(XmssVerifier, TakesOneTree) {
  const SignedOnce made(xmss(), "SHA2_10_256", 1023);
  expectEveryFieldCounts(made);
  expectFiltersWork(made);
  expectKeyFiles<PQC::XMSS>(made, "2b06010505070622");

  PQC::XMSS::Verifier ofBotan;
  load(ofBotan.AccessKey(), publicKeyInfo("04007f000f01010d00", der(0x04, {made.publicKey})));
  EXPECT_TRUE(ofBotan.Verify(made.message, made.signature));
}

TEST(XmssVerifier, TakesLayers) {
  const SignedOnce made(xmssMt(), "SHA2_20/4_192", 0xFFFFF);
  expectEveryFieldCounts(made);
  expectStreamsAndOpens(made);
  expectFiltersWork(made);
  expectNoSwapOfSignatures(made, 3);
  expectKeyFiles<PQC::XMSSMT>(made, "2b06010505070623");

  Buffer pastTheEnd = made.signature;
  pastTheEnd[0] |= 0x10;
  EXPECT_FALSE(made.accepts(pastTheEnd));
}

}  // namespace
}  // namespace pqcpp::test
