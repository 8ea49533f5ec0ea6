// ECDH (SP 800-56A) and ECDSA (FIPS 186-5) on five curves of prime order, in constant time.
// Crypto++'s ECP branches on its scalars.
//
//     const ec::Operations& curve = ec::kP256.on(simd::kThisBackend);
//
// gives the fastest code that a back end may run; code that is compiled once passes the back end
// that it has chosen. A program links only the curves that it names.
//
// Integers are big-endian, and Curve::bytes long. A point is 04 || x || y (SEC 1, section 2.3.3).
// Points, digests and signatures are public. Every operation erases the stack that it used.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/base/backend.h"
#include "common/base/bytes.h"
#include "common/base/constant_time.h"

namespace pqcpp::ec {

enum class PointFault : std::uint8_t {
  kNone,
  kInfinity,    ///< The first byte is 00.
  kCompressed,  ///< It is 02 or 03.
  kUnknownForm,
  kWrongLength,
  kOutOfRange,  ///< A coordinate is p or more.
  kOffCurve,
};

/// A literal, such as a Status takes.
constexpr const char* reasonFor(PointFault fault) {
  switch (fault) {
    case PointFault::kNone:
      return "";
    case PointFault::kInfinity:
      return "the elliptic-curve point is the point at infinity";
    case PointFault::kCompressed:
      return "the elliptic-curve point is compressed, and must be uncompressed";
    case PointFault::kUnknownForm:
      return "the elliptic-curve point does not start with the byte 04";
    case PointFault::kWrongLength:
      return "the elliptic-curve point has the wrong length for its curve";
    case PointFault::kOutOfRange:
      return "a coordinate of the elliptic-curve point is not below the prime";
    case PointFault::kOffCurve:
      break;
  }
  return "the elliptic-curve point is not on the curve";
}

/// A `scalar` that isScalar() would refuse stops the program.
class Operations {
 public:
  /// Whether it has the curve's length, and 0 < d < n.
  [[nodiscard]] virtual ct::Mask isScalar(Bytes d) const = 0;

  /// `wide` mod n, or 1 in place of 0. With 8 bytes more than a scalar, the bias is below 2^-64.
  virtual void reduceToScalar(MutableBytes scalar, Bytes wide) const = 0;

  /// scalar G, which it declassifies.
  virtual void derivePoint(MutableBytes point, Bytes scalar) const = 0;

  /// Full validation (SP 800-56A, section 5.6.2.3.3) of bytes of any length.
  [[nodiscard]] virtual PointFault checkPoint(Bytes point) const = 0;

  /// Validates the point, and only then writes the x of scalar times it.
  [[nodiscard]] virtual PointFault agree(MutableBytes secret, Bytes scalar, Bytes point) const = 0;

  /// Writes r || s. The nonce is RFC 6979's, with the SHA-2 function of the digest's length, and
  /// with `noise` as the additional data of its section 3.6. That may be empty, repeated or known.
  virtual void sign(MutableBytes signature, Bytes scalar, Bytes digest, Bytes noise) const = 0;

  /// False also for a point that is not valid, and for a signature of another length.
  [[nodiscard]] virtual bool verify(Bytes signature, Bytes point, Bytes digest) const = 0;

 protected:
  ~Operations() = default;
};

struct Curve {
  std::string_view name;
  std::size_t bits;   ///< Of both p and n.
  std::size_t bytes;  ///< Of a scalar, a coordinate and ECDH's secret.
  const Operations& (*on)(Backend);

  [[nodiscard]] constexpr std::size_t pointBytes() const { return 1 + 2 * bytes; }
  [[nodiscard]] constexpr std::size_t signatureBytes() const { return 2 * bytes; }
};

inline constexpr std::size_t kMaxBytes = 66;
inline constexpr std::size_t kMaxPointBytes = 1 + 2 * kMaxBytes;

/// See prime/domains.h. Each has a source beside that, which specialises compiledFor().
struct P256;
struct P384;
struct P521;
struct BrainpoolP256r1;
struct BrainpoolP384r1;

template <class Domain, Backend kBackend>
const Operations& compiledFor();

/// The arithmetic is in general registers, so all that a back end can add is MULX and ADX.
template <class Domain>
const Operations& fastestOn([[maybe_unused]] Backend backend) {
  if constexpr (kBackends.size() > 1 && kBackends.back() != Backend::kNeon) {
    if (backend != kBackends.front() && cpuHasAdx()) return compiledFor<Domain, Backend::kAvx2>();
  }
  return compiledFor<Domain, kBackends.front()>();
}

inline constexpr Curve kP256{"P-256", 256, 32, fastestOn<P256>};
inline constexpr Curve kP384{"P-384", 384, 48, fastestOn<P384>};
inline constexpr Curve kP521{"P-521", 521, 66, fastestOn<P521>};
inline constexpr Curve kBrainpoolP256r1{"brainpoolP256r1", 256, 32, fastestOn<BrainpoolP256r1>};
inline constexpr Curve kBrainpoolP384r1{"brainpoolP384r1", 384, 48, fastestOn<BrainpoolP384r1>};

}  // namespace pqcpp::ec
