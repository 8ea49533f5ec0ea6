// ECDH and ECDSA over any group: all that is the same for every curve.
#pragma once

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/curves/curve.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::ec)

class Protocols : public Operations {
 public:
  [[nodiscard]] ct::Mask isScalar(Bytes d) const final;
  void reduceToScalar(MutableBytes scalar, Bytes wide) const final;
  void derivePoint(MutableBytes point, Bytes scalar) const final;
  [[nodiscard]] PointFault checkPoint(Bytes point) const final;
  [[nodiscard]] PointFault agree(MutableBytes secret, Bytes scalar, Bytes point) const final;
  void sign(MutableBytes signature, Bytes scalar, Bytes digest, Bytes noise) const final;
  [[nodiscard]] bool verify(Bytes signature, Bytes point, Bytes digest) const final;

 protected:
  constexpr Protocols(std::size_t bits, Bytes p, Bytes n) : bits_(bits), p_(p), n_(n) {}
  ~Protocols() = default;

  /// x || y, each below p.
  [[nodiscard]] virtual bool contains(Bytes coordinates) const = 0;

  /// Writes x, or x || y if there is room, of u G + v Q; infinity gives zeros. The scalars are
  /// below n, and an empty one leaves its term out. Q is the coordinates of a point on the curve.
  virtual void combine(MutableBytes out, Bytes u, Bytes v, Bytes q) const = 0;

 private:
  using Integer = ByteArray<kMaxBytes>;

  [[nodiscard]] MutableBytes sized(Integer& x) const { return MutableBytes(x).first(n_.size()); }
  void requireScalar(Bytes d) const;
  Bytes leftmostBits(Integer& out, Bytes bits) const;

  // These keep their secrets in frames of their own, for the caller to erase.
  void reduceInFrame(MutableBytes scalar, Bytes wide) const;
  void signInFrame(MutableBytes signature, Bytes scalar, Bytes digest, Bytes noise) const;

  std::size_t bits_;
  Bytes p_, n_;
};

PQCPP_END_BACKEND
