#include "common/curves/modular_inverse.h"

#include <array>
#include <cstdint>
#include <span>
#include <type_traits>

#include "common/curves/division_steps.h"

PQCPP_BEGIN_BACKEND(pqcpp::mp)
namespace {

using Digit = std::make_signed_t<Limb>;
using Wide = SignedDoubleLimb;

/// Of a digit, and the steps in a round.
constexpr std::size_t kBits = kLimbBits / kStepsInAWord * kStepsInAWord;
constexpr Digit kMask = (Digit{1} << kBits) - 1;

/// From delta = 1/2 and 0 <= g <= f <= 2^bits (Wuille, Maxwell and O'Connor, "Bounds on divsteps
/// iterations in safegcd").
constexpr bool areEnough(std::size_t steps, std::size_t bits) {
  return 19929 * steps >= 45907 * bits + 30179;
}

/// A round adds at most m to the larger of |d| and |e|, so they stay below 2^kGrowth m.
constexpr std::size_t kGrowth = 6;
static_assert(areEnough(((1 << kGrowth) - 2) * kBits, 8 * kMaxInverseBytes));

/// Least significant first. The last digit in use has the sign.
using Number = std::array<Digit, (8 * kMaxInverseBytes + kGrowth) / kBits + 1>;

class Inverter {
 public:
  Inverter(const Limb* m, std::size_t bytes)
      : bits_(8 * bytes), limbs_(limbsFor(bytes)), factor_(negatedInverse(m[0])) {
    while (opaque(last_ + 1) * kBits <= bits_ + kGrowth) ++last_;
    m_ = digitsOf(m);
  }

  void invert(Limb* r, const Limb* x) const {
    // Throughout, f = d x and g = e x modulo m.
    Number f = m_;
    Number g = digitsOf(x);
    Number d{0};
    Number e{1};
    std::int64_t excess = 0;
    for (std::size_t steps = 0; !areEnough(opaque(steps), bits_); steps += kBits) {
      const Transition transition = runRound<kBits>(excess, f[0], g[0]);
      apply<false>(transition, f, g);
      apply<true>(transition, d, e);
    }
    scaleAndAdd(d, ifNegative(f) | 1, 0);  // f is 1 or -1.
    // Each of these leaves -2^k m <= d < 2^k m.
    for (std::size_t k = kGrowth; k-- > 0;) scaleAndAdd(d, 1, (~ifNegative(d) | 1) * (1 << k));
    scaleAndAdd(d, 1, ifNegative(d) & 1);
    store(r, d);
  }

 private:
  [[nodiscard]] Digit ifNegative(const Number& x) const {
    return opaque(x[last_] >> (kLimbBits - 1));
  }

  [[nodiscard]] Number digitsOf(const Limb* x) const {
    const auto limb = [&](std::size_t i) { return i < limbs_ ? x[i] : 0; };
    Number digits{};
    for (std::size_t i = 0; i <= last_; ++i) {
      const std::size_t at = i * kBits / kLimbBits;
      const std::size_t offset = i * kBits % kLimbBits;
      const Limb bits = limb(at) >> offset | limb(at + 1) << 1 << (kLimbBits - 1 - offset);
      digits[i] = static_cast<Digit>(bits) & kMask;
    }
    return digits;
  }

  void store(Limb* r, const Number& x) const {
    for (std::size_t i = 0; i < limbs_; ++i) r[i] = 0;
    for (std::size_t i = 0; i <= last_; ++i) {
      const std::size_t at = i * kBits / kLimbBits;
      const std::size_t offset = i * kBits % kLimbBits;
      const auto digit = static_cast<Limb>(x[i]);
      if (at < limbs_) r[at] |= digit << offset;
      if (at + 1 < limbs_) r[at + 1] |= digit >> 1 >> (kLimbBits - 1 - offset);
    }
  }

  /// One row of the matrix, a digit at a time: (ofF f + ofG g + multiple m) / 2^kBits.
  struct Row {
    Digit ofF, ofG;
    Digit multiple = 0;
    Wide sum = 0;

    explicit Row(Combination row)
        : ofF(static_cast<Digit>(row.ofF)), ofG(static_cast<Digit>(row.ofG)) {}

    PQCPP_INLINE Digit next(Digit f, Digit g, Digit m) {
      sum += Wide{ofF} * f + Wide{ofG} * g + Wide{multiple} * m;
      const Digit digit = static_cast<Digit>(sum) & kMask;
      sum >>= kBits;
      return digit;
    }
  };

  /// Modulo m, adding a multiple of m makes the division exact.
  template <bool kModuloM>
  PQCPP_INLINE void apply(const Transition& transition, Number& f, Number& g) const {
    const auto start = [&](Combination combination) PQCPP_INLINE_LAMBDA {
      Row row(combination);
      if constexpr (kModuloM) {
        const auto lowest = static_cast<Limb>(combination.at(f[0], g[0]));
        row.multiple = opaque(static_cast<Digit>(lowest * factor_) & kMask);
      }
      row.next(f[0], g[0], m_[0]);
      return row;
    };
    Row newF = start(transition.f);
    Row newG = start(transition.g);
    for (std::size_t i = 1; i <= last_; ++i) {
      f[i - 1] = newF.next(f[i], g[i], m_[i]);
      g[i - 1] = newG.next(f[i], g[i], m_[i]);
    }
    f[last_] = static_cast<Digit>(newF.sum);
    g[last_] = static_cast<Digit>(newG.sum);
  }

  /// x = scale x + multiple m
  PQCPP_NOINLINE void scaleAndAdd(Number& x, Digit scale, Digit multiple) const {
    Row row({scale, multiple});
    for (std::size_t i = 0; i <= last_; ++i) x[i] = row.next(x[i], m_[i], 0);
    x[last_] += static_cast<Digit>(row.sum) * (kMask + 1);
  }

  std::size_t bits_;
  std::size_t limbs_;
  Limb factor_;
  std::size_t last_ = 0;  ///< The index of the last digit.
  Number m_;
};

}  // namespace

void invertModulo(Limb* r, const Limb* x, const Limb* m, std::size_t bytes) {
  if (bytes > kMaxInverseBytes) trap();
  Inverter(m, bytes).invert(r, x);
}

PQCPP_END_BACKEND
