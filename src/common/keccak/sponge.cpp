#include "common/keccak/sponge.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/keccak/interleaved.h"

PQCPP_BEGIN_BACKEND(pqcpp::keccak)
namespace {

PQCPP_INLINE void addBytes(State& state, std::size_t offset, Bytes bytes) {
  if constexpr (kIsInterleaved) return Interleaved::add(state, offset, bytes);
  std::uint8_t* const target = &state[offset];
  std::size_t i = 0;
  for (; i + 8 * kParallel <= bytes.size(); i += 8 * kParallel) {
    (simd::Words64::load(target + i) ^ simd::Words64::load(&bytes[i])).store(target + i);
  }
  for (; i + 8 <= bytes.size(); i += 8) {
    storeLittleEndian(target + i, loadLittleEndian(target + i) ^ loadLittleEndian(&bytes[i]));
  }
  for (; i < bytes.size(); ++i) target[i] ^= bytes[i];
}

PQCPP_INLINE void addByte(State& state, std::size_t offset, std::uint8_t byte) {
  if constexpr (kIsInterleaved) return Interleaved::add(state, offset, {&byte, 1});
  state[offset] ^= byte;
}

PQCPP_INLINE void copyBytes(MutableBytes bytes, const State& state, std::size_t offset) {
  if constexpr (kIsInterleaved) return Interleaved::copy(bytes, state, offset);
  append(bytes, Bytes(state).subspan(offset, bytes.size()));
}

}  // namespace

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
  addBytes(state_, position_, part);
  position_ += part.size();
}

void Sponge::pad() {
  addByte(state_, position_, function_.suffix);
  addByte(state_, function_.rate - 1U, 0x80);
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
    copyBytes(take(output, size), state_, position_);
    position_ += size;
  }
}

void hash(Function function, MutableBytes output, std::initializer_list<Bytes> inputs) {
  Sponge sponge(function);
  for (const Bytes input : inputs) sponge.absorb(input);
  sponge.squeeze(output);
}

PQCPP_END_BACKEND
