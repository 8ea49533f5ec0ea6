// Polynomials of Z[X] / (X^n - 1), and the reductions of the specification. Words wrap modulo 2^16,
// which q divides. Phi_1 is X - 1, and Phi_n is 1 + X + ... + X^(n-1).
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"
#include "ntru/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntru)

using Vector = simd::Lanes<std::int16_t>;
inline constexpr std::size_t kWidth = Vector::kWidth;

/// The low 16 bits.
constexpr std::int16_t word(std::integral auto x) { return static_cast<std::int16_t>(x); }

/// Room for the largest set, of which a smaller one uses and wipes only the start.
template <class Element, std::size_t kCapacity>
class Buffer {
 public:
  explicit Buffer(std::size_t size) : size_(size) {}
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { wipe(elements_.data(), size_ * sizeof(Element)); }

  std::span<Element> span() { return std::span(elements_).first(size_); }
  Element& operator[](std::size_t i) { return elements_[i]; }
  const Element& operator[](std::size_t i) const { return elements_[i]; }

 private:
  alignas(kVectorAlignment / 2) std::array<Element, kCapacity> elements_;
  std::size_t size_;
};

/// n coefficients and then a vector of zeros, so that loops need no partial vectors.
class Poly {
 public:
  explicit Poly(std::size_t n) : words_(n + kWidth), n_(n) { clearTail(); }

  [[nodiscard]] std::size_t size() const { return n_; }
  std::int16_t& operator[](std::size_t i) { return words_[i]; }
  const std::int16_t& operator[](std::size_t i) const { return words_[i]; }
  [[nodiscard]] std::int16_t last() const { return words_[n_ - 1]; }

  /// The coefficients from number i on, for i <= n.
  [[nodiscard]] PQCPP_INLINE Vector lanes(std::size_t i) const { return Vector::load(&words_[i]); }

  /// Sets the coefficients from each i = first, first + kWidth, ... on to lanesAt(i).
  template <class Function>
  PQCPP_INLINE void assign(const Function& lanesAt, std::size_t first = 0) {
    for (std::size_t i = first, n = n_; i < n; i += kWidth) lanesAt(i).store(&words_[i]);
    clearTail();
  }

  template <class Function>
  PQCPP_INLINE void transform(const Function& map) {
    assign([&](std::size_t i) PQCPP_INLINE_LAMBDA { return map(lanes(i)); });
  }

  void copy(const Poly& other) { std::copy_n(&other[0], n_, &words_[0]); }

  /// Restores the zeros, after vectors were stored directly.
  void clearTail() { Vector::splat(0).store(&words_[n_]); }

 private:
  Buffer<std::int16_t, kLargest.n + kWidth> words_;
  std::size_t n_;
};

/// The sum of all the lanes of lanesAt(0), lanesAt(kWidth), ..., below n.
template <class Function>
PQCPP_INLINE std::int16_t sumOver(std::size_t n, const Function& lanesAt) {
  Vector sums = Vector::splat(0);
  for (std::size_t i = 0; i < n; i += kWidth) sums = sums + lanesAt(i);
  std::array<std::int16_t, kWidth> words;
  sums.store(words.data());
  std::int16_t total = 0;
  for (const std::int16_t x : words) total = word(total + x);
  return total;
}

/// f(1)
inline std::int16_t sum(const Poly& f) {
  return sumOver(f.size(), [&](std::size_t i) PQCPP_INLINE_LAMBDA { return f.lanes(i); });
}

/// The sum of f_i f_(i + shift), for a shift of 0 or 1.
inline std::int16_t correlation(const Poly& f, std::size_t shift) {
  return sumOver(f.size(), [&](std::size_t i) PQCPP_INLINE_LAMBDA {
    return mulLow(f.lanes(i), f.lanes(i + shift));
  });
}

inline ct::Mask isZero(std::int16_t x) { return ct::Mask::ifZero(static_cast<std::uint16_t>(x)); }

inline ct::Mask isZero(const Poly& f) {
  Vector bits = Vector::splat(0);
  for (std::size_t i = 0; i < f.size(); i += kWidth) bits = bits | f.lanes(i);
  return ct::Mask::ifZero(orOfLanes(bits));
}

/// -1, 0 or 1, for |x| < 2^14: the quotient's estimate is off by under |x| / (3 * 2^15), and x / 3
/// is at least 1/6 from where rounding changes.
PQCPP_INLINE Vector mod3(Vector x) {
  return x - mulLow(mulHighRounded(x, Vector::splat(10923)), Vector::splat(3));
}

/// The same for one word.
inline std::int16_t residueMod3(std::int16_t x) {
  return word(x - 3 * ((x * 10923 + (1 << 14)) >> 15));
}

/// Rq(f): coefficients in [-q/2, q/2).
inline void reduceModQ(Poly& f, int q) {
  const Vector half = Vector::splat(word(q >> 1));
  const Vector mask = Vector::splat(word(q - 1));
  f.transform([&](Vector x) PQCPP_INLINE_LAMBDA { return ((x + half) & mask) - half; });
}

/// f += constant Phi_n
inline void addToAll(Poly& f, std::int16_t constant) {
  f.transform([constant](Vector x) PQCPP_INLINE_LAMBDA { return x + Vector::splat(constant); });
}

/// Sq(f): the representative modulo (q, Phi_n) of degree below n - 1.
inline void reduceToSq(Poly& f, int q) {
  addToAll(f, word(-f.last()));
  reduceModQ(f, q);
}

/// S3(f): the ternary one modulo (3, Phi_n). Coefficients must differ by less than 2^14.
inline void reduceToS3(Poly& f) {
  const Vector last = Vector::splat(f.last());
  f.transform([&](Vector x) PQCPP_INLINE_LAMBDA { return mod3(x - last); });
}

inline void scale(Poly& f, std::int16_t factor) {
  f.transform([factor](Vector x) PQCPP_INLINE_LAMBDA { return mulLow(x, Vector::splat(factor)); });
}

/// f += g, or f -= g for a negative kSign.
template <int kSign = 1>
void add(Poly& f, const Poly& g) {
  f.assign([&](std::size_t i) PQCPP_INLINE_LAMBDA {
    return kSign < 0 ? f.lanes(i) - g.lanes(i) : f.lanes(i) + g.lanes(i);
  });
}

/// out = Phi_1 f, in another polynomial.
inline void multiplyByPhi1(Poly& out, const Poly& f) {
  out.assign([&](std::size_t i) PQCPP_INLINE_LAMBDA { return f.lanes(i - 1) - f.lanes(i); }, 1);
  out[0] = word(f.last() - f[0]);
}

/// out = (f - t Phi_n) / Phi_1, by running sums. The last coefficient is n t - f(1), which is zero
/// modulo whatever the division is exact for.
inline void divideByPhi1(Poly& out, const Poly& f, std::int16_t t) {
  int running = 0;
  for (std::size_t i = 0, n = f.size(); i < n; ++i) {
    running += t - f[i];
    out[i] = word(running);
  }
}

/// Whether every coefficient is -1, 0 or 1, and the last is 0. They must be reduced modulo q.
inline ct::Mask isTernary(const Poly& f) {
  const Vector one = Vector::splat(1);
  Vector faults = Vector::splat(f.last());
  for (std::size_t i = 0; i < f.size(); i += kWidth) {
    faults = faults | greater(f.lanes(i), one) | greater(Vector::splat(-1), f.lanes(i));
  }
  return ct::Mask::ifZero(orOfLanes(faults));
}

/// Whether a ternary polynomial has weight / 2 ones, and as many minus ones.
inline ct::Mask isFixedType(const Poly& f, std::size_t weight) {
  return isZero(sum(f)) & isZero(word(correlation(f, 0) - word(weight)));
}

/// out[i] = f[(i - m) mod n], where `out` has 2m words and n <= m <= 2n. These are the diagonals of
/// the matrix that multiplies by f: its entry (i, j) is out[m + i - j].
inline void writeDiagonals(std::span<std::int16_t> out, const Poly& f) {
  for (std::size_t from = 2 * f.size() - out.size() / 2; !out.empty(); from = 0) {
    const std::span<std::int16_t> part = take(out, std::min(f.size() - from, out.size()));
    std::copy_n(&f[from], part.size(), part.data());
  }
}

PQCPP_END_BACKEND
