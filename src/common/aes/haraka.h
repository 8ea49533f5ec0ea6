// Haraka v2 (ePrint 2016/098), and the sponge that SPHINCS+ makes of it. Round constants may be
// secret: it runs on AES instructions, or else bitsliced. Callers erase the stack.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/aes/key.h"
#include "common/base/backend.h"
#include "common/base/bytes.h"
#include "common/base/rows.h"
#include "common/base/wipe.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::haraka)

inline constexpr std::size_t kRate = 32;
inline constexpr std::size_t kAesRounds = 10;  ///< Of each block: five rounds of two.

/// Their owner wipes secret ones.
struct Constants {
  /// The standard ones.
  explicit Constants(BlockInstructions itsInstructions = cpuAes());
  /// The first bytes of HarakaS(seed) under those, for a seed of up to 32 bytes.
  explicit Constants(Bytes seed, BlockInstructions itsInstructions = cpuAes());

  /// Four blocks for each AES round. Without AES instructions they are bitsliced, and the first
  /// half follows again as Haraka-256 takes it.
  alignas(aes::kBlockBytes) ByteArray<2 * kAesRounds * 4 * aes::kBlockBytes> bytes;
  BlockInstructions instructions;
};

enum class Function : std::uint8_t {
  kHaraka256,  ///< Of 32 bytes.
  kHaraka512,  ///< Of 64.
  kSponge,     ///< HarakaS, of whole blocks that are padded already.
};

/// As SHAKE's. `padding` is zero, and reaches from the end of a message to the end of a block.
inline void pad(MutableBytes padding) {
  padding.front() ^= 0x1F;
  padding.back() ^= 0x80;
}

/// Hashes each row of `messages` to the same row of `outputs`, which may overlap it. An output has
/// 16, 24 or 32 bytes, or for the sponge a multiple of 32.
void hashEach(Function function, const Constants& constants, MutableRows outputs, Rows messages);

/// HarakaS of one message that comes in parts.
class Sponge {
 public:
  explicit Sponge(const Constants& constants) : constants_(constants) {}
  Sponge(const Sponge&) = default;
  Sponge& operator=(const Sponge&) = default;
  ~Sponge() { wipe(state_); }

  void absorb(Bytes input);
  /// Ends the message.
  void squeeze(MutableBytes output);

 private:
  Constants constants_;
  ByteArray<2 * kRate> state_{};
  std::size_t position_ = 0;
};

PQCPP_END_BACKEND
