#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <iostream>
#include <memory>
#include <system_error>

#include "state/user_alone_windows.h"
#include "tools/system.h"

namespace pqcpp::tools {
namespace {

using windows::check;

/// What an interruption must undo.
struct Pending {
  std::array<std::atomic<const char*>, 4> temporaries;
  std::atomic<HANDLE> silencedConsole{nullptr};
  DWORD mode = 0;
};
Pending pending;

BOOL WINAPI undo(DWORD /*event*/) {
  for (const auto& temporary : pending.temporaries) {
    if (const char* path = temporary) DeleteFileA(path);
  }
  if (HANDLE console = pending.silencedConsole) SetConsoleMode(console, pending.mode);
  return FALSE;  // The next handler ends the process.
}

HANDLE handleOf(std::FILE* stream) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

std::optional<FileId> idOf(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION information{};
  if (GetFileType(file) != FILE_TYPE_DISK || GetFileInformationByHandle(file, &information) == 0)
    return std::nullopt;
  return FileId{information.dwVolumeSerialNumber,
                std::uint64_t{information.nFileIndexHigh} << 32 | information.nFileIndexLow};
}

}  // namespace

void prepareProcess() {
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  SetConsoleCtrlHandler(undo, TRUE);
}

bool isTerminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handleOf(stream), &mode) != 0;
}

std::optional<FileId> identify(std::FILE* stream) { return idOf(handleOf(stream)); }

std::optional<FileId> identify(const std::string& path) {
  // To open a named pipe, even for no access, would use up its connection.
  if (path.starts_with(R"(\\.\)")) return std::nullopt;
  HANDLE file = CreateFileA(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                            nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return std::nullopt;
  const std::unique_ptr<void, decltype(&CloseHandle)> closer(file, CloseHandle);
  return idOf(file);
}

std::optional<int> descriptorNamed(const std::string& /*path*/) { return std::nullopt; }

std::FILE* openStream(const std::string& path) {
  std::FILE* stream = std::fopen(path.c_str(), "wb");
  if (stream == nullptr) throw std::system_error(errno, std::generic_category());
  return stream;
}

bool isWriteProtected(const std::string& path) {
  const DWORD attributes = GetFileAttributesA(path.c_str());
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0;
}

std::optional<std::int64_t> seek(std::FILE* stream, std::int64_t offset, int origin) {
  if (GetFileType(handleOf(stream)) != FILE_TYPE_DISK || _fseeki64(stream, offset, origin) != 0)
    return std::nullopt;
  return _ftelli64(stream);
}

std::FILE* createTemporary(const std::string& path, bool secret) {
  for (auto& temporary : pending.temporaries) {
    const char* vacant = nullptr;
    if (temporary.compare_exchange_strong(vacant, path.c_str())) break;
  }
  const auto access =
      secret ? windows::accessForUserAlone() : windows::LocalMemory(nullptr, LocalFree);
  SECURITY_ATTRIBUTES attributes{sizeof attributes, access.get(), FALSE};
  HANDLE file = CreateFileA(path.c_str(), GENERIC_WRITE, FILE_SHARE_DELETE, &attributes, CREATE_NEW,
                            FILE_ATTRIBUTE_NORMAL, nullptr);
  check(file != INVALID_HANDLE_VALUE);
  std::FILE* stream =
      _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(file), _O_WRONLY | _O_BINARY), "wb");
  if (stream == nullptr) throw std::system_error(errno, std::generic_category());
  return stream;
}

void forgetTemporary(const std::string& path) {
  for (auto& temporary : pending.temporaries) {
    if (temporary == path.c_str()) temporary = nullptr;
  }
}

void setPermissions(std::FILE* /*stream*/, std::filesystem::perms /*permissions*/) {}

void startSynchronising(std::FILE* /*stream*/) {}

void synchronise(std::FILE* stream) { check(FlushFileBuffers(handleOf(stream)) != 0); }

void publish(std::FILE* stream, const std::string& temporary, const std::string& target,
             bool replace) {
  if (std::fclose(stream) != 0) throw std::system_error(errno, std::generic_category());
  if (replace && isWriteProtected(target))  // Windows does not replace a read-only file.
    check(SetFileAttributesA(target.c_str(), FILE_ATTRIBUTE_NORMAL) != 0);
  const DWORD flags = MOVEFILE_WRITE_THROUGH | (replace ? MOVEFILE_REPLACE_EXISTING : 0);
  check(MoveFileExA(temporary.c_str(), target.c_str(), flags) != 0);
}

std::optional<CryptoPP::SecByteBlock> readHiddenLine(const std::string& prompt) {
  HANDLE console = CreateFileA("CONIN$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ, nullptr,
                               OPEN_EXISTING, 0, nullptr);
  if (console == INVALID_HANDLE_VALUE) return std::nullopt;
  const std::unique_ptr<void, decltype(&CloseHandle)> closer(console, CloseHandle);
  if (GetConsoleMode(console, &pending.mode) == 0) return std::nullopt;

  pending.silencedConsole = console;
  SetConsoleMode(console, ENABLE_LINE_INPUT | ENABLE_PROCESSED_INPUT);
  std::cerr << prompt << std::flush;
  CryptoPP::SecBlock<wchar_t> wide(4096);
  DWORD count = 0;
  const bool read =
      ReadConsoleW(console, wide.data(), static_cast<DWORD>(wide.size()), &count, nullptr) != 0;
  SetConsoleMode(console, pending.mode);
  pending.silencedConsole = nullptr;
  std::cerr << '\n';
  check(read);

  // As UTF-8, so that the same keys type the same password on every system.
  while (count > 0 && (wide[count - 1] == L'\n' || wide[count - 1] == L'\r')) --count;
  CryptoPP::SecByteBlock line(3 * wide.size());
  const int size = WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(count),
                                       reinterpret_cast<char*>(line.data()),
                                       static_cast<int>(line.size()), nullptr, nullptr);
  line.resize(static_cast<std::size_t>(size));
  return line;
}

}  // namespace pqcpp::tools
