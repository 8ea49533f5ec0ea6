// What the subcommands do with a key of HSS, XMSS or XMSS^MT, which lives in its file.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "pqcpp/stateful_signer.h"
#include "tools/commands.h"
#include "tools/key_files.h"
#include "tools/progress.h"

namespace pqcpp::tools {

/// A key that is open for signing or for a change. It asks for any password that it needs.
class StatefulKey {
 public:
  StatefulKey(const KeySource& source, const KeyFile& file);

  CryptoPP::PQC::StatefulSigner& signer() { return signer_.value(); }
  [[nodiscard]] const std::optional<CryptoPP::SecByteBlock>& password() const { return password_; }

  /// Comes after the file has been updated.
  void warnIfMovedForward();

 private:
  std::string name_;
  Progress progress_;
  std::shared_ptr<CryptoPP::PQC::FileStore> store_;
  std::optional<CryptoPP::SecByteBlock> password_;
  std::optional<CryptoPP::PQC::StatefulSigner> signer_;
};

ExitCode keygenStateful(const CryptoPP::PQC::Scheme& scheme, const NewKey& request,
                        const Destination& output);

/// The file's state, moved forward as signing would move it. That needs no password.
CryptoPP::PQC::SigningState stateOf(const KeySource& source, const KeyFile& file);

}  // namespace pqcpp::tools
