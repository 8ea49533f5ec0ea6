// X25519 (RFC 7748) as a hybrid's group. Any 32 bytes are a scalar.
#pragma once

#include <cstdint>

#include "common/base/constant_time.h"
#include "common/curves/small_order.h"
#include "common/curves/x25519.h"
#include "hybrid/group.h"

PQCPP_BEGIN_BACKEND(pqcpp::hybrid)

class X25519Group final : public Group {
 public:
  enum class SmallOrder : std::uint8_t { kTaken, kRefused };

  constexpr explicit X25519Group(SmallOrder smallOrder) : smallOrder_(smallOrder) {}

  Status makeScalar(MutableBytes scalar, Bytes seed) const override {
    append(scalar, seed);
    return kOk;
  }

  Status checkScalar(Bytes /*scalar*/) const override { return kOk; }
  Status checkPublicKey(Bytes point) const override { return check(point, Source::kPublicKey); }

  void derivePoint(MutableBytes point, Bytes scalar) const override {
    x25519::multiplyBase(point, scalar);
    ct::declassify(point);  // It is part of a public key.
  }

  Status agree(MutableBytes secret, Bytes scalar, Bytes ciphertextsPoint) const override {
    PQCPP_TRY(check(ciphertextsPoint, Source::kCiphertext));
    x25519::multiply(secret, scalar, ciphertextsPoint);
    return kOk;
  }

  Status derivePointAndAgree(MutableBytes point, MutableBytes secret, Bytes scalar,
                             Bytes othersPoint, Source source) const override {
    PQCPP_TRY(check(othersPoint, source));
    x25519::multiplyBaseAnd(point, secret, scalar, othersPoint);
    ct::declassify(point);  // It is part of a public key or of a ciphertext.
    return kOk;
  }

 private:
  /// The secret is zero for these points alone, whatever the scalar.
  Status check(Bytes point, Source source) const {
    return require(smallOrder_ == SmallOrder::kTaken || !x25519::hasSmallOrder(point),
                   source == Source::kPublicKey ? "the public key's X25519 point has small order"
                                                : "the ciphertext's X25519 point has small order");
  }

  SmallOrder smallOrder_;
};

/// For a protocol that must abort on a secret of zero.
inline constexpr X25519Group kStrictX25519{X25519Group::SmallOrder::kRefused};

PQCPP_END_BACKEND
