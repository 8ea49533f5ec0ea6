// Pornin and Prest, "More Efficient Algorithms for the NTRU Key Generation using the Field Norm":
// take norms down to the integers, solve there, and lift the solution back one degree at a time.
//
// Mathematics fixes the answer, but not which pairs get one. Where f and g are far smaller at one
// root than at another, doubles are too coarse for Reduce, and the submitters' generator discards a
// pair that has a solution. The known answers include such cases. So Reduce estimates its quotients
// from the same bits, at the same scales and with the same roundings; all else is exact.
//
// Every width comes from kLevels, and none from a value. So the memory depends on the degree alone.
#include "falcon/ntru_solve.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/constant_time.h"
#include "falcon/big_inverse.h"
#include "falcon/big_poly.h"
#include "falcon/fft.h"

PQCPP_BEGIN_BACKEND(pqcpp::falcon)
namespace {

/// An estimate reads the top kWindowDigits digits of a coefficient.
constexpr std::size_t kDigitBits = 31;
constexpr std::size_t kWindowDigits = 10;

/// What one round of Reduce takes off the quotient.
constexpr std::size_t kBitsPerRound = 25;

/// Sizes after `depth` norms, which are the same for every degree.
struct Level {
  std::size_t bits;          ///< The width of f and g, and of the reduced F and G.
  std::size_t likelyBits;    ///< What f and g stay below, by six standard deviations.
  std::size_t liftedDigits;  ///< The width of F and G before Reduce.
  std::size_t firstShift;    ///< The scale of the first quotient, as a power of two.
  Double capacity;           ///< The part of that width which a lifted coefficient may use.
};

/// From depth 4 on these are the submitters' bounds, a capacity being that of their residue system.
/// Nearer the top, Reduce always reaches the one reduced solution, and any safe bounds do.
constexpr std::array<Level, kMaxLogN + 1> kLevels{{
    {kLimbBits, 4, 2, 0, Double::constant(1)},
    {kLimbBits, 17, 2, 25, Double::constant(1)},
    {2 * kDigitBits, 30, 4, 50, Double::constant(1)},
    {2 * kDigitBits, 56, 7, 100, Double::constant(1)},
    {4 * kDigitBits, 108, 12, 276, Double::constant(0.9992373286790961)},
    {7 * kDigitBits, 214, 21, 461, Double::constant(0.9978373689242935)},
    {14 * kDigitBits, 425, 40, 863, Double::constant(0.9923068831941451)},
    {27 * kDigitBits, 824, 78, 1654, Double::constant(0.9723348222909025)},
    {53 * kDigitBits, 1625, 157, 3338, Double::constant(0.8903751766342188)},
    {106 * kDigitBits, 3216, 308, 6488, Double::constant(0.625567397923662)},
    {209 * kDigitBits, 0, 0, 0, Double::constant(1)},
}};

/// The problem of degree n that is left after `depth` norms.
struct Stage {
  std::size_t n;
  std::size_t depth;

  [[nodiscard]] constexpr const Level& level() const { return kLevels[depth]; }
  [[nodiscard]] constexpr Stage below() const { return {n / 2, depth + 1}; }

  /// The width of f and g.
  [[nodiscard]] constexpr std::size_t bits() const { return level().bits; }
  /// The width of F and G when they are found, and when solve() returns them.
  [[nodiscard]] constexpr std::size_t foundBits() const {
    return n == 1 ? kLimbBits * (limbsFor(bits()) + 1) : kDigitBits * level().liftedDigits;
  }
  [[nodiscard]] constexpr std::size_t solvedBits() const { return n == 1 ? foundBits() : bits(); }
};

/// Of Reduce's k, shifted by less than a limb.
constexpr std::size_t kQuotientBits = 32 + kLimbBits;

/// (f, g) or (F, G).
using Pair = std::array<BigPoly, 2>;

Pair zeroPair(Arena& work, std::size_t degree, std::size_t bits) {
  return {BigPoly(work, degree, bits), BigPoly(work, degree, bits)};
}

constexpr std::size_t pairBytes(std::size_t degree, std::size_t bits) {
  return 2 * BigPoly::bytesFor(degree, bits);
}

/// The top digits of an integer that has `digits` of them.
class Window {
 public:
  explicit Window(std::size_t digits)
      : size_(std::min(digits, kWindowDigits)), lowest_(digits - size_) {}

  static Window covering(std::size_t bits) {
    std::size_t digits = 0;
    while (opaque(digits) * kDigitBits < bits) ++digits;  // Opaque, or it becomes a division.
    return Window(digits);
  }

  /// The bits below the window, and the power of two that no estimate exceeds.
  [[nodiscard]] int scale() const { return static_cast<int>(kDigitBits * lowest_); }
  [[nodiscard]] Double range() const {
    return simd::powerOfTwo(static_cast<int>(kDigitBits * size_) - 1);
  }

  /// x >> scale(), as the sum of its magnitude's digits from the lowest up.
  [[nodiscard]] Double estimate(Limbs x) const {
    constexpr std::uint32_t kDigitMask = (1U << kDigitBits) - 1;
    const std::uint32_t isNegative = opaque(static_cast<std::uint32_t>(x.back()) >> 31);
    std::uint32_t carry = isNegative;
    Double sum = Double::constant(0);
    for (std::size_t j = 0; j < size_; ++j, carry >>= kDigitBits) {
      carry += (bitsAt(x, kDigitBits * (lowest_ + j)) ^ (0 - isNegative)) & kDigitMask;
      const Double digit = Double::fromInteger(static_cast<std::int32_t>(carry & kDigitMask));
      sum = sum + digit * simd::powerOfTwo(static_cast<int>(kDigitBits * j));
    }
    return Double::fromBits(sum.bits() | std::uint64_t{isNegative} << 63);
  }

  void transform(MutableFft out, const BigPoly& poly) const {
    fft(out, [&](std::size_t i) { return estimate(poly[i]); });
  }

 private:
  std::size_t size_;
  std::size_t lowest_;
};

/// Coefficient i of `out`, which has a's width, becomes sign(i) a[source(i)].
template <class Source, class Sign>
void rearrange(BigPoly& out, const BigPoly& a, const Source& source, const Sign& sign) {
  for (std::size_t i = 0; i < out.degree(); ++i) {
    const Limbs from = a[source(i)];
    const MutableLimbs to = out[i];
    for (std::size_t j = 0; j < to.size(); ++j) to[j] = sign(i) * from[j];
  }
}

/// a(-x), fit to be a factor only: its limbs have either sign.
struct AtMinusX : BigPoly {
  AtMinusX(Arena& work, const BigPoly& a) : BigPoly(work, a.degree(), kLimbBits * a.limbs()) {
    rearrange(
        *this, a, [](std::size_t i) { return i; },
        [](std::size_t i) { return i % 2 == 0 ? 1 : -1; });
  }
};

/// a(x^2).
struct AtXSquared : BigPoly {
  AtXSquared(Arena& work, const BigPoly& a) : BigPoly(work, 2 * a.degree(), kLimbBits * a.limbs()) {
    rearrange(
        *this, a, [](std::size_t i) { return i / 2; },
        [](std::size_t i) { return i % 2 == 0 ? 1 : 0; });
  }
};

/// Before each step stands what it takes from the arena. The steps are not inlined, so that the
/// frames of the recursion stay small.
class Solver {
 public:
  Solver(Arena& work, std::size_t columns) : work_(work), multiplier_(work, columns) {}

  /// The most that the multiplier needs, at this stage or below it.
  static constexpr std::size_t columnsFor(Stage at) {
    std::size_t most = 0;
    for (; at.n > 1; at = at.below()) {
      const auto product = [&](std::size_t sumBits, std::size_t otherBits) {
        return at.n * BigMultiplier::columnsFor(limbsFor(sumBits), limbsFor(otherBits),
                                                limbsFor(at.bits()));
      };
      most = std::max({most, product(at.below().bits(), at.bits()),       // fieldNorm()
                       product(at.foundBits(), at.below().solvedBits()),  // lift()
                       product(at.foundBits(), kQuotientBits)});          // reduce()
    }
    return std::max(most, limbsFor(at.foundBits()));  // solveIntegers()
  }

  static constexpr std::size_t solveBytes(Stage at) {
    if (at.n == 1) return solveIntegersBytes(at);
    const Stage below = at.below();
    const std::size_t held =
        pairBytes(below.n, below.bits()) + pairBytes(below.n, below.foundBits());
    return std::max(held + std::max({fieldNormBytes(at), solveBytes(below), liftBytes(at)}),
                    reduceBytes(at));
  }

  /// Algorithm 6. `solution` starts as zeros of at.foundBits(). A failure is public: it discards f
  /// and g, and the next pair is independent of them.
  PQCPP_NOINLINE bool solve(Pair& solution, const Pair& fg, Stage at) {
    if (at.n == 1) return solveIntegers(solution, fg).declassify();  // 1-6
    {
      const auto& [f, g] = fg;
      const Stage below = at.below();
      Pair norms = zeroPair(work_, below.n, below.bits());
      Pair smaller = zeroPair(work_, below.n, below.foundBits());
      fieldNorm(norms[0], f);                           // 8
      fieldNorm(norms[1], g);                           // 9
      if (!solve(smaller, norms, below)) return false;  // 10
      lift(solution[0], smaller[0], g, at);             // 11
      lift(solution[1], smaller[1], f, at);             // 12
    }
    return reduce(solution, fg, at.level()).declassify();  // 13
  }

  static constexpr std::size_t equationBytes(Stage top) { return pairBytes(top.n, 2 * kLimbBits); }

  /// An overflow anywhere on the way shows here. Its products need fewer columns than reduce().
  ct::Mask satisfiesEquation(const Pair& solution, const Pair& fg) {
    Pair sides = zeroPair(work_, fg[0].degree(), 2 * kLimbBits);
    assign(sides[1][0], kQ);
    multiplier_.addProduct(sides[0], solution[1], fg[0]);
    multiplier_.addProduct(sides[1], solution[0], fg[1]);
    std::int32_t difference = 0;
    for (std::size_t i = 0; i < fg[0].degree(); ++i) {
      for (std::size_t j = 0; j < 2; ++j) difference |= sides[0][i][j] ^ sides[1][i][j];
    }
    return ct::Mask::ifZero(static_cast<std::uint32_t>(difference));
  }

 private:
  static constexpr std::size_t fieldNormBytes(Stage at) {
    return BigPoly::bytesFor(at.n, at.below().bits()) + BigPoly::bytesFor(at.n, at.bits());
  }

  /// N(a)(x^2) = a(x) a(-x).
  PQCPP_NOINLINE void fieldNorm(BigPoly& norm, const BigPoly& a) {
    BigPoly product(work_, a.degree(), kLimbBits * norm.limbs());
    multiplier_.addProduct(product, a, AtMinusX(work_, a));
    rearrange(norm, product, [](std::size_t i) { return 2 * i; }, [](std::size_t) { return 1; });
  }

  static constexpr std::size_t solveIntegersBytes(Stage at) {
    return pairBytes(1, at.bits()) +
           std::max(inversionBytes(at.bits()), BigPoly::bytesFor(1, kLimbBits));
  }

  /// With u f - v g = 1, u in [0, g) and v in [0, f), the solution is (q v, q u).
  PQCPP_NOINLINE ct::Mask solveIntegers(Pair& solution, const Pair& resultants) {
    const Limbs f = resultants[0][0];
    const Limbs g = resultants[1][0];
    Pair vu = zeroPair(work_, 1, kLimbBits * f.size());
    const ct::Mask areCoprime = invertModulo(work_, vu[0][0], -1, g, f);
    if (!areCoprime.declassify()) return areCoprime;  // Public, as any failure is.
    const ct::Mask isInvertible = invertModulo(work_, vu[1][0], 1, f, g);
    BigPoly q(work_, 1, kLimbBits);
    assign(q[0], kQ);
    for (std::size_t i = 0; i < 2; ++i) multiplier_.addProduct(solution[i], q, vu[i]);
    return isInvertible;
  }

  static constexpr std::size_t liftBytes(Stage at) {
    return BigPoly::bytesFor(at.n, at.below().solvedBits()) + BigPoly::bytesFor(at.n, at.bits());
  }

  /// F(x) = F'(x^2) g(-x), and likewise G from f.
  PQCPP_NOINLINE void lift(BigPoly& lifted, const BigPoly& below, const BigPoly& other, Stage at) {
    const AtXSquared spread(work_, below);
    multiplier_.addProduct(lifted, spread, AtMinusX(work_, other));
    lifted.truncate(at.foundBits());
  }

  static constexpr std::size_t reduceBytes(Stage at) {
    return Arena::bytesFor<Double>(5 * at.n) + BigPoly::bytesFor(at.n, kQuotientBits);
  }

  /// Algorithm 7, on a fixed schedule: each round subtracts k 2^shift (f, g), with k of 32 bits.
  PQCPP_NOINLINE ct::Mask reduce(Pair& solution, const Pair& fg, const Level& level) {
    const std::size_t n = fg[0].degree();
    SecretArray<Double> numbers(work_, 5 * n);
    MutableFft rest = numbers.all();
    const MutableFft f = take(rest, n);
    const MutableFft g = take(rest, n);
    const MutableFft inverseNorm = take(rest, n);
    const MutableFft bigF = take(rest, n);
    const MutableFft bigG = take(rest, n);
    const Window divisor = Window::covering(level.bits);
    divisor.transform(f, fg[0]);
    divisor.transform(g, fg[1]);
    forEachValue(n, [&](auto at) PQCPP_INLINE_LAMBDA {
      at.set(inverseNorm, {reciprocal(at(f).norm() + at(g).norm()), at.splat(Double::constant(0))});
    });

    std::size_t digits = level.liftedDigits;
    std::uint32_t inRange = 1;
    for (const BigPoly& poly : solution) {
      const Window lifted(digits);
      const Double limit = level.capacity * lifted.range();
      for (std::size_t i = 0; i < n; ++i) inRange &= isBelow(lifted.estimate(poly[i]), limit);
    }

    BigPoly minusK(work_, n, kQuotientBits);
    for (std::size_t shift = level.firstShift;; shift -= std::min(shift, kBitsPerRound)) {
      const Window dividend(digits);  // 2: k = (F f* + G g*) / (f f* + g g*), rounded
      dividend.transform(bigF, solution[0]);
      dividend.transform(bigG, solution[1]);
      forEachValue(n, [&](auto at) PQCPP_INLINE_LAMBDA {
        at.set(bigF, (at(bigF).timesConjugate(at(f)) + at(bigG).timesConjugate(at(g))) *
                         at(inverseNorm).re);
      });
      const Double scale =
          simd::powerOfTwo(dividend.scale() - divisor.scale() - static_cast<int>(shift));
      const std::size_t offset = limbOf(shift);
      inverseFft(bigF, [&](std::size_t i, Double quotient) {
        const Double k = quotient * scale;
        inRange &= isBelow(k, Double::constant(0x7FFF'FFFF));
        assign(minusK[i], -std::int64_t{roundToInteger(k)} << (shift - kLimbBits * offset));
      });
      if (kDigitBits * (digits - 1) >= shift + level.likelyBits + 10) --digits;
      for (std::size_t i = 0; i < 2; ++i) {  // 3, 4
        multiplier_.addProduct(solution[i], minusK, fg[i], offset);
        solution[i].truncate(kDigitBits * digits);
      }
      if (shift == 0) break;  // 5
    }
    for (BigPoly& poly : solution) poly.truncate(level.bits);
    return ~ct::Mask::ifZero(inRange);
  }

  Arena& work_;
  BigMultiplier multiplier_;
};

/// What ntruSolve() takes at one degree.
struct Needs {
  std::size_t columns;
  std::size_t bytes;  ///< Besides the multiplier's.

  constexpr explicit Needs(Stage top)
      : columns(Solver::columnsFor(top)),
        bytes(pairBytes(top.n, top.bits()) + pairBytes(top.n, top.foundBits()) +
              std::max(Solver::solveBytes(top), Solver::equationBytes(top))) {}
};

Needs needsOf(const Parameters& p) {
  constexpr Needs k256({kMaxN / 4, 0});
  constexpr Needs k512({kMaxN / 2, 0});
  constexpr Needs k1024({kMaxN, 0});
  return p.n() == kMaxN ? k1024 : p.logN == kMinLogN ? k256 : k512;
}

}  // namespace

std::size_t ntruSolveBytes(const Parameters& p) {
  const Needs needs = needsOf(p);
  return BigMultiplier::bytesFor(needs.columns) + needs.bytes;
}

bool ntruSolve(Arena& work, const Parameters& p, Basis& basis) {
  const Stage top{p.n(), 0};
  Solver solver(work, needsOf(p).columns);
  Pair fg = zeroPair(work, top.n, top.bits());
  Pair solution = zeroPair(work, top.n, top.foundBits());
  for (std::size_t i = 0; i < p.n(); ++i) {
    assign(fg[0][i], basis.f[i]);
    assign(fg[1][i], basis.g[i]);
  }
  if (!solver.solve(solution, fg, top)) return false;
  if (!solver.satisfiesEquation(solution, fg).declassify()) return false;  // Public, likewise.

  constexpr std::int32_t kLimit = (1 << (kSolutionBits - 1)) - 1;
  std::int32_t signs = 0;
  for (std::size_t i = 0; i < p.n(); ++i) {
    const std::int32_t bigF = solution[0][i][0];
    const std::int32_t bigG = solution[1][i][0];
    signs |= (kLimit - bigF) | (kLimit + bigF) | (kLimit - bigG) | (kLimit + bigG);
    basis.bigF[i] = static_cast<std::int16_t>(bigF);
    basis.bigG[i] = static_cast<std::int16_t>(bigG);
  }
  return ct::declassified(signs >> 31) == 0;  // Public, as any other failure is.
}

PQCPP_END_BACKEND
