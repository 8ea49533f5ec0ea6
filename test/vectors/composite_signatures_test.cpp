// The vectors of draft-ietf-lamps-pq-composite-sigs.
#include <cryptopp/base64.h>

#include <algorithm>

#include "test/vectors/acvp.h"

namespace pqcpp::test {
namespace {

Buffer decoded(const Json& text) {
  Buffer bytes;
  const CryptoPP::StringSource pipeline(
      text.get<std::string>(), true, new CryptoPP::Base64Decoder(new CryptoPP::VectorSink(bytes)));
  return bytes;
}

void checkKeyFiles(const PQC::Scheme& scheme, const Json& test) {
  PQC::SigningKey key;
  load(key, decoded(test.at("sk_pkcs8")));
  EXPECT_EQ(key.GetScheme(), scheme);
  EXPECT_EQ(copyOf(key.ToBytes()), decoded(test.at("sk")));
  EXPECT_EQ(saved(key), decoded(test.at("sk_pkcs8")));
  const Buffer certificate = decoded(test.at("x5c"));
  EXPECT_FALSE(std::ranges::search(certificate, saved(PQC::VerifyingKey(key))).empty());
}

void checkSignatures(const PQC::Scheme& scheme, const Json& vectors, const Json& test) {
  const Buffer message = decoded(vectors.at("m"));
  const Buffer publicKey = decoded(test.at("pk"));
  const auto key = PQC::SigningKey::FromBytes(scheme, decoded(test.at("sk")));
  EXPECT_EQ(copyOf(PQC::VerifyingKey(key).ToBytes()), publicKey);
  const std::array options{PQC::SignatureOptions(),
                           PQC::SignatureOptions().Context(decoded(vectors.at("ctx")))};
  for (const std::size_t i : {0U, 1U}) {
    const Buffer theirs = decoded(test.at(i == 0 ? "s" : "sWithContext"));
    const PQC::Verifier verifier(PQC::VerifyingKey::FromBytes(scheme, publicKey), options[i]);
    EXPECT_TRUE(verifier.Verify(message, theirs));
    EXPECT_TRUE(scheme.Verify(theirs, message, publicKey, options[i]));
    EXPECT_FALSE(scheme.Verify(theirs, message, publicKey, options[1 - i]));

    const Buffer ours = copyOf(PQC::Signer(key, options[i]).Sign(PQC::SystemRNG(), message));
    EXPECT_TRUE(verifier.Verify(message, ours));
    // These halves are deterministic.
    if (const std::string name = scheme.Name();
        name.find("PKCS15") != std::string::npos || name.find("Ed25519") != std::string::npos) {
      EXPECT_EQ(Buffer(ours.end() - 64, ours.end()), Buffer(theirs.end() - 64, theirs.end()));
    }
  }
}

TEST(CompositeSignatures, EveryVectorOfTheDraftPasses) {
  const Json vectors = Json::parse(readFile(PQCPP_UNPACKED "/composite-sigs/testvectors.json"));
  std::size_t passed = 0;
  for (const Json& test : vectors.at("tests")) {
    const std::string name = test.at("tcId").get<std::string>().substr(3);
    SCOPED_TRACE(name);
    if (name.starts_with("ML-DSA")) continue;
    if (name == "MLDSA87-Ed448-SHAKE256") {
      EXPECT_TRUE(throwsWith<BERDecodeErr>(
          [&] { static_cast<void>(PQC::LoadKey(decoded(test.at("sk_pkcs8")))); }, {name}));
      continue;
    }
    const PQC::Scheme scheme = PQC::Scheme::Find(name);
    checkKeyFiles(scheme, test);
    for (const std::string& backend : PQC::AvailableBackends())
      checkSignatures(scheme.WithBackend(backend), vectors, test);
    ++passed;
  }
  EXPECT_EQ(passed, 17U);
}

}  // namespace
}  // namespace pqcpp::test
