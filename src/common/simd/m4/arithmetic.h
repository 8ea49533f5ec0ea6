// Cortex-M4 lanes: arithmetic. A vector is some general registers, each with two words of 16 bits
// or one of 32. lanes.h states the contract.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "common/simd/m4/instructions.h"
#include "common/simd/modulus.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

/// Holds any product of two words.
template <class Word>
using Wide = std::conditional_t<sizeof(Word) == 2, std::int32_t, std::int64_t>;

/// A product takes five more registers, and a loop three.
template <class Word>
inline constexpr std::size_t kVectorsInFlight = 4;

template <class Word, std::size_t kCount = 8>
struct Lanes {
  static constexpr std::size_t kWidth = kCount;
  static constexpr bool kIsPaired = sizeof(Word) == 2;
  static constexpr std::size_t kRegisters = kWidth * sizeof(Word) / sizeof(Register);
  std::array<Register, kRegisters> raw;

  /// Register i is valueOf(i), which is given a compile-time constant.
  template <class Function>
  PQCPP_INLINE static Lanes ofRegisters(const Function& valueOf) {
    Lanes result;
    unroll<kRegisters>([&](auto i) PQCPP_INLINE_LAMBDA { result.raw[i] = valueOf(i); });
    return result;
  }

  /// Lane i is the low word of valueOf(i).
  template <class Function>
  PQCPP_INLINE static Lanes generate(const Function& valueOf) {
    return ofRegisters([&](std::size_t i) PQCPP_INLINE_LAMBDA {
      if constexpr (!kIsPaired) return static_cast<Register>(valueOf(i));
      return static_cast<std::uint16_t>(valueOf(2 * i)) | static_cast<Register>(valueOf(2 * i + 1))
                                                              << 16;
    });
  }

  PQCPP_INLINE static Lanes load(const Word* in) {
    return ofRegisters([in](std::size_t i) PQCPP_INLINE_LAMBDA {
      if constexpr (!kIsPaired) return static_cast<Register>(in[i]);
      Register pair;
      std::memcpy(&pair, in + 2 * i, sizeof pair);
      return pair;
    });
  }
  PQCPP_INLINE static Lanes splat(Word x) {
    return generate([x](std::size_t) PQCPP_INLINE_LAMBDA { return x; });
  }
  PQCPP_INLINE void store(Word* out) const {
    unroll<kRegisters>([&](auto i) PQCPP_INLINE_LAMBDA {
      const Register value = raw[i];
      if constexpr (kIsPaired) {
        std::memcpy(out + 2 * i, &value, sizeof value);
      } else {
        out[i] = static_cast<Word>(value);
      }
    });
  }

  /// A lane in a type whose arithmetic wraps, and in one that holds products.
  [[nodiscard]] PQCPP_INLINE std::uint32_t bits(std::size_t i) const {
    return static_cast<std::uint32_t>(wide(i));
  }
  [[nodiscard]] PQCPP_INLINE Wide<Word> wide(std::size_t i) const {
    return static_cast<Word>(kIsPaired ? raw[i / 2] >> (i % 2 * 16) : raw[i]);
  }

  PQCPP_INLINE Lanes operator+(Lanes b) const {
    return ofRegisters([&](std::size_t i) PQCPP_INLINE_LAMBDA {
      return kIsPaired ? addHalves(raw[i], b.raw[i]) : raw[i] + b.raw[i];
    });
  }
  PQCPP_INLINE Lanes operator-(Lanes b) const {
    return ofRegisters([&](std::size_t i) PQCPP_INLINE_LAMBDA {
      return kIsPaired ? subtractHalves(raw[i], b.raw[i]) : raw[i] - b.raw[i];
    });
  }
  PQCPP_INLINE Lanes operator&(Lanes b) const {
    return ofRegisters([&](std::size_t i) PQCPP_INLINE_LAMBDA { return raw[i] & b.raw[i]; });
  }
  PQCPP_INLINE Lanes operator|(Lanes b) const {
    return ofRegisters([&](std::size_t i) PQCPP_INLINE_LAMBDA { return raw[i] | b.raw[i]; });
  }
  PQCPP_INLINE Lanes operator^(Lanes b) const {
    return ofRegisters([&](std::size_t i) PQCPP_INLINE_LAMBDA { return raw[i] ^ b.raw[i]; });
  }
};

/// One register.
template <class Word>
using NttLanes = Lanes<Word, sizeof(Register) / sizeof(Word)>;

using Lanes16 = Lanes<std::int16_t>;
using Lanes32 = Lanes<std::int32_t>;

template <int kCount, class Word, std::size_t kN>
PQCPP_INLINE Lanes<Word, kN> shiftLeft(Lanes<Word, kN> a) {
  constexpr Register kCarriedOver = sizeof(Word) == 2 ? ((1U << kCount) - 1) << 16 : 0;
  return Lanes<Word, kN>::ofRegisters(
      [&](std::size_t i) PQCPP_INLINE_LAMBDA { return a.raw[i] << kCount & ~kCarriedOver; });
}

template <int kCount, class Word, std::size_t kN>
PQCPP_INLINE Lanes<Word, kN> shiftRight(Lanes<Word, kN> a) {
  return Lanes<Word, kN>::ofRegisters([&](std::size_t i) PQCPP_INLINE_LAMBDA {
    const auto whole = static_cast<Register>(static_cast<std::int32_t>(a.raw[i]) >> kCount);
    if constexpr (sizeof(Word) == 4 || kCount == 0) {
      return whole;
    } else {
      return joinBottoms<0>(static_cast<Register>(a.wide(2 * i) >> kCount), whole);
    }
  });
}

template <class Word, std::size_t kN>
PQCPP_INLINE Lanes<Word, kN> greater(Lanes<Word, kN> a, Lanes<Word, kN> b) {
  return Lanes<Word, kN>::ofRegisters([&](std::size_t i) PQCPP_INLINE_LAMBDA {
    if constexpr (sizeof(Word) == 2) return greaterHalves(a.raw[i], b.raw[i]);
    // Opaque, since a compiler might turn a mask into a branch.
    return opaque(static_cast<Register>(static_cast<std::int32_t>(b.raw[i] - a.raw[i]) >> 31));
  });
}

template <class Word, std::size_t kN>
PQCPP_INLINE Lanes<Word, kN> mulLow(Lanes<Word, kN> a, Lanes<Word, kN> b) {
  return Lanes<Word, kN>::ofRegisters([&](std::size_t i) PQCPP_INLINE_LAMBDA {
    if constexpr (sizeof(Word) == 4) return a.raw[i] * b.raw[i];
    return joinBottoms(mulBottoms(a.raw[i], b.raw[i]), mulTops(a.raw[i], b.raw[i]));
  });
}

template <class Word, std::size_t kN>
PQCPP_INLINE Lanes<Word, kN> mulHigh(Lanes<Word, kN> a, Lanes<Word, kN> b) {
  return Lanes<Word, kN>::ofRegisters([&](std::size_t i) PQCPP_INLINE_LAMBDA {
    if constexpr (sizeof(Word) == 4) {
      return static_cast<Register>(a.wide(i) * b.wide(i) >> 32);
    } else {
      return joinTops(mulBottoms(a.raw[i], b.raw[i]), mulTops(a.raw[i], b.raw[i]));
    }
  });
}

PQCPP_INLINE Lanes16 mulHighRounded(Lanes16 a, Lanes16 b) {
  return Lanes16::ofRegisters([&](std::size_t i) PQCPP_INLINE_LAMBDA {
    return joinBottoms<1>(addMulBottoms(1 << 14, a.raw[i], b.raw[i]) >> 15,
                          addMulTops(1 << 14, a.raw[i], b.raw[i]));
  });
}

template <class Word, std::size_t kN>
PQCPP_INLINE std::uint32_t orOfLanes(Lanes<Word, kN> a) {
  Register all = 0;
  unroll<Lanes<Word, kN>::kRegisters>([&](auto i) PQCPP_INLINE_LAMBDA { all |= a.raw[i]; });
  return all;
}

/// q times (a reciprocal / 2^(16 + kExtraBits), rounded), for Reducer.
template <int kExtraBits, std::size_t kN>
PQCPP_INLINE Lanes<std::int16_t, kN> nearestMultiple(Lanes<std::int16_t, kN> a,
                                                     std::int16_t reciprocal, std::int16_t q) {
  const Register scaled = static_cast<Register>(reciprocal) << (16 - kExtraBits);
  const Register bothQ = NttLanes<std::int16_t>::splat(q).raw[0];
  return Lanes<std::int16_t, kN>::ofRegisters([&](std::size_t i) PQCPP_INLINE_LAMBDA {
    return joinBottoms(mulTops(addMulWordByBottom(1 << 15, scaled, a.raw[i]), bothQ),
                       mulTops(addMulWordByTop(1 << 15, scaled, a.raw[i]), bothQ));
  });
}

template <class Word>
using ConstantForm = CompactForm<Word>;

/// Divides two sums of products by R mod q. Only the bottoms of the last two arguments count.
PQCPP_INLINE Register reduceHalves(Register bottom, Register top, Register negatedInverse,
                                   Register q) {
  return joinTops(addMulBottoms(bottom, mulBottoms(bottom, negatedInverse), q),
                  addMulBottoms(top, mulBottoms(top, negatedInverse), q));
}

template <class Word, std::size_t kN>
PQCPP_INLINE Lanes<Word, kN> mulPrepared(Lanes<Word, kN> a, Prepared<Lanes<Word, kN>> c,
                                         Lanes<Word, kN> q) {
  return Lanes<Word, kN>::ofRegisters([&](std::size_t i) PQCPP_INLINE_LAMBDA {
    const Register factor = c.factor.raw[i];
    if constexpr (sizeof(Word) == 4) {
      return mulMontgomery(a.raw[i], factor, c.companion.raw[i], q.raw[i]);
    } else {
      return reduceHalves(mulBottoms(a.raw[i], factor), mulTops(a.raw[i], factor),
                          c.companion.raw[i], q.raw[i]);
    }
  });
}

template <class Word>
class ProductSum {
  using Vector = NttLanes<Word>;

 public:
  PQCPP_INLINE void add(Vector a, Vector b) {
    if constexpr (Vector::kIsPaired) {
      sums_ = {addMulBottoms(sums_[0], a.raw[0], b.raw[0]),
               addMulTops(sums_[1], a.raw[0], b.raw[0])};
    } else {
      sums_[0] += a.wide(0) * b.wide(0);
    }
  }

  PQCPP_INLINE void add(Vector a, Vector b, Vector c, Vector d) {
    add(a, b);
    add(c, d);
  }

  [[nodiscard]] PQCPP_INLINE Vector divideByR(Modulus<Word> modulus) const {
    const Register negatedInverse = 0U - static_cast<Register>(modulus.inverse);
    if constexpr (Vector::kIsPaired) {
      return {reduceHalves(sums_[0], sums_[1], negatedInverse, static_cast<Register>(modulus.q))};
    } else {
      const auto multiple = static_cast<Word>(static_cast<Register>(sums_[0]) * negatedInverse);
      return {static_cast<Register>((sums_[0] + std::int64_t{multiple} * modulus.q) >> 32)};
    }
  }

 private:
  std::array<std::conditional_t<Vector::kIsPaired, Register, std::int64_t>, Vector::kWidth> sums_;
};

PQCPP_END_BACKEND
