// The transform of a trinomial ring, for every back end. trinomial_plan.h explains the layout.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/ntt/transform.h"
#include "common/ntt/trinomial_plan.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntt)

/// The outer layers run in passes, each with as many layers as fit the registers, and the inner
/// ones in one more. The inverse runs the same steps backwards.
template <class Ring, Direction kDirection>
class TrinomialTransform {
  using Layout = TrinomialPlan<Ring>;
  using Word = typename Ring::Word;
  using Vector = simd::NttLanes<Word>;
  using Twiddle = simd::Prepared<Vector>;
  using Group = std::array<Vector, Layout::kRows>;
  static constexpr bool kIsForward = kDirection == Direction::kForward;
  static constexpr std::size_t kWidth = Layout::kWidth;
  static constexpr std::size_t kPairs = Layout::kRows / 2;

  template <std::size_t kLayer>
  static constexpr auto kOuterTwiddles =
      Layout::template tabulateOuter<kLayer>(kIsForward ? 1 : -1);
  template <int kSign>
  alignas(kVectorAlignment) static constexpr auto kInnerTwiddles = Layout::tabulateInner(kSign);

  /// The step to take at time `i`, out of `count`.
  static constexpr std::size_t inOrder(std::size_t i, std::size_t count) {
    return kIsForward ? i : count - 1 - i;
  }

  PQCPP_INLINE static Vector times(Vector a, Twiddle w) {
    return mulPrepared(a, w, Vector::splat(Ring::kQ));
  }

  template <std::int64_t kConstant>
  PQCPP_INLINE static Vector times(Vector a) {
    constexpr auto kPrepared = Layout::Form::prepare(kConstant, Ring::kMod);
    return times(a, simd::splat<Vector>(kPrepared));
  }

  template <std::size_t kLayer>
  PQCPP_INLINE static Vector inBounds(Vector sum) {
    if constexpr (Layout::kInverse.reduces[kLayer]) return Layout::Reducer::shrink(sum);
    return sum;
  }

  // Each butterfly's inverse leaves its inputs times its radix.

  /// a + b Y at the sixth roots of unity w and 1 - w.
  PQCPP_INLINE static void splitTrinomial(Vector& a, Vector& b) {
    constexpr std::int64_t kW = Ring::root(0, Ring::kN / 2);
    if constexpr (kIsForward) {
      const Vector product = times<kW>(b);
      b = a + b - product;
      a = a + product;
    } else {
      const Vector slope = times<Ring::kMod.invert(2 * kW - 1)>(a - b);
      a = a + b - slope;
      b = slope + slope;
    }
  }

  /// a + b Y at w and -w.
  template <std::size_t kLayer>
  PQCPP_INLINE static void splitInTwo(Vector& a, Vector& b, Twiddle w) {
    if constexpr (kIsForward) {
      const Vector product = times(b, w);
      b = a - product;
      a = a + product;
    } else {
      const Vector difference = a - b;
      a = inBounds<kLayer>(a + b);
      b = times(difference, w);
    }
  }

  /// a + b Y + c Y^2 at w, w u and w u^2, for the cube root of unity u. Since u^2 is -1 - u, one
  /// product by u serves twice.
  template <std::size_t kLayer>
  PQCPP_INLINE static void splitInThree(Vector& a, Vector& b, Vector& c, Twiddle w,
                                        Twiddle wSquared) {
    const Vector first = a;
    if constexpr (kIsForward) {
      const Vector linear = times(b, w);
      const Vector quadratic = times(c, wSquared);
      const Vector turned = times<Ring::kCubeRootOfUnity>(linear - quadratic);
      a = first + linear + quadratic;
      b = first - quadratic + turned;
      c = first - linear - turned;
    } else {
      const Vector turned = times<Ring::kCubeRootOfUnity>(c - b);
      a = inBounds<kLayer>(first + b + c);
      b = times(first - b + turned, w);
      c = times(first - c - turned, wSquared);
    }
  }

  /// One layer, over vectors spread evenly through one block of layer kFirst.
  template <std::size_t kFirst, std::size_t kLayer, std::size_t kCount>
  PQCPP_INLINE static void outerLayer(std::array<Vector, kCount>& v, std::size_t block) {
    constexpr std::size_t kRadix = Ring::radix(kLayer);
    constexpr std::size_t kParts = Ring::blockSize(kFirst) / Ring::blockSize(kLayer);
    constexpr std::size_t kDistance = kCount / kParts / kRadix;
    simd::unroll<kCount / kRadix>([&](auto i) PQCPP_INLINE_LAMBDA {
      constexpr std::size_t kTop = i / kDistance * kDistance * kRadix + i % kDistance;
      if constexpr (kLayer == 0) {
        splitTrinomial(v[kTop], v[kTop + kDistance]);
      } else {
        const auto& w = kOuterTwiddles<kLayer>[block * kParts + i / kDistance];
        if constexpr (kRadix == 2) {
          splitInTwo<kLayer>(v[kTop], v[kTop + kDistance], simd::splat<Vector>(w[0]));
        } else {
          splitInThree<kLayer>(v[kTop], v[kTop + kDistance], v[kTop + 2 * kDistance],
                               simd::splat<Vector>(w[0]), simd::splat<Vector>(w[1]));
        }
      }
    });
  }

  /// The layers from kFirst up to kEnd.
  template <std::size_t kFirst, std::size_t kEnd>
  PQCPP_INLINE static void outerPass(Word* out, const Word* in) {
    constexpr std::size_t kSize = Ring::blockSize(kFirst);
    constexpr std::size_t kStride = Ring::blockSize(kEnd);
    constexpr std::size_t kCount = kSize / kStride;
    using Column = std::array<Vector, kCount>;

    for (std::size_t block = 0; block < Ring::kN / kSize; ++block, in += kSize, out += kSize) {
      const auto load = [&](Column& v, std::size_t offset) PQCPP_INLINE_LAMBDA {
        simd::unroll<kCount>(
            [&](auto i) PQCPP_INLINE_LAMBDA { v[i] = Vector::load(in + offset + i * kStride); });
      };
      const auto finish = [&](Column& v, std::size_t offset) PQCPP_INLINE_LAMBDA {
        simd::unroll<kEnd - kFirst>([&](auto i) PQCPP_INLINE_LAMBDA {
          outerLayer<kFirst, kFirst + inOrder(i, kEnd - kFirst)>(v, block);
        });
        simd::unroll<kCount>([&](auto i)
                                 PQCPP_INLINE_LAMBDA { v[i].store(out + offset + i * kStride); });
      };
      // Where vectors do not fill the stride, the last column overlaps another: it is read first.
      [[maybe_unused]] Column last;
      if constexpr (kStride % kWidth != 0) load(last, kStride - kWidth);
      for (std::size_t offset = 0; offset + kWidth <= kStride; offset += kWidth) {
        Column v;
        load(v, offset);
        finish(v, offset);
      }
      if constexpr (kStride % kWidth != 0) finish(last, kStride - kWidth);
    }
  }

  static constexpr std::size_t endOfPass(std::size_t first) {
    std::size_t end = first + 1;
    while (end < Layout::kOuterLayers &&
           Ring::blockSize(first) / Ring::blockSize(end + 1) <= simd::kVectorsInFlight<Word>)
      ++end;
    return end;
  }

  template <std::size_t kFirst = 0>
  PQCPP_INLINE static void outerPasses(Word* out, const Word* in) {
    if constexpr (kFirst < Layout::kOuterLayers) {
      if constexpr (kIsForward) outerPass<kFirst, endOfPass(kFirst)>(out, in);
      outerPasses<endOfPass(kFirst)>(out, out);
      if constexpr (!kIsForward) outerPass<kFirst, endOfPass(kFirst)>(out, out);
    }
  }

  /// Each run of 2 kBlock lanes has a block of words in the first half of the rows, and one in the
  /// second. Afterwards each has a run of kBlock lanes to itself, through all the rows.
  template <std::size_t kBlock>
  PQCPP_INLINE static void swap(Group& v) {
    Group old = v;
    simd::unroll<kPairs>([&](auto i) PQCPP_INLINE_LAMBDA {
      Vector& a = old[kIsForward ? i : 2 * i];
      Vector& b = old[kIsForward ? i + kPairs : 2 * i + 1];
      simd::swapBlocks<kBlock>(a, b);
      v[kIsForward ? 2 * i : i] = a;
      v[kIsForward ? 2 * i + 1 : i + kPairs] = b;
    });
  }

  template <std::size_t kLevel>
  PQCPP_INLINE static void innerLayer(Group& v, std::size_t group) {
    constexpr std::size_t kDistance = kPairs / Layout::parts(kLevel);
    simd::unroll<kPairs>([&](auto i) PQCPP_INLINE_LAMBDA {
      constexpr std::size_t kTop = i / kDistance * kDistance * 2 + i % kDistance;
      constexpr std::size_t kPart = Layout::partsBefore(kLevel) + i / kDistance;
      splitInTwo<Layout::layerAt(kLevel)>(
          v[kTop], v[kTop + kDistance],
          loadConstants(kInnerTwiddles<(kIsForward ? 1 : -1)>[group][kPart]));
    });
  }

  /// Applies `map` to each vector, and then takes each group through the levels. The last group
  /// goes first, so that forwards `out` may be `in`.
  template <bool kHasButterflies, class Map>
  PQCPP_INLINE static void innerPass(Word* out, const Word* in, const Map& map) {
    for (std::size_t group = Layout::kGroups; group-- > 0;) {
      const std::size_t inPoly = Layout::groupStart(group);
      const std::size_t inSpectrum = group * Layout::kGroupWords;
      Group v;
      simd::unroll<Layout::kRows>([&](auto i) PQCPP_INLINE_LAMBDA {
        v[i] = map(Vector::load(in + (kIsForward ? inPoly : inSpectrum) + i * kWidth));
      });
      simd::unroll<Layout::kLevels>([&](auto i) PQCPP_INLINE_LAMBDA {
        constexpr std::size_t kLevel = inOrder(i, Layout::kLevels);
        constexpr bool kSwaps = kLevel < Layout::kSwaps;
        if constexpr (kSwaps && kIsForward) swap<(kWidth / 2 >> kLevel)>(v);
        if constexpr (kHasButterflies && Layout::layerAt(kLevel) >= Layout::kOuterLayers)
          innerLayer<kLevel>(v, group);
        if constexpr (kSwaps && !kIsForward) swap<(kWidth / 2 >> kLevel)>(v);
      });
      simd::unroll<Layout::kRows>([&](auto i) PQCPP_INLINE_LAMBDA {
        v[i].store(out + (kIsForward ? inSpectrum : inPoly) + i * kWidth);
      });
    }
  }

 public:
  PQCPP_NOINLINE static void run(Word* out, const Word* in) {
    if constexpr (kIsForward) {
      outerPasses(out, in);
      innerPass<true>(out, out, [](Vector x) PQCPP_INLINE_LAMBDA { return x; });
    } else {  // Scaling first also reduces, which is why the inverse accepts any word.
      innerPass<true>(out, in, [](Vector x) PQCPP_INLINE_LAMBDA {
        return times<Ring::kMod.invert(Ring::kLeaves)>(x);
      });
      outerPasses(out, out);
    }
  }

  /// Forwards, from one leaf after another to a spectrum. Backwards, it also reduces to [0, q).
  PQCPP_NOINLINE static void reorder(Word* out, const Word* in) {
    innerPass<false>(out, in, [](Vector x) PQCPP_INLINE_LAMBDA {
      return kIsForward ? x : Layout::Reducer::canonical(x);
    });
  }
};

PQCPP_END_BACKEND
