#if defined(_WIN32)
#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <memory>
#include <system_error>

#include "encoding/der.h"
#include "state/durable_file.h"
#include "state/user_alone_windows.h"

namespace pqcpp::state {
namespace {

namespace fs = std::filesystem;
using windows::check;
using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

constexpr const char* kStaged = ".pqcpp-new";
constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// A reader, or a virus scanner, keeps a file from being replaced or opened for a moment.
template <class Attempt>
void checkPatiently(const Attempt& attempt) {
  constexpr int kAttempts = 200;
  for (int made = 1; !attempt(); ++made) {
    const DWORD error = GetLastError();
    check(made < kAttempts && (error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION));
    Sleep(10);
  }
}

Handle openFile(const fs::path& path, DWORD access, DWORD disposition) {
  const windows::LocalMemory rights = windows::accessForUserAlone();
  SECURITY_ATTRIBUTES attributes{sizeof attributes, rights.get(), FALSE};
  HANDLE file = INVALID_HANDLE_VALUE;
  checkPatiently([&] {
    file = CreateFileW(path.c_str(), access, kShareAll, &attributes, disposition,
                       FILE_ATTRIBUTE_NORMAL, nullptr);
    return file != INVALID_HANDLE_VALUE;
  });
  return {file, CloseHandle};
}

}  // namespace

std::optional<SecByteBlock> readIfPresent(const fs::path& file) {
  if (!fs::exists(file)) return std::nullopt;
  const Handle input = openFile(file, GENERIC_READ, OPEN_EXISTING);
  LARGE_INTEGER size{};
  check(GetFileSizeEx(input.get(), &size) != 0);
  if (static_cast<std::uint64_t>(size.QuadPart) > der::kMaxInputBytes)
    throw std::system_error(std::make_error_code(std::errc::file_too_large));
  SecByteBlock contents(size.LowPart);
  DWORD count = 0;
  check(contents.empty() ||
        (ReadFile(input.get(), contents.data(), size.LowPart, &count, nullptr) != 0 &&
         count == size.LowPart));
  return contents;
}

void makeFolder(const fs::path& folder) { fs::create_directories(folder); }

/// Windows replaces no file that is open, so the lock is on a second one, which stays.
LockedFile::LockedFile(const fs::path& file, Opening opening)
    : path_(fs::weakly_canonical(file)), isPlaceholder_(opening == Opening::kNew) {
  Handle lock = openFile(sibling(".pqcpp-lock"), GENERIC_WRITE, OPEN_ALWAYS);
  OVERLAPPED start{};
  check(LockFileEx(lock.get(), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &start) != 0);
  const DWORD ifAny = opening == Opening::kAny ? OPEN_ALWAYS : OPEN_EXISTING;
  openFile(path_, GENERIC_WRITE, isPlaceholder_ ? CREATE_NEW : ifAny);
  lock_ = reinterpret_cast<std::intptr_t>(lock.release());
}

LockedFile::~LockedFile() {
  if (isStaged_) DeleteFileW(sibling(kStaged).c_str());
  if (isPlaceholder_) DeleteFileW(path_.c_str());
  UnlockFile(reinterpret_cast<HANDLE>(lock_), 0, 0, 1, 0);
  CloseHandle(reinterpret_cast<HANDLE>(lock_));
}

void LockedFile::stage(Bytes contents, Readers /*readers*/) {
  DeleteFileW(sibling(kStaged).c_str());
  const Handle output = openFile(sibling(kStaged), GENERIC_WRITE, CREATE_NEW);
  isStaged_ = true;
  const auto size = static_cast<DWORD>(contents.size());
  DWORD count = 0;
  check(WriteFile(output.get(), contents.data(), size, &count, nullptr) != 0 && count == size);
  check(FlushFileBuffers(output.get()) != 0);
}

void LockedFile::commit() {
  checkPatiently([&] {
    return MoveFileExW(sibling(kStaged).c_str(), path_.c_str(),
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
  });
  isStaged_ = isPlaceholder_ = false;
}

}  // namespace pqcpp::state

#endif
