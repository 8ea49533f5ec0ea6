// Sparse polynomials as lists of positions, and HWT, which samples them. The positions are secret,
// so every access to a list goes over all of it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/keccak/sponge.h"
#include "common/simd/lanes.h"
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
        put(positives_ + ((lastFree - positives_) & isNegative.as<std::int32_t>()), position,
            isKept);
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
      const Vector coefficient = Vector::splat(static_cast<std::int16_t>(
          negative + ((positive - negative) & isPositive.as<std::int16_t>())));
      const Vector position = Vector::splat(positions_[slot]);
      for (std::size_t t = 0; t < n; t += Vector::kWidth)
        (Vector::load(&f[t]) + (equal(numbersFrom(t), position) & coefficient)).store(&f[t]);
    }
  }

 private:
  PQCPP_INLINE static Vector numbersFrom(std::size_t first) {
    return Vector::splat(static_cast<std::int16_t>(first)) +
           Vector::load(simd::kLaneNumbers<std::int16_t>.data());
  }

  /// For lanes that are not negative.
  PQCPP_INLINE static Vector equal(Vector a, Vector b) { return greater(Vector::splat(1), a ^ b); }

  [[nodiscard]] ct::Mask hasPositive(std::int16_t position) const {
    const Vector positives = Vector::splat(static_cast<std::int16_t>(positives_));
    Vector found = Vector::splat(0);
    for (std::size_t slot = 0; slot < weight_; slot += Vector::kWidth) {
      found = found | (equal(Vector::load(&positions_[slot]), Vector::splat(position)) &
                       greater(positives, numbersFrom(slot)));
    }
    return ~ct::Mask::ifZero(orOfLanes(found));
  }

  /// If `isKept`, the slot is one of the list's, and is still zero.
  void put(std::int32_t slot, std::int16_t position, ct::Mask isKept) {
    const Vector target =
        Vector::splat(static_cast<std::int16_t>(slot & isKept.as<std::int32_t>()));
    const Vector value =
        Vector::splat(static_cast<std::int16_t>(position & isKept.as<std::int16_t>()));
    for (std::size_t i = 0; i < weight_; i += Vector::kWidth)
      (Vector::load(&positions_[i]) | (equal(numbersFrom(i), target) & value))
          .store(&positions_[i]);
  }

  std::array<std::int16_t, kMaxWeight> positions_;
  std::size_t weight_;
  std::int32_t positives_;
};

PQCPP_END_BACKEND
