#include "common/keccak/batch.h"

#include <algorithm>
#include <array>
#include <cstddef>

PQCPP_BEGIN_BACKEND(pqcpp::keccak)

Batch::Job Batch::add(Function function, MutableBytes output, const Input& input) {
  Lane& lane = start(function, input);
  lane.output = output;
  lane.reader = nullptr;
  return lane.job;
}

Batch::Job Batch::add(Function function, Reader& reader, const Input& input) {
  Lane& lane = start(function, input);
  lane.reader = &reader;
  return lane.job;
}

void Batch::await(Job job) {
  for (const Lane& lane : lanes_) {
    while (lane.busy && lane.job == job) step();
  }
}

bool Batch::awaitFreeLane(Job job) {
  for (const Lane& lane : lanes_) {
    if (lane.job != job) continue;
    while (busyLanes_ == kParallel) step();
    return lane.busy;
  }
  return false;
}

void Batch::finish() {
  while (busyLanes_ != 0) step();
}

Batch::Lane& Batch::start(Function function, const Input& input) {
  while (busyLanes_ == kParallel) step();
  Lane& lane = *std::ranges::find(lanes_, false, &Lane::busy);
  lane.sponge.restart(function);
  lane.input = input;
  lane.job = Job{++jobsStarted_};
  lane.busy = true;
  ++busyLanes_;
  absorbBlock(lane);
  return lane;
}

void Batch::step() {
  if (busyLanes_ == 1) {  // One state alone is faster.
    permute(std::ranges::find(lanes_, true, &Lane::busy)->sponge.state_);
  } else {
    std::array<State*, kParallel> states{};
    for (std::size_t i = 0; i < kParallel; ++i) states[i] = &lanes_[i].sponge.state_;
    permute(states);
  }
  for (Lane& lane : lanes_) {
    if (!lane.busy) continue;
    if (lane.sponge.squeezing_) {
      squeezeBlock(lane);
      if (!lane.busy) --busyLanes_;
    } else {
      absorbBlock(lane);
    }
  }
}

void Batch::absorbBlock(Lane& lane) {
  lane.sponge.position_ = 0;
  lane.sponge.fillBlock(lane.input.head);
  lane.sponge.fillBlock(lane.input.tail);
  if (!lane.sponge.blockIsFull()) lane.sponge.pad();
}

void Batch::squeezeBlock(Lane& lane) {
  const Bytes block = lane.sponge.block();
  if (lane.reader != nullptr) {
    lane.busy = lane.reader->read(block);
  } else {
    // Knowing that the size is small, GCC emits a slow `rep movs`.
    const std::size_t size = opaque(std::min(block.size(), lane.output.size()));
    lane.output = append(lane.output, block.first(size));
    lane.busy = !lane.output.empty();
  }
}

PQCPP_END_BACKEND
