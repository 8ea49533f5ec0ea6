#include "common/chacha/poly1305.h"

#include "common/simd/limbs.h"
#include "common/simd/settle.h"

PQCPP_BEGIN_BACKEND(pqcpp::chacha)
namespace {

using simd::Limb;
using simd::Limbs;

constexpr int kLimbBits = 26;
constexpr std::uint64_t kLimbMask = (std::uint64_t{1} << kLimbBits) - 1;

/// A number in each lane. It is "carried" if every limb is below 2^26 + 2^10.
template <class Vector>
using Numbers = std::array<Vector, 5>;

template <class Vector>
PQCPP_INLINE Vector timesFive(Vector a) {
  return a + a.template shiftedLeft<2>();
}

/// The numbers low + 2^64 high.
template <class Vector>
PQCPP_INLINE Numbers<Vector> toLimbs(Vector low, Vector high) {
  const Vector mask = Vector::splat(kLimbMask);
  return {low & mask, low.template shiftedRight<26>() & mask,
          (low.template shiftedRight<52>() | high.template shiftedLeft<12>()) & mask,
          high.template shiftedRight<14>() & mask, high.template shiftedRight<40>()};
}

/// The next block of each lane, with the bit 2^128 that ends it.
template <class Vector>
PQCPP_INLINE Numbers<Vector> takeBlocks(Bytes& blocks) {
  const std::array<Vector, 2> words =
      Vector::loadPairs(take(blocks, Vector::kWidth * Poly1305::kBlockBytes).data());
  Numbers<Vector> n = toLimbs(words[0], words[1]);
  n[4] = n[4] | Vector::splat(1 << (128 - 4 * kLimbBits));
  return n;
}

template <class Vector>
PQCPP_INLINE void add(Numbers<Vector>& a, const Numbers<Vector>& b) {
  simd::unroll<5>([&](auto i) PQCPP_INLINE_LAMBDA { a[i] = a[i] + b[i]; });
}

/// Carries limbs below 2^59. Two chains run side by side, from limbs 0 and 3.
template <class Vector>
PQCPP_INLINE void carry(Numbers<Vector>& a) {
  constexpr std::array<std::size_t, 7> kOrder{0, 3, 1, 4, 2, 0, 3};
  simd::unroll<kOrder.size()>([&](auto step) PQCPP_INLINE_LAMBDA {
    constexpr std::size_t kFrom = kOrder[step];
    const Vector excess = a[kFrom].template shiftedRight<kLimbBits>();
    a[kFrom] = a[kFrom] & Vector::splat(kLimbMask);
    a[(kFrom + 1) % 5] = a[(kFrom + 1) % 5] + (kFrom == 4 ? timesFive(excess) : excess);
  });
}

/// A carried factor, and five times it for the products that wrap, as 2^130 = 5.
template <class Vector>
struct Factor {
  Numbers<Vector> plain, wrapped;

  /// Lane i is numberOf(i).
  template <class Function>
  PQCPP_INLINE explicit Factor(const Function& numberOf) {
    for (std::size_t limb = 0; limb < 5; ++limb) {
      std::array<std::uint64_t, Vector::kWidth> lanes;
      for (std::size_t i = 0; i < lanes.size(); ++i) lanes[i] = numberOf(i)[limb];
      plain[limb] = Vector::load(lanes.data());
      wrapped[limb] = timesFive(plain[limb]);
    }
  }
};

/// Adds a b without carrying. For limbs of `a` below 2^27.1, a carried number plus a block, each
/// limb of the sum grows by less than 21 * 2^27.1 * 2^26.1 < 2^58.
template <class Vector>
PQCPP_INLINE void addProduct(Numbers<Vector>& sum, const Numbers<Vector>& a,
                             const Factor<Vector>& b) {
  simd::unroll<25>([&](auto term) PQCPP_INLINE_LAMBDA {
    constexpr std::size_t kI = term / 5;
    constexpr std::size_t kK = term % 5;
    sum[kK] = sum[kK] + a[kI] * (kI <= kK ? b.plain : b.wrapped)[(5 + kK - kI) % 5];
    simd::settle(sum[kK]);
  });
}

/// Sets `a` to a b + addend, carried. The addend's limbs are below 2^58.
template <class Vector>
PQCPP_INLINE void multiply(Numbers<Vector>& a, const Factor<Vector>& b,
                           Numbers<Vector> addend = {}) {
  addProduct(addend, a, b);
  carry(addend);
  a = addend;
}

Poly1305::Number numberOf(const Numbers<Limb>& a) {
  return {a[0].raw, a[1].raw, a[2].raw, a[3].raw, a[4].raw};
}

}  // namespace

void Poly1305::start(Bytes key) {
  const std::array<Limb, 2> words = Limb::loadPairs(key.data());
  Numbers<Limb> power = toLimbs(words[0] & Limb{0x0FFF'FFFC'0FFF'FFFF},  // clamp(r)
                                words[1] & Limb{0x0FFF'FFFC'0FFF'FFFC});
  powers_[0] = numberOf(power);
  const Factor<Limb> r([&](std::size_t /*lane*/) { return powers_[0]; });
  for (std::size_t i = 1; i < Limbs::kWidth; ++i) {
    multiply(power, r);
    powers_[i] = numberOf(power);
  }
  multiply(power, Factor<Limb>([&](std::size_t /*lane*/) { return powers_[Limbs::kWidth - 1]; }));
  doubleStride_ = numberOf(power);
  accumulator_ = {};
  append(s_, key.last(kBlockBytes));
}

/// With w lanes, lane i runs Horner's rule in r^w over the blocks i, i + w and so on. Its last
/// product is by r^(w - i) instead, and the lanes then add up to the serial result.
template <class Vector>
void Poly1305::absorbBlocks(Bytes blocks) {
  constexpr std::size_t kWidth = Vector::kWidth;
  constexpr std::size_t kStep = kWidth * kBlockBytes;
  if (blocks.empty()) return;
  const Factor<Vector> stride([&](std::size_t /*lane*/) { return powers_[kWidth - 1]; });
  const Factor<Vector> last([&](std::size_t lane) { return powers_[kWidth - 1 - lane]; });
  Numbers<Vector> a =
      Factor<Vector>([&](std::size_t lane) { return lane == 0 ? accumulator_ : Number{}; }).plain;

  add(a, takeBlocks<Vector>(blocks));
  if constexpr (kWidth == Limbs::kWidth) {
    // Two steps share a carry, and the block's product need not wait for the one before.
    const Factor<Vector> doubleStride([&](std::size_t /*lane*/) { return doubleStride_; });
    while (blocks.size() >= 2 * kStep) {
      Numbers<Vector> first{};
      addProduct(first, takeBlocks<Vector>(blocks), stride);
      multiply(a, doubleStride, first);
      add(a, takeBlocks<Vector>(blocks));
    }
  }
  while (!blocks.empty()) {
    multiply(a, stride);
    add(a, takeBlocks<Vector>(blocks));
  }
  multiply(a, last);

  Numbers<Limb> sum{};
  simd::unroll<5>([&](auto limb) PQCPP_INLINE_LAMBDA {
    std::array<std::uint64_t, kWidth> lanes;
    a[limb].store(lanes.data());
    for (const std::uint64_t lane : lanes) sum[limb].raw += lane;
  });
  carry(sum);
  accumulator_ = numberOf(sum);
}

void Poly1305::absorbPadded(Bytes data) {
  const auto takeWhole = [&](std::size_t unit)
                             PQCPP_INLINE_LAMBDA { return take(data, data.size() & ~(unit - 1)); };
  absorbBlocks<Limbs>(takeWhole(Limbs::kWidth * kBlockBytes));
  absorbBlocks<Limb>(takeWhole(kBlockBytes));
  if (data.empty()) return;
  ByteArray<kBlockBytes> padded{};
  append(padded, data);
  absorbBlocks<Limb>(padded);
}

void Poly1305::finish(MutableBytes tag) const {
  // A carried number is below 2p. It is at least p just if adding 5 reaches 2^130, and subtracting
  // p is then adding 5, mod 2^128.
  std::uint64_t overflow = 5;
  for (const std::uint64_t limb : accumulator_) overflow = (overflow + limb) >> kLimbBits;

  std::uint64_t pending = accumulator_[0] + 5 * opaque(overflow);
  for (std::size_t word = 0; word < 4; ++word) {
    // Limb i + 1 begins at bit 26 - 6i of word i.
    pending += accumulator_[word + 1] << (kLimbBits - 6 * word);
    pending += loadLittleEndian<4>(&s_[4 * word]);
    storeLittleEndian<4>(&tag[4 * word], pending);
    pending >>= 32;
  }
}

PQCPP_END_BACKEND
