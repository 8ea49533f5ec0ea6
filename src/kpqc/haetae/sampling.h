// Expanding seeds into the matrix, the secrets and the challenge.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/keccak/batch.h"
#include "common/keccak/sponge.h"
#include "common/lattice/sampling.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "kpqc/haetae/parameters.h"
#include "kpqc/haetae/poly.h"

PQCPP_BEGIN_BACKEND(pqcpp::haetae)

inline constexpr keccak::Function kH = keccak::kShake256;

inline ByteArray<2> twoBytes(std::size_t number) {
  return {static_cast<std::uint8_t>(number), static_cast<std::uint8_t>(number >> 8)};
}

/// Half of the left part of the public matrix, modulo q: each row is A0 / 2, and then a row of A.
class Matrix {
 public:
  static constexpr std::size_t bytesFor(const Parameters& p) {
    return Arena::bytesFor<Spectrum>(p.k * p.l);
  }

  Matrix(Arena& memory, const Parameters& p)
      : columns_(p.l), entries_(memory.take<Spectrum>(p.k * p.l)) {}

  std::span<Spectrum> row(std::size_t i) { return entries_.subspan(i * columns_, columns_); }
  [[nodiscard]] std::span<const Spectrum> row(std::size_t i) const {
    return entries_.subspan(i * columns_, columns_);
  }

 private:
  std::size_t columns_;
  std::span<Spectrum> entries_;
};

class MatrixSampler {
 public:
  /// Fills in A. For a set that rounds its public key, also samples the vector a. Finishes the
  /// batch.
  void expand(Matrix& matrix, const Parameters& p, Bytes rho, keccak::Batch& batch) {
    for (std::size_t i = 0; i < p.k; ++i) {
      const auto start = [&](std::size_t column, std::size_t number) {
        batch.add(keccak::kShake128, readers_[i][column].into(matrix.row(i)[column]),
                  {rho, twoBytes(number)});
      };
      for (std::size_t j = 0; j + 1 < p.l; ++j) start(1 + j, 256 * i + j);
      if (p.roundsPublicKey) start(0, 256 * p.k + p.l - 1 + i);
    }
    batch.finish();
    // Unlike those of A, the words of a are coefficients.
    for (std::size_t i = 0; p.roundsPublicKey && i < p.k; ++i)
      ntt::toStandardOrder<Ring>(a_[i], matrix.row(i)[0]);
  }

  [[nodiscard]] const Poly& a(std::size_t i) const { return a_[i]; }

 private:
  std::array<Poly, kMaxK> a_;
  std::array<std::array<sampling::UniformReader<Ring, 16>, kMaxL>, kMaxK> readers_;
};

/// Uniform coefficients in {-1, 0, 1}: five digits in base 3 from each byte below 243, lowest
/// first. It is its owner's to wipe.
class TernaryReader final : public keccak::Reader {
 public:
  TernaryReader& into(Poly& target) {
    target_ = &target;
    filled_ = 0;
    return *this;
  }

  bool read(Bytes block) override {
    std::size_t filled = filled_;
    for (std::size_t i = 0; i < block.size() && filled < kN; ++i) {
      storeLittleEndian(&numbers_[filled], block[i] * std::uint64_t{0x01'0101'0101});
      // Which bytes are dropped says nothing about the others.
      filled += ct::declassified(static_cast<std::size_t>((block[i] - 243) >> 31 & 5));
    }
    filled_ = filled;
    if (filled < kN) return true;

    generate(*target_, [&](std::size_t n) PQCPP_INLINE_LAMBDA {
      const Vector number = simd::unpack<std::int32_t, 8>(&numbers_[n]);
      const Vector shifted = quotient(number, Vector::load(&kReciprocals[n]));
      // The digit 2 stands for -1.
      const Vector above = quotient(shifted + Vector::splat(1), Vector::splat(kReciprocals[1]));
      return shifted - above - above - above;
    });
    return false;
  }

 private:
  /// 2^16 over the value of each coefficient's place in its byte, rounded up: exact for a byte.
  static constexpr auto kReciprocals = [] {
    std::array<std::int32_t, kN> reciprocals{};
    for (std::size_t n = 0; n < kN; ++n)
      reciprocals[n] = (1 << 16) / std::array{1, 3, 9, 27, 81}[n % 5] + 1;
    return reciprocals;
  }();

  PQCPP_INLINE static Vector quotient(Vector number, Vector reciprocal) {
    return simd::shiftRight<16>(mulLow(number, reciprocal));
  }

  ByteArray<kN + 8> numbers_;  ///< For each coefficient, the byte that it comes from.
  Poly* target_ = nullptr;
  std::size_t filled_ = 0;
};

/// c, from the sponge that has absorbed the commitment. Its time depends on the sponge's output.
inline void sampleChallenge(Bits& c, keccak::Sponge& sponge, const Parameters& p) {
  ByteArray<kH.rate> block;
  const auto squeeze = [&] {
    sponge.squeeze(block);
    // A hash of w1, which has too much entropy to guess. A verifier recomputes it, or else it is
    // never used again: the chance of a rejection is the same for every c and every key.
    ct::declassify(block);
  };
  squeeze();

  if (2 * p.tau == kN) {  // Of a string and its complement, the lighter, or else the even one.
    append(c, Bytes(block).first(c.size()));
    std::size_t weight = 0;
    for (std::size_t i = 0; i < kN; ++i) weight += (c[i / 8] >> (i % 8)) & 1U;  // Without libgcc.
    if (weight + c[0] % 2 <= p.tau) return;
    for (std::uint8_t& byte : c) byte = static_cast<std::uint8_t>(~byte);
    return;
  }

  c.fill(0);
  std::size_t next = 0;
  for (std::size_t i = kN - p.tau; i < kN;) {  // A Fisher-Yates shuffle of tau ones.
    if (next == block.size()) {
      squeeze();
      next = 0;
    }
    const std::size_t j = block[next++];
    if (j > i) continue;
    const std::size_t place = (c[j / 8] >> j % 8 & 1) != 0 ? i : j;
    c[place / 8] |= static_cast<std::uint8_t>(1U << place % 8);
    ++i;
  }
}

PQCPP_END_BACKEND
