// Watching the C heap, which both operator new and Crypto++ use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace pqcpp::test {

/// False without glibc, and under a sanitizer, which replaces the heap itself.
bool canWatchHeap();

struct HeapUse {
  std::size_t allocations = 0;
  std::size_t peakBytes = 0;
  std::vector<std::uint8_t> freed;  ///< Every freed block, as it was when it was freed.
};

/// Runs `body` again if it frees more than `logBytes`.
HeapUse watchHeap(const std::function<void()>& body, std::size_t logBytes = 16 << 20);

struct FailedRun {
  bool reached = false;       ///< Whether there were enough allocations for one to fail.
  bool threw = false;         ///< std::bad_alloc.
  std::ptrdiff_t leaked = 0;  ///< Blocks.
};

/// Runs `body`, and makes its allocation number `index` fail.
FailedRun failAllocation(std::size_t index, const std::function<void()>& body);

}  // namespace pqcpp::test
