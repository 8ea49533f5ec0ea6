#include "state/durable_file.h"

#if !defined(_WIN32)

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "encoding/der.h"

namespace pqcpp::state {
namespace {

namespace fs = std::filesystem;

constexpr const char* kStaged = ".pqcpp-new";

/// Returns what the call does, and repeats it after a signal.
template <class Call>
auto checked(const Call& call) {
  for (;;) {
    if (const auto result = call(); result >= 0) return result;
    if (errno != EINTR) throw std::system_error(errno, std::generic_category());
  }
}

class Descriptor {
 public:
  /// Does not wait for a pipe's other end.
  Descriptor(const fs::path& path, int flags)
      : number_(checked([&] { return open(path.c_str(), flags | O_CLOEXEC | O_NONBLOCK, 0600); })) {
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  [[nodiscard]] int number() const { return number_; }
  int release() { return std::exchange(number_, -1); }

  void synchronise() const {
#if defined(F_FULLFSYNC)  // On macOS, fsync() stops at the drive's cache.
    if (fcntl(number_, F_FULLFSYNC) == 0) return;
#endif
    checked([&] { return fsync(number_); });
  }

 private:
  int number_;
};

struct stat statusOfRegularFile(int descriptor) {
  struct stat status{};
  checked([&] { return fstat(descriptor, &status); });
  if (!S_ISREG(status.st_mode))
    throw std::system_error(S_ISDIR(status.st_mode) ? EISDIR : ESPIPE, std::generic_category());
  return status;
}

void synchroniseFolder(const fs::path& folder) {
  Descriptor(folder, O_RDONLY | O_DIRECTORY).synchronise();
}

/// As far as the system lets us. No other group comes by the old one's rights.
void copyOwnerAndMode(int to, const struct stat& from) {
  const bool hasGroup = fchown(to, from.st_uid, from.st_gid) == 0 ||
                        fchown(to, static_cast<uid_t>(-1), from.st_gid) == 0;
  fchmod(to, from.st_mode & (hasGroup ? 0777U : 0700U));
}

}  // namespace

std::optional<SecByteBlock> readIfPresent(const fs::path& file) {
  if (!fs::exists(file)) return std::nullopt;
  const Descriptor input(file, O_RDONLY);
  const auto size = static_cast<std::uint64_t>(statusOfRegularFile(input.number()).st_size);
  if (size > der::kMaxInputBytes) throw std::system_error(EFBIG, std::generic_category());
  SecByteBlock contents(static_cast<std::size_t>(size));
  for (MutableBytes rest = bytesOf(contents); !rest.empty();) {
    const auto count = checked([&] { return ::read(input.number(), rest.data(), rest.size()); });
    if (count == 0) throw std::system_error(EIO, std::generic_category());
    rest = rest.subspan(static_cast<std::size_t>(count));
  }
  return contents;
}

void makeFolder(const fs::path& folder) {
  if (fs::exists(folder)) return;
  makeFolder(folder.parent_path());
  checked([&] { return mkdir(folder.c_str(), 0700) == 0 || errno == EEXIST ? 0 : -1; });
  synchroniseFolder(folder.parent_path());
}

LockedFile::LockedFile(const fs::path& file, Opening opening)
    : path_(fs::weakly_canonical(file)), isPlaceholder_(opening == Opening::kNew) {
  const int flags =
      O_RDWR | (opening == Opening::kExisting ? 0 : O_CREAT) | (isPlaceholder_ ? O_EXCL : 0);
  // The lock is on the file and not on its name, and the holder that we wait for replaces the file.
  for (;;) {
    Descriptor candidate(path_, flags);
    const struct stat locked = statusOfRegularFile(candidate.number());
    checked([&] { return flock(candidate.number(), LOCK_EX); });
    struct stat named{};
    if (stat(path_.c_str(), &named) == 0 && named.st_dev == locked.st_dev &&
        named.st_ino == locked.st_ino) {
      lock_ = candidate.release();
      return;
    }
    flock(candidate.number(), LOCK_UN);
  }
}

LockedFile::~LockedFile() {
  if (isStaged_) unlink(sibling(kStaged).c_str());
  if (isPlaceholder_) unlink(path_.c_str());
  flock(static_cast<int>(lock_), LOCK_UN);  // Closing would leave it to any child of fork().
  close(static_cast<int>(lock_));
}

void LockedFile::stage(Bytes contents, Readers readers) {
  const fs::path staged = sibling(kStaged);
  unlink(staged.c_str());
  const Descriptor output(staged, O_WRONLY | O_CREAT | O_EXCL);
  isStaged_ = true;
  if (readers == Readers::kAsBefore)
    copyOwnerAndMode(output.number(), statusOfRegularFile(static_cast<int>(lock_)));
  while (!contents.empty()) {
    contents = contents.subspan(static_cast<std::size_t>(
        checked([&] { return write(output.number(), contents.data(), contents.size()); })));
  }
  output.synchronise();
}

void LockedFile::commit() {
  checked([&] { return std::rename(sibling(kStaged).c_str(), path_.c_str()); });
  isStaged_ = isPlaceholder_ = false;
  synchroniseFolder(path_.parent_path());
}

}  // namespace pqcpp::state

#endif
