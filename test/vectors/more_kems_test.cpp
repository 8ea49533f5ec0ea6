// The secrets of forged ciphertexts that the submitters' code gives, and RFC 9941's combination.
#include <nlohmann/json.hpp>
#include <sstream>

#include "kat/generate.h"
#include "test/support/support.h"

namespace pqcpp::test {
namespace {

TEST(MoreKemVectors, AForgedCiphertextGivesTheListedSecret) {
  std::istringstream table(readFile(PQCPP_MORE_VECTORS "/rejection.tsv"));
  table.ignore(1000, '\n');
  std::size_t rows = 0;
  for (std::string name, firstLow, lastLow, firstHigh;
       table >> name >> firstLow >> lastLow >> firstHigh; ++rows) {
    const PQC::Scheme scheme = PQC::Scheme::Find(name);
    const kat::Record record = kat::respond(scheme, kat::StandardRequests(scheme).next());
    const Buffer sk = record.bytes("sk", scheme.PrivateKeyLength());
    const auto expectSecret = [&](std::size_t byte, std::uint8_t bit, const std::string& wanted) {
      Buffer forged = record.bytes("ct", scheme.CiphertextLength());
      forged[byte] ^= bit;
      for (const std::string& backend : PQC::AvailableBackends())
        EXPECT_EQ(decapsulated(scheme.WithBackend(backend), forged, sk), fromHex(wanted)) << name;
    };
    expectSecret(0, 0x01, firstLow);
    expectSecret(scheme.CiphertextLength() - 1, 0x01, lastLow);
    expectSecret(0, 0x80, firstHigh);
  }
  EXPECT_EQ(rows, 16U);
}

TEST(MoreKemVectors, TheSshHybridOpensExchangesThatWereComposedElsewhere) {
  const auto document = nlohmann::json::parse(readFile(PQCPP_MORE_VECTORS "/sntrup761x25519.json"));
  ASSERT_EQ(document.at("composed").size(), 2U);
  for (const auto& exchange : document.at("composed")) {
    const auto field = [&](const char* name) {
      return fromHex(exchange.at(name).get<std::string>());
    };
    const auto key = PQC::Sntrup761X25519::PrivateKey::FromBytes(
        concat({field("sntrup761_sk"), field("client_x25519_sk")}));
    EXPECT_EQ(copyOf(PQC::EncapsulationKey(key).ToBytes()), field("Q_C"));
    EXPECT_EQ(copyOf(PQC::Decapsulator(key).Decapsulate(field("Q_S"))), field("K"));
  }
}

}  // namespace
}  // namespace pqcpp::test
