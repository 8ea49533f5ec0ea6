// The one-way function AIM3, which an iv chooses and which takes pt to ct. For j < l:
//
//   x_j = A_j(pt) + b_j        x_l = (the sum of A_(l+j)(y_j)) + b_l
//   y_j = S_j(x_j)             ct = S_l(x_l) + pt
//
// The matrices A are over GF(2), and the S-boxes are S_j(x) = (x^(2^e_j) + 1) / x.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/base/constant_time.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/status.h"
#include "kpqc/aimer/elements.h"
#include "kpqc/aimer/field.h"
#include "kpqc/aimer/parameters.h"
#include "kpqc/aimer/symmetric.h"

PQCPP_BEGIN_BACKEND(pqcpp::aimer)

/// An invertible matrix, as two triangular factors that share n random rows. Row i of a factor has
/// bit i set, and the random bits on one side of it. The factor kBelow is applied first.
class FactoredMatrix {
 public:
  enum class Side : std::uint8_t { kBelow, kAbove };

  FactoredMatrix(std::size_t n, Bytes rows) : rows_(rows.data()), n_(n) {}

  /// The sum of the product's rows i for which x has bit i.
  [[nodiscard]] Element apply(const Element& x) const {
    return applyFactor<Side::kAbove>(applyFactor<Side::kBelow>(x));
  }

  template <Side kSide>
  void writeFactor(Slices rows) const {
    rows.clear();
    for (std::size_t w = 0; w < n_ / 64; ++w) {
      forEachWord<kSide>(w, [&](std::size_t i, std::uint64_t word)
                                PQCPP_INLINE_LAMBDA { storeLittleEndian(rows.at(w, i), word); });
    }
  }

 private:
  /// Calls visit(i, word w of row i) for each row of a factor in which that word is not fixed at 0.
  template <Side kSide, class Visit>
  PQCPP_INLINE void forEachWord(std::size_t w, const Visit& visit) const {
    const auto random = [&](std::size_t i) PQCPP_INLINE_LAMBDA {
      return loadLittleEndian(rows_ + i * (n_ / 8) + 8 * w);
    };
    std::uint64_t bit = 1;
    for (std::size_t i = 64 * w; i < 64 * w + 64; ++i, bit *= 2)
      visit(i, bit | (random(i) & (kSide == Side::kBelow ? bit - 1 : 0 - bit)));
    const std::size_t end = kSide == Side::kBelow ? n_ : 64 * w;
    for (std::size_t i = kSide == Side::kBelow ? 64 * w + 64 : 0; i < end; ++i) visit(i, random(i));
  }

  template <Side kSide>
  [[nodiscard]] Element applyFactor(const Element& x) const {
    std::array<std::int8_t, 8 * kMaxElementBytes> hasBit;  // All ones or zero.
    for (std::size_t i = 0; i < n_; i += 8) {
      const std::uint64_t bits = x.words[i / 64] >> i % 64;
      simd::unroll<8>([&](auto k) PQCPP_INLINE_LAMBDA {
        hasBit[i + k] = static_cast<std::int8_t>(0 - (bits >> k & 1));
      });
    }
    touchMemory(hasBit.data());  // The optimiser must not know that each has only two values.

    Element image;
    for (std::size_t w = 0; w < n_ / 64; ++w) {
      std::uint64_t sum = 0;
      forEachWord<kSide>(w, [&](std::size_t i, std::uint64_t word) PQCPP_INLINE_LAMBDA {
        sum ^= word & static_cast<std::uint64_t>(hasBit[i]);
      });
      image.words[w] = sum;
    }
    return image;
  }

  const std::uint8_t* rows_;
  std::size_t n_;
};

/// What a signature proves to know: pt, and the output of each S-box.
struct Witness {
  Element pt;
  std::array<Element, kMaxSboxes> y;
};

class Aim3 {
 public:
  /// XOF(iv) gives the rows of A_0 ... A_(2l-1), and then b_0 ... b_l.
  Aim3(Arena& home, const Parameters& p, Bytes iv)
      : p_(p), constants_(home.take<std::uint8_t>(constantBytes(p))) {
    keccak::hash(xof(p), constants_, {iv});
  }

  static constexpr std::size_t bytesTaken(const Parameters& p) {
    return Arena::bytesFor<std::uint8_t>(constantBytes(p));
  }

  [[nodiscard]] FactoredMatrix a(std::size_t j) const {
    return {p_.n, constants_.subspan(p_.bytes(j * p_.n))};
  }

  [[nodiscard]] Element b(std::size_t j) const {
    return Element::from(constants_.subspan(p_.bytes(2 * p_.l * p_.n + j), p_.bytes()));
  }

  /// Finds the S-boxes' outputs for the witness's pt. Then ct is y_l + pt.
  Status evaluate(Witness& witness) const {
    const Field field(p_.n);
    std::uint32_t anyInputIsZero = 0;
    const auto sbox = [&](std::size_t j, const Element& x) {
      anyInputIsZero |= x.isZero().as<std::uint32_t>();
      return field.product(field.frobenius(x, p_.exponents[j]) + kOne, field.inverse(x));
    };

    Element lastInput = b(p_.l);
    for (std::size_t j = 0; j < p_.l; ++j) {
      witness.y[j] = sbox(j, a(j).apply(witness.pt) + b(j));
      lastInput = lastInput + a(p_.l + j).apply(witness.y[j]);
    }
    witness.y[p_.l] = sbox(p_.l, lastInput);
    // True for all but l + 1 values of pt in 2^n, and the caller is told.
    return require(ct::declassified(anyInputIsZero) == 0,
                   "the secret gives an S-box the input zero, so it is no key");
  }

 private:
  static constexpr std::size_t constantBytes(const Parameters& p) {
    return p.bytes(2 * p.l * p.n + p.sboxes());
  }

  const Parameters& p_;
  MutableBytes constants_;
};

PQCPP_END_BACKEND
