// Other programs' certificates and requests, from the folder PQCPP_VECTORS.
#include <filesystem>
#include <sstream>

#include "test/x509/drafts.h"

namespace pqcpp::test {
namespace {

Certificate vendors(const std::string& path) {
  return PKIX::LoadCertificate(readFile(PQCPP_PKI_VECTORS "/" + path));
}

/// By the name in the table. What pqcpp lacks in every build is refused, which is also tested.
bool isBuilt(std::string algorithm) {
  if (algorithm.starts_with("HASH-")) algorithm.erase(0, 5);
  if (algorithm == "EC" || algorithm.starts_with("RSA") || algorithm.starts_with("ECDSA"))
    return true;
  try {
    static_cast<void>(PQC::Scheme::Find(algorithm));
    return true;
  } catch (const InvalidArgument&) {
    return false;
  }
}

/// A line of certs.tsv.
struct Row {
  explicit Row(const std::string& line) {
    std::istringstream fields(line);
    for (std::string* field :
         {&file, &algorithm, &signedWith, &openssl, &bouncyCastle, &issuer, &notAfter, &notes})
      std::getline(fields, *field, '\t');
  }

  /// OpenSSL's verdict, or else Bouncy Castle's on the signature, less what the folder's README
  /// lists as invalid.
  [[nodiscard]] bool isValid() const {
    if (openssl != "unknown algorithm") return openssl == "ok";
    const bool isEntrustsKem = file.find("/entrust/MLKEM") != std::string::npos;
    return bouncyCastle == "ok" && notes != "issuer-name-differs" && !isEntrustsKem;
  }

  std::string file, algorithm, signedWith, openssl, bouncyCastle, issuer, notAfter, notes;
};

TEST(Vendors, EveryCertificateGetsThePeersVerdict) {
  std::istringstream table(readFile(PQCPP_VECTORS "/pki/certs.tsv"));
  std::string line;
  std::getline(table, line);
  std::size_t rows = 0;
  std::size_t ours = 0;
  for (; std::getline(table, line); ++rows) {
    const Row row(line);
    const Certificate certificate = vendors(row.file);
    const Certificate issuer = row.issuer == "-" ? certificate : vendors(row.issuer);
    const auto bothBegun = std::max(certificate.GetNotBefore(), issuer.GetNotBefore());
    const PKIX::Verdict verdict = verified({certificate, issuer}, at().At(bothBegun));
    const bool isOurs = isBuilt(row.algorithm) && isBuilt(row.signedWith);
    ours += isOurs ? 1 : 0;
    EXPECT_EQ(static_cast<bool>(verdict), isOurs && row.isValid())
        << row.file << ": " << holds(verdict).message();
    if (isBuilt(row.signedWith)) {
      EXPECT_EQ(certificate.IsSignedBy(issuer), row.bouncyCastle == "ok") << row.file;
    }
    if (!verdict) continue;
    EXPECT_FALSE(verified({certificate, issuer},
                          at().At(certificate.GetNotAfter() + std::chrono::seconds(1))));
  }
  EXPECT_EQ(rows, 289U);
  RecordProperty("with_our_algorithms", static_cast<int>(ours));
}

TEST(Vendors, TheExamplesOfTheRfcs) {
  for (const auto& [kem, dsa] : {std::pair("512", "44"), {"768", "65"}, {"1024", "87"}}) {
    const Certificate issuer = vendors(std::string("cms-examples/rfc9881/ML-DSA-") + dsa + ".crt");
    const std::string stem = std::string("cms-examples/rfc9935/ML-KEM-") + kem;
    EXPECT_TRUE(holds(verified({issuer, issuer})));
    EXPECT_TRUE(holds(verified({vendors(stem + ".crt"), issuer})));
    const auto key =
        PQC::DecapsulationKey::FromPEM(readFile(PQCPP_PKI_VECTORS "/" + stem + "-seed.priv"));
    EXPECT_TRUE(vendors(stem + ".crt").Certifies(PQC::EncapsulationKey(key)));
  }
  for (const auto& [scheme, path] :
       {std::pair("SLH-DSA-SHA2-128s",
                  PQCPP_PKI_VECTORS "/cms-examples/rfc9909/id-slh-dsa-sha2-128s.pem"),
        {"MLDSA65-ECDSA-P256-SHA512",
         PQCPP_PKI_VECTORS "/cms-examples/composite-sigs/id-MLDSA65-ECDSA-P256-SHA512.crt"},
        {"HSS", PQCPP_VECTORS "/more/stateful/rfc9802-hss-cert.pem"},
        {"XMSS", PQCPP_VECTORS "/more/stateful/rfc9802-xmss-cert.pem"},
        {"XMSSMT", PQCPP_VECTORS "/more/stateful/rfc9802-xmssmt-cert.pem"}}) {
    const Certificate own = PKIX::LoadCertificate(readFile(path));
    const PKIX::Verdict verdict = verified({own, own}, at().At(own.GetNotBefore()));
    EXPECT_EQ(static_cast<bool>(verdict), isBuilt(scheme)) << scheme << holds(verdict).message();
  }
}

TEST(Vendors, EveryRequestIsSignedByItsKey) {
  std::size_t count = 0;
  for (const auto& each : std::filesystem::directory_iterator(PQCPP_PKI_VECTORS "/csr")) {
    const std::string name = each.path().filename().string();
    const std::size_t start = name.find('-') + 1;
    const std::size_t end = name.find(".csr");
    if (end == std::string::npos || !isBuilt(name.substr(start, end - start))) continue;
    const PKIX::Request request = PKIX::LoadRequest(readFile(each.path().string()));
    EXPECT_EQ(PQC::Scheme::Find(request.KeyAlgorithmName()),
              PQC::Scheme::Find(name.substr(start, end - start)));
    EXPECT_EQ(request.GetAltNames().empty(), name.starts_with("bc-")) << name;
    Buffer altered = copyOf(request.ToDER());
    altered[altered.size() - 500] ^= 1;
    EXPECT_THROW(static_cast<void>(PKIX::LoadRequest(altered)), InvalidMaterial) << name;
    ++count;
  }
  EXPECT_GE(count, 4U);
}

}  // namespace
}  // namespace pqcpp::test
