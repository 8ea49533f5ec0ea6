#include "test/support/heap.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#include "test/support/sanitizer.h"

#if defined(__GLIBC__) && !defined(PQCPP_SANITIZER)
#define PQCPP_WATCH_HEAP
#include <malloc.h>
#endif

namespace {

struct Watch {
  bool active;
  std::size_t allocations;
  std::uint8_t* log;
  std::size_t logged;
  std::size_t capacity;
  std::ptrdiff_t heldBytes = 0;
  std::ptrdiff_t peakBytes = 0;
} watch;

struct Fault {
  bool active;
  std::size_t countdown;
  pqcpp::test::FailedRun run;
} fault;

}  // namespace

#if defined(PQCPP_WATCH_HEAP)
// NOLINTBEGIN: these are glibc's names.
extern "C" {
void* __libc_memalign(std::size_t alignment, std::size_t size);
void __libc_free(void* block);

void* memalign(std::size_t alignment, std::size_t size) noexcept {
  if (fault.active) {
    if (fault.countdown-- == 0) {
      fault.run.reached = true;
      return nullptr;
    }
    ++fault.run.leaked;
  }
  if (!watch.active) return __libc_memalign(alignment, size);
  ++watch.allocations;
  // What an earlier owner left in the block is not this operation's doing.
  void* const block = __libc_memalign(alignment, size);
  if (block == nullptr) return block;
  watch.heldBytes += static_cast<std::ptrdiff_t>(malloc_usable_size(block));
  watch.peakBytes = std::max(watch.peakBytes, watch.heldBytes);
  return std::memset(block, 0, malloc_usable_size(block));
}

void* malloc(std::size_t size) noexcept { return memalign(1, size); }
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  return memalign(alignment, size);
}

int posix_memalign(void** block, std::size_t alignment, std::size_t size) noexcept {
  *block = memalign(alignment, size);
  return *block == nullptr ? 12 : 0;
}

void free(void* block) noexcept {
  if (fault.active && block != nullptr) --fault.run.leaked;
  if (watch.active && block != nullptr) {
    const std::size_t size = malloc_usable_size(block);
    if (watch.logged + size <= watch.capacity) std::memcpy(watch.log + watch.logged, block, size);
    watch.logged += size;
    watch.heldBytes -= static_cast<std::ptrdiff_t>(size);
  }
  __libc_free(block);
}
}
// NOLINTEND
#endif

namespace pqcpp::test {

bool canWatchHeap() {
#if defined(PQCPP_WATCH_HEAP)
  return true;
#else
  return false;
#endif
}

HeapUse watchHeap(const std::function<void()>& body, std::size_t logBytes) {
  HeapUse use;
  use.freed.resize(logBytes);
  watch = {true, 0, use.freed.data(), 0, use.freed.size()};
  try {
    body();
  } catch (...) {
    watch.active = false;
    throw;
  }
  watch.active = false;
  if (watch.logged > watch.capacity) return watchHeap(body, 2 * watch.logged);
  use.allocations = watch.allocations;
  use.peakBytes = static_cast<std::size_t>(watch.peakBytes);
  use.freed.resize(watch.logged);
  return use;
}

FailedRun failAllocation(std::size_t index, const std::function<void()>& body) {
  fault = {true, index, {}};
  try {
    body();
  } catch (const std::bad_alloc&) {
    fault.run.threw = true;
  } catch (...) {
    fault.active = false;
    throw;
  }
  fault.active = false;
  return fault.run;
}

}  // namespace pqcpp::test
