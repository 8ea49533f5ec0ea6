// Sections and steps are numbered as in FIPS 180-4.
#include "common/sha2/compression.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "common/base/backend.h"
#include "common/sha2/constants.h"
#include "common/simd/sha_lanes.h"

PQCPP_BEGIN_BACKEND(pqcpp::sha2)
namespace {

using simd::unroll;

// In lanes: each holds the words of another message.

// Section 4.1. Lanes that have logic of three inputs overload these.

template <class Words>
PQCPP_INLINE Words parity(Words x, Words y, Words z) {
  return x ^ y ^ z;
}

template <class Words>
PQCPP_INLINE Words choice(Words x, Words y, Words z) {
  return z ^ (x & (y ^ z));
}

template <class Words>
PQCPP_INLINE Words majority(Words x, Words y, Words z) {
  return y ^ ((x ^ y) & (y ^ z));
}

template <const Distances& kBy, class Words>
PQCPP_INLINE Words bigSigma(Words x) {
  return parity(simd::rotateRight<kBy[0]>(x), simd::rotateRight<kBy[1]>(x),
                simd::rotateRight<kBy[2]>(x));
}

template <const Distances& kBy, class Words>
PQCPP_INLINE Words smallSigma(Words x) {
  return parity(simd::rotateRight<kBy[0]>(x), simd::rotateRight<kBy[1]>(x),
                simd::shiftRight<kBy[2]>(x));
}

/// Sixteen rounds of section 6.2.2, step 3, with step 1 if kExpands. `w` holds the last sixteen
/// words of the schedule. The working variables stay where they are in `v`, and their names move.
template <bool kExpands, class Word, class Words>
PQCPP_INLINE void sixteenRounds(std::array<Words, 8>& v, std::array<Words, 16>& w, const Word* k) {
  using S = Sigmas<Word>;
  unroll<16>([&](auto t) PQCPP_INLINE_LAMBDA {
    if constexpr (kExpands) {
      w[t] = w[t] + smallSigma<S::kSmall0>(w[(t + 1) % 16]) + w[(t + 9) % 16] +
             smallSigma<S::kSmall1>(w[(t + 14) % 16]);
    }
    constexpr std::size_t kA = 16 - t;
    const Words a = v[kA % 8], b = v[(kA + 1) % 8], c = v[(kA + 2) % 8];
    const Words e = v[(kA + 4) % 8], f = v[(kA + 5) % 8], g = v[(kA + 6) % 8];
    Words& d = v[(kA + 3) % 8];
    Words& h = v[(kA + 7) % 8];
    const Words t1 = h + Words::splat(k[t]) + w[t] + choice(e, f, g) + bigSigma<S::kBig1>(e);
    d = d + t1;
    h = t1 + majority(a, b, c) + bigSigma<S::kBig0>(a);
  });
}

/// A call of memcpy for each lane would take a twentieth of the time.
PQCPP_INLINE void copyState(MutableBytes out, const State& state) {
  for (std::size_t at = 0; at + 16 < out.size(); at = opaque(at + 16))
    std::memcpy(&out[at], &state[at], 16);
  std::memcpy(&out[out.size() - 16], &state[out.size() - 16], 16);
}

/// At most Words::kWidth rows. Spare lanes repeat the last row.
template <class Word, class Words>
PQCPP_NOINLINE void compressSideBySide(const State& start, MutableRows states, Rows blocks) {
  constexpr std::size_t kWidth = Words::kWidth;
  constexpr std::size_t kVectorBytes = kWidth * sizeof(Word);
  const auto& constants = kRoundConstants<Word>;
  std::array<Words, kWidth> square;
  std::array<Words, 8> hash;
  unroll<8>([&](auto i) PQCPP_INLINE_LAMBDA {
    hash[i] = Words::splat(loadBigEndian<Word>(&start[i * sizeof(Word)]));
  });

  for (std::size_t offset = 0; offset < blocks.bytes; offset += 16 * sizeof(Word)) {
    std::array<Words, 16> w;
    unroll<16 / kWidth>([&](auto part) PQCPP_INLINE_LAMBDA {
      unroll<kWidth>([&](auto lane) PQCPP_INLINE_LAMBDA {
        const Bytes row = blocks[std::min<std::size_t>(lane, blocks.count - 1)];
        square[lane] = Words::load(&row[offset + part * kVectorBytes]);
      });
      transpose(square);
      unroll<kWidth>([&](auto i) PQCPP_INLINE_LAMBDA { w[part * kWidth + i] = square[i]; });
    });
    std::array<Words, 8> v = hash;
    sixteenRounds<false>(v, w, constants.data());
    for (std::size_t t = 16; t < constants.size(); t += 16)
      sixteenRounds<true>(v, w, &constants[t]);
    unroll<8>([&](auto i) PQCPP_INLINE_LAMBDA { hash[i] = hash[i] + v[i]; });
  }

  // With more than eight lanes, the eight words repeat to fill a square.
  static_assert(kVectorBytes <= sizeof(State));
  std::array<State, kWidth> results;
  unroll<(8 + kWidth - 1) / kWidth>([&](auto part) PQCPP_INLINE_LAMBDA {
    unroll<kWidth>([&](auto i) PQCPP_INLINE_LAMBDA { square[i] = hash[(part * kWidth + i) % 8]; });
    transpose(square);
    unroll<kWidth>([&](auto lane) PQCPP_INLINE_LAMBDA {
      square[lane].store(&results[lane][part * kVectorBytes]);
    });
  });
  for (std::size_t row = 0; row < std::min(kWidth, blocks.count); ++row)
    copyState(states[row], results[row]);
}

template <class Word>
void compressInLanes(const State& start, MutableRows states, Rows blocks) {
  using Lanes = simd::ShaLanes<Word>;
  for (std::size_t row = 0; row < blocks.count; row += Lanes::kWidth) {
    const std::size_t count = std::min(Lanes::kWidth, blocks.count - row);
    // General registers are faster for one message.
    const auto compress = count == 1 ? compressSideBySide<Word, simd::ShaWord<Word>>
                                     : compressSideBySide<Word, Lanes>;
    compress(start, states.subrows(row, count), blocks.subrows(row, count));
  }
}

// With the SHA-256 instructions. A round must wait for the one before it, and the rounds of a
// second message fit into that time.

template <class Hash>
PQCPP_INLINE void storeState(MutableBytes out, Hash state) {
  state.template half<0>().store(out.data());
  if (out.size() == 32) {
    state.template half<1>().store(&out[16]);
  } else if (out.size() == 24) {
    ByteArray<16> rest;
    state.template half<1>().store(rest.data());
    std::memcpy(&out[16], rest.data(), 8);
  }
}

/// The number of rows is a multiple of kStreams.
template <std::size_t kStreams, class Hash, class Quad>
PQCPP_NOINLINE void compressInterleaved(const State& start, MutableRows states, Rows blocks) {
  const auto initial = Hash::load(start.data());
  for (std::size_t row = 0; row < blocks.count; row += kStreams) {
    std::array<Hash, kStreams> hash;
    unroll<kStreams>([&](auto s) PQCPP_INLINE_LAMBDA { hash[s] = initial; });
    for (std::size_t offset = 0; offset < blocks.bytes; offset += kSha256.blockBytes()) {
      std::array<Hash, kStreams> v = hash;
      std::array<std::array<Quad, 4>, kStreams> schedules;
      unroll<16>([&](auto q) PQCPP_INLINE_LAMBDA {
        constexpr std::size_t kQuad = q;
        const Quad k = Quad::fromWords(&kRoundConstants<std::uint32_t>[4 * kQuad]);
        unroll<kStreams>([&](auto s) PQCPP_INLINE_LAMBDA {
          std::array<Quad, 4>& w = schedules[s];
          if constexpr (kQuad < 4) {
            w[kQuad] = Quad::load(&blocks[row + s][offset + 16 * kQuad]);
          } else {
            w[kQuad % 4] =
                nextQuad(w[kQuad % 4], w[(kQuad + 1) % 4], w[(kQuad + 2) % 4], w[(kQuad + 3) % 4]);
          }
          v[s] = fourRounds(v[s], w[kQuad % 4] + k);
        });
      });
      unroll<kStreams>([&](auto s) PQCPP_INLINE_LAMBDA { hash[s] = hash[s] + v[s]; });
    }
    unroll<kStreams>([&](auto s) PQCPP_INLINE_LAMBDA { storeState(states[row + s], hash[s]); });
  }
}

/// Returns false, having done nothing, if the back end or the CPU lacks them.
template <class Hash = simd::Sha256State, class Quad = simd::Sha256Quad>
PQCPP_INLINE bool compressWithInstructions(const State& start, MutableRows states, Rows blocks) {
  if constexpr (std::is_void_v<Hash>) {
    return false;
  } else {
    if (!cpuHasSha256()) return false;
    // Sixteen lanes are faster than the instructions, if nearly all of them have work.
    if constexpr (simd::ShaLanes<std::uint32_t>::kWidth == 16) {
      const std::size_t inLanes = std::min(blocks.count, (blocks.count + 2) & ~std::size_t{15});
      compressInLanes<std::uint32_t>(start, states.subrows(0, inLanes), blocks.subrows(0, inLanes));
      if (inLanes == blocks.count) return true;
      states = states.subrows(inLanes, blocks.count - inLanes);
      blocks = blocks.subrows(inLanes, blocks.count - inLanes);
    }
    const std::size_t paired = blocks.count & ~std::size_t{1};
    if (paired != 0)
      compressInterleaved<2, Hash, Quad>(start, states.subrows(0, paired),
                                         blocks.subrows(0, paired));
    if (paired != blocks.count)
      compressInterleaved<1, Hash, Quad>(start, states.subrows(paired, 1),
                                         blocks.subrows(paired, 1));
    return true;
  }
}

}  // namespace

void compressEach(Function function, const State& start, MutableRows states, Rows blocks) {
  if (function.wordBytes == 4 && compressWithInstructions(start, states, blocks)) return;
  compressEachInLanes(function, start, states, blocks);
}

void compressEachInLanes(Function function, const State& start, MutableRows states, Rows blocks) {
  if (function.wordBytes == 4) return compressInLanes<std::uint32_t>(start, states, blocks);
  compressInLanes<std::uint64_t>(start, states, blocks);
}

PQCPP_END_BACKEND
