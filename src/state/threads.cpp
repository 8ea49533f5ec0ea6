#include "state/threads.h"

#include <algorithm>
#include <atomic>
#include <list>
#include <system_error>
#include <thread>

#include "api/adapter.h"

namespace pqcpp::state {
namespace {

/// A thread that is waited for when it is destroyed. std::async does the same, but does not link
/// for ARMv6 against a libstdc++ that was built for ARMv5, as Debian's is.
class Helper {
 public:
  template <class Work>
  explicit Helper(const Work& work)
      : thread_([this, work] {
          try {
            work();
          } catch (...) {
            failure_ = std::current_exception();
          }
        }) {}
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;
  ~Helper() {
    if (thread_.joinable()) thread_.join();
  }

  /// Waits, and throws what the work threw.
  void finish() {
    thread_.join();
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::exception_ptr failure_;  // First, since the thread may set it at once.
  std::thread thread_;
};

}  // namespace

Threads::Threads(const Algorithm& algorithm, unsigned most, const Progress& progress,
                 std::uint64_t expectedLeaves)
    : algorithm_(algorithm), most_(most), progress_(progress), expectedLeaves_(expectedLeaves) {}

bool Threads::runAll(const Jobs& jobs) {
  try {
    share(jobs);
    return true;
  } catch (...) {
    failure_ = std::current_exception();
    if (!failure_) throw;  // A thread's cancellation, which may not be stopped.
    return false;
  }
}

void Threads::share(const Jobs& jobs) {
  const std::uint64_t before = doneLeaves_;
  doneLeaves_ += jobs.count * jobs.leavesEach;
  std::atomic<std::size_t> taken{0};
  std::atomic<std::size_t> finished{0};
  const auto report = [&] {
    if (progress_)
      progress_(before + finished * jobs.leavesEach, std::max(expectedLeaves_, doneLeaves_));
  };
  const auto work = [&](bool isCaller) {
    try {
      for (std::size_t number = 0; (number = taken++) < jobs.count;) {
        run({algorithm_, jobs.workBytes}, [&](Arena& memory) {
          jobs.run(memory, number);
          return kOk;
        });
        ++finished;
        if (isCaller) report();
      }
    } catch (...) {
      taken = jobs.count;  // The others stop too.
      throw;
    }
  };

  const std::size_t cores = most_ != 0 ? most_ : std::thread::hardware_concurrency();
  std::list<Helper> others;
  try {
    while (others.size() + 1 < std::min(cores, jobs.count))
      others.emplace_back([&] { work(false); });
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // The system has no more threads, and those that run will do it all.
  }
  work(true);
  for (Helper& other : others) other.finish();
  report();
}

}  // namespace pqcpp::state
