#include <fcntl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "tools/system.h"

namespace pqcpp::tools {
namespace {

/// What an interruption must undo.
struct Pending {
  std::array<std::atomic<const char*>, 4> temporaries;
  std::atomic<int> silencedTerminal{-1};
  termios settings{};
};
Pending pending;  // NOLINT(*-non-const-global-variables): a signal handler takes no arguments.

extern "C" void undoAndEnd(int signal) {
  for (const auto& temporary : pending.temporaries) {
    if (const char* path = temporary) unlink(path);
  }
  if (const int terminal = pending.silencedTerminal; terminal >= 0)
    tcsetattr(terminal, TCSAFLUSH, &pending.settings);
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
}

void check(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

/// The controlling terminal, with its echo off.
class SilentTerminal {
 public:
  SilentTerminal() : descriptor_(open("/dev/tty", O_RDWR | O_NOCTTY | O_CLOEXEC)) {
    if (descriptor_ < 0 || tcgetattr(descriptor_, &pending.settings) != 0) return;
    pending.silencedTerminal = descriptor_;
    termios silent = pending.settings;
    silent.c_lflag = (silent.c_lflag & ~tcflag_t{ECHO}) | ECHONL;
    usable_ = tcsetattr(descriptor_, TCSAFLUSH, &silent) == 0;
  }
  SilentTerminal(const SilentTerminal&) = delete;
  SilentTerminal& operator=(const SilentTerminal&) = delete;
  ~SilentTerminal() {
    if (usable_) tcsetattr(descriptor_, TCSANOW, &pending.settings);
    pending.silencedTerminal = -1;
    if (descriptor_ >= 0) close(descriptor_);
  }

  [[nodiscard]] bool isUsable() const { return usable_; }
  [[nodiscard]] int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
  bool usable_ = false;
};

}  // namespace

void prepareProcess() {
  // A closed standard stream would lend its number to the next file opened, such as a key.
  for (int descriptor = 0; descriptor <= STDERR_FILENO; ++descriptor) {
    if (fcntl(descriptor, F_GETFD) < 0)
      check(open("/dev/null", descriptor == 0 ? O_WRONLY : O_RDONLY) >= 0);
  }
  for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) {
    if (std::signal(signal, undoAndEnd) == SIG_IGN)
      static_cast<void>(std::signal(signal, SIG_IGN));  // As under nohup.
  }
}

bool isTerminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::optional<std::int64_t> seek(std::FILE* stream, std::int64_t offset, int origin) {
  struct stat status{};
  if (fstat(fileno(stream), &status) != 0 || !S_ISREG(status.st_mode) ||
      fseeko(stream, offset, origin) != 0)
    return std::nullopt;
  return ftello(stream);
}

std::FILE* createTemporary(const std::string& path, bool secret) {
  // Listed first, so that no signal finds the file there and unlisted.
  for (auto& temporary : pending.temporaries) {
    const char* vacant = nullptr;
    if (temporary.compare_exchange_strong(vacant, path.c_str())) break;
  }
  const int descriptor =
      open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, secret ? 0600 : 0666);
  check(descriptor >= 0);
  std::FILE* stream = fdopen(descriptor, "wb");
  check(stream != nullptr);
  return stream;
}

void forgetTemporary(const std::string& path) {
  for (auto& temporary : pending.temporaries) {
    if (temporary == path.c_str()) temporary = nullptr;
  }
}

void startSynchronising([[maybe_unused]] std::FILE* stream) {
#if defined(SYNC_FILE_RANGE_WRITE)
  sync_file_range(fileno(stream), 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

void synchronise(std::FILE* stream) { check(fsync(fileno(stream)) == 0 || errno == EINVAL); }

void publish(const std::string& temporary, const std::string& target, bool replace) {
  if (!replace) {
    if (link(temporary.c_str(), target.c_str()) == 0) {
      unlink(temporary.c_str());
      return;
    }
    // Where a file system has no links, a test just before the renaming is the nearest thing.
    check(errno != EEXIST);
    if (access(target.c_str(), F_OK) == 0) throw std::system_error(EEXIST, std::generic_category());
  }
  check(std::rename(temporary.c_str(), target.c_str()) == 0);
}

std::optional<CryptoPP::SecByteBlock> readHiddenLine(const std::string& prompt) {
  const SilentTerminal terminal;
  if (!terminal.isUsable()) return std::nullopt;
  check(write(terminal.descriptor(), prompt.data(), prompt.size()) >= 0);
  CryptoPP::SecByteBlock line;
  CryptoPP::SecByteBlock character(1);
  while (read(terminal.descriptor(), character.data(), 1) == 1 && character[0] != '\n')
    line += character;
  return line;
}

}  // namespace pqcpp::tools
