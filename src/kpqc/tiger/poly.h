// Polynomials of Z_q[X] / (X^n + 1), and TiGER's encodings. Words wrap modulo 2^16, which q
// divides.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"
#include "kpqc/tiger/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::tiger)

using Vector = simd::Lanes<std::int16_t>;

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

/// The coefficients of -a and then of a, so that n in a row are those of X^j a.
class Rotations {
 public:
  void set(const Poly& a, std::size_t n) {
    for (std::size_t t = 0; t < n; ++t) {
      words_[t] = static_cast<std::int16_t>(-a[t]);
      words_[n + t] = a[t];
    }
  }

  /// sum += a s. Every coefficient of s is multiplied by, since which of them are zero is secret.
  void addProduct(Poly& sum, const Poly& s, std::size_t n) const {
    for (std::size_t j = 0; j < n; ++j) {
      const Vector factor = Vector::splat(s[j]);
      for (std::size_t t = 0; t < n; t += Vector::kWidth)
        (Vector::load(&sum[t]) + mulLow(Vector::load(&words_[n - j + t]), factor)).store(&sum[t]);
    }
  }

 private:
  std::array<std::int16_t, 2 * kMaxN> words_;
};

PQCPP_END_BACKEND
