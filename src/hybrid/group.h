// The traditional half of a hybrid: Diffie-Hellman on byte strings of GroupHalf's lengths.
#pragma once

#include <cstdint>

#include "common/base/bytes.h"
#include "common/simd/target.h"
#include "core/status.h"

PQCPP_BEGIN_BACKEND(pqcpp::hybrid)

/// Where another's point came from, for messages.
enum class Source : std::uint8_t { kPublicKey, kCiphertext };

/// A scalar that these are given has been made or checked here. A point may be any bytes.
class Group {
 public:
  virtual Status makeScalar(MutableBytes scalar, Bytes seed) const = 0;
  virtual Status checkScalar(Bytes scalar) const = 0;
  virtual Status checkPublicKey(Bytes point) const = 0;

  /// The point is public.
  virtual void derivePoint(MutableBytes point, Bytes scalar) const = 0;
  virtual Status agree(MutableBytes secret, Bytes scalar, Bytes ciphertextsPoint) const = 0;
  /// Both, which may take less time.
  virtual Status derivePointAndAgree(MutableBytes point, MutableBytes secret, Bytes scalar,
                                     Bytes othersPoint, Source source) const = 0;

 protected:
  ~Group() = default;
};

PQCPP_END_BACKEND
