// HSS, XMSS and XMSS^MT: the RFCs' examples, NIST's cases, and keys and signatures from seeds.
#include <cryptopp/base64.h>

#include <nlohmann/json.hpp>
#include <string>

#include "test/support/stateful_key.h"
#include "test/support/support.h"

namespace pqcpp::test {
namespace {

using Json = nlohmann::json;

Json readVectors(const std::string& name) {
  return Json::parse(readFile(PQCPP_STATEFUL_VECTORS "/" + name + ".json"));
}

std::string text(const Json& object, const char* name) { return object.at(name); }
Buffer hex(const Json& object, const char* name) { return fromHex(text(object, name)); }

/// An index past 2^53 may be a string.
std::uint64_t indexOf(const Json& signature) {
  const Json& index = signature.at("index");
  return index.is_string() ? std::stoull(index.get<std::string>()) : index.get<std::uint64_t>();
}

struct Case {
  PQC::Scheme scheme;
  std::string parameters;
  Buffer seeds;  ///< Empty if they are not known.
  Buffer publicKey;
  Json signatures;
};

std::vector<Case> allCases() {
  std::vector<Case> cases;
  for (const char* file : {"hss-rfc", "hss-seeds"}) {
    for (const Json& key : readVectors(file)) {
      std::string levels;
      for (const Json& level : key.at("levels"))
        levels += (levels.empty() ? "" : ",") + text(level, "lms") + "/" + text(level, "lmots");
      cases.push_back({PQC::HSS::GetScheme(), levels,
                       key.contains("seed") ? concat({hex(key, "seed"), hex(key, "I")}) : Buffer(),
                       hex(key, "public_key"), key.at("signatures")});
    }
  }
  const Json acvp = readVectors("acvp-LMS-keyGen");
  for (const Json& group : acvp.at("testGroups")) {
    for (const Json& key : group.at("tests")) {
      cases.push_back({PQC::HSS::GetScheme(),
                       text(group, "lmsMode") + " " + text(group, "lmOtsMode"),
                       concat({hex(key, "seed"), hex(key, "i")}),
                       concat({Buffer{0, 0, 0, 1}, hex(key, "publicKey")}), Json::array()});
    }
  }
  for (const Json& key : readVectors("xmss-seeds")) {
    const std::string name = text(key, "parameters");
    cases.push_back({PQC::Scheme::Find(name.substr(0, name.find('-'))), name,
                     concat({hex(key, "sk_seed"), hex(key, "sk_prf"), hex(key, "pub_seed")}),
                     hex(key, "public_key"), key.at("signatures")});
  }
  EXPECT_EQ(cases.size(), 6U + 25 + 9 + 51);
  return cases;
}

/// Makes the keys whose first trees have more than `fewest` leaves and at most `most`.
void reproduce(const std::string& backend, std::uint64_t fewest, std::uint64_t most) {
  std::size_t count = 0;
  for (const Case& known : allCases()) {
    if (known.seeds.empty()) continue;
    SCOPED_TRACE(known.parameters + " on " + backend);
    const PQC::Scheme scheme = known.scheme.WithBackend(backend);
    StatefulKey key(scheme, makeStatefulKey(scheme, known.parameters, known.seeds));
    if (key.shape.firstLeaves <= fewest || key.shape.firstLeaves > most) continue;
    ASSERT_TRUE(key.moveTo(0));
    EXPECT_EQ(key.publicKey(), known.publicKey);
    for (const Json& made : known.signatures)
      EXPECT_EQ(key.sign(indexOf(made), hex(made, "message")), hex(made, "signature"));
    ++count;
  }
  EXPECT_GT(count, 0U);
}

TEST(StatefulVectors, SeedsGiveTheKeysAndSignaturesOfLowTrees) {
  for (const std::string& backend : PQC::AvailableBackends()) reproduce(backend, 0, 64);
}

TEST(StatefulVectors, SeedsGiveTheKeysAndSignaturesUpToHeight10) {
  reproduce(PQC::AvailableBackends().back(), 64, 1024);
}

TEST(StatefulVectors, DISABLED_TallUpToHeight16OnEveryBackend) {
  for (const std::string& backend : PQC::AvailableBackends()) reproduce(backend, 64, 1 << 17);
}

TEST(StatefulVectors, DISABLED_TallOfHeight20) {
  reproduce(PQC::AvailableBackends().back(), 1 << 17, 1 << 22);
}

TEST(StatefulVectors, EverySignatureVerifiesForItsMessageAlone) {
  for (const Case& known : allCases()) {
    for (const std::string& backend : PQC::AvailableBackends()) {
      SCOPED_TRACE(known.parameters + " on " + backend);
      const PQC::Verifier verifier(
          PQC::VerifyingKey::FromBytes(known.scheme.WithBackend(backend), known.publicKey));
      for (const Json& made : known.signatures) {
        const Buffer message = hex(made, "message");
        const Buffer signature = hex(made, "signature");
        EXPECT_TRUE(verifier.Verify(message, signature));
        EXPECT_FALSE(verifier.Verify(concat({message, Buffer{0}}), signature));
      }
    }
  }
}

TEST(StatefulVectors, NistsVerdictsOnBareLms) {
  const Json acvp = readVectors("acvp-LMS-sigVer");
  ASSERT_EQ(acvp.at("testGroups").size(), 80U);
  for (const Json& group : acvp.at("testGroups")) {
    const Buffer key = concat({Buffer{0, 0, 0, 1}, hex(group, "publicKey")});
    for (const Json& test : group.at("tests")) {
      const Buffer signature = concat({Buffer(4), hex(test, "signature")});
      for (const std::string& backend : PQC::AvailableBackends()) {
        const PQC::Scheme scheme = PQC::HSS::GetScheme().WithBackend(backend);
        EXPECT_EQ(scheme.Verify(signature, hex(test, "message"), key),
                  test.at("testPassed").get<bool>())
            << test.at("tcId") << " on " << backend;
      }
    }
  }
}

Buffer readPem(const std::string& name) {
  const std::string file = readFile(PQCPP_MORE_VECTORS "/stateful/" + name + ".pem");
  const std::size_t start = file.find('\n', file.find("-----BEGIN"));
  Buffer encoding;
  const CryptoPP::StringSource decoding(
      file.substr(start, file.find("-----END") - start), true,
      new CryptoPP::Base64Decoder(new CryptoPP::VectorSink(encoding)));
  return encoding;
}

/// The contents of each element within these contents.
std::vector<Buffer> partsOf(Bytes contents) {
  std::vector<Buffer> parts;
  CryptoPP::ArraySource source(contents.data(), contents.size(), true);
  for (std::size_t length = 0; source.Skip(1) == 1 && CryptoPP::BERLengthDecode(source, length);)
    source.Get(parts.emplace_back(length).data(), length);
  return parts;
}

struct Certificate {
  explicit Certificate(const std::string& name) {
    const std::vector<Buffer> parts = partsOf(partsOf(readPem(name)).at(0));
    toBeSigned = der(0x30, {parts.at(0)});
    signature.assign(parts.at(2).begin() + 1, parts.at(2).end());
    const std::vector<Buffer> fields = partsOf(parts.at(0));
    publicKeyInfo =
        der(0x30, {fields.at(fields.at(0).front() == 2 && fields[0].size() == 3 ? 6 : 5)});
    load(verifier.AccessKey(), publicKeyInfo);
  }

  Buffer toBeSigned, signature, publicKeyInfo;
  PQC::Verifier verifier;
};

TEST(StatefulVectors, TheCertificatesOfRfc9802SignThemselves) {
  for (const std::string name : {"hss", "xmss", "xmssmt"}) {
    const Certificate certificate("rfc9802-" + name + "-cert");
    EXPECT_EQ(certificate.verifier.GetKey().GetScheme(), PQC::Scheme::Find(name));
    EXPECT_TRUE(certificate.verifier.Verify(certificate.toBeSigned, certificate.signature));
    EXPECT_EQ(saved(certificate.verifier.GetKey()), certificate.publicKeyInfo);
  }
}

TEST(StatefulVectors, BouncyCastlesSignedDataVerifies) {
  const Certificate signer("cms-signer-cert");
  for (const bool hasAttributes : {false, true}) {
    const Buffer file = readPem(hasAttributes ? "cms-with-attributes" : "cms-without-attributes");
    const auto signedData = partsOf(partsOf(partsOf(partsOf(file).at(0)).at(1)).at(0));
    const auto signerInfo = partsOf(partsOf(signedData.back()).at(0));
    const Buffer message = hasAttributes ? der(0x31, {signerInfo.at(3)})
                                         : partsOf(partsOf(signedData.at(2)).at(1)).at(0);
    EXPECT_TRUE(signer.verifier.Verify(message, signerInfo.back()));
  }
}

}  // namespace
}  // namespace pqcpp::test
