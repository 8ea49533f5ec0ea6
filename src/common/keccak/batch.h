// Independent hashes, run side by side in the lanes of one permutation.
#pragma once

#include <array>
#include <cstddef>

#include "common/bytes.h"
#include "common/keccak/permutation.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::keccak)

/// Consumes an output whose length is not known beforehand.
class Reader {
 public:
  /// Takes the next `rate` bytes, and returns whether it wants more.
  virtual bool read(Bytes block) = 0;

 protected:
  ~Reader() = default;
};

/// A job takes the next lane to fall free, whatever its function and lengths. So a long hash that
/// is added first rides along with the short ones that follow, and costs no permutations of its
/// own.
///
/// An input shorter than the rate is consumed by add(). A longer one, and every output and reader,
/// must live until its job is done. Destroying the batch abandons its jobs.
class Batch {
 public:
  /// The concatenation of two strings.
  struct Input {
    Bytes head;
    Bytes tail = {};
  };

  enum class Job : std::size_t {};

  Job add(Function function, MutableBytes output, const Input& input);
  Job add(Function function, Reader& reader, const Input& input);

  /// Runs until `job` is done; others may not be.
  void await(Job job);

  /// Runs until `job` is done or a lane is free, and returns whether `job` is still running.
  /// If so, a job added now runs beside it at little cost.
  bool awaitFreeLane(Job job);

  /// Runs until every job is done.
  void finish();

 private:
  struct Lane {
    Sponge sponge;
    Input input;
    MutableBytes output;
    Reader* reader = nullptr;
    Job job{};
    bool busy = false;
  };

  Lane& start(Function function, const Input& input);
  void step();
  static void absorbBlock(Lane& lane);
  static void squeezeBlock(Lane& lane);

  std::array<Lane, kParallel> lanes_;
  std::size_t busyLanes_ = 0;
  std::size_t jobsStarted_ = 0;
};

PQCPP_END_BACKEND
