// The sampler's random bytes. The specification leaves their source open; the known answers come
// from this use of ChaCha20.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/chacha/chacha20.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::falcon)

struct Uint72 {
  std::uint8_t high;
  std::uint64_t low;
};

/// The randomness of one candidate: a base sample's, and a byte whose low bit chooses its side.
struct Draw {
  Uint72 u;
  std::uint8_t side;
};

/// Reads batches of eight blocks, word by word across the blocks. Its owner wipes it.
class Generator {
 public:
  /// Squeezes twelve words of state and a 64-bit counter.
  void seed(keccak::Sponge& sponge) {
    sponge.squeeze(seed_);
    counter_ = loadLittleEndian(&seed_[48]);
    for (std::size_t word = 0; word < input_.size(); ++word) {
      input_[word].fill(static_cast<std::int32_t>(loadLittleEndian<4>(&seed_[4 * word])));
    }
    refill();
  }

  /// A draw never spans two batches: the rest of one that is too short for it is skipped.
  PQCPP_INLINE Draw nextDraw() {
    if (!canPeek()) refill();
    const Draw draw = peekDraw();
    position_ += kDrawBytes;
    return draw;
  }

  /// What nextDraw() would give now.
  [[nodiscard]] PQCPP_INLINE bool canPeek() const { return position_ + kDrawBytes <= kBatchBytes; }
  PQCPP_INLINE Draw peekDraw() {
    const std::uint8_t* const in = bytes() + position_;
    return {{in[8], loadLittleEndian(in)}, in[9]};
  }

  PQCPP_INLINE std::uint8_t nextByte() {
    if (position_ == kBatchBytes) refill();
    return bytes()[position_++];
  }

 private:
  static constexpr std::size_t kBatchBytes = sizeof(chacha::Output);
  static constexpr std::size_t kDrawBytes = 10;

  std::uint8_t* bytes() { return reinterpret_cast<std::uint8_t*>(&batch_); }

  PQCPP_NOINLINE void refill() {
    for (std::size_t block = 0; block < chacha::kBlocks; ++block) {
      const std::uint64_t lastWords = loadLittleEndian(&seed_[40]) ^ (counter_ + block);
      input_[10][block] = static_cast<std::int32_t>(lastWords);
      input_[11][block] = static_cast<std::int32_t>(lastWords >> 32);
    }
    counter_ += chacha::kBlocks;
    chacha::computeBlocks(batch_, input_);
    if constexpr (std::endian::native != std::endian::little) {
      for (std::size_t i = 0; i < kBatchBytes / 4; ++i) {
        const std::int32_t word = batch_[i / chacha::kBlocks][i % chacha::kBlocks];
        storeLittleEndian<4>(bytes() + 4 * i, static_cast<std::uint32_t>(word));
      }
    }
    position_ = 0;
  }

  alignas(kVectorAlignment / 2) chacha::Output batch_;
  chacha::Input input_;
  ByteArray<56> seed_;
  std::uint64_t counter_;
  std::size_t position_;
};

PQCPP_END_BACKEND
