// Revocation lists (RFC 5280, section 6.3). Every draft's serial number is 7.
#include "test/x509/drafts.h"

namespace pqcpp::test {
namespace {

PKIX::Verdict withLists(const std::vector<PKIX::CRL>& lists, const Buffer& ofSub = {},
                        const char* time = "2027-01-01") {
  return verified({Draft("end", "sub"), Draft("sub", "root", concat({authority(), ofSub})), root()},
                  at(time).CRLs(lists));
}

TEST(Revocation, AListRevokesWhatItsIssuerHasIssued) {
  EXPECT_TRUE(holds(withLists({ListDraft("sub"), ListDraft("other", entry(7))})));
  EXPECT_TRUE(holds(withLists({ListDraft("sub", entry(6)), ListDraft("root", entry(8))})));
  EXPECT_TRUE(breaks(withLists({ListDraft("sub", concat({entry(6), entry(7)}))}), Rule::Revocation,
                     0, "revoked at 2026-11-11"));
  EXPECT_TRUE(breaks(withLists({ListDraft("root", entry(7))}), Rule::Revocation, 1));
  EXPECT_TRUE(
      breaks(withLists({ListDraft("sub"), ListDraft("sub", entry(7))}), Rule::Revocation, 0));
  EXPECT_TRUE(breaks(verified({root(), root()}, at().CRLs({ListDraft("root", entry(7))})),
                     Rule::Revocation, 0));
}

TEST(Revocation, TheLowestIssuerMustHaveAList) {
  EXPECT_TRUE(breaks(withLists({ListDraft("root")}), Rule::CRL, 0, "no CRL"));
  const ListDraft list = ListDraft("sub").withExtensions(authorityKeyId("new"));
  EXPECT_TRUE(holds(withLists({list}, subjectKeyId("new"))));
  EXPECT_TRUE(breaks(withLists({list}, subjectKeyId("old")), Rule::CRL, 0, "another key"));
  PQCPP_EXPECT_ERROR(InvalidArgument, at().CRLs({}), "no revocation list");
}

TEST(Revocation, AListMustBeCurrent) {
  EXPECT_TRUE(breaks(withLists({ListDraft("sub")}, {}, "2026-11-30T23:59:59Z"), Rule::CRL, 0,
                     "not yet valid"));
  EXPECT_TRUE(holds(withLists({ListDraft("sub")}, {}, "2026-12-01")));
  EXPECT_TRUE(holds(withLists({ListDraft("sub")}, {}, "2027-02-01")));
  EXPECT_TRUE(
      breaks(withLists({ListDraft("sub")}, {}, "2027-02-01T00:00:01Z"), Rule::CRL, 0, "expired"));
  const ListDraft endless = ListDraft("sub").with(&ListDraft::updates, utc("261201000000Z"));
  EXPECT_TRUE(holds(withLists({ListDraft("sub"), endless}, {}, "2027-06-01")));
  EXPECT_TRUE(
      breaks(withLists({ListDraft("root"), endless}, {}, "2027-06-01"), Rule::CRL, 1, "expired"));
}

TEST(Revocation, AListMustBeSignedByAKeyThatMay) {
  EXPECT_TRUE(breaks(withLists({ListDraft("other").with(&ListDraft::issuer, nameOf("sub"))}),
                     Rule::CRL, 0, "signature is not valid"));
  EXPECT_TRUE(breaks(withLists({ListDraft("sub")}, usage(0x04)), Rule::CRL, 0, "cRLSign"));
  EXPECT_TRUE(holds(withLists({ListDraft("sub")}, usage(0x06))));
}

TEST(Revocation, AListThatIsPartialOrNotUnderstoodIsRefused) {
  const auto inBothPlaces = [](const Buffer& one) {
    return std::vector{ListDraft("sub").withExtensions(one),
                       ListDraft("sub", entry(6, sequence({one})))};
  };
  for (const Buffer& one : {extension(27, number(1)), extension(28, sequence({})),
                            extension(29, sequence({})), extension(99, kNull, kTrue)}) {
    for (const ListDraft& list : inBothPlaces(one))
      EXPECT_TRUE(breaks(withLists({list}), Rule::CRL, 0, "extension"));
  }
  for (const ListDraft& list : inBothPlaces(extension(99, kNull)))
    EXPECT_TRUE(holds(withLists({list})));
}

TEST(Revocation, OpenSslsListIsRead) {
  const auto chain = PKIX::LoadCertificates(fixture("mixed-chain.pem"));
  const auto lists = PKIX::LoadCRLs(fixture("mixed-crl.pem"));
  EXPECT_TRUE(
      breaks(verified(chain, at().CRLs(lists)), Rule::Revocation, 0, "2026-06-01T00:00:00Z"));
  EXPECT_EQ(lists[0].GetIssuer().ToString(), "CN=mldsa,O=Example");
  EXPECT_EQ(lists[0].GetThisUpdate(), PKIX::ParseTime("2026-07-01"));
  EXPECT_EQ(lists[0].GetNextUpdate(), PKIX::ParseTime("2036-07-01"));
  EXPECT_EQ(lists[0].SignatureAlgorithmName(), "ML-DSA-44");
  EXPECT_EQ(lists[0].RevokedCount(), 1U);
}

}  // namespace
}  // namespace pqcpp::test
