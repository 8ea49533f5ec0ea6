// Certificates, requests and revocation lists as the subcommands read them. A failure throws
// std::runtime_error with the file's name.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pqcpp/x509.h"
#include "tools/cert_commands.h"
#include "tools/stateful_keys.h"

namespace pqcpp::tools {

namespace PKIX = CryptoPP::PQC::PKIX;

std::vector<PKIX::Certificate> readCertificates(const std::string& path);

/// The certificate at the lower end of a file, and then its others.
std::vector<PKIX::Certificate> readChain(const std::string& path);

PKIX::Request readRequest(const std::string& path);

/// What VerifyChain() takes.
struct Trust {
  std::vector<PKIX::Certificate> anchors;
  PKIX::VerifyOptions options;
};

Trust readTrust(const TrustSource& source);

/// A private key that signs, with state or without.
class OpenSigner {
 public:
  /// `ifKem` replaces the usual message about a key of that kind.
  explicit OpenSigner(const KeySource& source, const char* ifKem = nullptr);

  [[nodiscard]] PKIX::AnySigner get();

  /// Comes after signing.
  void warnIfMovedForward();

 private:
  std::optional<CryptoPP::PQC::Signer> plain_;
  std::optional<StatefulKey> stateful_;
};

}  // namespace pqcpp::tools
