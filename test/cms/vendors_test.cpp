// The examples of the specifications, and the messages of the IETF's hackathon.
#include <algorithm>
#include <sstream>

#include "test/cms/pki.h"

namespace pqcpp::test {
namespace {

Buffer vendorFile(const std::string& path) { return bufferOf(readFile(PQCPP_CMS_FILES + path)); }

PQC::DecapsulationKey vendorKey(const std::string& path) {
  return std::get<PQC::DecapsulationKey>(PQC::LoadKey(vendorFile(path)));
}

Buffer verifiedUnder(const std::string& anchor, const Buffer& message) {
  CMS::VerificationOptions options;
  options.chain = options.chain.At(PKIX::ParseTime("2026-12-29"));
  return through(
      CMS::VerificationFilter(PKIX::LoadCertificates(vendorFile(anchor)), nullptr, options),
      message);
}

/// A row of cms.tsv.
struct VendorMessage {
  std::string path, type, algorithm, openssl, bouncyCastle, key;

  [[nodiscard]] std::string beside(const char* name) const {
    return path.substr(0, path.rfind('/') + 1) + name;
  }
  [[nodiscard]] bool isValid() const {
    return (openssl == "unknown algorithm" ? bouncyCastle : openssl) == "ok";
  }
};

std::vector<VendorMessage> vendorMessages() {
  std::vector<VendorMessage> rows;
  std::istringstream table(readFile(PQCPP_CMS_VERDICTS));
  std::string rest;
  for (std::getline(table, rest); table.peek() != EOF; std::getline(table, rest)) {
    VendorMessage& row = rows.emplace_back();
    for (std::string* field :
         {&row.path, &row.type, &row.algorithm, &row.openssl, &row.bouncyCastle, &row.key})
      std::getline(table, *field, '\t');
  }
  return rows;
}

bool isBuilt(const std::string& algorithm) {
  return schemeIfBuilt(algorithm.starts_with("HASH-") ? algorithm.substr(5) : algorithm)
      .has_value();
}

TEST(Vendors, EachSignedMessageHasItsVerdict) {
  std::size_t checked = 0;
  for (const VendorMessage& row : vendorMessages()) {
    if (row.type != "SignedData") continue;
    SCOPED_TRACE(row.path);
    ASSERT_TRUE(row.isValid());
    Buffer message = vendorFile(row.path);
    if (!isBuilt(row.algorithm)) {
      EXPECT_THROW(verifiedUnder(row.beside("ta.der"), message), CMS::VerificationFailed);
      continue;
    }
    const Buffer expected = vendorFile(row.beside("expected_plaintext.txt"));
    EXPECT_NO_THROW(EXPECT_EQ(verifiedUnder(row.beside("ta.der"), message), expected));
    *std::search(message.begin(), message.end(), expected.begin(), expected.end()) ^= 1;
    EXPECT_THROW(verifiedUnder(row.beside("ta.der"), message), CMS::VerificationFailed);
    ++checked;
  }
  RecordProperty("checked", static_cast<int>(checked));
  EXPECT_GE(checked, 9U);
}

TEST(Vendors, EachEncryptedMessageHasItsVerdict) {
  std::size_t checked = 0;
  for (const VendorMessage& row : vendorMessages()) {
    if (row.type == "SignedData" || !isBuilt(row.algorithm)) continue;
    SCOPED_TRACE(row.path);
    CMS::DecryptionOptions options;
    options.allowUnauthenticated = true;
    for (const bool withCertificate : {false, true}) {
      if (withCertificate)
        options.certificate =
            PKIX::LoadCertificate(vendorFile(row.key.substr(0, row.key.rfind('_')) + "_ee.der"));
      CMS::DecryptionFilter filter(vendorKey(row.key), nullptr, options);
      if (row.isValid()) {
        EXPECT_NO_THROW(EXPECT_EQ(through(filter, vendorFile(row.path)),
                                  vendorFile(row.beside("expected_plaintext.txt"))));
        EXPECT_EQ(filter.WasAuthenticated(), row.type == "AuthEnvelopedData");
      } else {
        EXPECT_REFUSED(CMS::NoMatchingRecipient, through(filter, vendorFile(row.path)), "RFC 9629");
      }
    }
    ++checked;
  }
  RecordProperty("checked", static_cast<int>(checked));
  EXPECT_GE(checked, 18U);
}

TEST(Vendors, TheExamplesOfRfc9882) {
  for (const std::string set : {"44", "65", "87"}) {
    EXPECT_EQ(verifiedUnder("cms-examples/rfc9881/ML-DSA-" + set + ".crt",
                            vendorFile("cms-examples/rfc9882/mldsa" + set + "-signed-attrs.pem")),
              bufferOf("ML-DSA-" + set + " signed-data example with signed attributes"));
  }
}

TEST(Vendors, TheExampleOfRfc9936) {
  const std::string folder = "cms-examples/rfc9936/";
  EXPECT_EQ(through(CMS::DecryptionFilter(vendorKey(folder + "ML-KEM-512-seed.priv")),
                    vendorFile(folder + "ML-KEM-512.cms")),
            vendorFile(folder + "plaintext.txt"));
}

TEST(Vendors, TheExamplesOfTheComposites) {
  if (!isBuilt("MLKEM768-ECDH-P256-SHA3-256") || !isBuilt("MLDSA65-ECDSA-P256-SHA512"))
    GTEST_SKIP() << "it needs the families hybrid and composite";
  const std::string kem = "cms-examples/composite-kem/MLKEM768-ECDH-P256-SHA3-256";
  EXPECT_EQ(through(CMS::DecryptionFilter(vendorKey(kem + ".priv")), vendorFile(kem + ".cms")),
            vendorFile("cms-examples/composite-kem/plaintext.txt"));
  const std::string signature = "cms-examples/composite-sigs/id-MLDSA65-ECDSA-P256-SHA512";
  EXPECT_EQ(verifiedUnder(signature + ".crt", vendorFile(signature + "-signed-attrs.pem")),
            bufferOf("id-MLDSA65-ECDSA-P256-SHA512 signed-data example with signed attributes"));
}

}  // namespace
}  // namespace pqcpp::test
