// Sections and steps are numbered as in FIPS 180-4.
#include "common/sha2/compact.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "common/base/compiler.h"
#include "common/sha2/constants.h"

PQCPP_BEGIN_BACKEND(pqcpp::sha2)
namespace {

// Arm rotates an operand for free. With the rotations nested, each sigma is therefore one
// instruction shorter.

template <const Distances& kBy, class Word>
PQCPP_INLINE Word twoRotations(Word x) {
  constexpr int kLess = std::min(kBy[0], kBy[1]);
  return std::rotr(static_cast<Word>(x ^ std::rotr(x, kBy[0] + kBy[1] - 2 * kLess)), kLess);
}

template <const Distances& kBy, class Word>
PQCPP_INLINE Word bigSigma(Word x) {
  const Word inner = x ^ std::rotr(x, kBy[2] - kBy[1]);
  return std::rotr(static_cast<Word>(x ^ std::rotr(inner, kBy[1] - kBy[0])), kBy[0]);
}

template <const Distances& kBy, class Word>
PQCPP_INLINE Word smallSigma(Word x) {
  return twoRotations<kBy>(x) ^ x >> kBy[2];
}

/// Section 6.2.2, step 1. Two words at a time, since each is next needed two places on.
template <class Word, std::size_t kRounds>
PQCPP_INLINE void schedule(std::array<Word, kRounds>& w, const std::uint8_t* block) {
  using S = Sigmas<Word>;
  for (std::size_t t = 0; t < 16; ++t) w[t] = loadBigEndian<Word>(block + t * sizeof(Word));
  std::array<Word, 2> latest{w[14], w[15]};
  Word oldest = w[0];
  for (Word* from = w.data(); from != &w[kRounds - 16]; from += 2) {
    simd::unroll<2>([&](auto i) PQCPP_INLINE_LAMBDA {
      const Word second = from[i + 1];
      latest[i] =
          smallSigma<S::kSmall1>(latest[i]) + from[i + 9] + smallSigma<S::kSmall0>(second) + oldest;
      from[i + 16] = latest[i];
      oldest = second;
    });
  }
}

/// Steps 2 to 4. The working variables stay where they are in `v`, and their names move.
template <class Word, std::size_t kRounds>
PQCPP_INLINE void rounds(std::array<Word, 8>& state, const std::array<Word, kRounds>& schedule) {
  using S = Sigmas<Word>;
  std::array<Word, 8> v;
  simd::unroll<8>([&](auto i) PQCPP_INLINE_LAMBDA { v[i] = state[i]; });
  const Word* k = kRoundConstants<Word>.data();
  const Word* w = schedule.data();
  do {
    simd::unroll<8>([&](auto t) PQCPP_INLINE_LAMBDA {
      constexpr std::size_t kA = 8 - t;
      const Word a = v[kA % 8], b = v[(kA + 1) % 8], c = v[(kA + 2) % 8];
      const Word e = v[(kA + 4) % 8], f = v[(kA + 5) % 8], g = v[(kA + 6) % 8];
      Word& h = v[(kA + 7) % 8];
      // Each sum is settled before the next is begun, or the registers would not suffice.
      h = opaque(h + k[t] + w[t]);
      h = opaque(h + (g ^ (e & (f ^ g))));
      h = opaque(h + bigSigma<S::kBig1>(e));
      v[(kA + 3) % 8] = opaque(v[(kA + 3) % 8] + h);
      h = opaque(h + (b ^ ((a ^ b) & (b ^ c))));
      h = opaque(h + bigSigma<S::kBig0>(a));
    });
    k += 8;
    w += 8;
  } while (w != schedule.data() + kRounds);
  std::array<Word, 8> result;
  simd::unroll<8>([&](auto i) PQCPP_INLINE_LAMBDA { result[i] = v[i]; });
  for (std::size_t i = 0; i < 8; ++i) state[i] += result[i];
}

template <class Word>
constexpr auto kInitialState = [] {
  std::array<Word, 8> state{};
  for (std::size_t i = 0; i < state.size(); ++i) state[i] = leadingBits<Word>(kSquareRoots[i]);
  return state;
}();

}  // namespace

template <class Word>
CompactHash<Word>::CompactHash() : state_(kInitialState<Word>) {}

template <class Word>
void CompactHash<Word>::absorb(Bytes input) {
  while (!input.empty()) {
    const std::size_t waiting = bytesInBlock();
    const Bytes part = take(input, std::min(input.size(), kBlockBytes - waiting));
    std::memcpy(&block_[waiting], part.data(), part.size());
    length_ += part.size();
    if (bytesInBlock() == 0) compress();
  }
}

template <class Word>
void CompactHash<Word>::completeBlock() {
  const std::size_t waiting = bytesInBlock();
  if (waiting == 0) return;
  std::memset(&block_[waiting], 0, kBlockBytes - waiting);
  length_ += kBlockBytes - waiting;
  compress();
}

/// Section 5.1. SHA-512 has 64 more bits for the length, which no message below 2^61 bytes needs.
template <class Word>
Bytes CompactHash<Word>::finish() {
  const std::size_t waiting = bytesInBlock();
  std::memset(&block_[waiting], 0, kBlockBytes - waiting);
  block_[waiting] = 0x80;
  if (waiting >= kBlockBytes - 2 * sizeof(Word)) {
    compress();
    block_.fill(0);
  }
  storeBigEndian(&block_[kBlockBytes - 8], 8 * length_);
  compress();
  for (std::size_t i = 0; i < state_.size(); ++i)
    storeBigEndian(&block_[i * sizeof(Word)], state_[i]);
  return Bytes(block_).first(sizeof state_);
}

template <class Word>
PQCPP_NOINLINE void CompactHash<Word>::compress() {
  std::array<Word, kRoundConstants<Word>.size()> w;
  schedule(w, block_.data());
  rounds(state_, w);
}

template class CompactHash<std::uint32_t>;
template class CompactHash<std::uint64_t>;

PQCPP_END_BACKEND
