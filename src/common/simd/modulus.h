// Arithmetic modulo q on public constants: the tables and bounds that lanes work from.
#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

namespace pqcpp::simd {

template <class Word>
inline constexpr int kWordBits = 8 * sizeof(Word);

template <class Word>
inline constexpr std::int64_t kWordMax = std::numeric_limits<Word>::max();

/// An odd modulus below 2^(w-1), for signed words of w bits. R stands for 2^w.
/// These functions branch and divide: they are not for secrets.
template <class Word>
struct Modulus {
  Word q;
  Word inverse;  ///< 1/q mod R.

  explicit constexpr Modulus(Word value) : q(value), inverse(value) {
    // An odd q is its own inverse mod 8, and each Newton step doubles the correct bits.
    for (int bits = 3; bits < kWordBits<Word>; bits *= 2) {
      const auto x = static_cast<std::uint64_t>(inverse);
      inverse = static_cast<Word>(x * (2 - x * static_cast<std::uint64_t>(q)));
    }
  }

  /// The representative of x in [-q/2, q/2].
  [[nodiscard]] constexpr Word centre(std::int64_t x) const {
    const std::int64_t half = q / 2;
    return static_cast<Word>(((x + half) % q + q) % q - half);
  }

  [[nodiscard]] constexpr Word power(std::int64_t base, std::uint64_t exponent) const {
    std::int64_t result = 1;
    for (base = centre(base); exponent != 0; exponent >>= 1, base = centre(base * base)) {
      if ((exponent & 1) != 0) result = centre(result * base);
    }
    return static_cast<Word>(result);
  }

  /// 1/x, for a prime q.
  [[nodiscard]] constexpr Word invert(std::int64_t x) const {
    return power(x, static_cast<std::uint64_t>(q) - 2);
  }

  [[nodiscard]] constexpr Word timesR(std::int64_t x) const {
    return centre(centre(x) * (std::int64_t{1} << kWordBits<Word>));
  }

  /// x * 2^shift / q, rounded to nearest.
  [[nodiscard]] constexpr std::int64_t scaledQuotient(std::int64_t x, int shift) const {
    const std::int64_t scaled = x * (std::int64_t{1} << shift);
    return (scaled - centre(scaled)) / q;
  }
};

/// A constant factor in the form that a back end multiplies by fastest. What the two parts mean is
/// the back end's business. `Value` is a word, lanes, or an array with one word for each lane.
template <class Value>
struct Prepared {
  Value factor;
  Value companion;
};

/// The Montgomery form, c R and c R / q mod R: multiplying takes one low and two high products.
template <class Word>
struct MontgomeryForm {
  static constexpr Prepared<Word> prepare(std::int64_t c, Modulus<Word> modulus) {
    const Word factor = modulus.timesR(c);
    return {factor, static_cast<Word>(std::int64_t{factor} * modulus.inverse)};
  }

  /// |a c R - m q| / R, with |a| <= bound, |c R| <= q/2 and |m| <= R/2.
  static constexpr std::int64_t productBound(std::int64_t bound, std::int64_t q) {
    return (bound * (q / 2) >> kWordBits<Word>)+q / 2 + 2;
  }
};

/// c R and -1/q mod R, for a CPU that has a whole product at once. The companion is the same for
/// every c, so a table can do without it.
template <class Word>
struct CompactForm : MontgomeryForm<Word> {
  static constexpr Prepared<Word> prepare(std::int64_t c, Modulus<Word> modulus) {
    return {modulus.timesR(c), static_cast<Word>(-modulus.inverse)};
  }
};

/// The Barrett form, c and c R / q: multiplying takes one high and two low products.
template <class Word>
struct BarrettForm {
  static constexpr Prepared<Word> prepare(std::int64_t c, Modulus<Word> modulus) {
    const Word factor = modulus.centre(c);
    return {factor, static_cast<Word>(modulus.scaledQuotient(factor, kWordBits<Word>))};
  }

  /// The quotient is off by less than 1 for rounding down, and by |a| / 2R for the companion's
  /// error.
  static constexpr std::int64_t productBound(std::int64_t bound, std::int64_t q) {
    return (bound * q >> (kWordBits<Word> + 1)) + q + 1;
  }
};

}  // namespace pqcpp::simd
