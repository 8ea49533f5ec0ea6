// The rules of RFC 5280, section 6.1, each broken alone, and the search for a path.
#include "test/x509/drafts.h"

namespace pqcpp::test {
namespace {

/// The chain end, sub, root, with more extensions at one depth.
std::vector<Certificate> chainWith(std::size_t depth, const Buffer& more) {
  const auto extra = [&](std::size_t here) { return here == depth ? more : Buffer(); };
  return {Draft("end", "sub", extra(0)), Draft("sub", "root", concat({authority(), extra(1)})),
          root(extra(2))};
}

TEST(Paths, AValidPathIsReturnedFromItsLowerEnd) {
  const auto chain = chainWith(0, {});
  const auto options = at().Untrusted({root(), Draft("other", "root", authority()), chain[1]});
  const PKIX::Verdict verdict = PKIX::VerifyChain(chain[0], {Draft("x", "x"), chain[2]}, options);
  EXPECT_TRUE(holds(verdict));
  EXPECT_TRUE(verdict.path == chain);
  EXPECT_TRUE(holds(verified({chain[0], chain[1]}))) << "an anchor need not be a root";
  EXPECT_FALSE(PKIX::Verdict());
}

TEST(Paths, OnlyAnAnchorGivesTrust) {
  const auto chain = chainWith(0, {});
  EXPECT_TRUE(
      breaks(verified({chain[0], chain[2]}), Rule::TrustedIssuer, 0, "\"CN=sub\" is not trusted"));
  EXPECT_TRUE(breaks(PKIX::VerifyChain(chain[0], {}, at().Untrusted(chain)), Rule::TrustedIssuer, 2,
                     "its own issuer"));
  EXPECT_TRUE(breaks(verified({chain[0], chain[0]}), Rule::TrustedIssuer, 0));
  const Draft renamed = root().with(&Draft::subject, nameOf("other"));
  EXPECT_TRUE(breaks(verified({chain[1], renamed}), Rule::TrustedIssuer, 0)) << "its key fits";
}

TEST(Paths, EverySignatureIsChecked) {
  for (const std::size_t depth : {0U, 1U}) {
    auto chain = chainWith(0, {});
    Buffer altered = copyOf(chain[depth].ToDER());
    altered[altered.size() - 500] ^= 1;
    chain[depth] = Certificate::FromDER(altered);
    EXPECT_TRUE(
        breaks(verified(chain), Rule::Signature, depth, "ML-DSA-44 signature is not valid"));
    EXPECT_FALSE(chain[depth].IsSignedBy(chain[depth + 1]));
    EXPECT_TRUE(chain[1 - depth].IsSignedBy(chain[2 - depth]));
  }
  EXPECT_TRUE(breaks(verified({Draft("end", "root"), root().with(&Draft::key, keyOf("impostor"))}),
                     Rule::Signature, 0));
}

TEST(Paths, ASelfSignedCertificateUnderTestMustHaveSignedItself) {
  EXPECT_EQ(verified({root(), root()}).path.size(), 1U);
  EXPECT_TRUE(holds(verified({Draft("end", "end"), Draft("end", "end")})));
  const Certificate forged = Certificate::FromDER(signedBy("other", root().body()));
  EXPECT_TRUE(breaks(verified({forged, forged}), Rule::Signature, 0));
  EXPECT_TRUE(breaks(verified({forged, root()}), Rule::Signature, 0));
}

TEST(Paths, TheSignaturesAlgorithmIsThatOfTheKey) {
  const auto under = [](const Buffer& algorithm) {
    return verified({Draft("end", "root").with(&Draft::algorithm, algorithm), root()});
  };
  EXPECT_TRUE(
      breaks(under(sequence({oid("608648016503040312")})), Rule::Signature, 0, "ML-DSA-65"));
  EXPECT_TRUE(breaks(under(sequence({oid("608648016503040311"), kNull})), Rule::Algorithm, 0,
                     "no parameters"));
  EXPECT_TRUE(breaks(verified({Draft("end", "root"), root().with(&Draft::key, saved(kemKey()))}),
                     Rule::Algorithm, 0, "KEM"));
}

TEST(Paths, AKeyMustBeKnownAndSound) {
  const auto withKey = [](const Buffer& algorithm) {
    return verified(
        {Draft("end", "root").with(&Draft::key, sequence({algorithm, bitString({1})})), root()});
  };
  EXPECT_TRUE(breaks(withKey(sequence({oid("2b6571")})), Rule::Algorithm, 0, "Ed448"));
  EXPECT_TRUE(breaks(withKey(kMlDsa44), Rule::Algorithm, 0, "1312"));
  for (const PQC::Scheme& scheme : PQC::Scheme::All()) {
    if (scheme.Status() != PQC::SchemeStatus::Broken) continue;
    Buffer identifier;
    CryptoPP::VectorSink sink(identifier);
    scheme.AlgorithmID().DEREncode(sink);
    EXPECT_TRUE(breaks(withKey(sequence({identifier})), Rule::Algorithm, 0, "protects nothing"));
  }
}

TEST(Paths, ValidityIncludesBothItsEndsAtEveryDepth) {
  for (const std::size_t depth : {0U, 1U, 2U}) {
    std::vector<Draft> drafts{{"end", "sub"}, {"sub", "root", authority()}, root()};
    drafts[depth].validity = concat({utc("270101000000Z"), utc("270102000000Z")});
    const std::vector<Certificate> chain(drafts.begin(), drafts.end());
    EXPECT_TRUE(breaks(verified(chain, at("2026-12-31T23:59:59Z")), Rule::NotBefore, depth,
                       "2027-01-01T00:00:00Z"));
    EXPECT_TRUE(holds(verified(chain, at("2027-01-01"))));
    EXPECT_TRUE(holds(verified(chain, at("2027-01-02"))));
    EXPECT_TRUE(
        breaks(verified(chain, at("2027-01-02T00:00:01Z")), Rule::NotAfter, depth, "expired"));
  }
  const Draft old =
      root().with(&Draft::validity, concat({utc("900101000000Z"), utc("990101000000Z")}));
  EXPECT_TRUE(breaks(verified({old, old}, {}), Rule::NotAfter, 0, "1999")) << "the default is now";
}

TEST(Paths, WhatIsNotUnderstoodIsRefusedAtEveryDepth) {
  for (const std::size_t depth : {0U, 1U, 2U}) {
    EXPECT_TRUE(holds(verified(chainWith(depth, extension(99, kNull)))));
    EXPECT_TRUE(breaks(verified(chainWith(depth, extension(99, kNull, kTrue))),
                       Rule::CriticalExtension, depth, "2.5.29.99"));
    for (const std::uint8_t constraint : Buffer{30, 33, 36, 54})
      EXPECT_TRUE(breaks(verified(chainWith(depth, extension(constraint, sequence({})))),
                         Rule::Constraint, depth));
  }
}

TEST(Paths, AnIssuerIsAnAuthorityThatMaySignCertificates) {
  for (const Buffer& constraints :
       {Buffer(), extension(19, sequence({})), extension(19, sequence({Buffer{1, 1, 0}}))}) {
    EXPECT_TRUE(breaks(verified({Draft("end", "sub"), Draft("sub", "root", constraints), root()}),
                       Rule::BasicConstraints, 1));
    EXPECT_TRUE(breaks(verified({Draft("end", "root"), Draft("root", "root", constraints)}),
                       Rule::BasicConstraints, 1));
    EXPECT_TRUE(holds(verified({Draft("end", "root", constraints), root()})));
  }
  for (const std::size_t depth : {1U, 2U}) {
    EXPECT_TRUE(holds(verified(chainWith(depth, usage(0x04)))));
    EXPECT_TRUE(
        breaks(verified(chainWith(depth, usage(0x82))), Rule::KeyUsage, depth, "keyCertSign"));
  }
}

TEST(Paths, PathLengthCountsTheAuthoritiesBetweenButNotARollover) {
  const auto limited = [](std::uint8_t length) {
    return Draft("root", "root", authority(number(length)));
  };
  const Draft sub("sub", "root", authority());
  EXPECT_TRUE(holds(verified({sub, limited(0)})));
  EXPECT_TRUE(
      breaks(verified({Draft("end", "sub"), sub, limited(0)}), Rule::PathLength, 2, "allows 0"));
  EXPECT_TRUE(holds(verified({Draft("end", "sub"), sub, limited(1)})));
  EXPECT_TRUE(breaks(verified({Draft("end", "low"), Draft("low", "sub", authority()),
                               Draft("sub", "root", authority(number(0))), root()}),
                     Rule::PathLength, 2));
  const Draft rollover = Draft("new", "root", authority()).with(&Draft::subject, nameOf("root"));
  EXPECT_TRUE(holds(
      verified({Draft("end", "new").with(&Draft::issuer, nameOf("root")), rollover, limited(0)})));
}

TEST(Paths, KeyUsageMustFitTheAlgorithmAndTheDemand) {
  const auto kem = [](const Buffer& extensions) {
    return verified({Draft("end", "root", extensions).with(&Draft::key, saved(kemKey())), root()});
  };
  EXPECT_TRUE(holds(kem({})));
  EXPECT_TRUE(holds(kem(usage(0x20))));
  EXPECT_TRUE(breaks(kem(usage(0xA0)), Rule::KeyUsage, 0, "ML-KEM-512"));
  EXPECT_TRUE(breaks(kem(authority()), Rule::BasicConstraints, 0));
  EXPECT_TRUE(breaks(verified(chainWith(0, usage(0xA0))), Rule::KeyUsage, 0, "keyEncipherment"));
  EXPECT_TRUE(breaks(verified(chainWith(0, usage(0))), Rule::KeyUsage, 0));

  const auto toSign = at().Usage(PKIX::KeyUsage::DigitalSignature);
  EXPECT_TRUE(holds(verified(chainWith(0, {}), toSign)));
  EXPECT_TRUE(
      breaks(verified(chainWith(0, usage(0x40)), toSign), Rule::KeyUsage, 0, "digitalSignature"));
  EXPECT_TRUE(
      holds(verified(chainWith(0, usage(0x40)), toSign.Usage(PKIX::KeyUsage::NonRepudiation))));
}

TEST(Paths, AKemsKeyCannotSignEvenIfItStatesNoUsage) {
  const Draft kem = Draft("end", "root").with(&Draft::key, saved(kemKey()));
  EXPECT_TRUE(breaks(verified({kem, root()}, at().Usage(PKIX::KeyUsage::DigitalSignature)),
                     Rule::KeyUsage, 0));
  EXPECT_TRUE(holds(verified({kem, root()}, at().Usage(PKIX::KeyUsage::KeyEncipherment))));
}

TEST(Paths, NoCertificateMayRuleOutThePurpose) {
  const auto codeSigning = at().Purpose(PKIX::FindPurpose("codeSigning"));
  const Buffer server = oid("2b06010505070301");
  for (const std::size_t depth : {0U, 1U, 2U}) {
    EXPECT_TRUE(holds(verified(chainWith(depth, purposes(server)))));
    EXPECT_TRUE(breaks(verified(chainWith(depth, purposes(server)), codeSigning), Rule::Purpose,
                       depth, "codeSigning"));
    for (const Buffer& granting : {oid("2b06010505070303"), oid("551d2500")})
      EXPECT_TRUE(
          holds(verified(chainWith(depth, purposes(concat({server, granting}))), codeSigning)));
  }
}

TEST(Paths, AHostIsMatchedAsRfc9525Says) {
  const auto chain = chainWith(
      0, altNames(concat({tagged(0x82, "Example.com"), tagged(0x82, "*.a.example"),
                          tagged(0x82, "*.org"), tagged(0x82, "w*.b.example"),
                          tagged(0x82, std::string("c.example\0.d", 12)), tagged(0x82, "192.0.2.2"),
                          tagged(0x81, "mail.example"), der(0x87, {fromHex("c0000201")}),
                          der(0x87, {fromHex("20010db8000000000000000000000001")})})));
  for (const char* host : {"example.com", "EXAMPLE.COM.", "www.a.example", "192.0.2.1",
                           "2001:db8::1", "[2001:DB8:0:0:0:0:0.0.0.1]"})
    EXPECT_TRUE(holds(verified(chain, at().Host(host)))) << host;
  for (const char* host : {"www.example.com", "a.example", "x.y.a.example", "x.org",
                           "www.b.example", "c.example", "192.0.2.2", "mail.example", "end", "::1"})
    EXPECT_TRUE(breaks(verified(chain, at().Host(host)), Rule::Host, 0)) << host;
  EXPECT_TRUE(breaks(verified(chainWith(1, altNames(tagged(0x82, "end"))), at().Host("end")),
                     Rule::Host, 0));
}

TEST(Paths, KeyIdentifiersPickAmongIssuersOfOneName) {
  const Draft end("end", "root", authorityKeyId("new"));
  EXPECT_TRUE(holds(verified({end, root(subjectKeyId("new"))})));
  EXPECT_TRUE(holds(verified({end, root()})));
  EXPECT_TRUE(
      breaks(verified({end, root(subjectKeyId("old"))}), Rule::TrustedIssuer, 0, "another key"));
}

TEST(Paths, TheSearchGoesOnPastABadPathAndALoop) {
  const Draft sub("sub", "root", authority());
  const Draft expired =
      sub.with(&Draft::validity, concat({utc("200101000000Z"), utc("210101000000Z")}));
  std::vector<Certificate> chain{Draft("end", "sub"),
                                 sub.with(&Draft::key, keyOf("other")),
                                 Draft("sub", "cross", authority()),
                                 Draft("cross", "sub", authority()),
                                 expired,
                                 root()};
  EXPECT_TRUE(breaks(verified(chain), Rule::NotAfter, 1));
  chain.insert(chain.end() - 1, sub);
  EXPECT_EQ(verified(chain).path.size(), 3U);
  EXPECT_TRUE(holds(verified(chain)));
}

TEST(Paths, TheSearchHasItsLimits) {
  std::vector<Certificate> chain{root()};
  for (std::size_t i = 1; i <= PKIX::MAX_PATH_CERTIFICATES; ++i) {
    EXPECT_TRUE(holds(verified(chain)));
    chain.insert(chain.begin(),
                 Draft(std::to_string(i), i == 1 ? "root" : std::to_string(i - 1), authority()));
  }
  EXPECT_TRUE(breaks(verified(chain), Rule::PathLimit, 15, "16 certificates"));

  std::vector<Certificate> anchors(PKIX::MAX_PATH_STEPS - 1,
                                   root().with(&Draft::key, keyOf("other")));
  anchors.push_back(root());
  EXPECT_TRUE(holds(PKIX::VerifyChain(Draft("end", "root"), anchors, at())));
  anchors.insert(anchors.begin(), Certificate(anchors.front()));
  EXPECT_TRUE(breaks(PKIX::VerifyChain(Draft("end", "root"), anchors, at()), Rule::PathLimit, 0,
                     "128 issuers"));
}

}  // namespace
}  // namespace pqcpp::test
