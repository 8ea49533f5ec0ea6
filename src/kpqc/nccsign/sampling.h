// ExpandA, ExpandS and SampleInBall, in the bytes of the submitters' code.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/keccak/batch.h"
#include "common/keccak/sponge.h"
#include "common/lattice/sampling.h"
#include "common/simd/target.h"
#include "kpqc/nccsign/parameters.h"
#include "kpqc/nccsign/poly.h"

PQCPP_BEGIN_BACKEND(pqcpp::nccsign)

inline constexpr keccak::Function kH = keccak::kShake256;

/// Follows the seeds of a, s1 and s2.
inline constexpr ByteArray<2> kNonceZero{};

/// ExpandA, as a job in a batch. Three bytes are a candidate, cut to the length of q. Its time
/// depends on zeta, which is public.
class UniformSampler final : public keccak::Reader {
 public:
  UniformSampler(const Parameters& p, keccak::Batch& batch, Bytes zeta)
      : p_(p), batch_(batch), job_(batch.add(keccak::kShake128, *this, {zeta, kNonceZero})) {}

  void finish(Spectrum& a) {
    batch_.await(job_);
    Ring(p_.n).fromStandardOrder(a, words_);
  }

  /// After finish(). Key generation takes no such a.
  [[nodiscard]] bool hasZero() const {
    Vector zeros = Vector::splat(0);
    forEachVector(p_, [&](std::size_t i) PQCPP_INLINE_LAMBDA {
      zeros = zeros | greater(Vector::splat(1), Vector::load(&words_[i]));
    });
    return orOfLanes(zeros) != 0;
  }

  bool read(Bytes block) override {
    const Vector mask = Vector::splat((1 << p_.qBits) - 1);
    const Vector q = Vector::splat(p_.q);
    filled_ = sampling::fillByRejection<keccak::kShake128.rate, 24>(
        words_, filled_, block, [&](Vector& fields) PQCPP_INLINE_LAMBDA {
          fields = fields & mask;
          return greater(q, fields);
        });
    return filled_ < p_.n;
  }

 private:
  Poly words_;
  const Parameters& p_;
  keccak::Batch& batch_;
  std::size_t filled_ = 0;
  keccak::Batch::Job job_;
};

/// ExpandS, for one polynomial. Two bits are a candidate: 3 is dropped, and another is 1 - s.
class SecretSampler final : public keccak::Reader {
 public:
  SecretSampler(const Parameters& p, Poly& s) : p_(p), s_(s) {}

  bool read(Bytes block) override {
    filled_ = sampling::fillByRejection<kH.rate, 2>(
        s_, filled_, block, [](Vector& fields) PQCPP_INLINE_LAMBDA {
          Vector keep = greater(Vector::splat(3), fields);
          ct::declassifyObject(keep);  // Which candidates are dropped tells nothing of the others.
          fields = Vector::splat(1) - fields;
          return keep;
        });
    return filled_ < p_.n;
  }

 private:
  const Parameters& p_;
  Poly& s_;
  std::size_t filled_ = 0;
};

/// Algorithm 1. Four bytes give the signs. A place is the next byte, followed by as many low bits
/// of the one after it as n - 1 needs. Addresses depend on the seed, which must be public.
inline void sampleInBall(const Parameters& p, Poly& c, Bytes seed) {
  keccak::Sponge sponge(kH);
  sponge.absorb(seed);
  ByteArray<kH.rate> block;
  sponge.squeeze(block);
  std::uint64_t signs = loadLittleEndian<4>(block.data());
  std::size_t next = 4;
  const auto lowBits = static_cast<std::size_t>(std::bit_width(p.n - 1)) - 8;

  std::fill_n(c.begin(), p.n, 0);
  for (std::size_t i = p.n - p.tau; i < p.n; next += 2) {
    if (next == block.size()) {
      sponge.squeeze(block);
      next = 0;
    }
    const std::size_t j =
        std::size_t{block[next]} << lowBits | (block[next + 1] & ((1U << lowBits) - 1));
    if (j > i) continue;
    c[i++] = c[j];
    c[j] = (signs & 1) == 0 ? 1 : -1;
    signs >>= 1;
  }
}

PQCPP_END_BACKEND
