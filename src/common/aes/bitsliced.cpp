// Algorithms are numbered as in FIPS 197. sliced_state.h has the layout.
#include "common/aes/bitsliced.h"

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/aes/sliced_state.h"
#include "common/base/compiler.h"
#include "common/base/wipe.h"

PQCPP_BEGIN_BACKEND(pqcpp::aes::bitsliced)
namespace {

// A round key is the same for all four blocks. So it is kept in two words, which have register i
// in the place of block i % 4.

constexpr std::uint64_t kFirstBlock = 0x1111'1111'1111'1111;

PQCPP_INLINE State roundKey(const Key& key, std::size_t round) {
  return State::generate([&](std::size_t i) PQCPP_INLINE_LAMBDA {
    const std::uint64_t word = loadLittleEndian(&key.roundKeys[round][i / 4 * 8]);
    return BitRegister::splat((word >> i % 4 & kFirstBlock) * 0b1111);
  });
}

/// Algorithm 1.
PQCPP_NOINLINE void encryptBatch(const Key& key, std::uint8_t* batch) {
  State state = slice(batch) + roundKey(key, 0);
  for (std::size_t round = 1; round <= key.rounds; ++round) {
    state = shiftRows<1>(subBytes(state));
    if (round != key.rounds) state = mixColumns(state);
    state = state + roundKey(key, round);
  }
  unslice(batch, state);
}

/// Algorithm 3.
PQCPP_NOINLINE void decryptBatch(const Key& key, std::uint8_t* batch) {
  State state = slice(batch) + roundKey(key, key.rounds);
  for (std::size_t round = key.rounds; round-- != 0;) {
    state = invSubBytes(shiftRows<3>(state)) + roundKey(key, round);
    if (round != 0) state = invMixColumns(state);
  }
  unslice(batch, state);
}

template <auto kOnBatch>
void inBatches(const Key& key, MutableBytes blocks) {
  while (blocks.size() >= kBatchBytes) kOnBatch(key, take(blocks, kBatchBytes).data());
  if (blocks.empty()) return;
  Wiped<ByteArray<kBatchBytes>> batch;
  wipe(append(batch, blocks));
  kOnBatch(key, batch.data());
  append(blocks, Bytes(batch).first(blocks.size()));
}

}  // namespace

/// The S-box treats all lanes alike, so these bytes can stay 8 lanes apart.
std::uint32_t subWord(std::uint32_t word) {
  const BitRegister bytes = BitRegister::splat(word);
  const State images = subBytes(State::generate(
      [&](std::size_t i) PQCPP_INLINE_LAMBDA { return bytes >> static_cast<int>(i); }));
  BitRegister result = BitRegister::splat(0);
  unroll<8>([&](auto i) PQCPP_INLINE_LAMBDA {
    result = result | (images.bits[i] & BitRegister::splat(0x0101'0101)) << static_cast<int>(i);
  });
  return static_cast<std::uint32_t>(wordsOf(result).words[0]);
}

void sliceRoundKeys(Key& key) {
  Wiped<ByteArray<kBatchBytes>> copies;
  for (std::size_t round = 0; round <= key.rounds; ++round) {
    for (MutableBytes rest = copies; !rest.empty();) rest = append(rest, key.roundKeys[round]);
    const State state = slice(copies.data());
    std::array<std::uint64_t, 2> words{};
    unroll<8>([&](auto i) PQCPP_INLINE_LAMBDA {
      words[i / 4] |= wordsOf(state.bits[i]).words[0] & kFirstBlock << i % 4;
    });
    storeLittleEndian(key.roundKeys[round].data(), words[0]);
    storeLittleEndian(&key.roundKeys[round][8], words[1]);
  }
}

void encrypt(const Key& key, MutableBytes blocks) { inBatches<encryptBatch>(key, blocks); }
void decrypt(const Key& key, MutableBytes blocks) { inBatches<decryptBatch>(key, blocks); }

PQCPP_END_BACKEND
