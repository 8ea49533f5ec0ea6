// The error matrices, and the public matrix A.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/aes/cipher.h"
#include "common/base/bytes.h"
#include "common/keccak/batch.h"
#include "common/keccak/sponge.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "frodo/matrix.h"
#include "frodo/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::frodo)

/// The SHAKE of everything but A.
constexpr keccak::Function shakeOf(const Level& p) {
  return p.n == k640.n ? keccak::kShake128 : keccak::kShake256;
}

/// SampleMatrix, on consecutive parts of SHAKE(domain || seedSE).
class ErrorSampler {
 public:
  static constexpr std::uint8_t kKeyGeneration = 0x5F;
  static constexpr std::uint8_t kEncapsulation = 0x96;

  ErrorSampler(const Level& p, std::uint8_t domain, Bytes seedSe) : p_(p), stream_(shakeOf(p)) {
    stream_.absorb({&domain, 1});
    stream_.absorb(seedSe);
  }

  void fill(Square& square) {
    stream_.squeeze(bytesOfWords(Words(square)));
    sample(square);
  }

  /// Padding that is zero stays so.
  void fill(const Strip& strip) {
    for (std::size_t i = 0; i < kNHat; ++i) stream_.squeeze(bytesOfWords(strip.row(i)));
    sample(strip.padded());
  }

 private:
  /// The lowest bit of a word is the sign. The others are compared with the whole table.
  void sample(Words words) const {
    swapUnlessLittleEndian(words);
    for (std::size_t i = 0; i < words.size(); i += kWidth) {
      const Vector r = Vector::load(&words[i]);
      const Vector t = simd::shiftRight<1>(r) & Vector::splat(0x7FFF);
      Vector magnitude = Vector::splat(0);
      for (std::size_t k = 0; k < p_.errorBound; ++k)
        magnitude = magnitude - greater(t, Vector::splat(p_.cumulative[k]));
      const Vector sign = simd::shiftRight<15>(simd::shiftLeft<15>(r));
      ((magnitude ^ sign) - sign).store(&words[i]);
    }
  }

  const Level& p_;
  keccak::Sponge stream_;
};

/// Gen(seedA), nHat rows at a time. Their padding is arbitrary.
class PublicMatrix {
 public:
  static constexpr std::size_t bytesTaken(std::size_t n) { return Strip::bytesTaken(n); }

  PublicMatrix(Arena& memory, const Parameters& p, Bytes seedA)
      : generator_(p.generator), seed_(seedA), rows_(memory, p.n) {
    if (generator_ == Generator::kAes) aes::expandKey(key_, seedA);
  }

  /// Valid until the next call.
  const Strip& rowsFrom(std::size_t first) {
    generator_ == Generator::kAes ? encryptIndices(first) : hashIndices(first);
    swapUnlessLittleEndian(rows_.padded());
    return rows_;
  }

 private:
  /// The block for the entries from (i, j) on is i, j and six zeros.
  void encryptIndices(std::size_t first) {
    static constexpr auto kPatterns = [] {
      std::array<std::array<std::int16_t, kWidth>, 3> rowStartStep{};
      for (std::size_t j = 0; j < kWidth; j += 8) {
        rowStartStep[0][j] = -1;
        rowStartStep[1][j + 1] = static_cast<std::int16_t>(j);
        rowStartStep[2][j + 1] = kWidth;
      }
      return rowStartStep;
    }();
    const auto& [rowMask, start, step] = kPatterns;
    const std::size_t stride = rows_.stride();
    for (std::size_t i = 0; i < kNHat; ++i) {
      const Vector row = Vector::splat(static_cast<std::int16_t>(first + i));
      Vector blocks = (row & Vector::load(rowMask.data())) + Vector::load(start.data());
      std::int16_t* const out = rows_.row(i).data();
      for (std::size_t j = 0; j < stride; j += kWidth) {
        blocks.store(out + j);
        blocks = blocks + Vector::load(step.data());
      }
    }
    swapUnlessLittleEndian(rows_.padded());
    aes::encryptBlocks(key_, bytesOfWords(rows_.padded()));
  }

  /// Row i is SHAKE128(i || seedA).
  void hashIndices(std::size_t first) {
    for (std::size_t i = 0; i < kNHat; ++i) {
      ByteArray<2> index;
      storeLittleEndian<2>(index.data(), first + i);
      batch_.add(keccak::kShake128, bytesOfWords(rows_.row(i)), {index, seed_});
    }
    batch_.finish();
  }

  keccak::Batch batch_;
  aes::Key key_{};
  Generator generator_;
  Bytes seed_;
  Strip rows_;
};

PQCPP_END_BACKEND
