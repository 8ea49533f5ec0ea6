// The state as a CPU of 32 bits holds it, where kIsInterleaved.
//
// Half 0 of a lane is its even bits, and half 1 its odd ones, so rotating a lane rotates two words.
// With r for the offset of rho, half h of lane (x, y):
//
//   - is in slot 25 ((h + r(x, y)) mod 2) + 5 ((2x + 3y) mod 5) + x, so the five words that rho and
//     pi bring to half a row are neighbours;
//   - is still owed a rotation to the left by (r(x + 3y, x) + 1 - h) / 2. A round leaves that step
//     of rho to the next instruction that reads the word.
//
// A state of zeros is all zeros here too.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/keccak/constants.h"
#include "common/keccak/permutation.h"
#include "common/simd/interleaved_keccak.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::keccak)

class Interleaved {
 public:
  /// Adds `bytes` to those of the specification's state from `offset` on.
  PQCPP_NOINLINE static void add(State& state, std::size_t offset, Bytes bytes) {
    while (!bytes.empty()) {
      const Bytes run = take(bytes, runLength(offset, bytes.size()));
      ByteArray<8> part{};
      const bool isPart = run.size() < 8;
      if (isPart) append(MutableBytes(part).subspan(offset % 8), run);
      addLanes(state, &kPlaces[offset / 8], isPart ? Bytes(part) : run);
      offset += run.size();
    }
  }

  /// Writes the bytes of the specification's state from `offset` on.
  PQCPP_NOINLINE static void copy(MutableBytes bytes, const State& state, std::size_t offset) {
    while (!bytes.empty()) {
      const MutableBytes run = take(bytes, runLength(offset, bytes.size()));
      ByteArray<8> part;
      const bool isPart = run.size() < 8;
      copyLanes(isPart ? MutableBytes(part) : run, state, &kPlaces[offset / 8]);
      if (isPart) append(run, Bytes(part).subspan(offset % 8, run.size()));
      offset += run.size();
    }
  }

  PQCPP_INLINE static void permute(State& state, std::size_t rounds) {
    const std::uint32_t* const end = kConstants.data() + kConstants.size();
    if constexpr (kIsInterleaved) runInterleavedRounds(state.data(), end - 2 * rounds, end);
  }

 private:
  struct Half {
    std::uint8_t offset;  ///< Of its slot, in bytes.
    std::uint8_t owed;
  };
  using Place = std::array<Half, 2>;

  static constexpr auto kPlaces = [] {
    std::array<Place, kStateWords> places{};
    for (std::size_t i = 0; i < 2 * kStateWords; ++i) {
      const std::size_t h = i % 2;
      const std::size_t x = i / 2 % 5;
      const std::size_t y = i / 10;
      const auto own = static_cast<std::size_t>(kRotations[x + 5 * y]);
      const auto source = static_cast<std::size_t>(kRotations[(x + 3 * y) % 5 + 5 * x]);
      const std::size_t slot = 25 * ((h + own) % 2) + 5 * ((2 * x + 3 * y) % 5) + x;
      places[i / 2][h] = {static_cast<std::uint8_t>(4 * slot),
                          static_cast<std::uint8_t>((source + 1 - h) / 2)};
    }
    return places;
  }();

  /// The two halves of each round's constant.
  static constexpr auto kConstants = [] {
    std::array<std::uint32_t, 2 * kRounds> halves{};
    for (std::size_t i = 0; i < 64 * kRounds; ++i) {
      const auto bit = static_cast<std::uint32_t>(kRoundConstants[i / 64] >> i % 64 & 1);
      halves[i / 64 * 2 + i % 2] |= bit << (i % 64 / 2);
    }
    return halves;
  }();

  /// The next bytes to move: whole lanes, or else a part of one.
  PQCPP_INLINE static std::size_t runLength(std::size_t offset, std::size_t size) {
    return offset % 8 == 0 && size >= 8 ? size / 8 * 8 : std::min(size, 8 - offset % 8);
  }

  /// Exchanges the odd blocks of 2^kLog bits in `a` with the even ones in `b`. From the largest
  /// blocks to the smallest, this turns a lane's low and high words into its halves.
  template <std::size_t kLog>
  PQCPP_INLINE static void exchange(std::uint32_t& a, std::uint32_t& b) {
    constexpr unsigned kBits = 1U << kLog;
    constexpr std::uint32_t kEvenBlocks = 0xFFFF'FFFF / ((1U << kBits) + 1);
    const std::uint32_t difference = (a >> kBits ^ b) & kEvenBlocks;
    a ^= difference << kBits;
    b ^= difference;
  }

  PQCPP_INLINE static std::uint32_t wordAt(const std::uint8_t* in) {
    return static_cast<std::uint32_t>(loadLittleEndian<4>(in));
  }

  PQCPP_NOINLINE static void addLanes(State& state, const Place* place, Bytes lanes) {
    const std::uint8_t* in = lanes.data();
    const std::uint8_t* const end = in + lanes.size();
    do {
      std::array words{wordAt(in), wordAt(in + 4)};
      simd::unroll<5>([&](auto i) PQCPP_INLINE_LAMBDA { exchange<4 - i>(words[0], words[1]); });
      simd::unroll<2>([&](auto h) PQCPP_INLINE_LAMBDA {
        std::uint8_t* const slot = &state[(*place)[h].offset];
        storeLittleEndian<4>(slot, wordAt(slot) ^ std::rotr(words[h], (*place)[h].owed));
      });
      ++place;
    } while ((in += 8) != end);
  }

  PQCPP_NOINLINE static void copyLanes(MutableBytes lanes, const State& state, const Place* place) {
    std::uint8_t* out = lanes.data();
    const std::uint8_t* const end = out + lanes.size();
    do {
      std::array<std::uint32_t, 2> words;
      simd::unroll<2>([&](auto h) PQCPP_INLINE_LAMBDA {
        words[h] = std::rotl(wordAt(&state[(*place)[h].offset]), (*place)[h].owed);
      });
      simd::unroll<5>([&](auto i) PQCPP_INLINE_LAMBDA { exchange<i>(words[0], words[1]); });
      storeLittleEndian<4>(out, words[0]);
      storeLittleEndian<4>(out + 4, words[1]);
      ++place;
    } while ((out += 8) != end);
  }
};

PQCPP_END_BACKEND
