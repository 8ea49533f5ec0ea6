// A file that appears whole or not at all, or standard output.
#pragma once

#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <string>
#include <string_view>

#include "pqcpp/byte_view.h"

namespace pqcpp::tools {

enum class Content : std::uint8_t {
  kData,        ///< Replaces a file, unless that holds a key.
  kSecretData,  ///< The same, for its owner's eyes alone.
  kPublicKey,   ///< Replaces no file.
  kPrivateKey,  ///< The same, for its owner's eyes alone.
};

/// The bytes go to a temporary file beside the target, which is gone after any failure. Standard
/// output ("-"), a device or a pipe gets them at once. Failures throw std::runtime_error with the
/// file's name.
class Output {
 public:
  /// Without `force`, it also refuses to replace one of the command's `inputs`.
  Output(const std::string& path, Content content, bool force,
         std::initializer_list<std::string_view> inputs = {});
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output() { discard(); }

  [[nodiscard]] bool isTerminal() const;
  [[nodiscard]] bool sharesTargetWith(const Output& other) const;

  void write(CryptoPP::PQC::ByteView bytes);

  /// Puts the bytes on the disk. A command with two outputs finishes both before it commits either.
  void finish();

  /// Finishes, and gives the file its name.
  void commit();

 private:
  void open(const std::string& path, Content content, bool force,
            std::initializer_list<std::string_view> inputs);
  void discard();

  std::string name_;
  std::string target_;
  std::string temporary_;  ///< Empty where there is none.
  bool replace_ = false;
  std::size_t unsynchronised_ = 0;  ///< Bytes.
  std::FILE* file_ = nullptr;
};

}  // namespace pqcpp::tools
