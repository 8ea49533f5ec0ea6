// Polynomials of Z_q[X] / (X^n + 1), and TiGER's encodings. Words wrap modulo 2^16, which q
// divides.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/ntt/ntt.h"
#include "common/ntt/ring.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"
#include "kpqc/tiger/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::tiger)

/// The first n words are the coefficients.
using Poly = std::array<std::int16_t, kMaxN>;

/// Writes the low `bits` bits of each field, most significant first.
inline void writeFields(MutableBytes out, std::span<const std::int16_t> fields, std::size_t bits) {
  std::uint32_t pending = 0;
  std::size_t pendingBits = 0;
  for (const std::int16_t field : fields) {
    pending = pending << bits | (static_cast<std::uint32_t>(field) & ((1U << bits) - 1));
    for (pendingBits += bits; pendingBits >= 8; pendingBits -= 8)
      take(out, 1)[0] = static_cast<std::uint8_t>(pending >> (pendingBits - 8));
  }
}

inline void readFields(std::span<std::int16_t> fields, Bytes in, std::size_t bits) {
  std::uint32_t pending = 0;
  std::size_t pendingBits = 0;
  for (std::int16_t& field : fields) {
    for (; pendingBits < bits; pendingBits += 8) pending = pending << 8 | take(in, 1)[0];
    pendingBits -= bits;
    field = static_cast<std::int16_t>(pending >> pendingBits & ((1U << bits) - 1));
  }
}

/// Rounds f, in place, from the modulus q to 2^bits, and writes it.
inline void compress(MutableBytes out, Poly& f, std::size_t n, std::size_t bits) {
  const std::span coefficients = std::span(f).first(n);
  const int half = 1 << (kLogQ - 1) >> bits;
  for (std::int16_t& x : coefficients) x = static_cast<std::int16_t>((x + half) >> (kLogQ - bits));
  writeFields(out, coefficients, bits);
}

inline void decompress(Poly& f, Bytes in, std::size_t n, std::size_t bits) {
  const std::span coefficients = std::span(f).first(n);
  readFields(coefficients, in, bits);
  for (std::int16_t& x : coefficients) x = static_cast<std::int16_t>(x << (kLogQ - bits));
}

/// Products over the integers, through a prime that none of their coefficients comes near. A
/// shorter ring lies in the longest one as the polynomials in X^2.
class Multiplier {
  static constexpr std::int32_t kPrime = 8380417;
  using Ring = ntt::Ring<std::int32_t, kPrime, kMaxN, 1, ntt::rootOfOrder(kPrime, 2 * kMaxN)>;
  using Reducer = ntt::Plan<Ring>::Reducer;
  static_assert(Reducer::kBound + (kMaxWeight << kLogQ) < kPrime, "shrink() gives the integer");

 public:
  /// s is a sum of at most kMaxWeight terms.
  void setFactor(const Poly& s, const Parameters& p) {
    transform(s, p);
    ntt::prepare(factor_, spectrum_);
  }

  /// sum += a s, for coefficients of a below q.
  void addProduct(Poly& sum, const Poly& a, const Parameters& p) {
    transform(a, p);
    ntt::multiply(spectrum_, spectrum_, factor_);
    ntt::inverse(words_, spectrum_);
    using Vector = simd::NttLanes<std::int32_t>;
    for (std::size_t i = 0; i < kMaxN; i += Vector::kWidth)
      Reducer::shrink(Vector::load(&words_[i])).store(&words_[i]);
    for (std::size_t t = 0; t < p.n(); ++t)
      sum[t] = static_cast<std::int16_t>(sum[t] + words_[t * (kMaxN >> p.logN)]);
  }

 private:
  void transform(const Poly& f, const Parameters& p) {
    words_.fill(0);
    for (std::size_t t = 0; t < p.n(); ++t) words_[t * (kMaxN >> p.logN)] = f[t];
    ntt::forward(spectrum_, words_);
  }

  ntt::Poly<Ring> words_;
  ntt::Spectrum<Ring> spectrum_;
  ntt::Multiplier<Ring> factor_;
};

PQCPP_END_BACKEND
