#include "test/support/small_stack.h"

#if defined(_WIN32)
#include <windows.h>
#else
#include <pthread.h>
#include <sys/mman.h>
#endif

#include <algorithm>
#include <array>
#include <exception>
#include <stdexcept>

#include "test/support/sanitizer.h"

namespace pqcpp::test {
namespace {

constexpr std::uint8_t kPaint = 0xA5;
constexpr std::size_t kGuardBytes = std::size_t{1} << 22;  // No frame steps over this.

struct Run {
  const std::function<void()>* body;
  std::uint8_t* bottom;  ///< The stack is painted from here up.
  std::vector<std::uint8_t> snapshot;
  std::exception_ptr error;
};

// Copies the dead stack before any other call can overwrite it.
[[gnu::no_sanitize_address]] void* threadMain(void* argument) {
  Run& run = *static_cast<Run*>(argument);
  std::uint8_t* const copy = run.snapshot.data();
  const auto depth =
      std::min(run.snapshot.size(),
               static_cast<std::size_t>(static_cast<std::uint8_t*>(__builtin_frame_address(0)) -
                                        run.bottom));
  try {
    (*run.body)();
  } catch (...) {
    run.error = std::current_exception();
  }
  const volatile std::uint8_t* const stack = run.bottom;
  for (std::size_t i = 0; i < depth; ++i) copy[i] = stack[i];
  run.snapshot.resize(depth);
  return nullptr;
}

#if defined(_WIN32)

// Windows chooses a thread's stack itself, and Wine rounds it up to 1 MiB. So the thread gets a
// large one, and the paint shows afterwards whether it went too deep.

[[gnu::noinline]] std::uintptr_t paintBelowTheCaller() {
  std::array<volatile std::uint8_t, kGuardBytes> area;
  for (volatile std::uint8_t& byte : area) byte = kPaint;
  return reinterpret_cast<std::uintptr_t>(area.data());
}

DWORD WINAPI paintAndRun(void* argument) {
  static_cast<Run*>(argument)->bottom = reinterpret_cast<std::uint8_t*>(paintBelowTheCaller());
  threadMain(argument);
  return 0;
}

void runThread(Run& run, std::size_t /*size*/) {
  run.snapshot.resize(kGuardBytes);
  const HANDLE thread = CreateThread(nullptr, 2 * kGuardBytes, paintAndRun, &run, 0, nullptr);
  if (thread == nullptr) throw std::runtime_error("cannot start a thread");
  WaitForSingleObject(thread, INFINITE);
  CloseHandle(thread);
}

#else

void runThread(Run& run, std::size_t size) {
  run.snapshot.resize(size);
  void* const mapping =
      mmap(nullptr, kGuardBytes + size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::runtime_error("cannot map a stack");
  run.bottom = static_cast<std::uint8_t*>(mapping) + kGuardBytes;
  if (mprotect(run.bottom, size, PROT_READ | PROT_WRITE) != 0)
    throw std::runtime_error("cannot open the stack");
  std::fill_n(run.bottom, size, kPaint);

  pthread_attr_t attributes;
  pthread_t thread{};
  if (pthread_attr_init(&attributes) != 0 ||
      pthread_attr_setstack(&attributes, run.bottom, size) != 0 ||
      pthread_create(&thread, &attributes, threadMain, &run) != 0) {
    throw std::runtime_error("cannot start a thread on the stack");
  }
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  munmap(mapping, kGuardBytes + size);
}

#endif

}  // namespace

bool framesAreAsShipped() {
#if defined(__OPTIMIZE__) && !defined(PQCPP_SANITIZER)
  return true;
#else
  return false;
#endif
}

std::vector<std::uint8_t> runOnSmallStack(const std::function<void()>& body) {
  const std::size_t size = std::size_t{framesAreAsShipped() ? 128U : 2048U} << 10;
  Run run{&body, nullptr, {}, nullptr};
  runThread(run, size);
  if (run.error) std::rethrow_exception(run.error);
  std::vector<std::uint8_t> changed(
      std::ranges::find_if(run.snapshot, [](std::uint8_t byte) { return byte != kPaint; }),
      run.snapshot.end());
  if (changed.size() > size) throw std::length_error("the small stack overflowed");
  return changed;
}

}  // namespace pqcpp::test
