// HPKE's key schedule alone. The published vectors of the PSK mode and of TurboSHAKE128 are all for
// DHKEM, which pqcpp lacks, so these start from their shared secrets.
#include <nlohmann/json.hpp>

#include "protocols/hpke/labeled_kdf.h"
#include "test/support/support.h"

namespace pqcpp::test {
namespace {

using Json = nlohmann::json;

Buffer hex(const Json& object, const char* name) { return fromHex(object.value(name, "")); }

void expectReproduces(const Json& v, Backend backend) {
  const auto aead = v.at("aead_id").get<hpke::AEAD>();
  const hpke::LabeledKdf kdf(v.at("kdf_id").get<hpke::KDF>(), v.at("kem_id"), aead, backend);
  const hpke::Secrets secrets =
      kdf.combineSecrets(hex(v, "shared_secret"), {hex(v, "info"), hex(v, "psk"), hex(v, "psk_id")},
                         hpke::keyBytes(aead));
  EXPECT_EQ(copyOf(secrets.key), hex(v, "key"));
  EXPECT_EQ(copyOf(secrets.baseNonce), hex(v, "base_nonce"));
  for (const Json& wanted : v.at("exports")) {
    EXPECT_EQ(copyOf(kdf.exportSecret(bytesOf(secrets.exporterSecret),
                                      hex(wanted, "exporter_context"), wanted.at("L"))),
              hex(wanted, "exported_value"));
  }
}

TEST(HpkeSchedule, MatchesEverySuiteOfTheBaseAndPskModes) {
  std::size_t suites = 0;
  for (const char* file : {PQCPP_EXAMPLE_KEYS "/hpke/hpke-pq.json",
                           PQCPP_UNPACKED "/keys/hpke/rfc9180-all-modes.json"}) {
    for (const Json& v : Json::parse(readFile(file))) {
      if (v.at("mode") > 1) continue;
      SCOPED_TRACE(++suites);
      for (const Backend backend : kBackends) {
        if (cpuRuns(backend)) expectReproduces(v, backend);
      }
    }
  }
  EXPECT_EQ(suites, 13U + 64U);
}

}  // namespace
}  // namespace pqcpp::test
