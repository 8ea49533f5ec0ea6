// pqcpp cms
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/cert_commands.h"
#include "tools/commands.h"

namespace pqcpp::tools {

/// At most one is set.
struct MessageFormat {
  bool der = false;
  bool pem = false;
};

struct NewSignedData {
  std::string certificate;  ///< With the rest of its chain, if the file has that.
  std::vector<std::string> chain;
  bool attach = false;
  bool withoutAttributes = false;
};

ExitCode cmsSign(const KeySource& key, const NewSignedData& wanted, MessageFormat format,
                 const std::string& content, const Destination& message);
/// `detached` is the content of a signature that holds none. `content` gets it, once it is good.
ExitCode cmsVerify(const TrustSource& source, const std::string& message,
                   const std::optional<std::string>& detached,
                   const std::optional<Destination>& content, bool quiet);

ExitCode cmsEncrypt(const std::vector<std::string>& certificates, MessageFormat format,
                    const std::string& content, const Destination& message);
ExitCode cmsDecrypt(const KeySource& key, const std::optional<std::string>& certificate,
                    bool authenticatedOnly, const std::string& message, const Destination& content);

}  // namespace pqcpp::tools
