// SignedData: what is written, and each rule of verification.
#include <cryptopp/sha.h>

#include <chrono>
#include <memory>

#include "kat/memory_store.h"
#include "test/cms/pki.h"

namespace pqcpp::test {
namespace {

using CMS::VerificationFailed;

class SignedData : public CmsTest {
 protected:
  static Node& signerOf(Node& message) { return message.message().children.back()[0]; }
  static Node& certificatesOf(Node& message) { return message.message()[3]; }
  static Node& attributesOf(Node& message) { return signerOf(message)[3]; }
  static Node attribute(std::uint32_t pkcs9Arc, std::vector<Node> values) {
    return Node::sequence(
        {Node::oid({1, 2, 840, 113549, 1, 9, pkcs9Arc}), Node::of(0x31, std::move(values))});
  }
  static Node nistAlgorithm(std::uint32_t group, std::uint32_t number) {
    return Node::sequence({Node::oid({2, 16, 840, 1, 101, 3, 4, group, number})});
  }
  static Buffer signedBytesOf(Node& message) {
    return Node::of(0x31, attributesOf(message).children).toDer();
  }

  /// With a good signature of its attributes as they are now.
  Buffer resigned(Node message) {
    signerOf(message)[5].bytes = copyOf(signer.Sign(rng, signedBytesOf(message)));
    return message.toDer();
  }

  /// The places of the attributes, in DER's order.
  enum : std::size_t { kType, kProtection, kDigest };

  Node attached = Node::from(sign(content, true));
};

TEST_F(SignedData, HasTheFieldsOfRfc9882) {
  const Node data = Node::oid({1, 2, 840, 113549, 1, 7, 1});
  const Node sha512 = nistAlgorithm(2, 3);
  const Node mlDsa44 = nistAlgorithm(3, 17);
  Node carried = Node::from(certificate.ToDER());
  const Node attributes =
      Node::of(0xA0, {attribute(3, {data}),
                      attribute(52, {Node::sequence({sha512, Node::of(0xA1, mlDsa44.children)})}),
                      attribute(4, {Node::octets(digest(CryptoPP::SHA512(), content))})});
  const Node signature = signerOf(attached)[5];
  const Node info =
      Node::sequence({Node::integer(1), Node::sequence({carried[0][3], carried[0][1]}), sha512,
                      attributes, mlDsa44, signature});
  const Node message =
      Node::sequence({Node::integer(1), Node::of(0x31, {sha512}),
                      Node::sequence({data, Node::of(0xA0, {Node::octets(content)})}),
                      Node::of(0xA0, {carried}), Node::of(0x31, {info})});
  EXPECT_EQ(
      attached.toDer(),
      Node::sequence({Node::oid({1, 2, 840, 113549, 1, 7, 2}), Node::of(0xA0, {message})}).toDer());
  EXPECT_TRUE(PQC::Verifier(signer).Verify(signedBytesOf(attached), signature.bytes));

  Node bare = Node::from(sign(content, false, false));
  EXPECT_EQ(bare.message()[2].toDer(), Node::sequence({data}).toDer());
  EXPECT_EQ(signerOf(bare)[2].toDer(), sha512.toDer());
  EXPECT_TRUE(PQC::Verifier(signer).Verify(content, signerOf(bare)[4].bytes));
}

TEST_F(SignedData, EachKindOfKeySignsInEveryModeWithItsDigest) {
  const std::pair<const char*, std::uint32_t> kDigests[] = {
      {"ML-DSA-87", 3},           {"SLH-DSA-SHA2-128f", 1},     {"SLH-DSA-SHA2-192f", 3},
      {"SLH-DSA-SHAKE-128f", 11}, {"SLH-DSA-SHAKE-192f", 12},   {"MLDSA44-ECDSA-P256-SHA256", 1},
      {"Falcon-512", 3},          {"MLDSA65-Ed25519-SHA512", 3}};
  for (const auto& [name, arc] : kDigests) {
    const auto scheme = schemeIfBuilt(name);
    if (!scheme) continue;
    const PQC::Signer key(rng, *scheme);
    const PKIX::Certificate own = issue("CN=Other", PQC::VerifyingKey(key.GetKey()));
    for (const unsigned mode : {0U, 1U, 2U, 3U}) {
      CMS::SigningOptions options;
      options.attach = (mode & 1) != 0;
      options.signedAttributes = (mode & 2) != 0;
      const Buffer message = through(CMS::SigningFilter(rng, key, own, nullptr, options), content);
      EXPECT_EQ(options.attach ? verify(message) : verify(message, content), content) << name;
      Node tree = Node::from(message);
      EXPECT_EQ(signerOf(tree)[2].toDer(), nistAlgorithm(2, arc).toDer()) << name;
    }
  }
}

TEST_F(SignedData, AStatefulKeySpendsOneIndexForEachMessageAndNoneOnAnError) {
  const auto hss = schemeIfBuilt("HSS");
  if (!hss) GTEST_SKIP() << "it needs the family lms";
  for (const auto& [parameters, arc] : {std::pair("H5/W4", 1U), {"SHAKE256/H5/W4", 12U}}) {
    const PQC::StatefulSigner key(std::make_shared<kat::MemoryStore>(), rng, *hss, parameters);
    const PKIX::Certificate own = issue("CN=Firmware", key.GetPublicKey());
    EXPECT_REFUSED(InvalidArgument, CMS::SigningFilter(rng, key, certificate), "not that of");
    CMS::SigningFilter(rng, key, own).Put(content.data(), content.size());
    EXPECT_EQ(key.Remaining(), 32U);
    for (const bool signedAttributes : {true, false}) {
      CMS::SigningOptions options;
      options.signedAttributes = signedAttributes;
      Node message =
          Node::from(through(CMS::SigningFilter(rng, key, own, nullptr, options), content));
      EXPECT_EQ(verify(message.toDer(), content), content);
      EXPECT_EQ(signerOf(message)[2].toDer(), nistAlgorithm(2, arc).toDer());
    }
    EXPECT_EQ(key.Remaining(), 30U);
  }
}

TEST_F(SignedData, EmptyContentIsContent) {
  for (const bool signedAttributes : {true, false}) {
    EXPECT_EQ(verify(sign({}, true, signedAttributes)), Buffer());
    EXPECT_EQ(verify(sign({}, false, signedAttributes), {}), Buffer());
    EXPECT_THROW(verify(sign(content, false, signedAttributes), {}), VerificationFailed);
  }
}

TEST_F(SignedData, SigningChecksItsCertificate) {
  EXPECT_REFUSED(InvalidArgument, CMS::SigningFilter(rng, rootKey, certificate), "CN=Signer",
                 "not that of the signing key");
  EXPECT_REFUSED(InvalidArgument,
                 CMS::SigningFilter(rng, signer, withKeyUsage(certificate, {1, 0x02})),
                 "digitalSignature");
  CMS::SigningOptions options;
  options.chain.assign(100, certificate);
  options.chain.insert(options.chain.end(), 100, root);
  Node message =
      Node::from(through(CMS::SigningFilter(rng, signer, certificate, nullptr, options), content));
  EXPECT_EQ(certificatesOf(message).children.size(), 2U);
  while (options.chain.size() < 200 + CMS::MAX_CERTIFICATES - 1)
    options.chain.push_back(issue("CN=Other", PQC::VerifyingKey(signer.GetKey())));
  EXPECT_REFUSED(InvalidArgument, CMS::SigningFilter(rng, signer, certificate, nullptr, options),
                 "at most 64");
  Node huge = Node::from(certificate.ToDER());
  huge[2].bytes.resize(CMS::MAX_STRUCTURE_BYTES);
  options.chain = {PKIX::Certificate::FromDER(huge.toDer())};
  EXPECT_REFUSED(InvalidArgument,
                 through(CMS::SigningFilter(rng, signer, certificate, nullptr, options), content),
                 "8 MiB");
}

TEST_F(SignedData, TheResultIsOfTheLatestMessage) {
  CMS::VerificationFilter filter({root});
  EXPECT_FALSE(filter.GetLastResult());
  through(filter, attached.toDer());
  EXPECT_TRUE(filter.GetLastResult()->paths == std::vector(1, std::vector{certificate, root}));
  EXPECT_TRUE(filter.GetLastResult()->contentType ==
              CryptoPP::OID(1) + 2 + 840 + 113549 + 1 + 7 + 1);
  attached.message()[2][1][0].bytes[0] ^= 1;
  EXPECT_REFUSED(VerificationFailed, through(filter, attached.toDer()), "of other content");
  EXPECT_FALSE(filter.GetLastResult());

  CMS::VerificationOptions options;
  options.putContent = false;
  EXPECT_EQ(through(CMS::VerificationFilter({root}, nullptr, options), sign(content, true)),
            Buffer());
}

TEST_F(SignedData, AlteredContentOrSignatureIsRefused) {
  for (const bool signedAttributes : {true, false}) {
    Node message = Node::from(sign(content, false, signedAttributes));
    EXPECT_REFUSED(VerificationFailed, verify(message.toDer(), concat({content, Buffer(1)})),
                   "content");
    signerOf(message).children.back().bytes[0] ^= 1;
    EXPECT_REFUSED(VerificationFailed, verify(message.toDer(), content), "signature is not valid");
  }
}

TEST_F(SignedData, ContentComesFromOnePlace) {
  EXPECT_REFUSED(InvalidArgument, verify(sign({}, false)), "detached");
  EXPECT_REFUSED(InvalidArgument, verify(attached.toDer(), content), "content of its own");
}

TEST_F(SignedData, TheChainIsChecked) {
  const auto ruleFor = [&](const PKIX::Certificate& anchor, const PKIX::VerifyOptions& chain) {
    CMS::VerificationOptions options;
    options.chain = chain;
    try {
      through(CMS::VerificationFilter({anchor}, nullptr, options), attached.toDer());
    } catch (const VerificationFailed& error) {
      return error.GetRule();
    }
    return std::optional<PKIX::Rule>();
  };
  const PKIX::Time now = PKIX::Now();
  const auto list =
      PKIX::IssueCRL(rng, rootKey, root, {certificate}, now, now + std::chrono::hours(1));
  EXPECT_EQ(ruleFor(recipient, {}), PKIX::Rule::TrustedIssuer);
  EXPECT_EQ(ruleFor(root, PKIX::VerifyOptions().At(now + std::chrono::days(366))),
            PKIX::Rule::NotAfter);
  EXPECT_EQ(ruleFor(root, PKIX::VerifyOptions().CRLs({list})), PKIX::Rule::Revocation);

  // A root that the message brings is trusted no more for it.
  certificatesOf(attached).children.push_back(Node::from(root.ToDER()));
  EXPECT_EQ(ruleFor(recipient, {}), PKIX::Rule::TrustedIssuer);
}

TEST_F(SignedData, TheMessageMayCarryIntermediatesOrNothing) {
  const PQC::Signer middleKey(rng, PQC::Scheme::Find("ML-DSA-44"));
  const auto middle =
      issue("CN=Middle", PQC::VerifyingKey(middleKey.GetKey()), PKIX::Profile().CA());
  const auto leaf = PKIX::Issue(rng, middleKey, middle, PKIX::Name::FromString("CN=Leaf"),
                                PQC::VerifyingKey(signer.GetKey()));
  CMS::SigningOptions signing;
  signing.chain = {middle};
  Node message =
      Node::from(through(CMS::SigningFilter(rng, signer, leaf, nullptr, signing), content));
  EXPECT_EQ(verify(message.toDer(), content), content);

  message.message().erase(3);
  EXPECT_REFUSED(VerificationFailed, verify(message.toDer(), content), "from CN=Middle", "neither");
  CMS::VerificationOptions options;
  options.chain = options.chain.Untrusted({leaf, middle});
  EXPECT_EQ(through(CMS::VerificationFilter({root}, message.toDer(), nullptr, options), content),
            content);
}

TEST_F(SignedData, TheSignerIsNamedByIssuerAndSerialOrByKey) {
  Node message = attached;
  signerOf(message)[1][1].bytes.back() ^= 1;
  EXPECT_REFUSED(VerificationFailed, verify(message.toDer()), "serial number", "neither");
  message = attached;
  signerOf(message)[1][0] = Node::from(certificate.GetSubject().ToDER());
  EXPECT_REFUSED(VerificationFailed, verify(message.toDer()), "from CN=Signer", "neither");

  Node& id = signerOf(attached)[1] = {0x80, copyOf(certificate.GetSubjectKeyID())};
  EXPECT_EQ(verify(attached.toDer()), content);
  const auto expired = issue("CN=Signer", PQC::VerifyingKey(signer.GetKey()),
                             PKIX::Profile().NotBefore(PKIX::Now() - std::chrono::days(9)).Days(1));
  certificatesOf(attached).insert(0, Node::from(expired.ToDER()));
  EXPECT_EQ(verify(attached.toDer()), content);
  id.bytes[0] ^= 1;
  EXPECT_REFUSED(VerificationFailed, verify(attached.toDer()), "key identifier", "neither");
  id.bytes.clear();
  EXPECT_REFUSED(BERDecodeErr, verify(attached.toDer()), "identifier is empty");
}

TEST_F(SignedData, TheCertificateMustLetItsKeySign) {
  certificatesOf(attached)[0] = Node::from(withKeyUsage(certificate, {6, 0x40}).ToDER());
  EXPECT_EQ(verify(attached.toDer()), content);  // nonRepudiation
  certificatesOf(attached)[0] = Node::from(withKeyUsage(certificate, {1, 0x02}).ToDER());
  EXPECT_REFUSED(VerificationFailed, verify(attached.toDer()), "without digitalSignature");

  Node kem = Node::from(recipient.ToDER());
  kem[0][1] = Node::from(certificate.ToDER())[0][1];
  kem[0].children.pop_back();  // Its extensions.
  certificatesOf(attached)[0] = Node::from(reissued(kem).ToDER());
  EXPECT_REFUSED(VerificationFailed, verify(attached.toDer()), "post-quantum signature scheme");
}

TEST_F(SignedData, EverySignerMustBeValid) {
  std::vector<Node>& signers = attached.message()[4].children;
  signers.resize(CMS::MAX_SIGNERS, Node(signers[0]));
  CMS::VerificationFilter filter({root});
  EXPECT_EQ(through(filter, attached.toDer()), content);
  EXPECT_EQ(filter.GetLastResult()->paths.size(), CMS::MAX_SIGNERS);
  signers.back()[5].bytes[0] ^= 1;
  EXPECT_REFUSED(VerificationFailed, verify(attached.toDer()), "signature is not valid");
  signers.push_back(signers[0]);
  EXPECT_REFUSED(BERDecodeErr, verify(attached.toDer()), "more signers than the limit of 16");
  signers.clear();
  EXPECT_REFUSED(BERDecodeErr, verify(attached.toDer()), "no signer");
}

TEST_F(SignedData, TheSignatureAlgorithmIsTheKeys) {
  Node message = Node::from(sign(content, true, false));
  signerOf(message)[2] =
      Node::sequence({Node::oid({1, 3, 14, 3, 2, 26})});  // It has no meaning here.
  EXPECT_EQ(verify(message.toDer()), content);
  signerOf(message)[3].children.emplace_back();
  EXPECT_REFUSED(VerificationFailed, verify(message.toDer()), "has parameters");
  signerOf(message)[3] = nistAlgorithm(3, 18);
  EXPECT_REFUSED(VerificationFailed, verify(message.toDer()), "3.4.3.18", "ML-DSA-44");
}

TEST_F(SignedData, TheDigestIsStrong) {
  attributesOf(attached).erase(kProtection);
  attributesOf(attached)[1] = attribute(4, {Node::octets(digest(CryptoPP::SHA384(), content))});
  Node& algorithm = signerOf(attached)[2] = nistAlgorithm(2, 2);
  algorithm.children.emplace_back();
  EXPECT_EQ(verify(resigned(attached)), content);
  algorithm[1] = Node::integer(1);
  EXPECT_REFUSED(BERDecodeErr, verify(resigned(attached)), "has parameters");

  attributesOf(attached)[1] = attribute(4, {Node::octets(digest(CryptoPP::SHA224(), content))});
  algorithm = nistAlgorithm(2, 4);
  EXPECT_REFUSED(BERDecodeErr, verify(resigned(attached)), "3.4.2.4", "256 bits");
}

TEST_F(SignedData, ProtectedAlgorithmsAreThoseInUse) {
  for (const std::size_t field : {0U, 1U}) {
    Node message = attached;
    attributesOf(message)[kProtection][1][0][field][0].bytes.back() ^= 1;
    EXPECT_REFUSED(VerificationFailed, verify(resigned(message)), "other algorithms");
  }
}

TEST_F(SignedData, TheContentTypeIsSigned) {
  const Node firmware = Node::oid({1, 2, 840, 113549, 1, 9, 16, 1, 16});
  attached.message()[2][0] = firmware;
  EXPECT_REFUSED(VerificationFailed, verify(attached.toDer()), "another type of content");
  attributesOf(attached)[kType] = attribute(3, {firmware});
  CMS::VerificationFilter filter({root});
  EXPECT_EQ(through(filter, resigned(attached)), content);
  EXPECT_EQ(filter.GetLastResult()->contentType.GetValues().size(), 9U);

  const Node vast{0x06, fromHex("2A9080808001")};
  attached.message()[2][0] = attributesOf(attached)[kType][1][0] = vast;
  EXPECT_REFUSED(BERDecodeErr, verify(resigned(attached)), "over 32 bits");

  Node bare = Node::from(sign(content, true, false));
  bare.message()[2][0] = firmware;
  EXPECT_REFUSED(VerificationFailed, verify(bare.toDer()), "not plain data");
}

TEST_F(SignedData, EachKnownAttributeHasOneValue) {
  for (const std::size_t place : {kType, kProtection, kDigest}) {
    Node message = attached;
    attributesOf(message).children.push_back(attributesOf(attached)[place]);
    EXPECT_REFUSED(BERDecodeErr, verify(resigned(message)), "2 values");
    message = attached;
    attributesOf(message)[place][1].children.push_back(attributesOf(attached)[place][1][0]);
    EXPECT_REFUSED(BERDecodeErr, verify(resigned(message)), "2 values");
    if (place == kProtection) continue;
    attributesOf(message).erase(static_cast<std::ptrdiff_t>(place));
    EXPECT_REFUSED(BERDecodeErr, verify(resigned(message)), "0 values");
  }
}

TEST_F(SignedData, AttributesCannotPassForContent) {
  const Buffer attributes = signedBytesOf(attached);
  Node forged = attached;
  forged.message()[2][1][0].bytes = attributes;
  signerOf(forged).erase(3);
  EXPECT_REFUSED(VerificationFailed, verify(forged.toDer()), "attributes of another message");
  EXPECT_REFUSED(InvalidArgument, sign(attributes, false, false), "form of signed attributes");

  EXPECT_EQ(verify(sign(attributes, true, true)), attributes);
  for (const Buffer& other : {concat({attributes, Buffer(1)}), fromHex("3100"), bufferOf("1\n2\n")})
    EXPECT_EQ(verify(sign(other, true, false)), other);
}

TEST_F(SignedData, WhatIsNotUnderstoodIsPassedOver) {
  attributesOf(attached).children.push_back(attribute(99, {Node::integer(1), Node{}}));
  signerOf(attached).children.push_back(Node::of(0xA1, {attribute(6, {Node{}})}));
  certificatesOf(attached).children.resize(CMS::MAX_CERTIFICATES, Node::of(0xA2, {}));
  attached.message().insert(4, Node::of(0xA1, {Node::sequence({})}));
  EXPECT_EQ(verify(resigned(attached)), content);

  Node message = attached;
  certificatesOf(message).children.push_back(Node::of(0xA2, {}));
  EXPECT_REFUSED(BERDecodeErr, verify(resigned(message)), "more certificates than the limit of 64");
  attributesOf(attached).children.push_back(
      attribute(98, {Node::octets(Buffer(CMS::MAX_ATTRIBUTE_BYTES))}));
  EXPECT_REFUSED(BERDecodeErr, verify(resigned(attached)),
                 "attributes are over the limit of 1 MiB");
}

TEST_F(SignedData, OtherVersionsAndFieldsAreRefused) {
  Node message = attached;
  message.message()[0] = Node::integer(6);
  EXPECT_REFUSED(BERDecodeErr, verify(message.toDer()), "the message's version, 6, is unknown");
  message = attached;
  signerOf(message)[0] = Node::integer(4);
  EXPECT_REFUSED(BERDecodeErr, verify(message.toDer()), "a signer's version, 4, is unknown");

  const auto isOpen = [&](const Node& node) {
    return node.toDer() == attached.message()[1].toDer() ||
           node.toDer() == certificatesOf(attached).toDer();
  };
  EXPECT_TRUE(
      refusesExtraFields(attached, [&](const Node& each) { verify(each.toDer()); }, isOpen));
}

}  // namespace
}  // namespace pqcpp::test
