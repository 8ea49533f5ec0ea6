// The number-theoretic transform, for every ring and back end. plan.h explains the layout.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "common/ntt/plan.h"
#include "common/ntt/ring.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntt)

enum class Direction : std::uint8_t { kForward, kInverse };

template <class Word, std::size_t kWidth>
PQCPP_INLINE simd::Prepared<simd::NttLanes<Word>> loadConstants(
    const simd::Prepared<std::array<Word, kWidth>>& constants) {
  return {simd::NttLanes<Word>::load(constants.factor.data()),
          simd::NttLanes<Word>::load(constants.companion.data())};
}

/// The layers run in passes that hold up to 2^kPassDepth vectors in registers. The last pass takes
/// kPassDepth outer layers and all the inner ones. The inverse runs the same steps backwards.
template <class Ring, Direction kDirection>
class Transform {
  using Layout = Plan<Ring>;
  using Word = typename Ring::Word;
  using Vector = simd::NttLanes<Word>;
  static constexpr bool kIsForward = kDirection == Direction::kForward;
  static constexpr std::size_t kWidth = Layout::kWidth;
  /// A long transform of 16-bit words reduces in most layers. In a microcontroller's flash, a layer
  /// to a pass takes little more than half the code.
  static constexpr bool kSavesCode = kIsMicrocontroller && sizeof(Word) == 2 && Ring::kN > 256;
  static constexpr std::size_t kPassDepth = std::min<std::size_t>(
      kSavesCode ? 1 : std::countr_zero(simd::kVectorsInFlight<Word>), Layout::kOuterLayers);
  static constexpr std::size_t kLastPassLayer = Layout::kOuterLayers - kPassDepth;

  alignas(kVectorAlignment) static constexpr auto kTwiddles =
      Layout::tabulate(kIsForward ? Ring::twiddle : Ring::inverseTwiddle);

  /// The step to take at time `i`, out of `count`.
  static constexpr std::size_t inOrder(std::size_t i, std::size_t count) {
    return kIsForward ? i : count - 1 - i;
  }

  /// From a compact table the inverse gets its twiddles negated: a block's inverse twiddle is minus
  /// the twiddle of the block as far from the layer's other end.
  template <std::size_t kLayer>
  PQCPP_INLINE static simd::Prepared<Vector> twiddleAt(std::size_t position) {
    if constexpr (Layout::kIsCompact) {
      constexpr std::size_t kBlocks = std::size_t{1} << kLayer;
      constexpr std::size_t kBlocksAtOnce = kBlocks / std::min(kBlocks, Layout::kPairs);
      const auto factorOf = [position](std::size_t lane) PQCPP_INLINE_LAMBDA {
        const std::size_t block = position * kBlocksAtOnce + lane * kBlocksAtOnce / kWidth;
        return kFactors<Ring>[kBlocks + inOrder(block, kBlocks)];
      };
      constexpr Word kCompanion = Layout::Form::prepare(1, Ring::kMod).companion;
      return {Vector::generate(factorOf), Vector::splat(kCompanion)};
    } else {
      return loadConstants(kTwiddles[Layout::twiddleIndex(kLayer, position)]);
    }
  }

  template <std::size_t kLayer>
  PQCPP_INLINE static void butterfly(Vector& a, Vector& b, std::size_t position) {
    const auto twiddle = twiddleAt<kLayer>(position);
    const Vector q = Vector::splat(Ring::kQ);
    if constexpr (kIsForward) {
      if constexpr (Layout::kForward.reduces[kLayer]) a = Layout::Reducer::shrink(a);
      const Vector product = mulPrepared(b, twiddle, q);
      b = a - product;
      a = a + product;
    } else {
      const Vector difference = Layout::kIsCompact ? b - a : a - b;
      a = a + b;
      b = mulPrepared(difference, twiddle, q);
      if constexpr (Layout::kInverse.reduces[kLayer]) a = Layout::Reducer::shrink(a);
    }
  }

  /// kDepth layers from kFirst on, over vectors spread evenly through one block of layer kFirst.
  template <std::size_t kFirst, std::size_t kDepth>
  PQCPP_INLINE static void outerLayers(std::array<Vector, 1U << kDepth>& v, std::size_t block) {
    constexpr std::size_t kButterflies = (std::size_t{1} << kDepth) / 2;
    simd::unroll<kDepth * kButterflies>([&](auto i) PQCPP_INLINE_LAMBDA {
      constexpr std::size_t kLevel = inOrder(i / kButterflies, kDepth);
      constexpr std::size_t kDistance = kButterflies >> kLevel;
      constexpr std::size_t kPart = i % kButterflies / kDistance;
      constexpr std::size_t kTop = 2 * kDistance * kPart + i % kDistance;
      butterfly<kFirst + kLevel>(v[kTop], v[kTop + kDistance], (block << kLevel) + kPart);
    });
  }

  /// Consecutive vectors. With leaves of degree two, the last swap has no butterfly.
  PQCPP_INLINE static void innerLayers(std::array<Vector, 1U << kPassDepth>& v, std::size_t block) {
    constexpr std::size_t kPairs = std::size_t{1} << (kPassDepth - 1);
    constexpr std::size_t kSwaps = std::countr_zero(kWidth);
    simd::unroll<kSwaps * kPairs>([&](auto i) PQCPP_INLINE_LAMBDA {
      constexpr std::size_t kLevel = inOrder(i / kPairs, kSwaps);
      constexpr std::size_t kDistance = kWidth / 2 >> kLevel;
      Vector& a = v[i % kPairs * 2];
      Vector& b = v[i % kPairs * 2 + 1];
      if constexpr (kIsForward) simd::swapBlocks<kDistance>(a, b);
      if constexpr (kLevel < Layout::kInnerLayers) {
        butterfly<Layout::kOuterLayers + kLevel>(a, b, kPairs * block + i % kPairs);
      }
      if constexpr (!kIsForward) simd::swapBlocks<kDistance>(a, b);
    });
  }

  template <std::size_t kFirst, std::size_t kDepth>
  PQCPP_INLINE static void pass(Word* out, const Word* in) {
    constexpr bool kIsLast = kFirst == kLastPassLayer;
    constexpr std::size_t kCount = std::size_t{1} << kDepth;
    constexpr std::size_t kBlockSize = Ring::kN >> kFirst;
    constexpr std::size_t kStride = kBlockSize / kCount;
    constexpr auto kScale = Layout::Form::prepare(Ring::kMod.invert(Ring::kLeaves), Ring::kMod);

    for (std::size_t block = 0; block < std::size_t{1} << kFirst; ++block) {
      for (std::size_t offset = 0; offset < kStride; offset += kWidth) {
        const std::size_t start = block * kBlockSize + offset;
        std::array<Vector, kCount> v;
        simd::unroll<kCount>([&](auto i) PQCPP_INLINE_LAMBDA {
          v[i] = Vector::load(in + start + i * kStride);
          // Scaling first also reduces, which is why the inverse accepts any word.
          if constexpr (kIsLast && !kIsForward)
            v[i] = mulPrepared(v[i], simd::splat<Vector>(kScale), Vector::splat(Ring::kQ));
        });
        if constexpr (kIsLast && !kIsForward) innerLayers(v, block);
        outerLayers<kFirst, kDepth>(v, block);
        if constexpr (kIsLast && kIsForward) innerLayers(v, block);
        simd::unroll<kCount>([&](auto i)
                                 PQCPP_INLINE_LAMBDA { v[i].store(out + start + i * kStride); });
      }
    }
  }

  PQCPP_INLINE static void allPasses(Word* out, const Word* in) {
    // A compiler vectorises a pass over single words for two pointers only if they differ.
    if constexpr (kWidth == 1 && sizeof(Word) == 2) {
      if (in != out) std::memcpy(out, in, opaque(sizeof(Word) * Ring::kN));
      in = out;
    }
    constexpr std::size_t kPasses = (kLastPassLayer + kPassDepth - 1) / kPassDepth + 1;
    simd::unroll<kPasses>([&](auto i) PQCPP_INLINE_LAMBDA {
      constexpr std::size_t kFirst = std::min(kPassDepth * inOrder(i, kPasses), kLastPassLayer);
      constexpr std::size_t kDepth =
          kFirst == kLastPassLayer ? kPassDepth : std::min(kPassDepth, kLastPassLayer - kFirst);
      pass<kFirst, kDepth>(out, i == 0 ? in : out);
    });
  }

  /// Left to choose when it inlines, GCC vectorises the portable lanes of such a ring in some units
  /// and not in others. A larger ring is slower if it is not left to choose.
  static constexpr bool kIsSmall = sizeof(Word) * Ring::kN <= 512;

 public:
  PQCPP_NOINLINE PQCPP_INLINE_CALLEES static void run(Word* out, const Word* in)
    requires kIsSmall
  {
    allPasses(out, in);
  }
  PQCPP_NOINLINE static void run(Word* out, const Word* in)
    requires(!kIsSmall)
  {
    allPasses(out, in);
  }
};

/// Takes coefficients of magnitude at most q.
template <class Ring>
void forward(Spectrum<Ring>& out, const Poly<Ring>& in) {
  Transform<Ring, Direction::kForward>::run(out.data(), in.data());
}

/// The magnitude of the coefficients that inverse() gives: at most half of what a word holds.
template <class Ring>
inline constexpr std::int64_t kInverseBound = Plan<Ring>::kInverse.bound;

template <class Ring>
void inverse(Poly<Ring>& out, const Spectrum<Ring>& in) {
  Transform<Ring, Direction::kInverse>::run(out.data(), in.data());
}

PQCPP_END_BACKEND
