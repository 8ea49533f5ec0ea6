// SHA-3 and SHAKE (FIPS 202), absorbing and squeezing in steps. Crypto++'s SHAKE cannot be squeezed
// twice.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/keccak/permutation.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::keccak)

struct Function {
  std::uint8_t rate;    ///< In bytes.
  std::uint8_t suffix;  ///< The domain bits and the first bit of the padding.
};

inline constexpr Function kSha3With256{136, 0x06};
inline constexpr Function kSha3With384{104, 0x06};
inline constexpr Function kSha3With512{72, 0x06};
inline constexpr Function kShake128{168, 0x1F};
inline constexpr Function kShake256{136, 0x1F};

class Sponge {
 public:
  explicit Sponge(Function function = kShake256) { restart(function); }
  /// With fewer rounds, as in TurboSHAKE.
  Sponge(Function function, std::uint8_t rounds) : rounds_(rounds) { restart(function); }
  Sponge(const Sponge&) = default;
  Sponge& operator=(const Sponge&) = default;
  ~Sponge() { wipe(state_); }

  /// Must not follow squeeze().
  void absorb(Bytes input);

  /// Ends the input if it is still open, and writes the next bytes of the output.
  void squeeze(MutableBytes output);

 private:
  friend class ParallelBatch;

  void restart(Function function);

  /// Absorbs what fits into the open block, and removes it from `input`.
  void fillBlock(Bytes& input);
  void pad();

  [[nodiscard]] bool blockIsFull() const { return position_ == function_.rate; }

  State state_;
  Function function_;
  std::uint8_t rounds_ = kRounds;
  bool squeezing_;
  std::size_t position_;
};

/// Hashes the concatenation of `inputs`. The output may overlap them.
void hash(Function function, MutableBytes output, std::initializer_list<Bytes> inputs);

PQCPP_END_BACKEND
