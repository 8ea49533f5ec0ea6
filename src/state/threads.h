// Running a core's jobs on the host's threads.
#pragma once

#include <cstdint>
#include <exception>

#include "core/algorithm.h"
#include "core/stateful.h"
#include "pqcpp/stateful_signer.h"

namespace pqcpp::state {

class Threads final : public Workers {
 public:
  using Progress = CryptoPP::PQC::StatefulOptions::ProgressFunction;

  /// `most` is zero for all cores. `expectedLeaves` is the least total that progress is shown of.
  Threads(const Algorithm& algorithm, unsigned most, const Progress& progress,
          std::uint64_t expectedLeaves);

  /// Keeps what a job or the progress function throws, for rethrowFailure().
  bool runAll(const Jobs& jobs) override;
  [[noreturn]] void rethrowFailure() const { std::rethrow_exception(failure_); }

 private:
  void share(const Jobs& jobs);

  const Algorithm& algorithm_;
  unsigned most_;
  const Progress& progress_;
  std::uint64_t expectedLeaves_;
  std::uint64_t doneLeaves_ = 0;
  std::exception_ptr failure_;
};

}  // namespace pqcpp::state
