// AES-256 in counter mode as Kyber-90s and Dilithium-AES use it: many short streams under one key.
//
// The AVX2 back end has its own, where the CPU allows. Through Crypto++'s interface to its cipher,
// these streams take several times as long.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "common/backend.h"
#include "common/bytes.h"
#include "common/cryptopp_aes.h"
#include "common/simd/target.h"
#include "common/wipe.h"

#if defined(PQCPP_TARGET_AVX2)
#include "common/simd/avx2/aes.h"
#endif

PQCPP_BEGIN_BACKEND(pqcpp::aes)

class StreamCipher {
 public:
  static constexpr std::size_t kUnitBytes = 128;

  explicit StreamCipher(Bytes key, [[maybe_unused]] BlockInstructions instructions = cpuAes()) {
#if defined(PQCPP_TARGET_AVX2)
    isWide_ = instructions == BlockInstructions::kWide;
    if (instructions != BlockInstructions::kSoftware) {
      own_.setKey(key);
      return;
    }
#endif
    borrowed_.emplace(key);
  }

  /// Fills `out`, a multiple of kUnitBytes, from block number `first` on. A counter begins with the
  /// nonce, low byte first, and ends with that number.
  void keystream(MutableBytes out, std::uint16_t nonce, std::uint32_t first) {
#if defined(PQCPP_TARGET_AVX2)
    static_assert(kUnitBytes == simd::AesCounterMode::kUnitBytes);
    if (isWide_) return own_.keystream<simd::WideBlocks>(out, nonce, first);
    if (!borrowed_) return own_.keystream<simd::NarrowBlocks>(out, nonce, first);
#endif
    Counter counter{std::uint64_t{nonce} << 56 | std::uint64_t{nonce} >> 8 << 48, first};
    borrowed_->keystream(out, counter);
  }

 private:
  std::optional<Aes256> borrowed_;
#if defined(PQCPP_TARGET_AVX2)
  Wiped<simd::AesCounterMode> own_;
  bool isWide_;
#endif
};

PQCPP_END_BACKEND
