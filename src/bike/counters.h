// The decoder's counters, bitsliced: for each position j, how many of the syndrome's coefficients
// j + p are set, over the d secret positions p of h0 or h1. That is a sum of d rotations.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "bike/parameters.h"
#include "bike/ring.h"
#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/gf2/support.h"
#include "common/simd/lanes.h"
#include "common/simd/settle.h"
#include "common/simd/target.h"
#include "core/arena.h"

PQCPP_BEGIN_BACKEND(pqcpp::bike)

using KeySupport = gf2::Support<kMaxD>;

class Counters {
  using Vector = simd::Lanes16;
  using Words = std::span<std::int16_t>;
  static constexpr std::size_t kWidth = Vector::kWidth;
  static constexpr std::size_t kBits = 8;  ///< Of a counter, and of a threshold.

  /// In words of 16 coefficients.
  struct Sizes {
    std::size_t row;      ///< One bit of every counter, in whole vectors.
    std::size_t longest;  ///< The greatest power of four that a rotation may skip.

    explicit constexpr Sizes(std::size_t r)
        : row(roundUp(r / 16 + 1, kWidth)),
          longest(std::size_t{1} << (std::bit_width(r / 16) - 1) / 2 * 2) {}

    [[nodiscard]] constexpr std::size_t window() const { return row + longest + kWidth; }
    [[nodiscard]] constexpr std::size_t syndrome() const { return 2 * row + 4 * longest; }
  };

 public:
  static constexpr std::size_t bytesTaken(std::size_t r) {
    const Sizes sizes(r);
    return Arena::bytesFor<std::int16_t>(sizes.syndrome()) +
           Arena::bytesFor<std::int16_t>(sizes.window()) +
           2 * Arena::bytesFor<std::int16_t>(kBits * sizes.row);
  }

  Counters(Arena& memory, const Parameters& p)
      : p_(p),
        sizes_(p.r),
        syndrome_(memory.take<std::int16_t>(sizes_.syndrome())),
        window_(memory.take<std::int16_t>(sizes_.window())),
        sums_(memory.take<std::int16_t>(kBits * sizes_.row)),
        waiting_(memory.take<std::int16_t>(kBits * sizes_.row)) {}

  /// The gap of one bit makes every rotation end in a shift by 1 to 16.
  void setSyndrome(Bytes syndrome) {
    writeTwice(bytesOfWords(syndrome_), syndrome, p_.r, 1);
    swapUnlessLittleEndian(syndrome_);
  }

  /// Carries are saved. A row of each weight waits for a second, and the two and the sum of that
  /// weight give a new sum and a row of the next. So d rotations take fewer than d full adders.
  void count(const KeySupport& h) {
    wipe(bytesOfWords(sums_));
    for (std::size_t i = 0; i < p_.d; ++i) {
      const auto carries = static_cast<std::size_t>(std::countr_one(i));
      rotate(row(waiting_, carries), h[i]);
      for (std::size_t bit = 0; bit < carries; ++bit) addRows(bit, row(waiting_, carries));
    }
    const Words carry = window_.first(sizes_.row);
    wipe(bytesOfWords(carry));
    for (std::size_t bit = 0; p_.d >> bit != 0; ++bit) {
      if ((p_.d >> bit) % 2 == 0) wipe(bytesOfWords(row(waiting_, bit)));
      addRows(bit, carry);
    }
  }

  /// The positions whose counter is at least the threshold, which is from 1 to 255.
  void findAtLeast(MutableBytes positions, std::uint32_t threshold) {
    std::array<Vector, kBits> complement;  // With it, such a counter carries into bit 8.
    for (std::size_t bit = 0; bit < kBits; ++bit)
      complement[bit] = maskFor(~ct::Mask::ifZero((256 - threshold) >> bit & 1));
    const Words found = window_.first(sizes_.row);
    for (std::size_t i = 0; i < found.size(); i += kWidth) {
      Vector carry = Vector::splat(0);
      simd::unroll<kBits>([&](auto bit) PQCPP_INLINE_LAMBDA {
        const Vector sum = Vector::load(&row(sums_, bit)[i]);
        carry = (sum & carry) | (complement[bit] & (sum | carry));
      });
      carry.store(&found[i]);
    }
    swapUnlessLittleEndian(found);
    gf2::assign(positions, p_.r, bytesOfWords(found));
  }

 private:
  [[nodiscard]] Words row(Words rows, std::size_t bit) const {
    return rows.subspan(bit * sizes_.row, sizes_.row);
  }

  PQCPP_INLINE static Vector maskFor(ct::Mask mask) {
    Vector lanes = Vector::splat(mask.as<std::int16_t>());
    simd::settle(lanes);
    return lanes;
  }

  /// A barrel shifter: whole words by each digit in base 4, the highest first, and then bits.
  void rotate(Words out, std::uint32_t position) {
    const std::uint32_t words = position / 16;
    const std::int16_t* in = syndrome_.data();
    for (std::size_t unit = sizes_.longest; unit != 0; unit /= 4, in = window_.data()) {
      const std::uint32_t digit = words >> std::countr_zero(unit) & 3;
      16 * 2 * unit > p_.r ? skipWords<2>(in, unit, digit) : skipWords<4>(in, unit, digit);
    }
    skipBits(out, position % 16 + 1);
  }

  /// The window becomes `in` from the word digit * unit on, as far as the lower digits may need.
  template <std::size_t kChoices>
  void skipWords(const std::int16_t* in, std::size_t unit, std::uint32_t digit) {
    std::array<Vector, kChoices> isChosen;
    simd::unroll<kChoices>([&](auto k) PQCPP_INLINE_LAMBDA {
      isChosen[k] = maskFor(ct::Mask::ifZero(digit ^ std::uint32_t{k}));
    });
    std::int16_t* const out = window_.data();
    for (std::size_t i = 0, end = sizes_.row + unit; i < end; i += kWidth) {
      Vector chosen = Vector::load(in + i) & isChosen[0];
      simd::unroll<kChoices - 1>([&](auto k) PQCPP_INLINE_LAMBDA {
        chosen = chosen | (Vector::load(in + i + (k + 1) * unit) & isChosen[k + 1]);
      });
      chosen.store(out + i);
    }
  }

  /// Shifts the window down by 1 to 16 bits. Both halves of a word's shift are exact products.
  void skipBits(Words out, std::uint32_t count) {
    const auto splat = [](std::uint32_t x) PQCPP_INLINE_LAMBDA {
      return Vector::splat(static_cast<std::int16_t>(opaque(x)));
    };
    const Vector up = splat(0x1'0000U >> count);
    const Vector down = splat(0x8000U >> count);
    const Vector staying = splat(0xFFFFU << count);
    const Vector withoutSign = splat(0xFFFFU >> count);
    const std::int16_t* const in = window_.data();
    for (std::size_t i = 0; i < out.size(); i += kWidth) {
      const Vector low = mulHighRounded(Vector::load(in + i) & staying, down) & withoutSign;
      (low | mulLow(Vector::load(in + i + 1), up)).store(&out[i]);
    }
  }

  /// A full adder on the sum of one weight, the row that waits there, and `carry`.
  void addRows(std::size_t bit, Words carry) {
    std::int16_t* const sum = row(sums_, bit).data();
    const std::int16_t* const waiting = row(waiting_, bit).data();
    for (std::size_t i = 0; i < carry.size(); i += kWidth) {
      const Vector a = Vector::load(sum + i);
      const Vector b = Vector::load(waiting + i);
      const Vector c = Vector::load(&carry[i]);
      (a ^ b ^ c).store(sum + i);
      ((a & b) | (c & (a ^ b))).store(&carry[i]);
    }
  }

  const Parameters& p_;
  Sizes sizes_;
  Words syndrome_;  ///< Twice over.
  Words window_;
  Words sums_;     ///< A row for each bit of the counters.
  Words waiting_;  ///< Likewise.
};

PQCPP_END_BACKEND
