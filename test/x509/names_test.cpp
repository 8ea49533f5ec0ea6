// Names, times and purposes, as people type them and as terminals show them.
#include "test/x509/drafts.h"

namespace pqcpp::test {
namespace {

using PKIX::Name;

Name withValue(const Buffer& value) { return Name::FromDER(sequence({commonName(value)})); }

TEST(Names, EachWayToTypeOneGivesTheSameEncoding) {
  const Buffer expected = sequence({der(0x31, {sequence({oid("550406"), tagged(0x13, "DE")})}),
                                    der(0x31, {sequence({oid("55040a"), tagged(0x0C, "A, B")})}),
                                    commonName(tagged(0x0C, "J\xC3\xBCrg"))});
  for (const char* text :
       {"CN=J\xC3\xBCrg,O=A\\, B,C=DE", " cn = J\\C3\\BCrg , o = \"A, B\" , c = DE\r\n",
        "/C=DE/O=A, B/CN=J\xC3\xBCrg/", "2.5.4.3=J\xC3\xBCrg,O=A\\2C B,2.5.4.6=#13024445"})
    EXPECT_EQ(copyOf(Name::FromString(text).ToDER()), expected) << text;
}

TEST(Names, TheExamplesOfRfc4514ComeBack) {
  for (const char* text :
       {"UID=jsmith,DC=example,DC=net", "OU=Sales+CN=J.  Smith,DC=example,DC=net",
        R"(CN=James \"Jim\" Smith\, III,DC=example,DC=net)", "1.3.6.1.4.1.1466.0=#04024869",
        R"(CN=\# a\ )"})
    EXPECT_EQ(Name::FromString(text).ToString(), text);
}

TEST(Names, AMistypedOneIsRefusedWithItsCause) {
  std::string many = "C=DE";
  for (int i = 0; i < 64; ++i) many += ",C=DE";
  for (const auto& [text, words] : std::vector<std::pair<std::string, const char*>>{
           {"", "TYPE=VALUE"},
           {"Signer", "TYPE=VALUE"},
           {"O=A, Inc.", "write \\,"},
           {"CN=C++", "TYPE=VALUE"},
           {"XN=a", "no attribute \"XN\""},
           {"CN=", "is empty"},
           {"C=D", "two letters"},
           {"C=D_", "cannot hold"},
           {"E=\xC3\xBC@a", "cannot hold"},
           {"CN=\"a", "not closed"},
           {"CN=\"a\"b", "after a closing quote"},
           {"CN=a\\", "backslash"},
           {"CN=a\\x", "backslash"},
           {"CN=#1", "hexadecimal"},
           {"CN=#0c05", "cut short"},
           {"CN=a\x1B[2J", "control character"},
           {"CN=a\\00", "control character"},
           {"CN=J\xFCrg", "UTF-8"},
           {"CN=" + std::string(65, 'a'), "64 characters"},
           {many, "64 attributes"},
           {"3.1=a", "OID"}})
    PQCPP_EXPECT_ERROR(InvalidArgument, Name::FromString(text), words) << text;
}

TEST(Names, ComparisonIgnoresTypeCaseAndSpacesButNotOrder) {
  const Name plain = Name::FromString("CN=a b");
  for (const Buffer& value :
       {tagged(0x13, " A   B "), tagged(0x14, "a b"), der(0x1E, {fromHex("006100200062")}),
        der(0x1C, {fromHex("000000610000002000000062")})})
    EXPECT_TRUE(withValue(value) == plain);
  for (const char* other : {"CN=ab", "O=a b", "CN=a b,O=c", "CN=#0403612062"})
    EXPECT_TRUE(Name::FromString(other) != plain) << other;
  EXPECT_TRUE(Name::FromString("CN=a,O=b") != Name::FromString("O=b,CN=a"));
  EXPECT_TRUE(Name::FromString("CN=a,O=b") != Name::FromString("CN=a+O=b"));
  EXPECT_TRUE(holds(verified(
      {Draft("end", "root").with(&Draft::issuer, sequence({commonName(tagged(0x13, "ROOT"))})),
       root()})));
}

TEST(Names, WhatACertificateHoldsStaysText) {
  const std::string hostile =
      "a\x1B[2J\n\xE2\x80\xAE\xFF";  // NOLINT(misc-misleading-bidirectional)
  EXPECT_EQ(withValue(tagged(0x0C, hostile)).ToString(), R"(CN=a\1B[2J\0A\E2\80\AE\FF)");
  EXPECT_EQ(withValue(tagged(0x14, "\xFC\x9B")).ToString(), "CN=\xC3\xBC\\C2\\9B");
  EXPECT_EQ(withValue(tagged(0x0C, "a,O=b")).ToString(), "CN=a\\,O=b");
  EXPECT_EQ(Certificate(root(altNames(concat({tagged(0x82, hostile), der(0x88, {Buffer{0x1B}})}))))
                .GetAltNames(),
            (std::vector<std::string>{R"(DNS:a\x1B[2J\x0A\xE2\x80\xAE\xFF)", "other:88011B"}));
}

TEST(Names, AMalformedEncodingIsRefused) {
  PQCPP_EXPECT_ERROR(BERDecodeErr, withValue(tagged(0x1E, "abc")), "inside a character");
  PQCPP_EXPECT_ERROR(BERDecodeErr, withValue(repeated(kNull, 2)), "after the value");
  PQCPP_EXPECT_ERROR(BERDecodeErr, withValue(der(0x0C, {Buffer(16 << 10, 'a')})), "16 KiB");
  PQCPP_EXPECT_ERROR(BERDecodeErr, Name::FromDER(sequence({der(0x31, {})})), "attribute");
  PQCPP_EXPECT_ERROR(BERDecodeErr, Name::FromDER(concat({nameOf("a"), kNull})), "after the name");
}

TEST(Names, AlternativeNamesAndHostsAreChecked) {
  for (const auto& [text, words] :
       std::vector<std::pair<std::string, const char*>>{{"example.com", "must begin with DNS:"},
                                                        {"DNS:a.com,DNS:b.com", "a list"},
                                                        {"DNS:b\xC3\xBC.de", "xn--"},
                                                        {"DNS:", "not a DNS"},
                                                        {"DNS:a..b", "not a DNS"},
                                                        {"DNS:*.com", "not a DNS"},
                                                        {"DNS:a.*.com", "not a DNS"},
                                                        {"DNS:192.0.2.1", "not a DNS"},
                                                        {"email:a", "not an address"},
                                                        {"email:@a", "not an address"},
                                                        {"email:a@", "not an address"},
                                                        {"URI:a", "no scheme"},
                                                        {"URI::a", "no scheme"}})
    PQCPP_EXPECT_ERROR(InvalidArgument, PKIX::Profile().AltName(text), words) << text;
  for (const std::string address :
       {"1.2.3", "1.2.3.256", "1.2.3.04", "1.2.3.4.5", "1:2:3:4:5:6:7", "1:2:3:4::5:6:7:8",
        "1::2::3", "00001::", "::g", "1.2.3.4::", "::1.2.3.4:1", ":1::"}) {
    PQCPP_EXPECT_ERROR(InvalidArgument, PKIX::Profile().AltName("IP:" + address), "not an IPv4")
        << address;
    PQCPP_EXPECT_ERROR(InvalidArgument, at().Host(address), "neither") << address;
  }
  PQCPP_EXPECT_ERROR(InvalidArgument, at().Host("*.example.com"), "neither");
}

TEST(Names, TypedTimes) {
  for (const char* text : {"2027-01-31T12:00:00Z", "2027-01-31t12:00:00.75z",
                           " 2027-01-31 13:30:00+01:30\n", "2027-01-30T23:00:00-13:00"})
    EXPECT_EQ(PKIX::ParseTime(text).time_since_epoch().count(), 1801396800) << text;
  for (const char* text :
       {"", "31.01.2027", "2027-02-29", "2027-01-31T12:00:00", "2027/01/31T12:00:00Z",
        "2027-01-31T12:00:00+24:00", "2027-01-31T12:00:00*01:00"})
    PQCPP_EXPECT_ERROR(InvalidArgument, PKIX::ParseTime(text), "2027-01-31T12:00:00Z") << text;
  EXPECT_EQ(PKIX::FormatTime(PKIX::Time::max()), "a time after the year 9999");
  EXPECT_EQ(PKIX::FormatTime(PKIX::Time::min()), "a time before the year 0");
}

TEST(Names, Purposes) {
  EXPECT_TRUE(PKIX::FindPurpose("code-signing") == PKIX::FindPurpose("1.3.6.1.5.5.7.3.3"));
  PQCPP_EXPECT_ERROR(InvalidArgument, PKIX::FindPurpose("1.x"), "serverAuth");
  for (const char* text : {"1", "3.1", "1.40", "2.4294967295"})
    PQCPP_EXPECT_ERROR(InvalidArgument, at().Purpose(PKIX::FindPurpose(text)), "OID begins")
        << text;
  CryptoPP::OID deep(1);
  for (int i = 0; i < 70; ++i) deep += 1;
  PQCPP_EXPECT_ERROR(InvalidArgument, at().Purpose(deep), "64 bytes");
}

}  // namespace
}  // namespace pqcpp::test
