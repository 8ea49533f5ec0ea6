// Revocation lists for openssl_lists.py, since the command writes none.
//
//     issue_lists SCHEME
//
// It writes root.crt, kept.crt and revoked.crt into the working folder, with before.crl, which
// names none of them, and after.crl.
#include <pqcpp/pqcpp.h>
#include <pqcpp/x509.h>

#include <chrono>
#include <fstream>
#include <iostream>
#include <string>

namespace {

namespace PQC = CryptoPP::PQC;
namespace PKIX = PQC::PKIX;

void issueLists(const PQC::Scheme& scheme) {
  auto& rng = PQC::SystemRNG();
  const PQC::Signer authority(PQC::SigningKey(rng, scheme));
  const auto root =
      PKIX::SelfSign(rng, authority, PKIX::Name::FromString("CN=Root"), PKIX::Profile().CA());
  std::ofstream("root.crt") << root.ToPEM();

  const auto certify = [&](const std::string& name) {
    const PQC::VerifyingKey key(PQC::SigningKey(rng, scheme));
    auto issued = PKIX::Issue(rng, authority, root, PKIX::Name::FromString("CN=" + name), key);
    std::ofstream(name + ".crt") << issued.ToPEM();
    return issued;
  };
  certify("kept");
  const auto revoked = certify("revoked");

  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  const auto next = now + std::chrono::hours(1);
  std::ofstream("before.crl") << PKIX::IssueCRL(rng, authority, root, {}, now, next).ToPEM();
  std::ofstream("after.crl") << PKIX::IssueCRL(rng, authority, root, {revoked}, now, next).ToPEM();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  try {
    issueLists(PQC::Scheme::Find(argv[1]));
    return 0;
  } catch (const CryptoPP::Exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
