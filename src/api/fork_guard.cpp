#include "api/fork_guard.h"

#include <cryptopp/cryptlib.h>

#include <atomic>
#include <new>
#include <string>

#if !defined(_WIN32)
#include <pthread.h>
#include <unistd.h>
#endif

namespace pqcpp {
namespace {

// Either sign alone can miss a child. A process's number may be reused, or repeated in another
// namespace, while _Fork() and clone() run no handlers.
#if defined(_WIN32)

std::int64_t thisProcess() { return 0; }
std::uint32_t forksSoFar() { return 0; }

#else

std::int64_t thisProcess() { return getpid(); }

std::uint32_t forksSoFar() {
  static constinit std::atomic<std::uint32_t> forks{0};
  [[maybe_unused]] static const bool isCounting = [] {
    if (pthread_atfork(nullptr, nullptr, [] { ++forks; }) != 0) throw std::bad_alloc();
    return true;
  }();
  return forks;
}

#endif

}  // namespace

ForkGuard::ForkGuard() : process_(thisProcess()), forks_(forksSoFar()) {}

void ForkGuard::requireSameProcess(std::string_view owner) const {
  if (forks_ == forksSoFar() && process_ == thisProcess()) return;
  throw CryptoPP::Exception(CryptoPP::Exception::OTHER_ERROR,
                            std::string(owner) +
                                ": this was begun before fork(), and the child's copy would repeat "
                                "the parent's nonce or index; begin anew in the child");
}

}  // namespace pqcpp
