// What checks.py wraps around each validation check, in a copy of the sources. No hook allocates,
// since some tests count allocations.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <type_traits>

namespace strength {

// NOLINTBEGIN(concurrency-mt-unsafe): nothing changes the environment.
/// Notes in the file PQCPP_CHECK_LOG, once, that this check has refused something.
inline void noteRefusal(std::uint16_t check) {
  static std::array<std::atomic<bool>, 1 << 16> noted;
  const char* const log = noted[check].exchange(true) ? nullptr : std::getenv("PQCPP_CHECK_LOG");
  if (log == nullptr) return;
  const int file = open(log, O_WRONLY | O_APPEND);
  if (write(file, &check, sizeof check) != sizeof check) std::abort();
  close(file);
}

inline bool isRemoved(std::uint16_t check) {
  static const char* const removed = std::getenv("PQCPP_REMOVED_CHECK");
  return removed != nullptr && std::atoi(removed) == check;
}
// NOLINTEND(concurrency-mt-unsafe)

/// For a condition under which the input is refused.
constexpr bool refuses(std::uint16_t check, bool condition) {
  if (!condition || std::is_constant_evaluated()) return condition;
  noteRefusal(check);
  return !isRemoved(check);
}

/// For a condition or a ct::Mask under which it is accepted.
template <class Verdict>
constexpr auto accepts(std::uint16_t check, const Verdict& verdict) {
  if constexpr (requires { verdict.declassify(); }) {
    return Verdict::ifZero(refuses(check, !verdict.declassify()) ? 1 : 0);
  } else {
    return !refuses(check, !verdict);
  }
}

/// For a statement that refuses by throwing.
struct Statement {
  std::uint16_t check;
  bool returned = isRemoved(check);

  ~Statement() {
    if (!returned) noteRefusal(check);
  }
};

}  // namespace strength
