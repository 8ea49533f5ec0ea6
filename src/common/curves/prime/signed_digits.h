// A scalar k as a sum of +-2^i, with no term missing, and the look-up of a point by some of those
// signs (Hamburg, "Fast and compact elliptic-curve cryptography", section 3.3).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/curves/limbs.h"
#include "common/curves/prime/field.h"
#include "common/curves/prime/points.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::ec)

/// An odd k below 2^terms is the sum of (2 b_i - 1) 2^i, where the b_i are the bits of
/// (k - 1)/2 + 2^(terms - 1). An even k is taken as -(n - k), which turns every sign.
template <class Domain>
class Signs {
 public:
  /// k is below n.
  Signs(Bytes k, std::size_t terms) : odd_(P::limbsOf(k)), terms_(terms) {
    static constexpr Limbs kN = P::limbsOf(Domain::kN);
    isTurned_ = static_cast<std::uint32_t>(~odd_[0] & 1);
    Limbs opposite;
    mp::subtract(opposite.data(), kN.data(), odd_.data(), P::kCount);
    mp::copyIf(mp::maskOf(isTurned_), odd_.data(), opposite.data(), P::kCount);
  }

  /// Bit j is set if the term of 2^(first + j stride) is positive.
  [[nodiscard]] std::uint32_t gather(std::size_t first, std::size_t stride,
                                     std::size_t count) const {
    std::uint32_t signs = 0;
    for (std::size_t j = 0; j < count; ++j) signs |= (bit(first + j * stride) ^ isTurned_) << j;
    return signs;
  }

 private:
  using P = Prime<Domain>;
  using Limbs = P::Limbs;

  [[nodiscard]] std::uint32_t bit(std::size_t i) const {
    const std::size_t at = i + 1;
    if (at == terms_) return 1;
    if (at >= P::kCount * mp::kLimbBits) return 0;
    return static_cast<std::uint32_t>(odd_[at / mp::kLimbBits] >> (at % mp::kLimbBits)) & 1;
  }

  Limbs odd_;
  std::size_t terms_;
  std::uint32_t isTurned_;
};

/// The table has the sums whose last sign is positive; the others are their opposites.
template <class Entry, std::size_t kSize>
PQCPP_NOINLINE Entry lookUp(const std::array<Entry, kSize>& table, std::uint32_t signs) {
  const ct::Mask isNegative = ct::Mask::ifZero(signs & kSize);
  const std::uint32_t index = (signs ^ isNegative.as<std::uint32_t>()) & (kSize - 1);
  auto chosen = mp::entryAt(table, index);
  chosen.y.negateIf(isNegative.as<Limb>());
  return chosen;
}

PQCPP_END_BACKEND
