#include "test/support/small_stack.h"

#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <exception>
#include <stdexcept>

#include "test/support/sanitizer.h"

namespace pqcpp::test {
namespace {

constexpr std::uint8_t kPaint = 0xA5;
constexpr std::size_t kGuardBytes = std::size_t{1} << 22;  // No frame steps over this.

struct Run {
  const std::function<void()>* body;
  std::uint8_t* bottom;
  std::vector<std::uint8_t> snapshot;
  std::exception_ptr error;
};

// Copies the dead stack before any other call can overwrite it.
[[gnu::no_sanitize_address]] void* threadMain(void* argument) {
  Run& run = *static_cast<Run*>(argument);
  std::uint8_t* const copy = run.snapshot.data();
  const auto depth =
      static_cast<std::size_t>(static_cast<std::uint8_t*>(__builtin_frame_address(0)) - run.bottom);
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
  void* const mapping =
      mmap(nullptr, kGuardBytes + size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::runtime_error("cannot map a stack");
  Run run{&body, static_cast<std::uint8_t*>(mapping) + kGuardBytes, std::vector<std::uint8_t>(size),
          nullptr};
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
  if (run.error) std::rethrow_exception(run.error);
  return {std::ranges::find_if(run.snapshot, [](std::uint8_t byte) { return byte != kPaint; }),
          run.snapshot.end()};
}

}  // namespace pqcpp::test
