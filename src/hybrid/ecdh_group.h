// ECDH (SP 800-56A) as a hybrid's group. Points are uncompressed, and the secret is an x.
#pragma once

#include "common/curves/curve.h"
#include "hybrid/group.h"

PQCPP_BEGIN_BACKEND(pqcpp::hybrid)

class EcdhGroup : public Group {
 public:
  constexpr explicit EcdhGroup(const ec::Curve* curve) : curve_(curve) {}

  Status makeScalar(MutableBytes scalar, Bytes seed) const override {
    curve().reduceToScalar(scalar, seed);
    return kOk;
  }

  Status checkScalar(Bytes scalar) const final {
    return require(
        curve().isScalar(scalar).declassify(),  // True of every real key.
        "the private key's elliptic-curve scalar is zero, or not below the curve's order");
  }

  Status checkPublicKey(Bytes point) const final { return statusOf(curve().checkPoint(point)); }

  void derivePoint(MutableBytes point, Bytes scalar) const final {
    curve().derivePoint(point, scalar);
  }

  Status agree(MutableBytes secret, Bytes scalar, Bytes ciphertextsPoint) const final {
    return statusOf(curve().agree(secret, scalar, ciphertextsPoint));
  }

  Status derivePointAndAgree(MutableBytes point, MutableBytes secret, Bytes scalar,
                             Bytes othersPoint, Source /*source*/) const final {
    PQCPP_TRY(agree(secret, scalar, othersPoint));
    derivePoint(point, scalar);
    return kOk;
  }

 protected:
  [[nodiscard]] const ec::Operations& curve() const { return curve_->on(simd::kThisBackend); }

 private:
  static Status statusOf(ec::PointFault fault) {
    return require(fault == ec::PointFault::kNone, ec::reasonFor(fault));
  }

  const ec::Curve* curve_;
};

PQCPP_END_BACKEND
