// The masks y: uniform in a ball. A Gaussian vector with two more coordinates is scaled to the
// sphere, and those two are dropped (Voelker, Gosmann and Stewart, 2017).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/keccak/batch.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "kpqc/haetae/fixed_point.h"
#include "kpqc/haetae/gaussian.h"
#include "kpqc/haetae/parameters.h"
#include "kpqc/haetae/poly.h"
#include "kpqc/haetae/sampling.h"

PQCPP_BEGIN_BACKEND(pqcpp::haetae)

/// SHAKE256(seed || n) for n = 0, 1, ...: signs, and then candidates. The streams depend on a
/// counter alone, so they are made a lane's worth at a time, whichever attempts they will serve.
class GaussianStreams {
 public:
  /// The seed must outlive the streams.
  explicit GaussianStreams(Bytes seed) : seed_(seed) {}

  /// Fills the signs and the samples from the next stream.
  void next(Bits& signs, Samples& samples) {
    if (count_ % keccak::kParallel == 0) startSeveral();
    const MutableBytes head = s_.heads[count_ % keccak::kParallel];
    const MutableBytes run = head.subspan(signs.size());
    append(signs, head.first(signs.size()));
    s_.candidates.sample(samples, run);
    if (!samples.unfilled.empty()) {
      keccak::Sponge sponge(kH);
      sponge.absorb(seed_);
      sponge.absorb(twoBytes(count_));
      sponge.squeeze(head);
      while (!samples.unfilled.empty()) {
        sponge.squeeze(run);
        s_.candidates.sample(samples, run);
      }
    }
    ++count_;
  }

  /// The first byte of the next stream, which is not used up by this.
  [[nodiscard]] std::uint8_t peek() const {
    if (count_ % keccak::kParallel != 0) return s_.heads[count_ % keccak::kParallel].front();
    ByteArray<1> first;
    keccak::hash(kH, first, {seed_, twoBytes(count_)});
    return first.front();
  }

 private:
  void startSeveral() {
    for (std::size_t i = 0; i < keccak::kParallel; ++i)
      batch_.add(kH, s_.heads[i], {seed_, twoBytes(count_ + i)});
    batch_.finish();
  }

  struct Secrets {
    Candidates candidates;
    std::array<ByteArray<sizeof(Bits) + Candidates::kBytes>, keccak::kParallel> heads;
  };

  Wiped<Secrets> s_;
  keccak::Batch batch_;
  Bytes seed_;
  std::size_t count_ = 0;
};

/// Replaces each sample by its product with `factor`, rounded to 13 fraction bits. In integers that
/// is (sample factor + 2^122 + 2^59 + 2^31) >> 123: three roundings, one after another.
PQCPP_NOINLINE inline void scaleSamples(std::span<std::uint64_t, kN> samples, DoubleWord factor) {
  const Limbs factorLow = Limbs::splat(lowBits(factor.low, 52));
  const Limbs factorHigh = Limbs::splat(lowBits(shiftedRight<52>(factor).low, 52));
  for (std::size_t i = 0; i < kN; i += Limbs::kWidth) {
    const Limbs low = Limbs::load(&samples[i]) & Limbs::splat(lowBits(~std::uint64_t{0}, 52));
    const Limbs high = Limbs::load(&samples[i]).shiftedRight<52>();
    Limbs column = addLowProduct(Limbs::splat(std::uint64_t{1} << 31), low, factorLow);
    column =
        addHighProduct(column.shiftedRight<52>() + Limbs::splat(1 << (59 - 52)), low, factorLow);
    column = addLowProduct(addLowProduct(column, low, factorHigh), high, factorLow);
    column =
        addHighProduct(column.shiftedRight<52>() + Limbs::splat(1 << (122 - 104)), low, factorHigh);
    column = addLowProduct(addHighProduct(column, high, factorLow), high, factorHigh);
    column.shiftedRight<123 - 104>().store(&samples[i]);
  }
}

class HyperballSampler {
 public:
  /// The seed must outlive the sampler.
  HyperballSampler(const Parameters& p, Bytes seed) : p_(p), streams_(seed) {}

  /// Draws l + k polynomials. Fails if rounding has taken them out of the ball.
  [[nodiscard]] bool draw(std::span<Poly> y) {
    Samples samples{};
    for (std::size_t i = 0; i < y.size(); ++i) {
      samples.unfilled = std::span(s_.magnitudes[i]).first(i < 2 ? kN + 1 : kN);
      streams_.next(s_.signs[i], samples);
    }
    const DoubleWord factor = scaleToSphere(samples.sumOfSquares, p_);
    SquaredNorm norm;
    for (std::size_t i = 0; i < y.size(); ++i) {
      scaleSamples(std::span(s_.magnitudes[i]).first<kN>(), factor);
      for (std::size_t n = 0; n < kN; ++n) y[i][n] = static_cast<std::int32_t>(s_.magnitudes[i][n]);
      generate(y[i], [&](std::size_t n) PQCPP_INLINE_LAMBDA {
        return negatedWhere(masksAt(s_.signs[i], n), at(y[i], n));
      });
      norm.add(y[i]);
    }
    // A mask that fails is dropped before it meets the key.
    return norm.ifWithin(inFixedPoint(p_.b0Squared)).declassify();
  }

  /// The random bits that go with the latest mask.
  [[nodiscard]] std::uint8_t coins() const { return streams_.peek(); }

 private:
  struct Secrets {
    alignas(
        kVectorAlignment) std::array<std::array<std::uint64_t, kN + 8>, kMaxL + kMaxK> magnitudes;
    std::array<Bits, kMaxL + kMaxK> signs;
  };

  const Parameters& p_;
  Wiped<Secrets> s_;
  GaussianStreams streams_;
};

PQCPP_END_BACKEND
