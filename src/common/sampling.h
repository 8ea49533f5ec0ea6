// Turning pseudorandom bytes into coefficients.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "common/bytes.h"
#include "common/keccak/batch.h"
#include "common/ntt/ntt.h"
#include "common/packing.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::sampling)

/// Samples a uniform transform from SHAKE128: each field of kFieldBits bits is cut to the length of
/// q, and kept if it is below q. This is SampleNTT of FIPS 203 and RejNTTPoly of FIPS 204.
/// Its time depends on the stream, which must be public.
template <class Ring, std::size_t kFieldBits>
class UniformReader final : public keccak::Reader {
  using Word = typename Ring::Word;
  using Vector = simd::Lanes<Word>;
  static constexpr std::size_t kCandidates = std::size_t{8} * keccak::kShake128.rate / kFieldBits;
  static_assert(kCandidates % Vector::kWidth == 0);

 public:
  UniformReader& into(ntt::Spectrum<Ring>& target) {
    target_ = &target;
    filled_ = 0;
    return *this;
  }

  bool read(Bytes block) override {
    const std::size_t missing = Ring::kN - filled_;
    if (missing >= kCandidates) {
      filled_ += sift(&(*target_)[filled_], block, missing);
    } else {
      std::array<Word, kCandidates> kept;
      const std::size_t count = std::min(missing, sift(kept.data(), block, missing));
      std::memcpy(&(*target_)[filled_], kept.data(), opaque(count * sizeof(Word)));
      filled_ += count;
    }
    if (filled_ < Ring::kN) return true;
    ntt::fromStandardOrder(*target_, *target_);
    return false;
  }

 private:
  /// Writes at most kCandidates words, and may stop once `wanted` are good.
  static std::size_t sift(Word* out, Bytes block, std::size_t wanted) {
    constexpr auto kMask =
        static_cast<Word>(std::bit_ceil(static_cast<std::uint32_t>(Ring::kQ)) - 1);
    std::size_t count = 0;
    for (std::size_t i = 0; i < kCandidates && count < wanted; i += Vector::kWidth) {
      const Vector candidates =
          simd::unpack<Word, kFieldBits>(&block[i * kFieldBits / 8]) & Vector::splat(kMask);
      count += storeKept(out + count, candidates, greater(Vector::splat(Ring::kQ), candidates));
    }
    return count;
  }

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
