// What is issued, against the encodings of RFC 5280, and what is refused before it is signed.
#include <cryptopp/sha.h>

#include <functional>
#include <memory>

#include "test/x509/drafts.h"

namespace pqcpp::test {
namespace {

using PKIX::Profile;

class Issuing : public testing::Test {
 protected:
  Certificate issued(const Profile& profile, const Certificate& issuer = root()) {
    return PKIX::Issue(rng, signer, issuer, name, PQC::VerifyingKey(signerOf("end").GetKey()),
                       profile);
  }

  SeededRng rng;
  const PQC::Signer signer = signerOf("root");
  const PKIX::Name name = PKIX::Name::FromString("CN=end");
  const Profile in2027 = Profile().NotBefore(PKIX::ParseTime("2027-01-01"));
};

bool contains(PQC::ByteView whole, const Buffer& part) {
  return !std::ranges::search(whole, part).empty();
}

/// RFC 7093, section 2, method 1. The key is the last 1312 bytes.
std::string keyIdOf(const std::string& holder) {
  const Buffer key = keyOf(holder);
  const Buffer hash = digest(CryptoPP::SHA256(), {key.end() - 1312, key.end()});
  return {hash.begin(), hash.begin() + 20};
}

TEST_F(Issuing, AnEndCertificateHasExactlyTheseFields) {
  const Certificate made = issued(in2027.Days(31)
                                      .AltName("dns: a.example.")
                                      .AltName("IP:::1")
                                      .AltName("email:a@b.example")
                                      .AltName("URI:urn:a,b")
                                      .Purpose(PKIX::FindPurpose("codeSigning")),
                                  root(subjectKeyId("id")));
  Draft expected(
      "end", "root",
      concat({extension(19, sequence({}), kTrue), extension(15, {3, 2, 7, 0x80}, kTrue),
              purposes(oid("2b06010505070303")),
              altNames(concat({tagged(0x82, "a.example"), der(0x87, {Buffer(15), Buffer{1}}),
                               tagged(0x81, "a@b.example"), tagged(0x86, "urn:a,b")})),
              subjectKeyId(keyIdOf("end")), authorityKeyId("id")}));
  expected.serial = der(2, {made.GetSerialNumber()});
  expected.validity = concat({utc("270101000000Z"), utc("270201000000Z")});
  EXPECT_TRUE(contains(made.ToDER(), concat({expected.body(), kMlDsa44})));
  EXPECT_TRUE(holds(verified({made, root()})));
}

TEST_F(Issuing, KeyUsageFollowsFromTheKeyAndTheRole) {
  const Certificate sub = issued(in2027.CA(2));
  EXPECT_TRUE(
      contains(sub.ToDER(), concat({authority(number(2)), extension(15, {3, 2, 1, 0x86}, kTrue)})));
  EXPECT_TRUE(contains(sub.ToDER(), authorityKeyId(keyIdOf("root"))));
  const Certificate kem = PKIX::Issue(rng, signer, root(), name, kemKey(), in2027);
  EXPECT_TRUE(contains(kem.ToDER(), extension(15, {3, 2, 5, 0x20}, kTrue)));
  EXPECT_TRUE(kem.Certifies(kemKey()));
  EXPECT_TRUE(holds(verified({kem, root()})));
}

TEST_F(Issuing, SerialNumbersAreRandomAndPositive) {
  Buffer seen(16);
  Buffer always(16, 0xFF);
  for (int i = 0; i < 32; ++i) {
    const Buffer serial = copyOf(issued(in2027).GetSerialNumber());
    ASSERT_EQ(serial.size(), 16U);
    std::ranges::transform(seen, serial, seen.begin(), std::bit_or());
    std::ranges::transform(always, serial, always.begin(), std::bit_and());
  }
  EXPECT_EQ(seen, concat({Buffer{0x7F}, Buffer(15, 0xFF)}));
  EXPECT_EQ(always, concat({Buffer{0x40}, Buffer(15)}));
}

TEST_F(Issuing, Validity) {
  const auto ownEnd = [&](const Profile& profile) {
    return PKIX::FormatTime(PKIX::SelfSign(rng, signer, name, profile).GetNotAfter());
  };
  EXPECT_EQ(ownEnd(in2027), "2028-01-01T00:00:00Z");
  EXPECT_EQ(ownEnd(in2027.CA()), "2036-12-29T00:00:00Z");
  EXPECT_EQ(issued(in2027.CA()).GetNotAfter(), Certificate(root()).GetNotAfter());
  const auto around2050 = Profile().NotBefore(PKIX::ParseTime("2049-12-31")).Days(1);
  EXPECT_TRUE(contains(PKIX::SelfSign(rng, signer, name, around2050).ToDER(),
                       concat({utc("491231000000Z"), tagged(0x18, "20500101000000Z")})));
  const Certificate fresh = PKIX::SelfSign(rng, signer, name);
  EXPECT_TRUE(holds(verified({fresh, fresh}, {})));
  PQCPP_EXPECT_ERROR(InvalidArgument, ownEnd(in2027.Days(0)), "at least one day");
  PQCPP_EXPECT_ERROR(InvalidArgument, ownEnd(in2027.Days(0xFFFF'FFFF)), "9999");
  PQCPP_EXPECT_ERROR(InvalidArgument, ownEnd(Profile().NotBefore(PKIX::Time::min())), "9999");
}

TEST_F(Issuing, ARequestNeverDecidesItsExtensions) {
  const auto asking = [](const Buffer& extensions) {
    return sequence(
        {number(0), nameOf("end"), keyOf("end"),
         der(0xA0, {sequence({oid("2a864886f70d01090e"), der(0x31, {sequence({extensions})})})})});
  };
  const Buffer bank = altNames(tagged(0x82, "bank.example"));
  EXPECT_TRUE(contains(PKIX::MakeRequest(rng, signerOf("end"), name, {"DNS:bank.example"}).ToDER(),
                       asking(bank)));
  const PKIX::Request greedy =
      PKIX::LoadRequest(signedBy("end", asking(concat({authority(), usage(0x04), bank}))));
  const Certificate made = PKIX::Issue(rng, signer, root(), greedy, in2027);
  EXPECT_TRUE(made.GetSubject() == name);
  EXPECT_EQ(copyOf(made.GetPublicKeyInfo()), keyOf("end"));
  EXPECT_FALSE(made.IsCA() || made.Allows(PKIX::KeyUsage::KeyCertSign));
  EXPECT_TRUE(made.GetAltNames().empty());
}

TEST_F(Issuing, TheIssuersCertificateMustAllowIt) {
  PQCPP_EXPECT_ERROR(InvalidArgument, issued(in2027, Draft("other", "other", authority())),
                     "does not match");
  PQCPP_EXPECT_ERROR(InvalidArgument, issued(in2027, Draft("root", "root")), "not a CA");
  PQCPP_EXPECT_ERROR(InvalidArgument, issued(in2027, root().with(&Draft::subject, sequence({}))),
                     "not a CA");
  PQCPP_EXPECT_ERROR(InvalidArgument, issued(in2027, root(usage(0x82))), "keyCertSign");
  PQCPP_EXPECT_ERROR(InvalidArgument, issued(Profile().NotBefore(PKIX::ParseTime("2029-01-01"))),
                     "expired");
  PQCPP_EXPECT_ERROR(InvalidArgument,
                     issued(in2027.CA(), Draft("root", "root", authority(number(0)))),
                     "path length");
}

TEST_F(Issuing, WhatNoVerifierShouldAcceptIsNotIssued) {
  PQCPP_EXPECT_ERROR(InvalidArgument, PKIX::Issue(rng, signer, root(), name, kemKey(), in2027.CA()),
                     "KEM");
  PQCPP_EXPECT_ERROR(InvalidArgument, PKIX::SelfSign(rng, signer, PKIX::Name()), "name is empty");
  PQCPP_EXPECT_ERROR(InvalidArgument, PKIX::MakeRequest(rng, signer, PKIX::Name()),
                     "name is empty");
  for (const auto& options : {PQC::SignatureOptions().Context("a"),
                              PQC::SignatureOptions().PreHash(PQC::PreHashFunction::SHA512)})
    PQCPP_EXPECT_ERROR(InvalidArgument,
                       PKIX::SelfSign(rng, PQC::Signer(signer.GetKey(), options), name),
                       "context or pre-hash");
  PQC::VerifyingKey preHashed;
  load(preHashed, sequence({sequence({oid("608648016503040320")}),
                            bitString(copyOf(PQC::VerifyingKey(signer.GetKey()).ToBytes()))}));
  PQCPP_EXPECT_ERROR(InvalidArgument, PKIX::Issue(rng, signer, root(), name, preHashed, in2027),
                     "RFC 9881");
  PQCPP_EXPECT_ERROR(InvalidArgument, issued(in2027.AltName("URI:a:" + std::string(8 << 20, 'a'))),
                     "8 MiB");
  Profile crowded = in2027;
  for (std::size_t i = 0; i < PKIX::MAX_ALT_NAMES; ++i) crowded = crowded.AltName("DNS:a");
  PQCPP_EXPECT_ERROR(InvalidArgument, issued(crowded.AltName("DNS:a")), "4096");
}

TEST_F(Issuing, ARevocationList) {
  const auto list = [&](const std::vector<Certificate>& revoked, const char* from = "2026-12-01",
                        const Certificate& issuer = root(subjectKeyId("id"))) {
    return PKIX::IssueCRL(rng, signer, issuer, revoked, PKIX::ParseTime(from),
                          PKIX::ParseTime("2027-02-01"));
  };
  const Draft end("end", "root");
  const Buffer date = utc("261201000000Z");
  EXPECT_TRUE(contains(
      list({end}).ToDER(),
      sequence({number(1), kMlDsa44, nameOf("root"), date, utc("270201000000Z"),
                sequence({sequence({number(7), date})}),
                der(0xA0,
                    {sequence({authorityKeyId("id"), extension(20, fromHex("02046b0e0e00"))})})})));
  EXPECT_TRUE(breaks(verified({end, root()}, at().CRLs(PKIX::LoadCRLs(list({end}).ToPEM()))),
                     Rule::Revocation, 0));
  EXPECT_TRUE(holds(verified({end, root()}, at().CRLs({list({})}))));
  PQCPP_EXPECT_ERROR(InvalidArgument, list({Draft("end", "other")}), "another issuer's");
  PQCPP_EXPECT_ERROR(InvalidArgument, list({}, "2027-02-01"), "in order");
  PQCPP_EXPECT_ERROR(InvalidArgument, list({}, "1969-01-01"), "after 1970");
  PQCPP_EXPECT_ERROR(InvalidArgument, list({}, "2026-12-01", root(usage(0x04))), "cRLSign");
}

TEST_F(Issuing, AQuickSetOfEveryFamilyIssuesOrIsCertified) {
  std::string lastFamily;
  for (const PQC::Scheme& scheme : PQC::Scheme::All()) {
    const bool isSkipped =
        scheme.Cost() == PQC::SchemeCost::VeryHigh || scheme.Has(PQC::SchemeFeature::Stateful);
    if (isSkipped || std::exchange(lastFamily, scheme.Family()) == scheme.Family()) continue;
    const auto chain = [&]() -> std::vector<Certificate> {
      if (scheme.Kind() == PQC::SchemeKind::KEM)
        return {PKIX::Issue(rng, signer, root(), name,
                            PQC::EncapsulationKey(PQC::DecapsulationKey(rng, scheme)), in2027),
                root()};
      const PQC::Signer own(rng, scheme);
      const Certificate sub =
          PKIX::Issue(rng, signer, root(),
                      PKIX::MakeRequest(rng, own, PKIX::Name::FromString("CN=sub")), in2027.CA());
      return {PKIX::Issue(rng, own, sub, name, kemKey(), in2027), sub, root()};
    };
    if (scheme.Status() == PQC::SchemeStatus::Broken) {
      PQCPP_EXPECT_ERROR(InvalidArgument, chain(), "broken") << scheme.Name();
    } else {
      EXPECT_TRUE(holds(verified(chain()))) << scheme.Name();
    }
  }
}

}  // namespace
}  // namespace pqcpp::test
