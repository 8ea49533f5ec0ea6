// Polynomials and hints as bytes (FIPS 204, sections 7.1 and 7.2). Each function consumes the front
// of the string that it is given.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/lattice/elements.h"
#include "common/simd/target.h"
#include "dilithium/parameters.h"
#include "dilithium/rounding.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)

/// Between a coefficient and its field, in either direction.
struct FromTop {
  std::int32_t top;

  PQCPP_INLINE Vector operator()(Vector x) const { return Vector::splat(top) - x; }
};

/// BitPack, Algorithm 17.
template <std::size_t kBits>
void bitPack(MutableBytes& out, const Poly& f, std::int32_t top) {
  elements::encode<kBits>(take(out, polyBytes(kBits)), f, FromTop{top});
}

/// BitUnpack, Algorithm 19.
template <std::size_t kBits>
void bitUnpack(Words& f, Bytes& in, std::int32_t top) {
  elements::decode<kBits>(f, take(in, polyBytes(kBits)), FromTop{top});
}

inline void encodeS(MutableBytes& out, const Poly& s, const Parameters& p) {
  (p.sBits() == 3 ? bitPack<3> : bitPack<4>)(out, s, p.eta);
}

/// A malformed key can give coefficients below -eta.
inline void decodeS(Poly& s, Bytes& in, const Parameters& p) {
  (p.sBits() == 3 ? bitUnpack<3> : bitUnpack<4>)(s, in, p.eta);
}

inline void encodeT0(MutableBytes& out, const Poly& t0) { bitPack<kD>(out, t0, 1 << (kD - 1)); }
inline void decodeT0(Words& t0, Bytes& in) { bitUnpack<kD>(t0, in, 1 << (kD - 1)); }

inline void encodeT1(MutableBytes& out, const Poly& t1) {
  elements::encode<kT1Bits>(take(out, polyBytes(kT1Bits)), t1);
}

/// Gives -t1 2^d, which is at most q - 1 in magnitude.
inline void decodeMinusScaledT1(Words& f, Bytes& in) {
  elements::decode<kT1Bits>(f, take(in, polyBytes(kT1Bits)), [](Vector t1) PQCPP_INLINE_LAMBDA {
    return Vector::splat(0) - simd::shiftLeft<kD>(t1);
  });
}

inline void encodeZ(MutableBytes& out, const Poly& z, const Parameters& p) {
  (p.zBits() == 18 ? bitPack<18> : bitPack<20>)(out, z, p.gamma1);
}

/// Also the last step of ExpandMask.
inline void decodeZ(Poly& z, Bytes& in, const Parameters& p) {
  (p.zBits() == 18 ? bitUnpack<18> : bitUnpack<20>)(z, in, p.gamma1);
}

/// One polynomial of w1Encode, Algorithm 28.
inline void encodeW1(MutableBytes& out, const Poly& w1, const Parameters& p) {
  const MutableBytes bytes = take(out, polyBytes(p.w1Bits()));
  if (p.w1Bits() == 4) return elements::encode<4>(bytes, w1);
  elements::encode<6>(bytes, w1);
}

inline void decodeW1(Poly& w1, Bytes& in, const Parameters& p) {
  const Bytes bytes = take(in, polyBytes(p.w1Bits()));
  if (p.w1Bits() == 4) return elements::decode<4>(w1, bytes);
  elements::decode<6>(w1, bytes);
}

/// HintBitPack, Algorithm 20, for at most omega public hints.
inline void encodeHints(MutableBytes out, std::span<const Poly> hints, const Parameters& p) {
  std::ranges::fill(out, 0);
  std::size_t count = 0;
  for (std::size_t row = 0; row < p.k; ++row) {
    for (std::size_t start = 0; start < kN; start += Vector::kWidth) {
      if (orOfLanes(Vector::load(&hints[row][start])) == 0) continue;
      for (std::size_t i = start; i < start + Vector::kWidth; ++i) {
        if (hints[row][i] != 0) out[count++] = static_cast<std::uint8_t>(i);
      }
    }
    out[p.omega + row] = static_cast<std::uint8_t>(count);
  }
}

/// HintBitUnpack, Algorithm 21: the positions of each row's hints.
class Hints {
 public:
  Hints(Bytes encoded, const Parameters& p)
      : positions_(encoded.first(p.omega)), ends_(encoded.subspan(p.omega, p.k)) {}

  /// False for any encoding but the one that encodeHints() writes, so that a signature cannot be
  /// altered.
  [[nodiscard]] bool areWellFormed() const {
    std::size_t used = 0;
    for (const std::size_t end : ends_) {
      if (end < used || end > positions_.size()) return false;
      for (std::size_t i = used + 1; i < end; ++i) {
        if (positions_[i - 1] >= positions_[i]) return false;
      }
      used = end;
    }
    for (; used < positions_.size(); ++used) {
      if (positions_[used] != 0) return false;
    }
    return true;
  }

  /// Only if they are.
  [[nodiscard]] Bytes row(std::size_t i) const {
    return positions_.first(ends_[i]).subspan(i == 0 ? 0 : ends_[i - 1]);
  }

 private:
  Bytes positions_;
  Bytes ends_;
};

PQCPP_END_BACKEND
