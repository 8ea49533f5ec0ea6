// SHA-256 and SHA-512 of one message in little code and memory, for a verifier that is short of
// both. Naming one links nothing of the other. They wipe nothing, so their input must be public.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/sha2/constants.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::sha2)

/// The rounds in each turn of the compression's loop. With eight, no variable moves. With two,
/// SHA-256 on a Cortex-M4 is 360 bytes smaller, and takes a quarter more instructions.
enum class Unrolled : std::uint8_t { kForSize = 2, kForSpeed = 8 };

/// The hash value between two blocks.
template <class Word>
struct CompactState {
  using Block = ByteArray<16 * sizeof(Word)>;

  /// Ends the padding of section 5.1, in a last block that has room for it.
  static void writeLength(Block& block, std::uint64_t messageBytes) {
    // SHA-512 has 64 more bits for it, which no message below 2^61 bytes needs.
    storeBigEndian(&block[block.size() - 8], 8 * messageBytes);
  }

  /// Becomes `before` with one more block. That may be this object.
  template <Unrolled kUnrolled = Unrolled::kForSpeed>
  void advance(const CompactState& before, const Block& block);

  /// The first bytes: one or more whole words.
  PQCPP_INLINE void write(MutableBytes digest) const {
    const Word* word = words.data();
    do {
      storeBigEndian(take(digest, sizeof(Word)).data(), *word++);
    } while (!digest.empty());
  }

  std::array<Word, 8> words;
};

template <class Word>
inline constexpr CompactState<Word> kInitialState = [] {
  CompactState<Word> state{};
  for (std::size_t i = 0; i < 8; ++i) state.words[i] = leadingBits<Word>(kSquareRoots[i]);
  return state;
}();

/// Its methods are those of Hash.
template <class Word, Unrolled kUnrolled = Unrolled::kForSpeed>
class CompactHash {
 public:
  using Block = typename CompactState<Word>::Block;

  CompactHash() : CompactHash(kInitialState<Word>, 0) {}
  /// Goes on after whole blocks of that many bytes.
  CompactHash(const CompactState<Word>& state, std::size_t bytes) : length_(bytes), state_(state) {}

  void absorb(Bytes input);
  Bytes finish();

 private:
  [[nodiscard]] std::size_t bytesInBlock() const {
    return static_cast<std::size_t>(length_) % sizeof(Block);
  }

  PQCPP_INLINE void compress() { state_.template advance<kUnrolled>(state_, block_); }

  std::uint64_t length_;  ///< In bytes.
  CompactState<Word> state_;
  Block block_;
};

using SmallestSha256 = CompactHash<std::uint32_t, Unrolled::kForSize>;

extern template class CompactHash<std::uint32_t, Unrolled::kForSize>;
extern template class CompactHash<std::uint32_t>;
extern template class CompactHash<std::uint64_t>;

PQCPP_END_BACKEND
