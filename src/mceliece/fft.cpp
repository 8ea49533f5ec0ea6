// fft_plan.h explains a level. All the polynomials of one lie interleaved in a single slice, so the
// recursion is unrolled: every split first, and then every butterfly. sumPowers() takes the
// transpose of each step, in the opposite order.
#include "mceliece/fft.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/simd/bits.h"
#include "mceliece/fft_plan.h"
#include "mceliece/field.h"

PQCPP_BEGIN_BACKEND(pqcpp::mceliece)
namespace {

enum class Direction : std::uint8_t { kForward, kTransposed };

/// Each four blocks of 2^kBit lanes, as a polynomial, are divided by (x^2 + x)^(2^kBit): the third
/// block gains the fourth, and then the second gains the third.
template <Direction kDirection, std::size_t kBit>
PQCPP_INLINE void divideBlocks(Slice& f) {
  constexpr bool kForward = kDirection == Direction::kForward;
  for (Plane& plane : f.planes) {
    auto& w = plane.words;
    if constexpr (kBit == 6) {
      w[2] ^= w[kForward ? 3 : 1];
      w[kForward ? 1 : 3] ^= w[2];
    } else if constexpr (kBit == 5) {
      for (std::size_t i = 0; i < Plane::kWords; i += 2) {
        w[i + 1] ^= w[kForward ? i + 1 : i] >> 32;
        w[kForward ? i : i + 1] ^= w[i + 1] << 32;
      }
    } else {
      constexpr int kBlock = 1 << kBit;
      const Bits third =
          Bits::splat(simd::kLanesWithBit[kBit + 1].words[0] & ~simd::kLanesWithBit[kBit].words[0]);
      Bits x = load(plane);
      x = x ^ ((kForward ? x >> kBlock : x << kBlock) & third);
      store(plane, x ^ (kForward ? (x & third) >> kBlock : (x & third) << kBlock));
    }
  }
}

template <std::size_t kBit>
PQCPP_NOINLINE void swapLaneBit(Slice& a, Slice& b) {
  for (std::size_t i = 0; i < Slice::kPlanes; ++i) {
    Bits low = load(a.planes[i]);
    Bits high = load(b.planes[i]);
    simd::swapLaneBit<kBit>(low, high);
    store(a.planes[i], low);
    store(b.planes[i], high);
  }
}

constexpr std::array kSwapLaneBit{swapLaneBit<0>, swapLaneBit<1>, swapLaneBit<2>, swapLaneBit<3>,
                                  swapLaneBit<4>, swapLaneBit<5>, swapLaneBit<6>, swapLaneBit<7>};

template <Direction kDirection>
class Transform {
  static constexpr bool kForward = kDirection == Direction::kForward;

 public:
  Transform(Field field, std::span<Slice> values)
      : field_(field), values_(values), sliceLevels_(field.m() - Plane::kLogLanes) {
    const auto use = [this](const auto& plan) {
      twists_ = plan.twists;
      sliceFactors_ = plan.sliceFactors;
      laneFactors_ = plan.laneFactors;
    };
    field.m() == 12 ? use(kFftPlan<12>) : use(kFftPlan<13>);
  }

  /// Leaves one constant for each leaf of the recursion. Bit l of its lane's number says whether
  /// level l chose f0 or f1.
  void splitPolynomial(Slice& f) const {
    const std::size_t levels = twists_.size();
    for (std::size_t step = 0; step < levels; ++step) {
      const std::size_t level = inOrder(step, levels);
      if (kForward) field_.multiply(f, f, twists_[level]);
      simd::unroll<7>([&](auto i) PQCPP_INLINE_LAMBDA {
        constexpr std::size_t kBit = kForward ? 6 - i : i;
        if (kBit >= level && kBit + 2 <= levels) divideBlocks<kDirection, kBit>(f);
      });
      if (!kForward) field_.multiply(f, f, twists_[level]);
    }
  }

  /// Copies each leaf's constant from the first slice to the 32 points at which it is evaluated.
  void spreadLeaves() const {
    if (kForward) shareUpperHalf();
    for (std::size_t step = 0; step < sliceLevels_; ++step) {
      const std::size_t level = inOrder(step, sliceLevels_);
      const std::size_t half = values_.size() >> (level + 1);
      for (std::size_t i = 0; i < values_.size(); i += 2 * half) {
        Slice& low = values_[i];
        Slice& high = values_[i + half];
        if (kForward) setPlanes(high, [&](std::size_t b) { return load(low.planes[b]); });
        kSwapLaneBit[level](low, high);
        if (!kForward) add(low, high);
      }
    }
    if (!kForward) shareUpperHalf();
  }

  /// Two slices trade halves, so that each butterfly has an end in either, and trade them back.
  void combineLanes() const {
    for (std::size_t i = 0; i < values_.size(); i += 2) {
      for (std::size_t step = 0; step < kLaneLevels; ++step) {
        const std::size_t level = kLaneLevels - 1 - inOrder(step, kLaneLevels);
        kSwapLaneBit[sliceLevels_ + level](values_[i], values_[i + 1]);
        butterfly(values_[i], values_[i + 1], laneFactors_[level]);
        kSwapLaneBit[sliceLevels_ + level](values_[i], values_[i + 1]);
      }
    }
  }

  void combineSlices() const {
    for (std::size_t step = 0; step < sliceLevels_; ++step) {
      const std::size_t half = std::size_t{1} << inOrder(step, sliceLevels_);
      for (std::size_t start = 0; start < values_.size(); start += 2 * half) {
        for (std::size_t i = 0; i < half; ++i) {
          butterfly(values_[start + i], values_[start + half + i], sliceFactors_[half + i]);
        }
      }
    }
  }

 private:
  static std::size_t inOrder(std::size_t step, std::size_t count) {
    return kForward ? step : count - 1 - step;
  }

  /// From f0 and f1 at x^2 + x, to f at beta x and at beta (x + 1).
  void butterfly(Slice& low, Slice& high, const Slice& x) const {
    if constexpr (kForward) {
      field_.multiplyAdd(low, x, high, low);
      add(high, low);
    } else {
      add(low, high);
      field_.multiplyAdd(high, x, low, high);
    }
  }

  /// The smaller field has 128 leaves, and no level splits bit 7 of a lane's number.
  void shareUpperHalf() const {
    if (twists_.size() == Plane::kLogLanes) return;
    for (Plane& plane : values_[0].planes) {
      for (std::size_t w = 0; w < 2; ++w) {
        plane.words[kForward ? w + 2 : w] ^= plane.words[kForward ? w : w + 2];
      }
    }
  }

  Field field_;
  std::span<Slice> values_;
  std::size_t sliceLevels_;
  std::span<const Slice> twists_, sliceFactors_, laneFactors_;
};

}  // namespace

void evaluateEverywhere(Field field, std::span<Slice> values, const Slice& polynomial) {
  const Transform<Direction::kForward> transform(field, values);
  values[0] = polynomial;
  transform.splitPolynomial(values[0]);
  transform.spreadLeaves();
  transform.combineLanes();
  transform.combineSlices();
}

void sumPowers(Field field, Slice& sums, std::span<Slice> values) {
  const Transform<Direction::kTransposed> transform(field, values);
  transform.combineSlices();
  transform.combineLanes();
  transform.spreadLeaves();
  transform.splitPolynomial(values[0]);
  sums = values[0];
}

PQCPP_END_BACKEND
