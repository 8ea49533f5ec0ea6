#include "tools/stateful_keys.h"

#include <filesystem>
#include <iostream>
#include <stdexcept>

#include "tools/input.h"
#include "tools/input_ledger.h"
#include "tools/passwords.h"
#include "tools/printable.h"
#include "tools/system.h"

namespace pqcpp::tools {
namespace {

namespace PQC = CryptoPP::PQC;

PQC::StatefulOptions showing(Progress& progress) {
  return PQC::StatefulOptions().Progress(
      [&progress](CryptoPP::word64 done, CryptoPP::word64 total) {
        if (done == total) return progress.clear();
        progress.show("Computing one-time keys: " + std::to_string(done) + " of " +
                      std::to_string(total) + " (" + std::to_string(100 * done / total) + "%)");
      });
}

bool isInItsFile(const KeySource& source, const KeyFile& file) {
  return source.path != "-" && !file.password && std::filesystem::is_regular_file(source.path);
}

std::shared_ptr<PQC::FileStore> storeForNewKey(const Destination& output) {
  if (output.path == "-" || descriptorNamed(output.path))
    throw std::runtime_error("a key with state must be written to a file; use -o FILE");
  requireFileName(output.path);
  auto store = std::make_shared<PQC::FileStore>(output.path);
  if (output.force) store->AllowReplacing();
  return store;
}

}  // namespace

StatefulKey::StatefulKey(const KeySource& source, const KeyFile& file) : name_(file.name) {
  if (!isInItsFile(source, file)) {
    throw std::runtime_error(
        name_ + ": each signature rewrites this key, so it must be a file of its own, and not " +
        (file.password ? "inside an age file" : "come through standard input or a pipe"));
  }
  store_ = std::make_shared<PQC::FileStore>(source.path);
  PQC::StatefulOptions options = showing(progress_);
  std::optional<Password> given;
  if (store_->Read().IsEncrypted()) {
    given = passwordFor(name_, source.password, Lock::kKeyFile);
    password_ = given->bytes;
    if (!given->bytes.empty()) options = options.Password(given->bytes);
  }
  try {
    signer_.emplace(store_, options);
  } catch (const CryptoPP::Exception& error) {
    const bool isDoubted = given && dynamic_cast<const PQC::PasswordError*>(&error) != nullptr;
    throw std::runtime_error(name_ + ": " +
                             (isDoubted ? given->explaining(error.what()) : error.what()));
  }
}

void StatefulKey::warnIfMovedForward() {
  if (store_->SkippedIndices() == 0) return;
  warn(name_ + " was an old copy, or its last update was interrupted: it has skipped " +
       std::to_string(store_->SkippedIndices()) + " indices that this account has already spent");
}

ExitCode keygenStateful(const PQC::Scheme& scheme, const NewKey& request,
                        const Destination& output) {
  if (!request.parameters) {
    throw std::runtime_error(scheme.Name() +
                             " needs --parameters, which fix how many signatures the key can make: "
                             "such as H10/W4 for HSS, SHA2_10_256 for XMSS, or SHA2_20/2_256 for "
                             "XMSSMT");
  }
  if (request.format.form || request.format.encoding != KeyEncoding::kText)
    throw std::runtime_error("a key with state has one form, and takes no --form or --der");
  const auto store = storeForNewKey(output);
  if (!output.force && pathExists(output.path))
    throw std::runtime_error(output.path + ": it already exists; --force replaces it");
  Progress progress;
  PQC::StatefulOptions options = showing(progress);
  if (const auto password = newPassword(request.password, Lock::kKeyFile))
    options = options.Password(*password);
  const PQC::StatefulSigner made(store, PQC::SystemRNG(), scheme, *request.parameters, options);
  return ExitCode::kSuccess;
}

PQC::SigningState stateOf(const KeySource& source, const KeyFile& file) {
  return isInItsFile(source, file) ? PQC::FileStore(source.path).Read()
                                   : PQC::SigningState::Decode(file.contents);
}

ExitCode split(const KeySource& key, std::uint64_t count, const std::string& part) {
  requireStandardOutputIsNoInput();
  const KeyFile file = readKeyFile(key);
  if (file.kind != FileKind::kStatefulKey) {
    throw std::runtime_error(file.name + ": only a private key of HSS, XMSS or XMSSMT can be " +
                             "split, and this holds " + describe(file.kind));
  }
  const auto store = storeForNewKey({part});
  StatefulKey whole(key, file);
  whole.signer().Split(*store, count);
  whole.warnIfMovedForward();
  printLine(std::cout, part + " has " + std::to_string(count) + " signatures, and " + file.name +
                           " keeps " + std::to_string(whole.signer().Remaining()));
  return ExitCode::kSuccess;
}

}  // namespace pqcpp::tools
