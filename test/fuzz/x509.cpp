// Certificates, requests and revocation lists, and the names and times that people type.
#include "pqcpp/x509.h"

#include <filesystem>
#include <fstream>
#include <iterator>

#include "encoding/printable.h"
#include "test/fuzz/target.h"

namespace pqcpp::fuzz {
namespace {

namespace PKIX = PQC::PKIX;

Buffer contentsOf(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

Buffer fixture(const char* name) {
  return contentsOf(std::filesystem::path(PQCPP_X509_FIXTURES) / name);
}

/// From its ML-KEM end to its RSA root.
const std::vector<PKIX::Certificate>& chain() {
  static const auto certificates = PKIX::LoadCertificates(fixture("mixed-chain.pem"));
  return certificates;
}

PKIX::VerifyOptions in2027() { return PKIX::VerifyOptions().At(PKIX::ParseTime("2027-01-01")); }

void requirePrintable(const std::vector<std::string>& texts) {
  for (const std::string& text : texts)
    require(encoding::printable(text) == text, "text stays text");
}

void check(const PKIX::Verdict& verdict) {
  require(static_cast<bool>(verdict) != verdict.failure.has_value(), "a refusal has its reason");
  if (!verdict.failure) return;
  require(verdict.failure->depth < verdict.path.size(), "a failure is a certificate's");
  requirePrintable({verdict.failure->message});
}

std::vector<Buffer> certificateSeeds() {
  std::vector<Buffer> seeds{copyOf(chain()[2].ToPEM() + chain()[3].ToPEM())};
  for (const PKIX::Certificate& each : chain()) seeds.push_back(copyOf(each.ToDER()));
  for (const auto& entry : std::filesystem::directory_iterator(PQCPP_X509_FIXTURES)) {
    if (entry.path().extension() == ".der") seeds.push_back(contentsOf(entry.path()));
  }
  return seeds;
}

void certificates(const Buffer& input) {
  try {
    static_cast<void>(PQC::LoadKey(input));
  } catch (const CryptoPP::Exception&) {  // NOLINT(bugprone-empty-catch)
  }
  const PKIX::Certificate one = PKIX::LoadCertificate(input);
  require(PKIX::LoadCertificate(one.ToPEM()) == one, "a certificate comes back");
  requirePrintable({one.GetSubject().ToString(), one.GetIssuer().ToString(), one.KeyAlgorithmName(),
                    one.SignatureAlgorithmName(), PKIX::FormatTime(one.GetNotAfter())});
  for (const auto& texts : {one.GetAltNames(), one.PurposeNames(), one.KeyUsageNames()})
    requirePrintable(texts);
  // As an anchor it needs no good signature, so that the rules see its fields.
  check(PKIX::VerifyChain(one, {one}, in2027().Host("www.example.com")));
  check(PKIX::VerifyChain(chain()[0], {one}, in2027().Purpose(PKIX::FindPurpose("serverAuth"))));
  const PKIX::Verdict verdict = PKIX::VerifyChain(one, {chain()[1]}, in2027());
  check(verdict);
  require(!verdict || one == chain()[0], "only what was issued is valid");
}

void requests(const Buffer& input) {
  const PKIX::Request request = PKIX::LoadRequest(input);
  require(copyOf(PKIX::LoadRequest(request.ToPEM()).ToDER()) == copyOf(request.ToDER()),
          "a request comes back");
  requirePrintable({request.GetSubject().ToString(), request.KeyAlgorithmName()});
  requirePrintable(request.GetAltNames());
}

std::vector<Buffer> requestSeeds() {
  const PQC::Signer signer(PQC::SystemRNG(), PQC::Scheme::Find("ML-DSA-44"));
  const PKIX::Request own = PKIX::MakeRequest(
      PQC::SystemRNG(), signer, PKIX::Name::FromString("CN=a+UID=b,C=DE"), {"IP:::1"});
  return {fixture("request.der"), copyOf(own.ToDER()),
          copyOf(PKIX::LoadRequest(fixture("request.der")).ToPEM())};
}

void lists(const Buffer& input) {
  const std::vector<PKIX::CRL> all = PKIX::LoadCRLs(input);
  requirePrintable({all[0].GetIssuer().ToString(), all[0].SignatureAlgorithmName()});
  const PKIX::Verdict verdict = PKIX::VerifyChain(chain()[0], {chain()[1]}, in2027().CRLs(all));
  check(verdict);
  require(!verdict, "the one list that was ever signed revokes the certificate");
}

std::vector<Buffer> listSeeds() {
  return {fixture("mixed-crl.pem"), copyOf(PKIX::LoadCRLs(fixture("mixed-crl.pem"))[0].ToDER())};
}

/// The first byte picks the reader.
void typed(const Buffer& input) {
  if (input.empty()) return;
  const std::string text(input.begin() + 1, input.end());
  if (input[0] % 6 == 0) {
    requirePrintable({PKIX::Name::FromString(text).ToString()});
  } else if (input[0] % 6 == 1) {
    const PKIX::Time time = PKIX::ParseTime(text);
    const std::string shown = PKIX::FormatTime(time);
    require(shown.starts_with("a time") || PKIX::ParseTime(shown) == time, "a time comes back");
  } else if (input[0] % 6 == 2) {
    static_cast<void>(PKIX::Profile().AltName(text));
  } else if (input[0] % 6 == 3) {
    check(PKIX::VerifyChain(chain()[0], {chain()[1]}, in2027().Host(text)));
  } else if (input[0] % 6 == 4) {
    static_cast<void>(PKIX::Profile().Purpose(PKIX::FindPurpose(text)));
  } else {
    requirePrintable({PKIX::Name::FromDER(text).ToString()});
  }
}

std::vector<Buffer> typedSeeds() {
  std::vector<Buffer> seeds;
  for (const std::string_view text :
       {R"(0CN=a\,b\41+UID="c d", 2.5.4.99=#1E020041,C=DE)", "0/DC=com/emailAddress=a@b",
        "12027-01-31T12:00:00.5+01:00", "2DNS:*.example.com", "2IP:1:2::192.0.2.1", "2email:a@b.c",
        "2URI:a:b", "3www.example.com.", "3[2001:db8::1]", "4codeSigning", "41.2.840"})
    seeds.push_back(copyOf(text));
  seeds.push_back(copyOf(chain()[0].GetSubject().ToDER()));
  seeds.back().insert(seeds.back().begin(), '5');
  return seeds;
}

[[maybe_unused]] const bool kAdded = add("x509_certificates", {certificateSeeds, certificates}) &&
                                     add("x509_requests", {requestSeeds, requests}) &&
                                     add("x509_crls", {listSeeds, lists}) &&
                                     add("x509_text", {typedSeeds, typed});

}  // namespace
}  // namespace pqcpp::fuzz
