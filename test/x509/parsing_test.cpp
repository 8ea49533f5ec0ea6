// Each field that is malformed, or past a limit, is refused with its name.
#include "test/x509/drafts.h"

namespace pqcpp::test {
namespace {

testing::AssertionResult isMalformed(const Buffer& encoding, const std::string& words) {
  return throwsWith<BERDecodeErr>([&] { static_cast<void>(Certificate::FromDER(encoding)); },
                                  {words});
}

testing::AssertionResult isMalformed(Buffer Draft::* field, const Buffer& value,
                                     const std::string& words) {
  return isMalformed(root().with(field, value).encoded(), words);
}

testing::AssertionResult hasBadExtension(const Buffer& extensions, const std::string& words) {
  return isMalformed(Draft("a", "a", extensions).encoded(), words);
}

TEST(Parsing, OpenSslsFieldsAreRead) {
  const auto chain = PKIX::LoadCertificates(fixture("mixed-chain.pem"));
  const Certificate& end = chain.at(0);
  using Texts = std::vector<std::string>;
  EXPECT_EQ(end.GetSubject().ToString(), "CN=mlkem,O=Example\\, Inc.,C=DE");
  EXPECT_EQ(copyOf(end.GetSerialNumber()), fromHex("0080ff"));
  EXPECT_EQ(end.GetNotBefore().time_since_epoch().count(), 1767225600);
  EXPECT_EQ(end.GetNotAfter().time_since_epoch().count(), 2524608000);
  EXPECT_EQ(end.KeyUsageNames(), Texts{"keyEncipherment"});
  EXPECT_EQ(end.PurposeNames(), (Texts{"serverAuth", "1.2.3.4"}));
  EXPECT_EQ(end.GetAltNames(), (Texts{"DNS:*.example.com", "IP:192.0.2.1",
                                      "IP:2001:0DB8:0000:0000:0000:0000:0000:0001",
                                      "email:a@example.com", "URI:urn:a:b"}));
  EXPECT_EQ(copyOf(end.GetAuthorityKeyID()), copyOf(chain[1].GetSubjectKeyID()));
  EXPECT_EQ(end.GetAuthorityKeyID().size(), 20U);
  EXPECT_EQ(end.GetEncapsulationKey().AlgorithmName(), "ML-KEM-512");
  EXPECT_THROW(static_cast<void>(end.GetVerifyingKey()), InvalidMaterial);
  EXPECT_EQ(chain[2].KeyAlgorithmName(), "Ed25519");
  EXPECT_EQ(chain[2].SignatureAlgorithmName(), "ECDSA with SHA-256");
  EXPECT_FALSE(chain[2].Certifies(chain[1].GetVerifyingKey()));
}

TEST(Parsing, DefaultsThatAreWrittenOutAndOldFormsAreAccepted) {
  const Buffer no{1, 1, 0};
  EXPECT_FALSE(Certificate(Draft("a", "a", extension(19, sequence({no}), no))).IsCA());
  for (const Draft& draft : {Draft("end", "root", extension(99, kNull, no)),
                             Draft("end", "root").with(&Draft::version, {}),
                             Draft("end", "root").with(&Draft::version, der(0xA0, {number(0)})),
                             Draft("end", "root").with(&Draft::serial, number(0x80)),
                             Draft("end", "root").with(&Draft::end, fromHex("8102000182020002"))})
    EXPECT_TRUE(holds(verified({draft, root()})));
}

TEST(Parsing, TheFrameOfACertificate) {
  const Buffer body = root().body();
  EXPECT_TRUE(isMalformed(concat({root().encoded(), kNull}), "unexpected data"));
  EXPECT_TRUE(isMalformed(sequence({body, kMlDsa44, bitString({}), kNull}), "after the signature"));
  EXPECT_TRUE(isMalformed(sequence({body, sequence({oid("2a")}), bitString({})}),
                          "two different algorithms"));
  EXPECT_TRUE(isMalformed(&Draft::algorithm, sequence({oid("2a"), kNull, kNull}),
                          "after an algorithm's parameters"));
  EXPECT_TRUE(isMalformed(&Draft::algorithm, sequence({oid("2a"), fromHex("1f0100")}),
                          "expected an algorithm's"));
  EXPECT_TRUE(isMalformed(Buffer((16 << 20) + 1), "limit of 16 MiB"));
}

TEST(Parsing, TheFieldsOfACertificate) {
  EXPECT_TRUE(isMalformed(&Draft::version, der(0xA0, {number(3)}), "not 1, 2 or 3"));
  EXPECT_TRUE(isMalformed(&Draft::version, der(0xA0, {number(2), kNull}), "after the version"));
  EXPECT_TRUE(isMalformed(&Draft::version, {}, "has extensions"));
  EXPECT_TRUE(isMalformed(&Draft::serial, {2, 0}, "serial number is empty"));
  EXPECT_TRUE(isMalformed(&Draft::serial, der(2, {Buffer(65, 1)}), "64 bytes"));
  EXPECT_TRUE(isMalformed(&Draft::serial, {2, 2, 0, 7}, "shortest form"));
  EXPECT_TRUE(isMalformed(&Draft::serial, {2, 2, 0xFF, 0x80}, "shortest form"));
  EXPECT_TRUE(isMalformed(&Draft::issuer, sequence({}), "issuer's name is empty"));
  EXPECT_TRUE(isMalformed(&Draft::validity, repeated(utc("260101000000Z"), 3), "after the end"));
  EXPECT_TRUE(isMalformed(&Draft::key, sequence({kMlDsa44}), "the public key"));
  EXPECT_TRUE(isMalformed(&Draft::end, kNull, "after the certificate's fields"));
}

TEST(Parsing, Times) {
  const auto until = [](const Buffer& time) {
    return root().with(&Draft::validity, concat({utc("500101000000Z"), time}));
  };
  const Certificate wide = until(utc("491231235959Z"));
  EXPECT_EQ(PKIX::FormatTime(wide.GetNotBefore()), "1950-01-01T00:00:00Z");
  EXPECT_EQ(PKIX::FormatTime(wide.GetNotAfter()), "2049-12-31T23:59:59Z");
  EXPECT_EQ(
      Certificate(until(tagged(0x18, "99991231235959Z"))).GetNotAfter().time_since_epoch().count(),
      253402300799);
  for (const char* bad : {"2701010000Z", "270101000000+", "270229000000Z", "271301000000Z",
                          "270101240000Z", "270101006000Z", "270101000060Z", ""})
    EXPECT_TRUE(isMalformed(until(utc(bad)).encoded(), "not a time")) << bad;
}

TEST(Parsing, Extensions) {
  EXPECT_TRUE(hasBadExtension(repeated(usage(0x80), 2), "2.5.29.15 twice"));
  EXPECT_TRUE(
      hasBadExtension(sequence({oid("2a"), tagged(4, ""), kNull}), "after an extension's value"));
  EXPECT_TRUE(hasBadExtension(extension(99, kNull, {1, 1, 1}), "neither TRUE nor FALSE"));
  EXPECT_TRUE(hasBadExtension(extension(99, kNull, {1, 2, 0, 0}), "neither TRUE nor FALSE"));
  EXPECT_TRUE(hasBadExtension(authority(number(0xFF)), "negative"));
  EXPECT_TRUE(hasBadExtension(authority(concat({number(1), kNull})), "after the path length"));
  EXPECT_TRUE(hasBadExtension(extension(15, {3, 1, 0}), "key usage"));
  EXPECT_TRUE(hasBadExtension(extension(15, {3, 2, 8, 0}), "key usage"));
  EXPECT_TRUE(hasBadExtension(extension(15, {3, 2, 0, 0x80, 5, 0}), "after the key usage"));
  EXPECT_TRUE(hasBadExtension(purposes({}), "OID"));
  EXPECT_TRUE(hasBadExtension(altNames({}), "an alternative name"));
  EXPECT_TRUE(hasBadExtension(altNames(tagged(0x87, "12345")), "IP address"));
  EXPECT_FALSE(
      Certificate(root(extension(15, {3, 2, 3, 0x84}))).Allows(PKIX::KeyUsage::KeyCertSign))
      << "an unused bit";
}

TEST(Parsing, AnOidMayStandUnderAUuid) {
  const Buffer uuid = oid("6983f09da7ebcfdee0c7a1a7b2c0948cc8f9d776");  // The example of X.667.
  const Certificate own = root(concat({sequence({uuid, tagged(4, "")}), purposes(uuid)}));
  EXPECT_TRUE(holds(verified({own, own})));
  EXPECT_EQ(own.PurposeNames().at(0), "2.25.329800735698586629295641978511506172918");
  for (const Buffer& bad :
       {oid(""), oid("2a81"), oid("802a"), oid("2a8001"), der(6, {Buffer(65, 1)})})
    EXPECT_TRUE(hasBadExtension(purposes(bad), "an OID is"));
}

TEST(Parsing, ListsHaveTheirLimits) {
  Buffer extensions;
  for (std::uint8_t arc = 60; arc < 60 + PKIX::MAX_EXTENSIONS; ++arc)
    extensions = concat({extensions, extension(arc, kNull)});
  EXPECT_TRUE(holds(verified({Draft("end", "root", extensions), root()})));
  EXPECT_TRUE(hasBadExtension(concat({extensions, usage(0x80)}), "64 extensions"));
  const Buffer name = tagged(0x82, "a");
  EXPECT_EQ(Certificate(root(altNames(repeated(name, 4096)))).GetAltNames().size(), 4096U);
  EXPECT_TRUE(hasBadExtension(altNames(repeated(name, 4097)), "4096 alternative names"));
  EXPECT_TRUE(hasBadExtension(purposes(repeated(oid("2a"), 4097)), "4096 extended key usages"));
}

TEST(Parsing, ARequest) {
  const auto request = [](const Buffer& version, const Buffer& end, const char* signer = "a") {
    return PKIX::LoadRequest(signedBy(signer, sequence({version, nameOf("a"), keyOf("a"), end})));
  };
  EXPECT_EQ(request(number(0), {}).KeyAlgorithmName(), "ML-DSA-44");
  PQCPP_EXPECT_ERROR(InvalidMaterial, request(number(0), {0xA0, 0}, "b"), "signature is not valid");
  PQCPP_EXPECT_ERROR(BERDecodeErr, request(number(1), {}), "version is not 1");
  PQCPP_EXPECT_ERROR(BERDecodeErr, request(number(0), {0xA0, 0, 5, 0}),
                     "after the request's attributes");
  PQCPP_EXPECT_ERROR(BERDecodeErr,
                     request(number(0), der(0xA0, {sequence({oid("2a"), der(0x31, {}), kNull})})),
                     "after an attribute's values");
  const PKIX::Request theirs = PKIX::LoadRequest(fixture("request.der"));
  EXPECT_EQ(theirs.GetSubject().ToString(), "CN=request");
  EXPECT_EQ(theirs.GetAltNames(), std::vector<std::string>{"DNS:example.com"});
}

TEST(Parsing, ARevocationList) {
  const auto refuses = [](Buffer ListDraft::* field, const Buffer& value,
                          const std::string& words) {
    return throwsWith<BERDecodeErr>(
        [&] { static_cast<void>(PKIX::CRL(ListDraft("a").with(field, value))); }, {words});
  };
  EXPECT_EQ(PKIX::CRL(ListDraft("a", entry(1)).with(&ListDraft::version, {})).RevokedCount(), 1U);
  EXPECT_TRUE(refuses(&ListDraft::version, number(2), "not 1 or 2"));
  EXPECT_TRUE(refuses(&ListDraft::algorithm, sequence({oid("2a")}), "two different algorithms"));
  EXPECT_TRUE(refuses(&ListDraft::end, kNull, "after the list's fields"));
  EXPECT_TRUE(refuses(&ListDraft::entries, sequence({entry(1, {0x30, 0, 5, 0})}),
                      "after an entry's extensions"));
}

}  // namespace
}  // namespace pqcpp::test
