// SHA-256 and SHA-512 of one message in the least code and memory, for a verifier that has little
// of either. Naming one links nothing of the other. It wipes nothing, so its input must be public.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::sha2)

/// Its methods are those of Hash.
template <class Word>
class CompactHash {
 public:
  static constexpr std::size_t kBlockBytes = 16 * sizeof(Word);

  CompactHash();

  void absorb(Bytes input);

  /// Absorbs zeros to the end of the open block.
  void completeBlock();

  Bytes finish();

 private:
  [[nodiscard]] std::size_t bytesInBlock() const {
    return static_cast<std::size_t>(length_) % kBlockBytes;
  }
  void compress();

  std::uint64_t length_ = 0;  ///< In bytes.
  std::array<Word, 8> state_;
  ByteArray<kBlockBytes> block_;
};

using CompactSha256 = CompactHash<std::uint32_t>;
using CompactSha512 = CompactHash<std::uint64_t>;

extern template class CompactHash<std::uint32_t>;
extern template class CompactHash<std::uint64_t>;

PQCPP_END_BACKEND
