// A state is two or four AES blocks. A round takes each through two AES rounds, and then shuffles
// the state's columns. An engine holds several states, and does that to all of them.
#include "common/aes/haraka.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "common/aes/haraka_constants.h"
#include "common/aes/sliced_state.h"
#include "common/simd/aes.h"

PQCPP_BEGIN_BACKEND(pqcpp::haraka)
namespace {

namespace bitsliced = aes::bitsliced;
using aes::kBlockBytes;
using simd::BitRegister;
using simd::unroll;

constexpr std::size_t kConstantBytes = kAesRounds * 4 * kBlockBytes;

/// Each vector holds the same block of Blocks::kWidth states, and kGroups of those are in flight.
template <class BlocksType, std::size_t kBlocks, std::size_t kGroupsInFlight>
struct WithInstructions : simd::AesInstructions<BlocksType> {
  using Blocks = BlocksType;
  using Aes = simd::AesInstructions<Blocks>;
  static constexpr std::size_t kGroups = kGroupsInFlight;
  using States = std::array<std::array<Blocks, kBlocks>, kGroups>;

  PQCPP_INLINE static void permute(States& states, const Constants& constants) {
    const std::uint8_t* key = constants.bytes.data();
    for (std::size_t round = 0; round < kAesRounds / 2; ++round) {
      unroll<2 * kBlocks>([&](auto i) PQCPP_INLINE_LAMBDA {
        const Blocks own = Aes::roundKey(key + i * kBlockBytes);
        unroll<kGroups>([&](auto g) PQCPP_INLINE_LAMBDA {
          states[g][i % kBlocks] = Aes::wholeRound(states[g][i % kBlocks], own);
        });
      });
      key += 2 * kBlocks * kBlockBytes;
      unroll<kGroups>([&](auto g) PQCPP_INLINE_LAMBDA { shuffle(states[g]); });
    }
  }

  PQCPP_INLINE static void shuffle(std::array<Blocks, kBlocks>& s) {
    Aes::interleave(s[0], s[1]);  // The columns 0 4 1 5, and 2 6 3 7.
    if constexpr (kBlocks == 4) {
      Aes::interleave(s[2], s[3]);
      Aes::interleave(s[2], s[0]);  // 8 0 12 4, and 9 1 13 5.
      Aes::interleave(s[1], s[3]);  // 2 10 6 14, and 3 11 7 15.
      s = {s[3], s[2], s[0], s[1]};
    }
  }
};

/// Each word of a bitsliced state holds one Haraka state of four blocks, or two of two.
template <std::size_t kBlocks>
struct Bitsliced {
  using Blocks = simd::SoftwareBlocks;
  static constexpr std::size_t kWords = BitRegister::kWords;
  static constexpr std::size_t kGroups = 4 / kBlocks * kWords;
  using States = std::array<std::array<Blocks, kBlocks>, kGroups>;
  using Batch = ByteArray<bitsliced::kBatchBytes>;

  static Blocks gather(const std::uint8_t* in, std::size_t /*stride*/) { return Blocks::load(in); }
  static void scatter(std::uint8_t* out, std::size_t /*stride*/, Blocks a) { a.store(out); }

  static constexpr std::size_t offsetOf(std::size_t state, std::size_t block) {
    return ((state / kWords * kBlocks + block) * kWords + state % kWords) * kBlockBytes;
  }

  /// The shuffle, as the positions in a word that it fills from each distance, -15 to 15.
  static constexpr auto kArrivals = [] {
    constexpr std::array<std::size_t, 16> kOfFour{3, 11, 7,  15, 8, 0,  12, 4,
                                                  9, 1,  13, 5,  2, 10, 6,  14};
    constexpr std::array<std::size_t, 16> kOfTwo{0, 4,  1, 5,  2,  6,  3,  7,
                                                 8, 12, 9, 13, 10, 14, 11, 15};
    const auto positionOf = [](std::size_t column) { return column % 4 * 4 + column / 4; };
    std::array<std::uint64_t, 31> masks{};
    for (std::size_t column = 0; column < 16; ++column) {
      const std::size_t from = positionOf((kBlocks == 4 ? kOfFour : kOfTwo)[column]);
      masks[15 + from - positionOf(column)] |= 0x0001'0001'0001'0001ULL << positionOf(column);
    }
    return masks;
  }();

  PQCPP_INLINE static BitRegister shuffle(BitRegister a) {
    BitRegister result = BitRegister::splat(0);
    unroll<kArrivals.size()>([&](auto i) PQCPP_INLINE_LAMBDA {
      constexpr int kDistance = static_cast<int>(i) - 15;
      if constexpr (kArrivals[i] != 0 && kDistance >= 0)
        result = result | (a >> kDistance & BitRegister::splat(kArrivals[i]));
      if constexpr (kArrivals[i] != 0 && kDistance < 0)
        result = result | (a << -kDistance & BitRegister::splat(kArrivals[i]));
    });
    return result;
  }

  PQCPP_NOINLINE static void permute(States& states, const Constants& constants) {
    using bitsliced::State;
    Batch batch;
    unroll<kGroups * kBlocks>([&](auto i) PQCPP_INLINE_LAMBDA {
      states[i / kBlocks][i % kBlocks].store(&batch[offsetOf(i / kBlocks, i % kBlocks)]);
    });
    State state = bitsliced::slice(batch.data());
    const std::uint8_t* key = &constants.bytes[kBlocks == 4 ? 0 : kConstantBytes];
    for (std::size_t round = 0; round < kAesRounds; ++round, key += 4 * kBlockBytes) {
      state = bitsliced::mixColumns(bitsliced::shiftRows<1>(subBytes(state)));
      state = state + State::generate([&](std::size_t i) PQCPP_INLINE_LAMBDA {
                return BitRegister::splat(loadLittleEndian(key + 8 * i));
              });
      if (round % 2 == 0) continue;
      for (BitRegister& bits : state.bits) bits = shuffle(bits);
    }
    bitsliced::unslice(batch.data(), state);
    unroll<kGroups * kBlocks>([&](auto i) PQCPP_INLINE_LAMBDA {
      states[i / kBlocks][i % kBlocks] = Blocks::load(&batch[offsetOf(i / kBlocks, i % kBlocks)]);
    });
  }

  /// Eight words for each AES round. `out` may be `plain`.
  static void sliceConstants(std::uint8_t* out, const std::uint8_t* plain) {
    for (std::size_t round = 0; round < kAesRounds; ++round, plain += kBlocks * kBlockBytes) {
      Batch batch;
      unroll<kGroups * kBlocks>([&](auto i) PQCPP_INLINE_LAMBDA {
        std::memcpy(&batch[offsetOf(i / kBlocks, i % kBlocks)], plain + i % kBlocks * kBlockBytes,
                    kBlockBytes);
      });
      for (const BitRegister& bits : bitsliced::slice(batch.data()).bits) {
        storeLittleEndian(out, bitsliced::wordsOf(bits).words[0]);
        out += 8;
      }
    }
  }
};

/// One engine's rows: `Blocks::kWidth` for each group. Groups without rows repeat the last one's.
template <class Engine>
struct Pass {
  using Blocks = typename Engine::Blocks;
  static constexpr std::size_t kRows = Engine::kGroups * Blocks::kWidth;

  MutableRows outputs;
  Rows messages;

  [[nodiscard]] PQCPP_INLINE std::size_t rowOf(std::size_t group) const {
    return Blocks::kWidth == 1 ? std::min(group, messages.count - 1) : group * Blocks::kWidth;
  }

  [[nodiscard]] PQCPP_INLINE Blocks read(std::size_t group, std::size_t at) const {
    return Engine::gather(&messages[rowOf(group)][at], messages.stride);
  }

  PQCPP_INLINE void write(std::size_t group, std::size_t at, Blocks front, Blocks back) const {
    std::uint8_t* const out = &outputs[rowOf(group)][at];
    Engine::scatter(out, outputs.stride, front);
    if (outputs.bytes == 24) Engine::scatter(out + 8, outputs.stride, straddle(front, back));
    if (outputs.bytes > 24) Engine::scatter(out + kBlockBytes, outputs.stride, back);
  }

  /// The input is added to the result, of which Haraka-512 keeps the words 1, 3, 4 and 6.
  template <std::size_t kBlocks>
  PQCPP_INLINE void compress(const Constants& constants) const {
    typename Engine::States s;
    const auto eachBlock = [&](const auto& body) PQCPP_INLINE_LAMBDA {
      unroll<Engine::kGroups * kBlocks>([&](auto i) PQCPP_INLINE_LAMBDA {
        body(s[i / kBlocks][i % kBlocks], read(i / kBlocks, i % kBlocks * kBlockBytes));
      });
    };
    eachBlock([](Blocks& block, Blocks input) PQCPP_INLINE_LAMBDA { block = input; });
    Engine::permute(s, constants);
    eachBlock([](Blocks& block, Blocks input) PQCPP_INLINE_LAMBDA { block = block ^ input; });
    unroll<Engine::kGroups>([&](auto g) PQCPP_INLINE_LAMBDA {
      if constexpr (kBlocks == 2) {
        write(g, 0, s[g][0], s[g][1]);
      } else {
        write(g, 0, straddle(s[g][0], straddle(s[g][1], s[g][1])),
              straddle(straddle(s[g][2], s[g][2]), s[g][3]));
      }
    });
  }

  PQCPP_INLINE void absorbAndSqueeze(const Constants& constants) const {
    typename Engine::States s{};
    for (std::size_t at = 0; at + kRate < messages.bytes + outputs.bytes; at += kRate) {
      if (at < messages.bytes) {
        unroll<2 * Engine::kGroups>([&](auto i) PQCPP_INLINE_LAMBDA {
          s[i / 2][i % 2] = s[i / 2][i % 2] ^ read(i / 2, at + i % 2 * kBlockBytes);
        });
      }
      Engine::permute(s, constants);
      if (at + kRate < messages.bytes) continue;
      unroll<Engine::kGroups>([&](auto g) PQCPP_INLINE_LAMBDA {
        write(g, at + kRate - messages.bytes, s[g][0], s[g][1]);
      });
    }
  }
};

/// Returns how many rows it has hashed: all, unless vectors hold several blocks.
template <Function kFunction, class Engine>
PQCPP_NOINLINE std::size_t hashRows(const Constants& constants, MutableRows outputs,
                                    Rows messages) {
  constexpr std::size_t kRows = Pass<Engine>::kRows;
  constexpr std::size_t kFewest = Engine::Blocks::kWidth == 1 ? 1 : kRows;
  std::size_t done = 0;
  while (messages.count - done >= kFewest) {
    const std::size_t count = std::min(kRows, messages.count - done);
    const Pass<Engine> pass{outputs.subrows(done, count), messages.subrows(done, count)};
    if constexpr (kFunction == Function::kSponge) {
      pass.absorbAndSqueeze(constants);
    } else {
      pass.template compress<kFunction == Function::kHaraka256 ? 2 : 4>(constants);
    }
    done += count;
  }
  return done;
}

/// Eight vectors in flight hide a round's latency.
template <Function kFunction>
void hashAll(const Constants& constants, MutableRows outputs, Rows messages) {
  constexpr std::size_t kBlocks = kFunction == Function::kHaraka256 ? 2 : 4;
  simd::withBlocksFor(constants.instructions, [&]<class Blocks>(Blocks) PQCPP_INLINE_LAMBDA {
    if constexpr (simd::kIsSoftware<Blocks>) {
      hashRows<kFunction, Bitsliced<kBlocks>>(constants, outputs, messages);
    } else {
      const std::size_t done = hashRows<kFunction, WithInstructions<Blocks, kBlocks, 8 / kBlocks>>(
          constants, outputs, messages);
      const std::size_t rest = messages.count - done;
      if (rest == 0) return;
      hashRows<kFunction, WithInstructions<simd::NarrowBlocks, kBlocks, 8 / kBlocks>>(
          constants, outputs.subrows(done, rest), messages.subrows(done, rest));
    }
  });
}

void permute(MutableBytes state, const Constants& constants) {
  const auto onEngine = [&]<class Engine>(Engine) PQCPP_INLINE_LAMBDA {
    typename Engine::States s{};
    unroll<4>([&](auto i)
                  PQCPP_INLINE_LAMBDA { s[0][i] = Engine::Blocks::load(&state[i * kBlockBytes]); });
    Engine::permute(s, constants);
    unroll<4>([&](auto i) PQCPP_INLINE_LAMBDA { s[0][i].store(&state[i * kBlockBytes]); });
  };
  const BlockInstructions narrow = std::min(constants.instructions, BlockInstructions::kNarrow);
  simd::withBlocksFor(narrow, [&]<class Blocks>(Blocks) PQCPP_INLINE_LAMBDA {
    if constexpr (simd::kIsSoftware<Blocks>) {
      onEngine(Bitsliced<4>{});
    } else if constexpr (Blocks::kWidth == 1) {
      onEngine(WithInstructions<Blocks, 4, 1>{});
    }
  });
}

void sliceIfNeeded(Constants& constants) {
  simd::withBlocksFor(constants.instructions, [&]<class Blocks>(Blocks) PQCPP_INLINE_LAMBDA {
    if constexpr (simd::kIsSoftware<Blocks>) {
      std::uint8_t* const plain = constants.bytes.data();
      Bitsliced<2>::sliceConstants(plain + kConstantBytes, plain);
      Bitsliced<4>::sliceConstants(plain, plain);
    }
  });
}

}  // namespace

Constants::Constants(BlockInstructions itsInstructions) : instructions(itsInstructions) {
  for (std::size_t i = 0; i < kStandardConstants.size(); ++i)
    storeLittleEndian(&bytes[8 * i], kStandardConstants[i]);
  sliceIfNeeded(*this);
}

Constants::Constants(Bytes seed, BlockInstructions itsInstructions)
    : instructions(itsInstructions) {
  Wiped<ByteArray<2 * kRate>> message;
  const MutableBytes blocks = MutableBytes(message).first(roundUp(seed.size() + 1, kRate));
  wipe(blocks);
  pad(append(blocks, seed));
  hashEach(Function::kSponge, Constants(instructions),
           oneRow(MutableBytes(bytes).first(kConstantBytes)), oneRow(blocks));
  sliceIfNeeded(*this);
}

void hashEach(Function function, const Constants& constants, MutableRows outputs, Rows messages) {
  if (function == Function::kHaraka256)
    return hashAll<Function::kHaraka256>(constants, outputs, messages);
  if (function == Function::kHaraka512)
    return hashAll<Function::kHaraka512>(constants, outputs, messages);
  hashAll<Function::kSponge>(constants, outputs, messages);
}

void Sponge::absorb(Bytes input) {
  while (!input.empty()) {
    const Bytes part = take(input, std::min(input.size(), kRate - position_));
    xorInto(MutableBytes(state_).subspan(position_, part.size()), part);
    position_ = (position_ + part.size()) % kRate;
    if (position_ == 0) permute(state_, constants_);
  }
}

void Sponge::squeeze(MutableBytes output) {
  pad(MutableBytes(state_).first(kRate).subspan(position_));
  while (!output.empty()) {
    permute(state_, constants_);
    output = append(output, Bytes(state_).first(std::min(output.size(), kRate)));
  }
}

PQCPP_END_BACKEND
