// ECDSA over a message, with signatures in DER: Ecdsa-Sig-Value of RFC 3279.
#pragma once

#include <cstddef>

#include "common/base/backend.h"
#include "common/base/bytes.h"
#include "common/curves/curve.h"
#include "composite/parameters.h"

namespace pqcpp::composite {

class Ecdsa {
 public:
  static constexpr std::size_t kNoiseBytes = 32;

  Ecdsa(const ec::Curve& curve, Hash hash, Backend backend)
      : curve_(curve), operations_(curve.on(backend)), hash_(hash) {}

  /// Fills `signature`, which has the length of the longest. Attempt i has `noise` and then i, in
  /// four bytes, as RFC 6979's additional data.
  void signAtFullLength(MutableBytes signature, Bytes message, Bytes scalar,
                        const ByteArray<kNoiseBytes>& noise) const;

  /// The point and the signature may be anything.
  [[nodiscard]] bool verify(Bytes signature, Bytes message, Bytes point) const;

  /// Whether this is the strict DER of two positive numbers that are no longer than a scalar.
  [[nodiscard]] bool isWellFormed(Bytes signature) const;

 private:
  using Pair = ByteArray<2 * ec::kMaxBytes>;

  /// Writes r || s, if the signature is well formed.
  bool decode(Pair& pair, Bytes signature) const;
  [[nodiscard]] bool takesFullLength(Bytes number) const;
  void negate(MutableBytes s) const;

  const ec::Curve& curve_;
  const ec::Operations& operations_;
  Hash hash_;
};

}  // namespace pqcpp::composite
