// Files as people bring them, and a certificate in the place of a public key.
#include <cryptopp/queue.h>

#include "test/x509/drafts.h"

namespace pqcpp::test {
namespace {

std::string pemOf(const std::vector<Certificate>& certificates) {
  std::string text;
  for (const Certificate& each : certificates) text += each.ToPEM();
  return text;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

TEST(Files, EveryWayToSaveABundleGivesTheSameCertificates) {
  const std::vector<Certificate> chain{Draft("end", "root"), root()};
  const std::string text = pemOf(chain);
  std::string wide = "\xFF\xFE";
  for (const char c : text) wide += {c, '\0'};
  for (const Buffer& file :
       {copyOf(text), copyOf(wide), copyOf("\xEF\xBB\xBF" + replaced(text, "\n", "\r\n")),
        copyOf(replaced(text, "\n", " ")),
        copyOf(replaced(text, "CERTIFICATE", "X509 CERTIFICATE")),
        copyOf("0 s:CN=end\n" + signerOf("end").GetKey().ToPEM() + fixture("mixed-crl.pem") + text),
        concat({chain[0].ToDER(), chain[1].ToDER()})})
    EXPECT_TRUE(PKIX::LoadCertificates(file) == chain);

  CryptoPP::ByteQueue queue;
  for (const Certificate& each : chain) each.Save(queue);
  for (const Certificate& each : chain) EXPECT_TRUE(Certificate(queue) == each);
}

TEST(Files, AnotherKindOfFileIsNamed) {
  const std::string text = pemOf({root()});
  for (const auto& [file, words] : std::vector<std::pair<Buffer, const char*>>{
           {{}, "empty"},
           {copyOf(std::string("MIIB")), "not DER"},
           {keyOf("a"), "a key"},
           {saved(signerOf("a").GetKey()), "a key"},
           {copyOf(signerOf("a").GetKey().ToPEM()), "PRIVATE KEY"},
           {copyOf(fixture("request.der")), "a request"},
           {ListDraft("a").encoded(), "a revocation list"},
           {sequence({oid("2a864886f70d010702")}), "PKCS #7"},
           {copyOf(text + replaced(text, "CERTIFICATE", "TRUSTED CERTIFICATE")), "trust settings"},
           {copyOf(text + text.substr(0, 200)), "cut short"},
           {concat({root().encoded(), kNull}), "unexpected data"},
           {concat({root().encoded(), root().with(&Draft::end, kNull).encoded()}), "certificate 2"},
           {concat({root().encoded(), keyOf("a")}), "something else"},
           {concat({fromHex("308401000000"), Buffer(16 << 20)}), "16 MiB"},
           {repeated(copyOf(fixture("ed25519.der")), 4097), "4096 certificates"}})
    PQCPP_EXPECT_ERROR(BERDecodeErr, PKIX::LoadCertificates(file), words);
  PQCPP_EXPECT_ERROR(BERDecodeErr, PKIX::LoadCRLs(repeated(ListDraft("a").encoded(), 65)),
                     "64 revocation lists");
  PQCPP_EXPECT_ERROR(BERDecodeErr, PKIX::LoadRequest(repeated(copyOf(fixture("request.der")), 2)),
                     "several");
  PQCPP_EXPECT_ERROR(BERDecodeErr, PKIX::LoadRequest(text), "a certificate instead");
}

TEST(Files, LoadAllSortsWhatItFinds) {
  const std::string request = PKIX::LoadRequest(fixture("request.der")).ToPEM();
  const auto all = PKIX::LoadAll(fixture("mixed-chain.pem") + fixture("mixed-crl.pem") +
                                 replaced(request, "CERTIFICATE", "NEW CERTIFICATE"));
  EXPECT_EQ(all.certificates.size(), 5U);
  EXPECT_EQ(all.requests.size(), 1U);
  EXPECT_EQ(all.lists.size(), 1U);
  EXPECT_TRUE(PKIX::LoadAll(keyOf("a")).certificates.empty());
}

TEST(Files, AChainInAnyOrderStandsForItsLowerEnd) {
  const std::vector<Certificate> chain{Draft("end", "sub"), Draft("sub", "root", authority()),
                                       root()};
  std::vector<std::size_t> order{0, 1, 2};
  do {
    const std::string text = pemOf({chain[order[0]], chain[order[1]], chain[order[2]]});
    EXPECT_TRUE(PKIX::LoadCertificate(text) == chain[0]);
    EXPECT_EQ(saved(PQC::VerifyingKey::FromPEM(text)), keyOf("end"));
  } while (std::ranges::next_permutation(order).found);
  EXPECT_TRUE(PKIX::LoadCertificate(pemOf({chain[2], chain[0], chain[0]})) == chain[0]);
  EXPECT_TRUE(PKIX::LoadCertificate(pemOf({chain[2], chain[1]})) == chain[1]);
  PQCPP_EXPECT_ERROR(BERDecodeErr, PKIX::LoadCertificate(pemOf({chain[0], Draft("other", "sub")})),
                     "\"CN=end\" and \"CN=other\"");
}

TEST(Files, ACertificateServesAsAPublicKey) {
  const Certificate signer = Draft("a", "a").with(&Draft::version, {});
  PQC::MLDSA44::PublicKey typed;
  load(typed, signer.ToDER());
  EXPECT_EQ(saved(typed), keyOf("a"));
  EXPECT_EQ(saved(PQC::MLDSA44::PublicKey::FromPEM(signer.ToPEM())), keyOf("a"));
  EXPECT_EQ(saved(std::get<PQC::VerifyingKey>(PQC::LoadKey(signer.ToDER()))), keyOf("a"));

  const std::string both =
      pemOf({Draft("a", "root"), Draft("b", "root").with(&Draft::key, saved(kemKey())), root()});
  EXPECT_EQ(saved(PQC::VerifyingKey::FromPEM(both)), keyOf("a"));
  EXPECT_TRUE(PQC::EncapsulationKey::FromPEM(both) == kemKey());
  EXPECT_EQ(
      saved(PQC::VerifyingKey::FromPEM(both + PQC::VerifyingKey(signerOf("c").GetKey()).ToPEM())),
      keyOf("c"));
}

TEST(Files, AnIssuersKeyNeverStandsInForItsSubjects) {
  PQCPP_EXPECT_ERROR(InvalidMaterial, PQC::VerifyingKey::FromPEM(fixture("mixed-chain.pem")),
                     "ML-KEM-512");
  PQCPP_EXPECT_ERROR(BERDecodeErr, PQC::LoadKey(fixture("rsa-sha256.der")), "RSA");
  PQCPP_EXPECT_ERROR(BERDecodeErr, PQC::LoadKey(fixture("request.der")), "a request");
  PQCPP_EXPECT_ERROR(
      BERDecodeErr,
      PQC::LoadKey(repeated(copyOf(PKIX::LoadCertificate(fixture("p256.der")).ToPEM()), 4097)),
      "4096 certificates");
  PQC::SigningKey key;
  PQCPP_EXPECT_ERROR(BERDecodeErr, load(key, root().encoded()), "this is a certificate");
  PQCPP_EXPECT_ERROR(BERDecodeErr, PQC::SigningKey::FromPEM(pemOf({root()})),
                     "this is a certificate");
}

}  // namespace
}  // namespace pqcpp::test
