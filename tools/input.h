// A file or standard input, read in constant memory.
#pragma once

#include <cryptopp/secblock.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <istream>
#include <memory>
#include <optional>
#include <streambuf>
#include <string>

#include "pqcpp/byte_view.h"
#include "tools/progress.h"

namespace pqcpp::tools {

inline CryptoPP::SecByteBlock copyOf(CryptoPP::PQC::ByteView bytes) {
  return {bytes.data(), bytes.size()};
}

/// Throws, without quoting it, if what should be a file's name is a key or a recipient.
void requireFileName(const std::string& path);

/// Reading shows progress, and throws std::runtime_error with the file's name if it fails.
class Input : private std::streambuf {
 public:
  /// "-" is standard input, which can be opened once.
  explicit Input(const std::string& path);

  /// The path, or "standard input".
  [[nodiscard]] const std::string& name() const { return name_; }

  /// The next bytes, valid until the next call. Empty only at the end.
  CryptoPP::PQC::ByteView next();

  /// What next() would return. At first that is 128 KiB, or all of a shorter input.
  CryptoPP::PQC::ByteView peek();

  /// The rest of the input, or nothing if that is over `limit` bytes.
  std::optional<CryptoPP::SecByteBlock> readAtMost(std::size_t limit);

  /// It can seek in a regular file. It turns a failure into badbit, which rethrowFailure()
  /// explains.
  std::istream& stream() { return stream_; }
  void rethrowFailure() const;

 private:
  int_type underflow() override;
  pos_type seekoff(off_type offset, std::ios::seekdir origin, std::ios::openmode mode) override;
  pos_type seekpos(pos_type position, std::ios::openmode mode) override;

  std::string name_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::optional<std::int64_t> size_;
  std::int64_t position_ = 0;  ///< Of the buffer's end.
  int failure_ = 0;
  CryptoPP::SecBlock<char> buffer_;
  CryptoPP::SecByteBlock pipeHead_;  ///< The first buffer, unless this is a regular file.
  Progress progress_;
  std::istream stream_{this};
};

}  // namespace pqcpp::tools
