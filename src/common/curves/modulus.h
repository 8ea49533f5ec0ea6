// Arithmetic modulo an odd number that is known only at run time, and may be secret: a curve's
// order, or a prime of RSA. Only lengths decide a branch or an address, which Crypto++'s Integer
// does not promise. Bytes are big-endian.
//
// Each back end has its own copy, which takes the fastest instructions that it may. The caller
// wipes what it holds, and erases the stack as Frames::kDeep.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/curves/limbs.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::mp)

inline constexpr std::size_t kMaxModulusBytes = 256;

/// x R mod m (Montgomery's form), where R is 2 to the number of bits in m's limbs. The limbs above
/// those mean nothing.
using Residue = std::array<Limb, limbsFor(kMaxModulusBytes)>;

class Modulus {
 public:
  /// m is odd and above 1, has at most kMaxModulusBytes, and does not start with a zero byte.
  explicit Modulus(Bytes m);

  /// x mod m, for x of any length.
  [[nodiscard]] Residue fromBytes(Bytes x) const;
  /// The value below m. `out` is at least as long as m.
  void toBytes(MutableBytes out, const Residue& a) const;

  [[nodiscard]] const Residue& one() const { return one_; }
  [[nodiscard]] ct::Mask isZero(const Residue& a) const { return mp::isZero({a.data(), count_}); }
  [[nodiscard]] ct::Mask areEqual(const Residue& a, const Residue& b) const {
    return isZero(subtract(a, b));
  }

  [[nodiscard]] Residue add(const Residue& a, const Residue& b) const;
  [[nodiscard]] Residue subtract(const Residue& a, const Residue& b) const;
  [[nodiscard]] Residue multiply(const Residue& a, const Residue& b) const;

  /// The exponent is secret, but not its length.
  [[nodiscard]] Residue power(const Residue& base, Bytes exponent) const;

  /// 1/a, or zero for zero. m is prime, and has at most kMaxInverseBytes (modular_inverse.h).
  [[nodiscard]] Residue invert(const Residue& a) const;

 private:
  [[nodiscard]] Residue square(const Residue& a) const;

  std::size_t bytes_;
  std::size_t count_;  ///< Of m's limbs.
  Residue m_;
  Limb factor_;       ///< -1/m modulo 2^kLimbBits.
  Residue one_;       ///< R mod m
  Residue rSquared_;  ///< R^2 mod m
};

/// out = a b + c mod 256^out.size(), as in Garner's recombination. Each of the three has at most
/// kMaxModulusBytes.
void multiplyAdd(MutableBytes out, Bytes a, Bytes b, Bytes c);

PQCPP_END_BACKEND
