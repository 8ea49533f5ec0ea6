// Independent hashes, run side by side in the lanes of one permutation.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "common/base/bytes.h"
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

/// The concatenation of two strings.
struct BatchInput {
  Bytes head;
  Bytes tail = {};
};

enum class BatchJob : std::size_t {};

/// A job takes the next lane to fall free, whatever its function and lengths. So a long hash that
/// is added first rides along with the short ones that follow, and costs no permutations of its
/// own.
///
/// An input shorter than the rate is consumed by add(). A longer one, and every output and reader,
/// is the batch's from then until its job is done. Destroying the batch abandons its jobs.
class ParallelBatch {
 public:
  using Input = BatchInput;
  using Job = BatchJob;

  // Not inline, since each user would then hold a copy for every lane.
  ParallelBatch();
  ParallelBatch(const ParallelBatch&) = delete;
  ParallelBatch& operator=(const ParallelBatch&) = delete;
  ~ParallelBatch();

  Job add(Function function, MutableBytes output, const Input& input);
  Job add(Function function, Reader& reader, const Input& input);

  /// Absorbs whole blocks into a sponge that has taken only such. It is not to be used meanwhile.
  Job addBlocks(Sponge& sponge, Bytes blocks);

  /// Runs until `job` is done; others may not be.
  void await(Job job);

  /// Runs until `job` and all that were added before it are done.
  void awaitThrough(Job job);

  [[nodiscard]] Job latest() const { return Job{jobsStarted_}; }

  /// Runs until `job` is done or a lane is free, and returns whether `job` is still running.
  /// If so, a job added now runs beside it at little cost.
  bool awaitFreeLane(Job job);

  /// Runs until every job is done.
  void finish();

 private:
  struct Lane {
    [[no_unique_address]] Sponge sponge;  // The rest then begins in its padding.
    Input input;
    MutableBytes output;
    Reader* reader = nullptr;
    Sponge* owner = nullptr;  ///< From addBlocks().
    Job job{};
    bool busy = false;
  };

  Lane& occupy(const Input& input);
  Lane& start(Function function, const Input& input);
  void step();
  static void absorbBlock(Lane& lane);
  static void squeezeBlock(Lane& lane);

  std::array<Lane, kParallel> lanes_;
  std::size_t busyLanes_ = 0;
  std::size_t jobsStarted_ = 0;
};

/// The same for one lane, where waiting gains nothing: a job is done when add() returns.
class SerialBatch {
 public:
  using Input = BatchInput;
  using Job = BatchJob;

  SerialBatch() = default;
  SerialBatch(const SerialBatch&) = delete;
  SerialBatch& operator=(const SerialBatch&) = delete;

  Job add(Function function, MutableBytes output, const Input& input);
  Job add(Function function, Reader& reader, const Input& input);
  Job addBlocks(Sponge& sponge, Bytes blocks) {
    sponge.absorb(blocks);
    return {};
  }

  void await(Job /*job*/) {}
  void awaitThrough(Job /*job*/) {}
  [[nodiscard]] Job latest() const { return {}; }
  bool awaitFreeLane(Job /*job*/) { return false; }
  void finish() {}
};

using Batch = std::conditional_t<kParallel == 1, SerialBatch, ParallelBatch>;

/// Bytes that a job is writing.
class Pending {
 public:
  Pending(Batch& batch, Batch::Job job, MutableBytes bytes)
      : batch_(&batch), job_(job), bytes_(bytes) {}

  /// Runs the batch until they are there.
  [[nodiscard]] MutableBytes get() const {
    batch_->await(job_);
    return bytes_;
  }

  [[nodiscard]] std::array<Pending, 2> halves() const {
    const std::size_t half = bytes_.size() / 2;
    return {{{*batch_, job_, bytes_.first(half)}, {*batch_, job_, bytes_.last(half)}}};
  }

  [[nodiscard]] Batch::Job job() const { return job_; }

 private:
  Batch* batch_;
  Batch::Job job_;
  MutableBytes bytes_;
};

/// The hash of a string that is still being written, such as a new public key. Its finished blocks
/// ride along with the jobs that the rest of the string waits for.
class ParallelTrailingHash {
 public:
  ParallelTrailingHash(ParallelBatch& batch, Function function, Bytes input)
      : sponge_(function), batch_(batch), rest_(input), rate_(function.rate) {}

  /// Says that all is written but the last `unwritten` bytes.
  void advance(std::size_t unwritten);

  /// All is written.
  void finish(MutableBytes output);

 private:
  Sponge sponge_;
  ParallelBatch& batch_;
  BatchJob job_{};
  Bytes rest_;
  std::size_t rate_;
};

/// On one lane nothing rides along, so this needs no state until the end.
class SerialTrailingHash {
 public:
  SerialTrailingHash(SerialBatch& /*batch*/, Function function, Bytes input)
      : function_(function), input_(input) {}

  void advance(std::size_t /*unwritten*/) {}
  void finish(MutableBytes output) { hash(function_, output, {input_}); }

 private:
  Function function_;
  Bytes input_;
};

using TrailingHash = std::conditional_t<kParallel == 1, SerialTrailingHash, ParallelTrailingHash>;

PQCPP_END_BACKEND
