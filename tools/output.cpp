#include "tools/output.h"

#include <cerrno>
#include <filesystem>
#include <stdexcept>
#include <string_view>
#include <system_error>
#include <utility>

#include "pqcpp/rng.h"
#include "tools/file_kinds.h"
#include "tools/input.h"
#include "tools/input_ledger.h"
#include "tools/printable.h"
#include "tools/quoting.h"

namespace pqcpp::tools {
namespace {

namespace fs = std::filesystem;

void check(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

/// Runs `step`, and puts the file's name before the system's reason for any failure.
template <class Step>
void naming(const std::string& name, const Step& step) {
  try {
    step();
  } catch (const std::system_error& error) {
    throw std::runtime_error(name + ": cannot write it: " + error.code().message());
  }
}

[[noreturn]] void refuseAsText() {
  throw std::runtime_error(
      "the output is binary or has control characters, and this is a terminal; use -o FILE");
}

}  // namespace

Output::Output(const Destination& destination, Content content)
    : name_(destination.path == "-" ? "standard output" : quotable(destination.path)),
      force_(destination.force) {
  try {
    naming(name_, [&] { open(destination, content); });
  } catch (...) {
    discard();
    throw;
  }
  isTerminal_ = isTerminal(file_);
  static_cast<void>(std::setvbuf(file_, nullptr, _IONBF, 0));  // Its buffer would keep secrets.
}

void Output::open(const Destination& destination, Content content) {
  const std::string& path = destination.path;
  existing_ = path == "-" ? identify(stdout) : identify(path);
  if (path != "-" && !descriptorNamed(path)) {
    const fs::file_status status = fs::status(path);
    if (fs::is_directory(status))
      throw std::runtime_error(name_ + ": this is a folder, not a file");
    if (!fs::exists(status) || fs::is_regular_file(status)) return openFile(path, content);
  }
  requireNoInput(existing_, name_);
  file_ = path == "-" ? stdout : openStream(path);
}

void Output::openFile(const std::string& path, Content content) {
  const fs::file_status status = fs::status(path);
  if (fs::exists(status) && !force_) requireReplaceable(path, content);
  replace_ = force_ || fs::exists(status);

  const fs::path target = fs::weakly_canonical(fs::absolute(path));  // A link stays a link.
  const bool secret = content == Content::kSecretData || content == Content::kPrivateKey;
  auto& rng = CryptoPP::PQC::SystemRNG();
  const std::string unique =
      std::to_string(rng.GenerateWord32()) + std::to_string(rng.GenerateWord32());
  target_ = target.string();
  temporary_ = (target.parent_path() / (".pqcpp-" + unique)).string();
  file_ = createTemporary(temporary_, secret);
  if (fs::exists(status) && !secret) setPermissions(file_, status.permissions() & fs::perms::all);
}

void Output::requireReplaceable(const std::string& path, Content content) const {
  if (content == Content::kPublicKey || content == Content::kPrivateKey)
    refuseReplacing("it already exists");
  if (isWriteProtected(path)) refuseReplacing("it is write-protected");
  const FileKind kind = kindOfFile(Input(path).peek(), fs::file_size(path));
  // Only its size tells a protected identity file from other data. This has room for ten.
  constexpr std::uintmax_t kLargestIdentityFile = std::uintmax_t{32} << 10;
  const bool isData =
      kind == FileKind::kUnknown || kind == FileKind::kAgeFile ||
      (kind == FileKind::kAgePassphraseFile && fs::file_size(path) > kLargestIdentityFile);
  if (!isData) refuseReplacing(std::string("it holds ") + describe(kind));
  if (isInput(existing_)) refuseReplacing("it is also an input");
  if (existing_ && (existing_ == identify(stdout) || existing_ == identify(stderr)))
    refuseReplacing("standard output or standard error already goes there");
}

/// This is known only when the inputs have been read.
void Output::requireNotPiped() const {
  if (!force_ && replace_ && pathExists(target_) &&
      wasPiped(Input(target_).peek(), fs::file_size(target_)))
    refuseReplacing("it is also an input, which came through a pipe");
}

void Output::refuseReplacing(const std::string& reason) const {
  throw std::runtime_error(name_ + ": " + reason + "; --force replaces it");
}

void Output::refuseTerminal(const std::string& advice) const {
  if (isTerminal_)
    throw std::runtime_error("the output is binary, and this is a terminal; use " + advice);
}

bool Output::sharesTargetWith(const Output& other) const {
  return file_ == other.file_ || (existing_ && existing_ == other.existing_) ||
         (!target_.empty() && target_ == other.target_);
}

void Output::write(CryptoPP::PQC::ByteView bytes) {
  if (bytes.size() == 0) return;
  if (isTerminal_) return putText(bytes);
  put(bytes);
  constexpr std::size_t kSynchroniseEvery = std::size_t{4} << 20;
  if (temporary_.empty() || (unsynchronised_ += bytes.size()) < kSynchroniseEvery) return;
  startSynchronising(file_);
  unsynchronised_ = 0;
}

void Output::put(CryptoPP::PQC::ByteView bytes) {
  naming(name_, [&] { check(std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size()); });
}

void Output::putText(CryptoPP::PQC::ByteView bytes) {
  constexpr std::size_t kLongestCharacter = 4;
  const auto joined = unshown_ + CryptoPP::SecByteBlock(bytes.data(), bytes.size());
  const std::size_t length =
      plainTextLength({reinterpret_cast<const char*>(joined.data()), joined.size()});
  if (joined.size() - length >= kLongestCharacter) refuseAsText();
  put({joined.data(), length});
  unshown_.Assign(joined.data() + length, joined.size() - length);
}

void Output::finish() {
  if (std::exchange(isFinished_, true)) return;
  if (!unshown_.empty()) refuseAsText();
  naming(name_, [&] {
    check(std::fflush(file_) == 0);
    if (!temporary_.empty()) {
      requireNotPiped();
      synchronise(file_);
    } else if (file_ != stdout) {
      check(std::fclose(std::exchange(file_, nullptr)) == 0);
    }
  });
}

void Output::commit() {
  finish();
  if (temporary_.empty()) return;
  naming(name_, [&] { publish(std::exchange(file_, nullptr), temporary_, target_, replace_); });
  forgetTemporary(temporary_);
  temporary_.clear();
}

void Output::discard() {
  if (file_ != nullptr && file_ != stdout) static_cast<void>(std::fclose(file_));
  if (temporary_.empty()) return;
  static_cast<void>(std::remove(temporary_.c_str()));
  forgetTemporary(temporary_);
}

}  // namespace pqcpp::tools
