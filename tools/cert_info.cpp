// pqcpp info, for certificates, requests and revocation lists.
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "tools/cert_commands.h"
#include "tools/cert_files.h"
#include "tools/fingerprint.h"
#include "tools/key_files.h"
#include "tools/printable.h"

namespace pqcpp::tools {
namespace {

void showField(std::string label, const std::string& value) {
  label += ':';
  label.resize(10, ' ');
  printLine(std::cout, label + value);
}

void showEach(const char* label, const std::vector<std::string>& values) {
  for (const std::string& value : values) showField(label, value);
}

/// The digest is that of the key, as for a key file, so that the two can be compared.
template <class Object>
void showSubject(const Object& object) {
  showField("Subject", object.GetSubject().ToString());
  showEach("Name", object.GetAltNames());
  showField("Scheme", object.KeyAlgorithmName());
  showField("SHA-256", sha256Of(object.GetPublicKeyInfo()));
}

void showObject(const PKIX::Certificate& certificate) {
  showField("Holds", "certificate, not verified");
  showSubject(certificate);
  showField("Issuer", certificate.GetIssuer().ToString());
  showField("Signed", certificate.SignatureAlgorithmName());
  showField("Serial", lowerHexOf(certificate.GetSerialNumber()));
  showField("Valid", PKIX::FormatTime(certificate.GetNotBefore()) + " to " +
                         PKIX::FormatTime(certificate.GetNotAfter()));
  const auto limit = certificate.GetPathLength();
  showField("CA", !certificate.IsCA() ? "no"
                  : limit             ? "yes, path length " + std::to_string(*limit)
                                      : "yes");
  showEach("Usage", certificate.KeyUsageNames());
  showEach("Purpose", certificate.PurposeNames());
  showField("Digest", sha256Of(certificate.ToDER()));
}

void showObject(const PKIX::Request& request) {
  showField("Holds", "certificate request, signed by its own key");
  showSubject(request);
}

void showObject(const PKIX::CRL& list) {
  showField("Holds", "revocation list (CRL), not verified");
  showField("Issuer", list.GetIssuer().ToString());
  showField("Signed", list.SignatureAlgorithmName());
  const auto next = list.GetNextUpdate();
  showField("Valid", PKIX::FormatTime(list.GetThisUpdate()) +
                         (next ? " to " + PKIX::FormatTime(*next) : " onwards"));
  showField("Revoked", std::to_string(list.RevokedCount()));
}

/// A file that also has a key is described as that.
PKIX::FileContents objectsIn(const KeyFile& file) {
  const bool isText = file.kind == FileKind::kPemCertificate || file.kind == FileKind::kOtherPem;
  if (!isText && file.kind != FileKind::kDer) return {};
  try {
    return PKIX::LoadAll(file.contents);
  } catch (const CryptoPP::Exception& error) {
    throw std::runtime_error(file.name + ": " + error.what());
  }
}

}  // namespace

bool describeCertificates(const KeyFile& file) {
  const PKIX::FileContents contents = objectsIn(file);
  bool isAnyShown = false;
  const auto showAll = [&](const auto& objects) {
    for (const auto& object : objects) {
      if (isAnyShown) std::cout << '\n';
      showObject(object);
      isAnyShown = true;
    }
  };
  showAll(contents.certificates);
  showAll(contents.requests);
  showAll(contents.lists);
  return isAnyShown;
}

}  // namespace pqcpp::tools
