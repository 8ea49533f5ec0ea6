#include "common/keccak/each.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "common/keccak/interleaved.h"
#include "common/keccak/permutation.h"

PQCPP_BEGIN_BACKEND(pqcpp::keccak)
namespace {

using simd::Words64;
constexpr std::size_t kVectorBytes = 8 * kParallel;

/// Adds a block to a state, which counts as zero if kIsFirst.
template <bool kIsFirst>
PQCPP_INLINE void addBlock(State& state, Bytes block) {
  if constexpr (kIsInterleaved) {
    if constexpr (kIsFirst) state = {};
    return Interleaved::add(state, 0, block);
  }
  const std::size_t inVectors = block.size() & ~(kVectorBytes - 1);
  const Words64 zero = Words64::splat(0);
  for (std::size_t i = 0; i < state.size(); i += kVectorBytes) {
    const Words64 old = kIsFirst ? zero : Words64::load(&state[i]);
    (i < inVectors ? old ^ Words64::load(&block[i]) : old).store(&state[i]);
  }
  for (std::size_t i = inVectors; i < block.size(); i = opaque(i + 8))  // Too short to vectorise.
    storeLittleEndian(&state[i], loadLittleEndian(&state[i]) ^ loadLittleEndian(&block[i]));
}

/// Most outputs are too short to pay for a call of memcpy.
PQCPP_INLINE void copyOutput(std::uint8_t* out, const State& state, std::size_t size) {
  if constexpr (kIsInterleaved) return Interleaved::copy({out, size}, state, 0);
  if (size < 16 || size > 32) return static_cast<void>(std::memcpy(out, state.data(), size));
  std::memcpy(out, state.data(), 16);
  std::memcpy(out + size - 16, &state[size - 16], 16);
}

}  // namespace

void hashEach(Function function, MutableRows outputs, Rows blocks) {
  std::array<State, kParallel> states;
  std::array<State*, kParallel> pointers{};
  for (std::size_t lane = 0; lane < kParallel; ++lane) pointers[lane] = &states[lane];

  for (std::size_t row = 0; row < blocks.count; row += kParallel) {
    const std::size_t lanes = std::min(kParallel, blocks.count - row);
    for (std::size_t offset = 0; offset < blocks.bytes; offset += function.rate) {
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        const Bytes block = blocks[row + lane].subspan(offset, function.rate);
        offset == 0 ? addBlock<true>(states[lane], block) : addBlock<false>(states[lane], block);
      }
      permute(std::span(pointers).first(lanes));
    }
    for (std::size_t offset = 0; offset < outputs.bytes; offset += function.rate) {
      if (offset != 0) permute(std::span(pointers).first(lanes));
      const std::size_t size = std::min<std::size_t>(function.rate, outputs.bytes - offset);
      for (std::size_t lane = 0; lane < lanes; ++lane)
        copyOutput(&outputs[row + lane][offset], states[lane], size);
    }
  }
}

PQCPP_END_BACKEND
