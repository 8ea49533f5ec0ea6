// Karatsuba's method, in three layers:
//
//   1. addProduct() cuts the factors into three parts, which gives six products. It interleaves
//      two or four of them, so that the layers below work on bundles of blocks and never mix them.
//   2. mulByHalves() halves the factors until 3 to 7 blocks are left.
//   3. mulLeaf() multiplies those in registers. Only it depends on the CPU.
//
// Where n is a little more than three parts hold, addBorder() multiplies by the words left over.
//
// Layers 1 and 3 use the form for any number m of terms, which takes m (m + 1) / 2 products:
//
//   a b = (sum of a_i b_i Y^i) (1 + Y + ... + Y^(m-1))
//         + sum over i < j of (a_i + a_j) (b_i + b_j) Y^(i+j)
#include "common/gf2/ring.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/simd/carryless.h"
#include "common/simd/lanes.h"

PQCPP_BEGIN_BACKEND(pqcpp::gf2)
namespace {

using simd::unroll;
using In = const std::uint8_t*;
using Out = std::uint8_t*;

using Block = simd::NarrowBlocks;  // Only to move and to add, which every CPU can.

enum class Words : std::uint8_t { kLow, kHigh };

/// The product of two polynomials in Y whose coefficients are one word of each block.
template <Words kWords, class Blocks, std::size_t kTerms>
PQCPP_INLINE std::array<Blocks, 2 * kTerms - 1> convolve(const std::array<Blocks, kTerms>& a,
                                                         const std::array<Blocks, kTerms>& b) {
  const auto mul = [](Blocks x, Blocks y) PQCPP_INLINE_LAMBDA {
    if constexpr (kWords == Words::kLow) {
      return mulLowWords(x, y);
    } else {
      return mulHighWords(x, y);
    }
  };
  // Multiplying by 1 + Y + ... takes the sums of the first products, and then those of the last.
  std::array<Blocks, 2 * kTerms - 1> c;
  c[0] = mul(a[0], b[0]);
  unroll<kTerms - 1>([&](auto i)
                         PQCPP_INLINE_LAMBDA { c[i + 1] = c[i] ^ mul(a[i + 1], b[i + 1]); });
  unroll<kTerms - 1>([&](auto i) PQCPP_INLINE_LAMBDA { c[kTerms + i] = c[kTerms - 1] ^ c[i]; });
  unroll<kTerms>([&](auto j) PQCPP_INLINE_LAMBDA {
    unroll<j>([&](auto i)
                  PQCPP_INLINE_LAMBDA { c[i + j] = c[i + j] ^ mul(a[i] ^ a[j], b[i] ^ b[j]); });
  });
  return c;
}

/// With Y = X^128, a factor is (its low words) + X^64 (its high words): one more Karatsuba step.
template <class Blocks, std::size_t kBundles>
void mulLeaf(Out product, In left, In right) {
  static_assert(Blocks::kWidth * kBlockBytes <= kBundleBytes);
  for (std::size_t lane = 0; lane < kBundleBytes; lane += Blocks::kWidth * kBlockBytes) {
    std::array<Blocks, kBundles> a;
    std::array<Blocks, kBundles> b;
    unroll<kBundles>([&](auto i) PQCPP_INLINE_LAMBDA {
      a[i] = Blocks::load(left + i * kBundleBytes + lane);
      b[i] = Blocks::load(right + i * kBundleBytes + lane);
    });
    const auto low = convolve<Words::kLow>(a, b);
    const auto high = convolve<Words::kHigh>(a, b);
    unroll<kBundles>([&](auto i) PQCPP_INLINE_LAMBDA {
      a[i] = a[i] ^ straddle(a[i], a[i]);
      b[i] = b[i] ^ straddle(b[i], b[i]);
    });
    const auto both = convolve<Words::kLow>(a, b);

    Blocks lastMiddle{};
    Blocks lastHigh{};
    unroll<2 * kBundles - 1>([&](auto i) PQCPP_INLINE_LAMBDA {
      const Blocks middle = both[i] ^ low[i] ^ high[i];
      (low[i] ^ straddle(lastMiddle, middle) ^ lastHigh).store(product + i * kBundleBytes + lane);
      lastMiddle = middle;
      lastHigh = high[i];
    });
    (straddle(lastMiddle, Blocks{}) ^ lastHigh)
        .store(product + (2 * kBundles - 1) * kBundleBytes + lane);
  }
}

using Leaf = void (*)(Out product, In left, In right);

template <std::size_t kBundles>
Leaf leafFor(BlockInstructions instructions) {
  if (instructions == BlockInstructions::kWide) return mulLeaf<simd::WideBlocks, kBundles>;
  if (instructions == BlockInstructions::kNarrow) return mulLeaf<simd::NarrowBlocks, kBundles>;
  return mulLeaf<simd::SoftwareBlocks, kBundles>;
}

/// Halving stops at an odd size, or at 4.
constexpr std::size_t leafOf(std::size_t bundles) {
  return bundles % 2 != 0 || bundles == 4 ? bundles : leafOf(bundles / 2);
}

/// The factors have kBundles bundles, the product twice as many, and the scratch four times.
template <std::size_t kBundles>
void mulByHalves(Out product, In a, In b, [[maybe_unused]] Out scratch, Leaf leaf) {
  if constexpr (kBundles == leafOf(kBundles)) {
    leaf(product, a, b);
  } else {
    constexpr std::size_t kHalf = kBundles / 2 * kBundleBytes;
    using Part = simd::Words64;
    constexpr std::size_t kStep = sizeof(Part);
    const Out sumOfA = scratch;
    const Out sumOfB = scratch + kHalf;
    const Out middle = scratch + 2 * kHalf;
    const Out rest = scratch + 4 * kHalf;

    for (std::size_t i = 0; i < kHalf; i += kStep) {
      (Part::load(a + i) ^ Part::load(a + kHalf + i)).store(sumOfA + i);
      (Part::load(b + i) ^ Part::load(b + kHalf + i)).store(sumOfB + i);
    }
    mulByHalves<kBundles / 2>(product, a, b, rest, leaf);
    mulByHalves<kBundles / 2>(product + 2 * kHalf, a + kHalf, b + kHalf, rest, leaf);
    mulByHalves<kBundles / 2>(middle, sumOfA, sumOfB, rest, leaf);
    // The two inner quarters of the product each gain half of the middle and of both outer ones.
    for (std::size_t i = 0; i < kHalf; i += kStep) {
      const Out at = product + i;
      const Part inner = Part::load(at + kHalf) ^ Part::load(at + 2 * kHalf);
      (inner ^ Part::load(at) ^ Part::load(middle + i)).store(at + kHalf);
      (inner ^ Part::load(at + 3 * kHalf) ^ Part::load(middle + kHalf + i)).store(at + 2 * kHalf);
    }
  }
}

/// mulByHalves(), for the size that a set gives at run time.
void mulBundles(Out product, In a, In b, Out scratch, std::size_t bundles,
                BlockInstructions instructions) {
  unroll<kPartSizes.size()>([&](auto size) PQCPP_INLINE_LAMBDA {
    constexpr std::size_t kBundles = kPartSizes[size];
    if (bundles == kBundles)
      mulByHalves<kBundles>(product, a, b, scratch, leafFor<leafOf(kBundles)>(instructions));
  });
}

/// Interleaves part i of `factor` with the sum of its other two parts.
void pairUp(Out pairs, In factor, std::size_t i, std::size_t partBytes) {
  for (std::size_t at = 0; at < partBytes; at += kBlockBytes) {
    const Block own = Block::load(factor + i * partBytes + at);
    const Block all = Block::load(factor + at) ^ Block::load(factor + partBytes + at) ^
                      Block::load(factor + 2 * partBytes + at);
    own.store(pairs + kBundleBlocks * at);
    (all ^ own).store(pairs + kBundleBlocks * at + kBlockBytes);
  }
}

/// Adds the product of parts i times Y^i (1 + Y + Y^2), and that of the sums times Y^(3-i).
void addPaired(Out sum, In pairs, std::size_t i, std::size_t partBytes) {
  for (std::size_t at = 0; at < partBytes; at += kBlockBytes) {
    const auto add = [&](std::size_t power, Block term) PQCPP_INLINE_LAMBDA {
      const Out target = sum + power * partBytes + at;
      (Block::load(target) ^ term).store(target);
    };
    const In low = pairs + kBundleBlocks * at;
    const In high = low + kBundleBlocks * partBytes;
    const Block both = Block::load(low) ^ Block::load(high);
    add(i, Block::load(low));
    add(i + 1, both);
    add(i + 2, both);
    add(i + 3, Block::load(high));
    add(3 - i, Block::load(low + kBlockBytes));
    add(4 - i, Block::load(high + kBlockBytes));
  }
}

/// sum += the word at `word`, times `size` bytes of a polynomial that whole vectors can be read of.
template <class Blocks>
void addMultiple(Out sum, In word, In factor, std::size_t size) {
  constexpr std::size_t kStep = Blocks::kWidth * kBlockBytes;
  ByteArray<kStep> copies;
  for (std::size_t i = 0; i < kStep; i += 8) storeLittleEndian(&copies[i], loadLittleEndian(word));
  const Blocks multiplier = Blocks::load(copies.data());
  for (std::size_t at = 0; at < size; at += kStep)
    (Blocks::load(sum + at) ^ mulLowWords(Blocks::load(factor + at), multiplier)).store(sum + at);
  for (std::size_t at = 0; at < size; at += kStep) {
    const Out target = sum + at + 8;
    (Blocks::load(target) ^ mulHighWords(Blocks::load(factor + at), multiplier)).store(target);
  }
}

/// Adds the terms of a b in which either factor's word lies beyond its three parts.
void addBorder(Out sum, In a, In b, Shape shape, BlockInstructions instructions) {
  auto* add = addMultiple<simd::SoftwareBlocks>;
  if (instructions == BlockInstructions::kNarrow) add = addMultiple<simd::NarrowBlocks>;
  if (instructions == BlockInstructions::kWide) add = addMultiple<simd::WideBlocks>;
  const std::size_t inParts = 3 * shape.partBytes();
  for (std::size_t at = inParts; at < shape.bytes(); at += 8) {
    add(sum + at, a + at, b, shape.bytes());
    add(sum + at, b + at, a, inParts);
  }
}

/// Adds to `sum` a polynomial of degree below 2n - 1, in which X^n = 1.
void reduce(MutableBytes sum, In unreduced, std::size_t n) {
  const Out out = sum.data();
  const In wrapped = unreduced + n / 64 * 8;
  const std::size_t shift = n % 64;  // Not zero, as n is a prime.
  PQCPP_INDEPENDENT_LOOP
  for (std::size_t at = 0; at <= n / 64 * 8; at += 8) {
    const std::uint64_t high = loadLittleEndian(wrapped + at) >> shift |
                               loadLittleEndian(wrapped + at + 8) << (64 - shift);
    storeLittleEndian(out + at,
                      loadLittleEndian(out + at) ^ loadLittleEndian(unreduced + at) ^ high);
  }
  clearPadding(sum, n);
}

}  // namespace

void addProduct(Shape shape, MutableBytes sum, Bytes a, Bytes b, MutableBytes scratch,
                BlockInstructions instructions) {
  const std::size_t partBytes = shape.partBytes();
  constexpr std::size_t kPairsAtOnce = kBundleBlocks / 2;
  const MutableBytes unreduced = take(scratch, 2 * shape.paddedBytes());
  const Out left = take(scratch, kBundleBlocks * partBytes).data();
  const Out right = take(scratch, kBundleBlocks * partBytes).data();
  const Out product = take(scratch, 2 * kBundleBlocks * partBytes).data();

  wipe(unreduced);
  for (std::size_t first = 0; first < 3; first += kPairsAtOnce) {
    const std::size_t end = std::min<std::size_t>(first + kPairsAtOnce, 3);
    const auto place = [&](std::size_t i) { return (i - first) * 2 * kBlockBytes; };
    for (std::size_t i = first; i < end; ++i) {
      pairUp(left + place(i), a.data(), i, partBytes);
      pairUp(right + place(i), b.data(), i, partBytes);
    }
    mulBundles(product, left, right, scratch.data(), shape.partBlocks, instructions);
    for (std::size_t i = first; i < end; ++i)
      addPaired(unreduced.data(), product + place(i), i, partBytes);
  }
  addBorder(unreduced.data(), a.data(), b.data(), shape, instructions);
  reduce(sum, unreduced.data(), shape.n);
}

PQCPP_END_BACKEND
