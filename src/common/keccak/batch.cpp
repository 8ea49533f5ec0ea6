#include "common/keccak/batch.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

PQCPP_BEGIN_BACKEND(pqcpp::keccak)

ParallelBatch::ParallelBatch() = default;
ParallelBatch::~ParallelBatch() = default;

BatchJob ParallelBatch::add(Function function, MutableBytes output, const Input& input) {
  Lane& lane = start(function, input);
  lane.output = output;
  lane.reader = nullptr;
  return lane.job;
}

BatchJob ParallelBatch::add(Function function, Reader& reader, const Input& input) {
  Lane& lane = start(function, input);
  lane.reader = &reader;
  return lane.job;
}

BatchJob ParallelBatch::addBlocks(Sponge& sponge, Bytes blocks) {
  Lane& lane = occupy({blocks});
  lane.sponge.restart(sponge.function_);
  lane.sponge.state_ = sponge.state_;
  lane.owner = &sponge;
  absorbBlock(lane);
  return lane.job;
}

void ParallelBatch::await(Job job) {
  for (const Lane& lane : lanes_) {
    while (lane.busy && lane.job == job) step();
  }
}

void ParallelBatch::awaitThrough(Job job) {
  for (const Lane& lane : lanes_) {
    while (lane.busy && lane.job <= job) step();
  }
}

bool ParallelBatch::awaitFreeLane(Job job) {
  for (const Lane& lane : lanes_) {
    if (lane.job != job) continue;
    while (busyLanes_ == kParallel) step();
    return lane.busy;
  }
  return false;
}

void ParallelBatch::finish() {
  while (busyLanes_ != 0) step();
}

ParallelBatch::Lane& ParallelBatch::occupy(const Input& input) {
  while (busyLanes_ == kParallel) step();
  Lane& lane = *std::ranges::find(lanes_, false, &Lane::busy);
  lane.input = input;
  lane.job = Job{++jobsStarted_};
  lane.busy = true;
  ++busyLanes_;
  return lane;
}

ParallelBatch::Lane& ParallelBatch::start(Function function, const Input& input) {
  Lane& lane = occupy(input);
  lane.sponge.restart(function);
  lane.owner = nullptr;
  absorbBlock(lane);
  return lane;
}

void ParallelBatch::step() {
  std::array<State*, kParallel> states;
  std::size_t count = 0;
  for (Lane& lane : lanes_) {
    if (lane.busy) states[count++] = &lane.sponge.state_;
  }
  permute(std::span(states).first(count));
  for (Lane& lane : lanes_) {
    if (!lane.busy) continue;
    if (lane.sponge.squeezing_) {
      squeezeBlock(lane);
    } else if (lane.owner != nullptr && lane.input.head.empty()) {
      lane.owner->state_ = lane.sponge.state_;
      lane.busy = false;
    } else {
      absorbBlock(lane);
    }
    if (!lane.busy) --busyLanes_;
  }
}

void ParallelBatch::absorbBlock(Lane& lane) {
  lane.sponge.position_ = 0;
  lane.sponge.fillBlock(lane.input.head);
  lane.sponge.fillBlock(lane.input.tail);
  if (!lane.sponge.blockIsFull()) lane.sponge.pad();
}

void ParallelBatch::squeezeBlock(Lane& lane) {
  const Bytes block = Bytes(lane.sponge.state_).first(lane.sponge.function_.rate);
  if (lane.reader != nullptr) {
    lane.busy = lane.reader->read(block);
  } else {
    // Knowing that the size is small, GCC emits a slow `rep movs`.
    const std::size_t size = opaque(std::min(block.size(), lane.output.size()));
    lane.output = append(lane.output, block.first(size));
    lane.busy = !lane.output.empty();
  }
}

BatchJob SerialBatch::add(Function function, MutableBytes output, const Input& input) {
  hash(function, output, {input.head, input.tail});
  return {};
}

BatchJob SerialBatch::add(Function function, Reader& reader, const Input& input) {
  Sponge sponge(function);
  sponge.absorb(input.head);
  sponge.absorb(input.tail);
  Wiped<ByteArray<kShake128.rate>> longestBlock;
  const MutableBytes block = MutableBytes(longestBlock).first(function.rate);
  do {
    sponge.squeeze(block);
  } while (reader.read(block));
  return {};
}

void ParallelTrailingHash::advance(std::size_t unwritten) {
  std::size_t size = 0;
  while (size + rate_ + unwritten <= rest_.size()) size = opaque(size + rate_);  // No division.
  if (size == 0) return;
  batch_.await(job_);
  job_ = batch_.addBlocks(sponge_, take(rest_, size));
}

void ParallelTrailingHash::finish(MutableBytes output) {
  batch_.await(job_);
  sponge_.absorb(rest_);
  sponge_.squeeze(output);
}

PQCPP_END_BACKEND
