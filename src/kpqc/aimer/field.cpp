#include "kpqc/aimer/field.h"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/simd/carryless.h"

PQCPP_BEGIN_BACKEND(pqcpp::aimer)
namespace {

using simd::unroll;

/// An element is a polynomial in Y = X^64, with kWords coefficients. Each block works on one.
template <class Blocks, std::size_t kWords>
struct Arithmetic {
  /// A coefficient is the low word of a block, whose high word is ignored.
  using Words = std::array<Blocks, kWords>;
  /// A coefficient is a whole block, and so overlaps the next.
  using Unreduced = std::array<Blocks, 2 * kWords - 1>;

  /// X^n is X^10 + X^5 + X^2 + 1 for n = 256, and otherwise X^7 + X^2 + X + 1.
  static constexpr std::uint64_t kXToTheN = kWords == 4 ? 0x425 : 0x87;

  PQCPP_INLINE static Blocks swapWords(Blocks a) { return straddle(a, a); }

  PQCPP_INLINE static Words splat(const Element& a) {
    Words words;
    unroll<kWords>([&](auto w) PQCPP_INLINE_LAMBDA { words[w] = Blocks::splat(a.words[w]); });
    return words;
  }

  /// As in Karatsuba's method, one more product gives a_i b_j + a_j b_i.
  PQCPP_INLINE static void addProduct(Unreduced& c, const Words& a, const Words& b) {
    Words straight;
    unroll<kWords>([&](auto j) PQCPP_INLINE_LAMBDA {
      straight[j] = mulLowWords(a[j], b[j]);
      c[2 * j] = c[2 * j] ^ straight[j];
      unroll<j>([&](auto i) PQCPP_INLINE_LAMBDA {
        c[i + j] = c[i + j] ^ straight[i] ^ straight[j] ^ mulLowWords(a[i] ^ a[j], b[i] ^ b[j]);
      });
    });
  }

  /// With kIsSquare, the odd coefficients are zero.
  template <bool kIsSquare = false>
  PQCPP_INLINE static Words reduce(Unreduced c) {
    const Blocks xToTheN = Blocks::splat(kXToTheN);
    unroll<kWords - 1>([&](auto k) PQCPP_INLINE_LAMBDA {
      if constexpr (!kIsSquare || (kWords + k) % 2 == 0) {
        c[k] = c[k] ^ mulLowWords(c[kWords + k], xToTheN);
        c[k + 1] = c[k + 1] ^ mulHighWords(c[kWords + k], xToTheN);
      }
    });
    c[0] = c[0] ^ mulHighWords(c[kWords - 1], xToTheN);  // The one word that is left above X^n.
    Words a{c[0]};
    unroll<kWords - 1>([&](auto k) PQCPP_INLINE_LAMBDA { a[k + 1] = c[k + 1] ^ swapWords(c[k]); });
    return a;
  }

  static Element powerTimes(const Element& a, std::size_t e, const Element& b) {
    Words power = splat(a);
    for (std::size_t i = 0; i < e; ++i) {
      Unreduced square{};
      unroll<kWords>([&](auto w)
                         PQCPP_INLINE_LAMBDA { square[2 * w] = mulLowWords(power[w], power[w]); });
      power = reduce<true>(square);
    }
    Unreduced product{};
    addProduct(product, power, splat(b));
    const Words words = reduce(product);

    Element result;
    unroll<kWords>([&](auto w) PQCPP_INLINE_LAMBDA {
      ByteArray<16 * Blocks::kWidth> bytes;
      words[w].store(bytes.data());
      result.words[w] = loadLittleEndian(bytes.data());
    });
    return result;
  }

  /// A block of a slice has a word of two elements. The even one's is low, and the odd one's high.
  static void addProducts(Slices sum, std::span<const Field::Term> terms) {
    static_assert(Slices::kStep % (2 * Blocks::kWidth) == 0);
    for (std::size_t i = 0; i < sum.size(); i += 2 * Blocks::kWidth) {
      std::array<Words, 2> evenAndOdd;
      unroll<2>([&](auto parity) PQCPP_INLINE_LAMBDA {
        Unreduced products{};
        for (const Field::Term& term : terms) {
          Words a;
          unroll<kWords>([&](auto w) PQCPP_INLINE_LAMBDA {
            const Blocks both = Blocks::load(term.elements.at(w, i));
            a[w] = parity == 0 ? both : swapWords(both);
          });
          addProduct(products, a, splat(term.factor));
        }
        evenAndOdd[parity] = reduce(products);
      });
      unroll<kWords>([&](auto w) PQCPP_INLINE_LAMBDA {
        const Blocks both = straddle(swapWords(evenAndOdd[0][w]), evenAndOdd[1][w]);
        (Blocks::load(sum.at(w, i)) ^ both).store(sum.at(w, i));
      });
    }
  }
};

template <std::size_t kWords>
Field::Kernels kernelsFor(BlockInstructions instructions) {
  using Software = Arithmetic<simd::SoftwareBlocks, kWords>;
  using Narrow = Arithmetic<simd::NarrowBlocks, kWords>;
  using Wide = Arithmetic<simd::WideBlocks, kWords>;
  if (instructions == BlockInstructions::kWide) return {Narrow::powerTimes, Wide::addProducts};
  if (instructions == BlockInstructions::kNarrow) return {Narrow::powerTimes, Narrow::addProducts};
  return {Software::powerTimes, Software::addProducts};
}

}  // namespace

Field::Field(std::size_t n, BlockInstructions instructions)
    : n_(n),
      kernels_(n == 128   ? kernelsFor<2>(instructions)
               : n == 192 ? kernelsFor<3>(instructions)
                          : kernelsFor<4>(instructions)) {}

/// Itoh and Tsujii: power = a^(2^k - 1), where k runs through the leading bits of n - 1.
Element Field::inverse(const Element& a) const {
  Element power = a;
  for (auto shift = std::bit_width(n_ - 1) - 1; shift != 0; --shift) {
    power = kernels_.powerTimes(power, (n_ - 1) >> shift, power);
    if (((n_ - 1) >> (shift - 1)) % 2 == 1) power = kernels_.powerTimes(power, 1, a);
  }
  return product(power, power);
}

PQCPP_END_BACKEND
