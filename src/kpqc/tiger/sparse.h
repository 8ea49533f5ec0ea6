// Sparse polynomials as lists of positions, and HWT, which samples them. The positions are secret,
// so every access to a list goes over all of it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "kpqc/tiger/parameters.h"
#include "kpqc/tiger/poly.h"

PQCPP_BEGIN_BACKEND(pqcpp::tiger)

/// A sum of terms +X^position, which come first, and -X^position.
class Sparse {
 public:
  /// HWT as the known answers have it. A candidate is passed over if a positive term has its
  /// position. A negative term bars nothing, so others may double it, or cancel it.
  void sample(Bytes seed, std::size_t weight, std::size_t n) {
    positions_.fill(0);
    weight_ = weight;
    positives_ = 0;
    std::int32_t negatives = 0;

    // The submitters go on to further blocks until the list is full. Two leave it short with a
    // probability below 2^-160, and stopping sooner would tell how many were passed over.
    Wiped<ByteArray<3 * kMaxWeight>> room;
    const MutableBytes block = MutableBytes(room).first(3 * weight);
    for (const Bytes input : {seed, Bytes(block)}) {
      keccak::hash(keccak::kShake256, block, {input});
      for (std::size_t i = 0; i + 2 < block.size(); i += 2) {  // The last two bytes go unused.
        const std::size_t word = std::size_t{block[i]} << 8 | block[i + 1];
        const auto position = static_cast<std::int16_t>(word >> 2 & (n - 1));
        const ct::Mask isNegative = ct::Mask::ifZero(word & 2);
        const std::int32_t lastFree = static_cast<std::int32_t>(weight) - 1 - negatives;
        const ct::Mask isKept =
            ~ct::Mask::ifNegative(lastFree - positives_) & ~hasPositive(position);
        const std::int32_t slot =
            positives_ + ((lastFree - positives_) & isNegative.as<std::int32_t>());
        addAt(std::span(positions_).first(weight), slot, position & isKept.as<int>());
        positives_ -= (isKept & ~isNegative).as<std::int32_t>();
        negatives -= (isKept & isNegative).as<std::int32_t>();
      }
    }
  }

  void encode(MutableBytes out, std::size_t logN) const {
    writeFields(out, std::span(positions_).first(weight_), logN);
    out.back() = static_cast<std::uint8_t>(positives_);
  }

  void decode(Bytes in, std::size_t weight, std::size_t logN) {
    weight_ = weight;
    readFields(std::span(positions_).first(weight), in, logN);
    positives_ = in.back();
  }

  /// False for an encoding that counts more positive terms than there are terms.
  [[nodiscard]] ct::Mask countIsInRange() const {
    return ~ct::Mask::ifNegative(static_cast<std::int32_t>(weight_) - positives_);
  }

  /// Gives the polynomial in which each positive term has the coefficient `positive`, and each of
  /// the others `negative`.
  void expand(Poly& f, std::size_t n, std::int16_t positive, std::int16_t negative) const {
    f.fill(0);
    for (std::size_t slot = 0; slot < weight_; ++slot) {
      const ct::Mask isPositive =
          ct::Mask::ifNegative(static_cast<std::int32_t>(slot) - positives_);
      const int coefficient = negative + ((positive - negative) & isPositive.as<int>());
      addAt(std::span(f).first(n), positions_[slot], coefficient);
    }
  }

 private:
  // These loops are over single words, which compilers vectorise best. An opaque zero hides that a
  // value is a mask, which they might turn into a branch.

  /// words[index] += value, if there is such a word.
  static void addAt(std::span<std::int16_t> words, std::int32_t index, int value) {
    const auto zero = opaque(std::int16_t{0});
    auto distance = static_cast<std::int16_t>(index);
    for (std::int16_t& word : words) {
      word = static_cast<std::int16_t>(word + (value & (maskIfZero(distance) ^ zero)));
      --distance;
    }
  }

  [[nodiscard]] ct::Mask hasPositive(std::int16_t position) const {
    auto slotsPastPositives = static_cast<std::int16_t>(-positives_);
    std::int16_t signs = 0;
    for (const std::int16_t listed : std::span(positions_).first(weight_))
      signs |= static_cast<std::int16_t>(((listed ^ position) - 1) & slotsPastPositives++);
    return ct::Mask::ifNegative(opaque(std::int32_t{signs}));
  }

  static std::int16_t maskIfZero(std::int16_t x) {
    return static_cast<std::int16_t>(static_cast<std::int16_t>(~x & (x - 1)) >> 15);
  }

  std::array<std::int16_t, kMaxWeight> positions_;
  std::size_t weight_;
  std::int32_t positives_;
};

PQCPP_END_BACKEND
