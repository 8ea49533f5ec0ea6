// Content that waits for a verdict, or for its length to be known.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <streambuf>
#include <string>

#include "api/transform.h"
#include "common/base/bytes.h"
#include "encoding/buffer.h"

namespace pqcpp::cms {

/// Keeps up to MAX_CONTENT_IN_MEMORY bytes in memory, and more in a file that no other program can
/// open and that goes with the object or the process. All is put before any is read. Failures throw
/// an Exception of type IO_ERROR.
class Spool {
 public:
  /// A multiple of every cipher's block.
  static constexpr std::size_t kPieceBytes = std::size_t{64} << 10;

  /// An empty `folder` is the system's for temporary files.
  explicit Spool(std::string folder) : folder_(std::move(folder)) {}

  void put(Bytes bytes);
  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// Passes all of it on. Every piece but the last has kPieceBytes.
  void replay(const Emit& emit);

  /// For a signer that reads its message twice. It can seek to the start alone.
  class Reader final : public std::streambuf {
   public:
    explicit Reader(Spool& spool) : spool_(&spool) { spool.rewind(); }

   private:
    int_type underflow() override;
    pos_type seekoff(off_type offset, std::ios::seekdir origin, std::ios::openmode mode) override;
    pos_type seekpos(pos_type position, std::ios::openmode mode) override;

    Spool* spool_;
  };

 private:
  void moveToFile();
  void write(Bytes bytes);
  void rewind();
  /// Valid until the next call, and empty only at the end.
  MutableBytes next();
  /// Of a call that sets errno.
  void check(bool succeeded) const;

  std::string folder_;
  SecByteBlock memory_;  ///< The content, or with a file the piece that was read last.
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, nullptr};
  std::uint64_t size_ = 0;
  std::uint64_t position_ = 0;
};

}  // namespace pqcpp::cms
