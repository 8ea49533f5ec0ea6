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
PQCPP_INLINE Word nestedBigSigma(Word x) {
  const Word inner = x ^ std::rotr(x, kBy[2] - kBy[1]);
  return std::rotr(static_cast<Word>(x ^ std::rotr(inner, kBy[1] - kBy[0])), kBy[0]);
}

template <const Distances& kBy, class Word>
PQCPP_INLINE Word nestedSmallSigma(Word x) {
  return twoRotations<kBy>(x) ^ x >> kBy[2];
}

/// Section 6.2.2, step 1. Two words at a time, which stay in registers until they are next needed.
template <class Word, std::size_t kRounds>
PQCPP_INLINE void schedule(std::array<Word, kRounds>& w, const std::uint8_t* block) {
  using S = Sigmas<Word>;
  for (std::size_t t = 0; t < 16; ++t) w[t] = loadBigEndian<Word>(block + t * sizeof(Word));
  std::array<Word, 2> latest{w[14], w[15]};
  Word oldest = w[0];
  Word* from = w.data();
  do {
    simd::unroll<2>([&](auto i) PQCPP_INLINE_LAMBDA {
      const Word second = from[i + 1];
      latest[i] = nestedSmallSigma<S::kSmall1>(latest[i]) + from[i + 9] +
                  nestedSmallSigma<S::kSmall0>(second) + oldest;
      from[i + 16] = latest[i];
      oldest = second;
    });
    from += 2;
  } while (from != &w[kRounds - 16]);
}

/// Steps 2 to 4. Within a turn, the working variables stay where they are, and their names move.
template <std::size_t kAtOnce, class Word, std::size_t kRounds>
PQCPP_INLINE void rounds(std::array<Word, 8>& after, const std::array<Word, 8>& before,
                         const std::array<Word, kRounds>& schedule) {
  using S = Sigmas<Word>;
  std::array<Word, 8> v;
  simd::unroll<8>([&](auto i) PQCPP_INLINE_LAMBDA { v[i] = before[i]; });
  const Word* k = kRoundConstants<Word>.data();
  const Word* w = schedule.data();
  do {
    simd::unroll<kAtOnce>([&](auto t) PQCPP_INLINE_LAMBDA {
      constexpr std::size_t kA = 8 - t;
      const Word a = v[kA % 8], b = v[(kA + 1) % 8], c = v[(kA + 2) % 8];
      const Word e = v[(kA + 4) % 8], f = v[(kA + 5) % 8], g = v[(kA + 6) % 8];
      Word& h = v[(kA + 7) % 8];
      // Each sum is settled before the next is begun, or the registers would not suffice.
      h = opaque(h + k[t] + w[t]);
      h = opaque(h + (g ^ (e & (f ^ g))));
      h = opaque(h + nestedBigSigma<S::kBig1>(e));
      v[(kA + 3) % 8] = opaque(v[(kA + 3) % 8] + h);
      h = opaque(h + (b ^ ((a ^ b) & (b ^ c))));
      h = opaque(h + nestedBigSigma<S::kBig0>(a));
    });
    const std::array<Word, 8> moved = v;
    simd::unroll<8>([&](auto i) PQCPP_INLINE_LAMBDA { v[i] = moved[(8 - kAtOnce + i) % 8]; });
    k += kAtOnce;
    w += kAtOnce;
  } while (w != schedule.data() + kRounds);
  simd::unroll<8>([&](auto i) PQCPP_INLINE_LAMBDA { after[i] = before[i] + v[i]; });
}

}  // namespace

template <class Word>
template <Unrolled kUnrolled>
PQCPP_NOINLINE void CompactState<Word>::advance(const CompactState& before, const Block& block) {
  std::array<Word, kRoundConstants<Word>.size()> w;
  schedule(w, block.data());
  rounds<static_cast<std::size_t>(kUnrolled)>(words, before.words, w);
}

template <class Word, Unrolled kUnrolled>
PQCPP_NOINLINE void CompactHash<Word, kUnrolled>::absorb(Bytes input) {
  std::size_t waiting = bytesInBlock();
  length_ += input.size();
  const std::uint8_t* next = input.data();
  // Words where they fit, and no call of memcpy, which is larger than all of this.
  for (std::size_t left = input.size(); left != 0;) {
    const std::size_t step = left >= 4 && waiting % 4 == 0 ? 4 : 1;
    if (step == 4) {
      std::memcpy(&block_[waiting], next, 4);
    } else {
      block_[waiting] = *next;
    }
    next += step;
    left -= step;
    waiting = (waiting + step) % block_.size();
    if (waiting == 0) compress();
  }
}

template <class Word, Unrolled kUnrolled>
Bytes CompactHash<Word, kUnrolled>::finish() {
  // The bit 1, and then zeros until the length has just enough room.
  std::size_t waiting = bytesInBlock();
  bool hasRoom = waiting < block_.size() - 2 * sizeof(Word);
  for (std::uint8_t byte = 0x80; !hasRoom || waiting != block_.size() - 8; byte = 0) {
    block_[waiting] = byte;
    waiting = (waiting + 1) % block_.size();
    if (waiting != 0) continue;
    compress();
    hasRoom = true;
  }
  CompactState<Word>::writeLength(block_, length_);
  compress();
  const MutableBytes digest = MutableBytes(block_).first(sizeof state_);
  state_.write(digest);
  return digest;
}

template void CompactState<std::uint32_t>::advance<>(const CompactState&, const Block&);
template void CompactState<std::uint64_t>::advance<>(const CompactState&, const Block&);
template class CompactHash<std::uint32_t, Unrolled::kForSize>;
template class CompactHash<std::uint32_t>;
template class CompactHash<std::uint64_t>;

PQCPP_END_BACKEND
