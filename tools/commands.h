// The subcommands of pqcpp. An exception from one means bad usage or unreadable input.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pqcpp/key_options.h"
#include "pqcpp/scheme.h"
#include "pqcpp/signature_options.h"

namespace pqcpp::tools {

/// In order of severity.
enum class ExitCode : std::uint8_t { kSuccess = 0, kCheckFailed = 1, kBadInput = 2 };

/// A password is never an argument, which other users of the machine could see.
struct PasswordSource {
  std::string option = "--password";  ///< What the names of its options begin with.
  std::optional<std::string> file{};
  std::optional<std::string> variable{};
  bool prompt = false;

  [[nodiscard]] bool isNamed() const { return file || variable || prompt; }
};

struct KeySource {
  std::string path;
  PasswordSource password;
  std::optional<std::string> scheme;  ///< If the file is a raw key.
  std::optional<unsigned> maxWorkFactor;
  bool allowBroken = false;
};

/// In every path, "-" is standard input or output.
struct Destination {
  std::string path = "-";
  bool force = false;
};

/// Text is PEM, or age's own.
enum class KeyEncoding : std::uint8_t { kText, kDer, kRaw };

struct KeyFormat {
  std::optional<CryptoPP::PQC::PrivateKeyForm> form;
  KeyEncoding encoding = KeyEncoding::kText;
};

struct NewKey {
  std::string scheme;
  std::optional<std::string> parameters;  ///< Of a stateful scheme.
  KeyFormat format;
  PasswordSource password;
  bool allowBroken = false;
};

struct Conversion {
  KeyFormat format;
  PasswordSource newPassword{"--new-password"};
  bool removePassword = false;
};

/// What is signed: the command line gives exactly one of these files.
struct Signed {
  std::optional<std::string> message;
  std::optional<std::string> digest;
  std::optional<std::string> mu;
};

/// Recipients or identities. Without any, the password is the file's passphrase.
struct AgeKeys {
  std::vector<std::string> texts;
  std::vector<std::string> files;
  KeySource reading;  ///< For each of the files, but for its path.
};

/// A scheme is listed if it passes each filter that is given.
struct Filters {
  std::optional<CryptoPP::PQC::SchemeKind> kind;
  std::optional<CryptoPP::PQC::SchemeStatus> status;
  std::vector<std::string> families;
};

ExitCode list(const Filters& filters, bool json);

/// Each name is a set's or a family's. None means the standard sets that take little time.
ExitCode speed(const std::vector<std::string>& names, unsigned milliseconds, bool json);

ExitCode keygen(const NewKey& request, const Destination& output);
ExitCode pubkey(const KeySource& key, KeyEncoding encoding, const Destination& output);
ExitCode convert(const KeySource& key, const Conversion& request, const Destination& output);
ExitCode info(const KeySource& key);
ExitCode split(const KeySource& key, std::uint64_t count, const std::string& part);

ExitCode sign(const KeySource& key, const CryptoPP::PQC::SignatureOptions& options,
              const Signed& subject, const Destination& signature);
ExitCode verify(const KeySource& key, const CryptoPP::PQC::SignatureOptions& options,
                const Signed& subject, const std::string& signature, bool quiet);
ExitCode computeMu(const KeySource& key, const CryptoPP::PQC::SignatureOptions& options,
                   const std::string& message, const Destination& mu);

ExitCode encap(const KeySource& key, const Destination& ciphertext, const Destination& secret);
ExitCode decap(const KeySource& key, const std::string& ciphertext, const Destination& secret);

ExitCode encrypt(const AgeKeys& recipients, bool armor, const std::string& plaintext,
                 const Destination& ciphertext);
ExitCode decrypt(const AgeKeys& identities, const std::string& ciphertext,
                 const Destination& plaintext);

/// Each target is a scheme's name, a response file, or "-" for standard input. None means all
/// schemes. `quick` stops after a named scheme's first record.
ExitCode katVerify(std::vector<std::string> targets, bool quick);

ExitCode katGenerate(const std::string& name, std::optional<std::size_t> count,
                     const std::optional<std::string>& requestFile);

}  // namespace pqcpp::tools
