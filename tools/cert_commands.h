// pqcpp cert
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/commands.h"

namespace pqcpp::tools {

struct KeyFile;

/// What a chain is verified against: files, and values as they were typed.
struct TrustSource {
  std::vector<std::string> anchors;
  std::vector<std::string> untrusted;
  std::vector<std::string> crls;
  std::optional<std::string> time;
  std::optional<std::string> purpose;
};

/// The command line gives a request or a subject.
struct NewCertificate {
  bool isSelfSigned = false;
  std::optional<std::string> issuer;
  std::optional<std::string> request;
  std::optional<std::string> subject;
  std::optional<std::string> publicKey;
  bool isCA = false;
  std::optional<std::uint32_t> pathLength;
  std::optional<std::uint32_t> days;
  std::vector<std::string> altNames;
  std::vector<std::string> purposes;
  KeyEncoding encoding = KeyEncoding::kText;
};

ExitCode certRequest(const KeySource& key, const NewCertificate& wanted, const Destination& output);
ExitCode certIssue(const KeySource& key, const NewCertificate& wanted, const Destination& output);
ExitCode certVerify(const TrustSource& source, const std::optional<std::string>& host,
                    const std::string& certificate, bool quiet);

/// For `pqcpp info`. Returns false if the file has no certificate, request or revocation list.
bool describeCertificates(const KeyFile& file);

}  // namespace pqcpp::tools
