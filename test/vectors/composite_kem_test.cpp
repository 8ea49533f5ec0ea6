// The vectors of draft-ietf-lamps-pq-composite-kem.
#include <cryptopp/base64.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "test/support/support.h"

namespace pqcpp::test {
namespace {

using Json = nlohmann::json;

Buffer field(const Json& test, const char* name) {
  Buffer bytes;
  const CryptoPP::StringSource pipeline(
      test.at(name).get<std::string>(), true,
      new CryptoPP::Base64Decoder(new CryptoPP::VectorSink(bytes)));
  return bytes;
}

void expectReproduces(const PQC::Scheme& scheme, const Json& test) {
  PQC::DecapsulationKey key;
  load(key, field(test, "dk_pkcs8"));
  const PQC::EncapsulationKey publicKey(key);
  EXPECT_EQ(key.GetScheme(), scheme);
  EXPECT_EQ(saved(key), field(test, "dk_pkcs8"));
  EXPECT_EQ(copyOf(publicKey.ToBytes()), field(test, "ek"));
  const Buffer certificate = field(test, "x5c");
  EXPECT_FALSE(std::ranges::search(certificate, saved(publicKey)).empty());
  EXPECT_EQ(copyOf(PQC::Decapsulator(key).Decapsulate(field(test, "c"))), field(test, "k"));
  for (const std::string& backend : PQC::AvailableBackends()) {
    EXPECT_EQ(decapsulated(scheme.WithBackend(backend), field(test, "c"), field(test, "dk")),
              field(test, "k"));
  }
}

TEST(CompositeKemVectors, EachOpensOrIsRefusedByName) {
  const Json document = Json::parse(readFile(PQCPP_UNPACKED "/composite-kem/testvectors.json"));
  std::size_t opened = 0;
  std::size_t refused = 0;
  for (const Json& test : document.at("tests")) {
    const std::string name = test.at("tcId").get<std::string>().substr(3);  // After "id-".
    if (!name.starts_with("MLKEM")) continue;
    SCOPED_TRACE(name);
    if (name.find("RSA") == std::string::npos && name.find("X448") == std::string::npos) {
      expectReproduces(PQC::Scheme::Find(name), test);
      ++opened;
    } else {
      EXPECT_TRUE(throwsWith<BERDecodeErr>(
          [&] { static_cast<void>(PQC::LoadKey(field(test, "dk_pkcs8"))); }, {name}));
      ++refused;
    }
  }
  EXPECT_EQ(opened, 7U);
  EXPECT_EQ(refused, 5U);
}

}  // namespace
}  // namespace pqcpp::test
