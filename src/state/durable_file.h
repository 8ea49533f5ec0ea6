// Files that one thread on the machine changes at a time, whole and on the disk. Failures throw
// std::system_error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "common/base/bytes.h"
#include "encoding/buffer.h"

namespace pqcpp::state {

/// Needs no lock, since a file is only ever replaced. Nothing if there is none.
std::optional<SecByteBlock> readIfPresent(const std::filesystem::path& file);

/// With any missing parents, for their owner alone.
void makeFolder(const std::filesystem::path& folder);

class LockedFile {
 public:
  /// A file that is made starts empty, for its owner alone. With kNew it is removed again, unless
  /// something is committed.
  enum class Opening : std::uint8_t { kExisting, kNew, kAny };

  /// Who may read new contents. On Windows it is always the user who wrote them.
  enum class Readers : std::uint8_t { kOwnerAlone, kAsBefore };

  /// Waits for any other holder. A link is followed, and stays a link.
  LockedFile(const std::filesystem::path& file, Opening opening);
  LockedFile(const LockedFile&) = delete;
  LockedFile& operator=(const LockedFile&) = delete;
  ~LockedFile();

  [[nodiscard]] SecByteBlock read() const { return readIfPresent(path_).value_or(SecByteBlock()); }

  /// Puts new contents on the disk beside the file. Their name is fixed, so that the next change
  /// clears away what a crash has left.
  void stage(Bytes contents, Readers readers);

  /// Makes them the file's, in one step. This is the last call: another may take the lock at once.
  void commit();

 private:
  [[nodiscard]] std::filesystem::path sibling(const char* suffix) const {
    return (path_.parent_path() / ".").concat(path_.filename().native()).concat(suffix);
  }

  std::filesystem::path path_;
  std::intptr_t lock_ = -1;  ///< A descriptor or a handle.
  bool isPlaceholder_;
  bool isStaged_ = false;
};

}  // namespace pqcpp::state
