#include "common/keccak/sponge.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

PQCPP_BEGIN_BACKEND(pqcpp::keccak)

void Sponge::restart(Function function) {
  for (std::size_t i = 0; i < state_.size(); i += 8 * kParallel) {
    simd::Words64::splat(0).store(&state_[i]);
  }
  function_ = function;
  squeezing_ = false;
  position_ = 0;
}

void Sponge::fillBlock(Bytes& input) {
  const Bytes part = take(input, std::min(input.size(), function_.rate - position_));
  std::uint8_t* const target = &state_[position_];
  std::size_t i = 0;
  for (; i + 8 * kParallel <= part.size(); i += 8 * kParallel) {
    (simd::Words64::load(target + i) ^ simd::Words64::load(&part[i])).store(target + i);
  }
  for (; i + 8 <= part.size(); i += 8) {
    storeLittleEndian(target + i, loadLittleEndian(target + i) ^ loadLittleEndian(&part[i]));
  }
  for (; i < part.size(); ++i) target[i] ^= part[i];
  position_ += part.size();
}

void Sponge::pad() {
  state_[position_] ^= function_.suffix;
  state_[function_.rate - 1U] ^= 0x80;
  position_ = function_.rate;
  squeezing_ = true;
}

void Sponge::absorb(Bytes input) {
  for (fillBlock(input); blockIsFull(); fillBlock(input)) {
    permute(state_, rounds_);
    position_ = 0;
  }
}

void Sponge::squeeze(MutableBytes output) {
  if (!squeezing_) pad();
  while (!output.empty()) {
    if (blockIsFull()) {
      permute(state_, rounds_);
      position_ = 0;
    }
    const std::size_t size = std::min(output.size(), function_.rate - position_);
    output = append(output, block().subspan(position_, size));
    position_ += size;
  }
}

void hash(Function function, MutableBytes output, std::initializer_list<Bytes> inputs) {
  Sponge sponge(function);
  for (const Bytes input : inputs) sponge.absorb(input);
  sponge.squeeze(output);
}

PQCPP_END_BACKEND
