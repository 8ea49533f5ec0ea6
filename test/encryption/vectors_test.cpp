// The vectors of the X-Wing draft and of draft-ietf-hpke-pq.
#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "test/support/support.h"

namespace pqcpp::test {
namespace {

namespace HPKE = PQC::HPKE;
using Json = nlohmann::json;

std::string read(const char* name) { return readFile(std::string(PQCPP_EXAMPLE_KEYS "/") + name); }
Buffer hex(const Json& object, const char* name) {
  return fromHex(object.at(name).get<std::string>());
}

TEST(Vectors, XWing) {
  const Json vectors = Json::parse(read("x-wing/test-vectors.json"));
  ASSERT_EQ(vectors.size(), 3U);
  for (const std::string& backend : PQC::AvailableBackends()) {
    const PQC::Scheme scheme = PQC::XWing::GetScheme().WithBackend(backend);
    for (const Json& v : vectors) {
      FixedRng rng(concat({hex(v, "seed"), hex(v, "eseed")}));
      const Exchange e(scheme, rng);
      EXPECT_EQ(std::tuple(e.pk, e.sk, e.ct, e.ss),
                std::tuple(hex(v, "pk"), hex(v, "sk"), hex(v, "ct"), hex(v, "ss")));
      EXPECT_EQ(decapsulated(scheme, e.ct, e.sk), e.ss);
    }
  }
}

TEST(Vectors, XWingKeyFiles) {
  const auto key = PQC::XWing::PrivateKey::FromPEM(read("x-wing/xwing.priv"));
  EXPECT_EQ(key.ToPEM(), read("x-wing/xwing.priv"));
  EXPECT_EQ(PQC::XWing::PublicKey(key).ToPEM(), read("x-wing/xwing.pub"));
}

void expectReproduces(const PQC::Scheme& scheme, const Json& v) {
  const HPKE::Suite suite{v.at("kdf_id").get<HPKE::KDF>(), v.at("aead_id").get<HPKE::AEAD>()};
  const PQC::DecapsulationKey key = HPKE::DeriveKey(scheme, hex(v, "ikmR"));
  const PQC::EncapsulationKey publicKey(key);
  EXPECT_EQ(copyOf(key.ToSeed()), hex(v, "skRm"));
  EXPECT_EQ(copyOf(publicKey.ToBytes()), hex(v, "pkRm"));

  FixedRng rng(hex(v, "ikmE"));
  HPKE::Sender sender(rng, publicKey, suite, hex(v, "info"));
  HPKE::Receiver receiver(key, hex(v, "enc"), suite, hex(v, "info"));
  EXPECT_EQ(copyOf(sender.EncapsulatedKey()), hex(v, "enc"));
  for (const Json& message : v.at("encryptions")) {
    EXPECT_EQ(copyOf(sender.Seal(hex(message, "pt"), hex(message, "aad"))), hex(message, "ct"));
    EXPECT_EQ(copyOf(receiver.Open(hex(message, "ct"), hex(message, "aad"))), hex(message, "pt"));
  }
  for (const Json& secret : v.at("exports")) {
    const Buffer context = hex(secret, "exporter_context");
    EXPECT_EQ(copyOf(sender.Export(context, secret.at("L"))), hex(secret, "exported_value"));
    EXPECT_EQ(copyOf(receiver.Export(context, secret.at("L"))), hex(secret, "exported_value"));
  }
}

TEST(Vectors, Hpke) {
  const std::map<int, std::string> kems{{0x40, "ML-KEM-512"},     {0x41, "ML-KEM-768"},
                                        {0x42, "ML-KEM-1024"},    {0x50, "MLKEM768-P256"},
                                        {0x51, "MLKEM1024-P384"}, {0x647A, "X-Wing"}};
  std::size_t matching = 0;
  for (const Json& v : Json::parse(read("hpke/hpke-pq.json"))) {
    const auto kem = kems.find(v.at("kem_id").get<int>());
    if (kem == kems.end()) continue;  // DHKEM.
    ++matching;
    SCOPED_TRACE(kem->second);
    for (const std::string& backend : PQC::AvailableBackends())
      expectReproduces(PQC::Scheme::Find(kem->second).WithBackend(backend), v);
  }
  EXPECT_EQ(matching, 9U);
}

}  // namespace
}  // namespace pqcpp::test
