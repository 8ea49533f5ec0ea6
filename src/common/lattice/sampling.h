// Turning pseudorandom bytes into coefficients.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "common/base/bytes.h"
#include "common/keccak/batch.h"
#include "common/lattice/packing.h"
#include "common/ntt/ntt.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::sampling)

consteval std::size_t largestDivisor(std::size_t number, std::size_t limit) {
  while (number % limit != 0) --limit;
  return limit;
}

/// Rejection sampling from one block of kRate bytes, read as fields of kFieldBits bits.
/// rule(fields) turns fields into values, and returns a public mask of those to keep. They go into
/// `words` from `filled` on, as far as they fit. Returns the new `filled`.
template <std::size_t kRate, std::size_t kFieldBits, class Word, std::size_t kN, class Rule>
std::size_t fillByRejection(std::array<Word, kN>& words, std::size_t filled, Bytes block,
                            const Rule& rule) {
  using Vector = simd::Lanes<Word>;
  constexpr std::size_t kCandidates = 8 * kRate / kFieldBits;
  constexpr std::size_t kVectorBytes = Vector::kWidth * kFieldBits / 8;
  constexpr std::size_t kVectors = (kCandidates + Vector::kWidth - 1) / Vector::kWidth;
  constexpr std::size_t kOverlap = kVectors * Vector::kWidth - kCandidates;
  // Each store's address depends on the vectors before it. Working out a whole group of them first
  // leaves only one addition between two stores. A microcontroller has no registers for that.
  constexpr std::size_t kGroup =
      kIsMicrocontroller
          ? 1
          : largestDivisor(kVectors, std::min<std::size_t>(simd::kVectorsInFlight<Word>, 8));

  for (std::size_t first = 0; first < kVectors && filled < kN; first += kGroup) {
    std::array<Vector, kGroup> values;
    std::array<Vector, kGroup> keep;
    simd::unroll<kGroup>([&](auto i) PQCPP_INLINE_LAMBDA {
      // The last vector ends with the block, and drops the fields that the one before it had.
      const bool overlaps = kOverlap != 0 && first + i + 1 == kVectors;
      const std::size_t start = overlaps ? kRate - kVectorBytes : (first + i) * kVectorBytes;
      values[i] = simd::unpack<Word, kFieldBits>(&block[start]);
      keep[i] = rule(values[i]);
      if (overlaps) {
        const Vector lanes = Vector::load(simd::kLaneNumbers<Word>.data());
        keep[i] = keep[i] & greater(lanes, Vector::splat(static_cast<Word>(kOverlap - 1)));
      }
    });

    // storeKept() writes whole vectors, so the last of them go through a buffer.
    std::array<Word, kGroup * Vector::kWidth> tail;
    const bool fits = filled + tail.size() <= kN;
    Word* const out = fits ? &words[filled] : tail.data();
    std::size_t kept = 0;
    simd::unroll<kGroup>(
        [&](auto i) PQCPP_INLINE_LAMBDA { kept += storeKept(out + kept, values[i], keep[i]); });
    if (!fits) {
      kept = std::min(kept, kN - filled);
      std::memcpy(&words[filled], tail.data(), opaque(kept * sizeof(Word)));
    }
    filled += kept;
  }
  return filled;
}

/// Samples a uniform transform from SHAKE128: each field of kFieldBits bits is cut to the length of
/// q, and kept if it is below q. This is SampleNTT of FIPS 203 and RejNTTPoly of FIPS 204.
/// Its time depends on the stream, which must be public.
template <class Ring, std::size_t kFieldBits>
class UniformReader final : public keccak::Reader {
  using Word = typename Ring::Word;
  using Vector = simd::Lanes<Word>;
  static constexpr auto kMask =
      static_cast<Word>(std::bit_ceil(static_cast<std::uint32_t>(Ring::kQ)) - 1);

 public:
  UniformReader& into(ntt::Spectrum<Ring>& target) {
    target_ = &target;
    filled_ = 0;
    return *this;
  }

  bool read(Bytes block) override {
    filled_ = fillByRejection<keccak::kShake128.rate, kFieldBits>(
        *target_, filled_, block, [](Vector& fields) PQCPP_INLINE_LAMBDA {
          fields = fields & Vector::splat(kMask);
          return greater(Vector::splat(Ring::kQ), fields);
        });
    if (filled_ < Ring::kN) return true;
    ntt::fromStandardOrder(*target_, *target_);
    return false;
  }

 private:
  ntt::Spectrum<Ring>* target_ = nullptr;
  std::size_t filled_ = 0;
};

/// The centred binomial distribution (FIPS 203, Algorithm 8): the sum of kEta bits, less the sum of
/// the next kEta. Reads kN * kEta / 4 bytes.
template <int kEta, std::size_t kN>
void centredBinomial(std::array<std::int16_t, kN>& out, Bytes in) {
  using Vector = simd::Lanes<std::int16_t>;
  packing::decode<2 * kEta>(out, in, [](Vector bits) PQCPP_INLINE_LAMBDA {
    // Both sums grow side by side, one at bit 0 and the other at bit kEta.
    Vector sums = Vector::splat(0);
    simd::unroll<kEta>([&](auto i) PQCPP_INLINE_LAMBDA {
      sums = sums + (simd::shiftRight<i>(bits) & Vector::splat(1 | 1 << kEta));
    });
    return (sums & Vector::splat((1 << kEta) - 1)) - simd::shiftRight<kEta>(sums);
  });
}

PQCPP_END_BACKEND
