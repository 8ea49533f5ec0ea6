#include "tools/output.h"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "pqcpp/rng.h"
#include "tools/input.h"
#include "tools/system.h"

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

/// Whether the file is one DER SEQUENCE, as a key is, and a ciphertext or signature hardly ever.
bool isDer(CryptoPP::PQC::ByteView head, std::uintmax_t size) {
  if (head.size() < 8 || head.data()[0] != 0x30) return false;
  const std::size_t extra = head.data()[1] < 0x80 ? 0 : head.data()[1] - 0x80U;
  if (extra > 4) return false;
  std::uintmax_t length = extra == 0 ? head.data()[1] : 0;
  for (std::size_t i = 0; i < extra; ++i) length = length << 8 | head.data()[2 + i];
  const CryptoPP::byte firstField = head.data()[2 + extra];
  return 2 + extra + length == size && (firstField == 0x02 || firstField == 0x30);
}

/// Of any algorithm, damaged or not.
bool holdsKey(const std::string& path) {
  Input file(path);
  const CryptoPP::PQC::ByteView head = file.next();
  CryptoPP::SecBlock<char> narrow(head.size());  // Without its zeros, UTF-16 is ASCII.
  const auto* end = std::remove_copy(head.begin(), head.end(), narrow.begin(), 0);
  const std::string_view text(narrow.data(), static_cast<std::size_t>(end - narrow.data()));
  const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  return has(" KEY-----") || has("AGE-SECRET-KEY-") || has("age1pq1") ||
         isDer(head, fs::file_size(path));
}

void requireReplaceable(const std::string& path, Content content,
                        std::initializer_list<std::string_view> inputs) {
  const auto refuse = [&](const std::string& reason) {
    throw std::runtime_error(path + ": " + reason + "; --force replaces it");
  };
  if (content == Content::kPublicKey || content == Content::kPrivateKey)
    refuse("it already exists");
  if (holdsKey(path)) refuse("it holds a key");
  for (const std::string_view input : inputs) {
    if (std::error_code ignored; fs::equivalent(path, input, ignored))
      refuse("it is also an input");
  }
}

}  // namespace

Output::Output(const std::string& path, Content content, bool force,
               std::initializer_list<std::string_view> inputs)
    : name_(path == "-" ? "standard output" : path) {
  try {
    naming(name_, [&] { open(path, content, force, inputs); });
  } catch (...) {
    discard();
    throw;
  }
  static_cast<void>(std::setvbuf(file_, nullptr, _IONBF, 0));  // Its buffer would keep secrets.
}

void Output::open(const std::string& path, Content content, bool force,
                  std::initializer_list<std::string_view> inputs) {
  if (path == "-") {
    file_ = stdout;
    return;
  }
  if (path.empty()) throw std::runtime_error("an output's name is empty");
  const fs::file_status existing = fs::status(path);
  if (fs::is_directory(existing)) throw std::runtime_error(path + ": this is a folder, not a file");
  if (fs::exists(existing) && !fs::is_regular_file(existing)) {
    target_ = path;
    file_ = std::fopen(path.c_str(), "wb");
    check(file_ != nullptr);
    return;
  }
  if (fs::exists(existing) && !force) requireReplaceable(path, content, inputs);
  replace_ = force || fs::exists(existing);

  const fs::path target = fs::weakly_canonical(fs::absolute(path));  // A link stays a link.
  const bool secret = content == Content::kSecretData || content == Content::kPrivateKey;
  auto& rng = CryptoPP::PQC::SystemRNG();
  const std::string unique =
      std::to_string(rng.GenerateWord32()) + std::to_string(rng.GenerateWord32());
  target_ = target.string();
  temporary_ = (target.parent_path() / (".pqcpp-" + unique)).string();
  file_ = createTemporary(temporary_, secret);
  if (std::error_code ignored; fs::exists(existing) && !secret)
    fs::permissions(temporary_, existing.permissions() & fs::perms::all, ignored);
}

bool Output::isTerminal() const { return tools::isTerminal(file_); }

bool Output::sharesTargetWith(const Output& other) const {
  return target_ == other.target_ && (file_ == stdout || !temporary_.empty());
}

void Output::write(CryptoPP::PQC::ByteView bytes) {
  if (bytes.size() == 0) return;
  naming(name_, [&] { check(std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size()); });
  constexpr std::size_t kSynchroniseEvery = std::size_t{4} << 20;
  if (temporary_.empty() || (unsynchronised_ += bytes.size()) < kSynchroniseEvery) return;
  startSynchronising(file_);
  unsynchronised_ = 0;
}

void Output::finish() {
  if (file_ == nullptr) return;
  naming(name_, [&] {
    check(std::fflush(file_) == 0);
    if (!temporary_.empty()) synchronise(file_);
    if (std::FILE* file = std::exchange(file_, nullptr); file != stdout)
      check(std::fclose(file) == 0);
  });
}

void Output::commit() {
  finish();
  if (temporary_.empty()) return;
  naming(name_, [&] { publish(temporary_, target_, replace_); });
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
