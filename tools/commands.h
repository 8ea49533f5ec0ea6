// The subcommands of pqcpp. An exception from one means bad usage or unreadable input.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pqcpp/key_options.h"
#include "pqcpp/signature_options.h"

namespace pqcpp::tools {

/// In order of severity.
enum class ExitCode : std::uint8_t { kSuccess = 0, kCheckFailed = 1, kBadInput = 2 };

/// A password is never an argument, which other users of the machine could see.
struct PasswordSource {
  std::optional<std::string> file;
  std::optional<std::string> variable;
  bool prompt = false;
};

struct KeySource {
  std::string path;
  PasswordSource password;
  bool allowBroken = false;
};

/// In every path, "-" is standard input or output.
struct Destination {
  std::string path = "-";
  bool force = false;
};

struct NewKey {
  std::string scheme;
  std::optional<CryptoPP::PQC::PrivateKeyForm> form;
  bool der = false;
  PasswordSource password;
  bool allowBroken = false;
};

struct Recipients {
  std::vector<std::string> texts;
  std::vector<std::string> files;
};

ExitCode list(bool json);

ExitCode keygen(const NewKey& request, const Destination& output);
ExitCode pubkey(const KeySource& key, bool der, const Destination& output);
ExitCode info(const KeySource& key);

ExitCode sign(const KeySource& key, const CryptoPP::PQC::SignatureOptions& options,
              const std::string& message, const Destination& signature);
ExitCode verify(const KeySource& key, const CryptoPP::PQC::SignatureOptions& options,
                const std::string& message, const std::string& signature);

ExitCode encap(const KeySource& key, const Destination& ciphertext, const Destination& secret);
ExitCode decap(const KeySource& key, const std::string& ciphertext, const Destination& secret);

ExitCode encrypt(const Recipients& recipients, bool armor, const std::string& plaintext,
                 const Destination& ciphertext);
ExitCode decrypt(const std::vector<std::string>& identityFiles, const std::string& ciphertext,
                 const Destination& plaintext);

/// Each target is a scheme's name, a response file, or "-" for standard input. None means all
/// schemes. `quick` stops after a named scheme's first record.
ExitCode katVerify(std::vector<std::string> targets, bool quick);

ExitCode katGenerate(const std::string& name, std::optional<std::size_t> count,
                     const std::optional<std::string>& requestFile);

}  // namespace pqcpp::tools
